//! SVG: shapes on a canvas, and the sheet that sets figures under the statement that was proved.
//!
//! The colours are Okabe and Ito's, which colour-blind readers can tell apart. No meaning rests on
//! hue alone: the two sides also differ in lightness, and lines in width or dashes.

use super::text::wrap;
use crate::checker::Verified;
use crate::report::html::markup;

pub(super) const BLUE: &str = "#0072b2";
pub(super) const ORANGE: &str = "#e69f00";
pub(super) const VERMILION: &str = "#d55e00";
pub(super) const PALE_BLUE: &str = "#dcecf7";
pub(super) const PALE_ORANGE: &str = "#fbe3ae";
pub(super) const INK: &str = "#1a1a1a";
pub(super) const GREY: &str = "#6b6b6b";
pub(super) const PALE_GREY: &str = "#e4e4e4";

/// The width of a digit, and of the average letter of a sentence, as a share of the font's size.
const DIGIT: f64 = 0.58;
const PROSE: f64 = 0.5;
const LINE: f64 = 18.0;
const MARGIN: f64 = 20.0;

pub(super) type Point = (f64, f64);

/// A drawing that grows to hold what is put on it.
pub(super) struct Figure {
    /// What `--figure` calls it.
    pub name: &'static str,
    /// How to read it, and what it leaves out.
    pub notes: Vec<String>,
    body: String,
    low: Point,
    high: Point,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let length = text.chars().count();
    length as f64 * size * if length > 40 { PROSE } else { DIGIT }
}

impl Figure {
    pub(super) fn new(name: &'static str) -> Figure {
        let (low, high) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        Figure { name, notes: Vec::new(), body: String::new(), low, high }
    }

    /// Makes room for a point, and for `reach` around it.
    pub(super) fn cover(&mut self, (x, y): Point, reach: f64) {
        self.low = (self.low.0.min(x - reach), self.low.1.min(y - reach));
        self.high = (self.high.0.max(x + reach), self.high.1.max(y + reach));
    }

    /// Adds SVG as it is. It must hold no text of the user's that is not escaped.
    pub(super) fn raw(&mut self, svg: &str) {
        self.body.extend([svg, "\n"]);
    }

    pub(super) fn rectangle(&mut self, (x, y): Point, (width, height): Point, attributes: &str) {
        self.cover((x, y), 2.0);
        self.cover((x + width, y + height), 2.0);
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        self.raw(&format!("<rect {place} {attributes}/>"));
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, attributes: &str) {
        self.cover((x, y), radius + 2.0);
        self.raw(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {attributes}/>"#));
    }

    /// A line through the points. It is not filled unless the attributes say so.
    pub(super) fn line(&mut self, points: &[Point], attributes: &str) {
        points.iter().for_each(|&point| self.cover(point, 2.0));
        let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let fill = if attributes.contains("fill=") { "" } else { r#"fill="none" "# };
        self.raw(&format!(r#"<polyline points="{}" {fill}{attributes}/>"#, points.join(" ")));
    }

    /// A line of text, centred in height on its point.
    pub(super) fn text(&mut self, at: Point, anchor: Anchor, size: f64, colour: &str, text: &str) {
        self.styled_text(at, anchor, size, &format!(r#"fill="{colour}""#), text);
    }

    /// Dark text with a white rim, which stays readable over lines.
    pub(super) fn caption(&mut self, at: Point, anchor: Anchor, size: f64, text: &str) {
        let rim = r#"stroke="white" stroke-width="4" stroke-linejoin="round" paint-order="stroke""#;
        self.styled_text(at, anchor, size, &format!(r#"fill="{INK}" {rim}"#), text);
    }

    fn styled_text(&mut self, (x, y): Point, anchor: Anchor, size: f64, style: &str, text: &str) {
        let width = text_width(text, size);
        let (anchor, left) = match anchor {
            Anchor::Start => ("start", x),
            Anchor::Middle => ("middle", x - width / 2.0),
            Anchor::End => ("end", x - width),
        };
        self.cover((left, y - size * 0.7), 0.0);
        self.cover((left + width, y + size * 0.7), 0.0);
        let place = format!(r#"x="{x:.1}" y="{:.1}" text-anchor="{anchor}""#, y + size * 0.35);
        self.raw(&format!(
            r#"<text {place} font-size="{size:.1}" {style}>{}</text>"#,
            markup(text)
        ));
    }

    fn size(&self) -> Point {
        ((self.high.0 - self.low.0).max(1.0).ceil(), (self.high.1 - self.low.1).max(1.0).ceil())
    }

    /// The drawing as an element, without its notes.
    pub(super) fn element(&self) -> String {
        let ((x, y), (width, height)) = (self.low, self.size());
        let (x, y) = if self.body.is_empty() { (0.0, 0.0) } else { (x, y) };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{x:.1} {y:.1} {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n{}</svg>\n",
            self.body
        )
    }

    /// Sets sentences from a point downwards, and returns the height below them.
    fn paragraph(
        &mut self,
        (x, mut y): Point,
        width: f64,
        size: f64,
        ink: &str,
        text: &str,
    ) -> f64 {
        for line in wrap(text, (width / (size * PROSE)) as usize).lines() {
            self.text((x, y), Anchor::Start, size, ink, line);
            y += LINE;
        }
        y
    }
}

/// A file that holds figures side by side, each with its notes, under the verified statement.
pub(super) fn sheet(proof: &Verified, figures: &[Figure]) -> String {
    const GUTTER: f64 = 40.0;
    let least = if figures.len() == 1 { 560.0 } else { 340.0 };
    let widths: Vec<f64> = figures.iter().map(|figure| figure.size().0.max(least)).collect();
    let width = widths.iter().sum::<f64>() + GUTTER * (figures.len() as f64 - 1.0);
    let tallest = figures.iter().map(|figure| figure.size().1).fold(0.0, f64::max);

    let mut content = Figure::new("sheet");
    let title = format!("Verified: {}", super::heading(proof));
    let top = content.paragraph((0.0, 0.0), width, 14.0, INK, &title) + 6.0;
    let (mut x, mut bottom) = (0.0, top);
    for (figure, width) in figures.iter().zip(widths) {
        let left = x + ((width - figure.size().0) / 2.0).floor();
        content.raw(&format!(r#"<g transform="translate({left} {top})">{}</g>"#, figure.element()));
        content.cover((x + width, top), 0.0);
        let mut y = top + tallest + 24.0;
        for note in &figure.notes {
            y = content.paragraph((x, y), width, 12.0, INK, note);
        }
        (x, bottom) = (x + width + GUTTER, bottom.max(y));
    }
    content.text((0.0, bottom + 4.0), Anchor::Start, 10.0, GREY, &proof.digest().to_string());

    let (mut sheet, (width, height)) = (Figure::new("sheet"), content.size());
    let corner = (content.low.0 - MARGIN, content.low.1 - MARGIN);
    sheet.raw(&format!("<title>{}</title>", markup(&title)));
    sheet.rectangle(corner, (width + 2.0 * MARGIN, height + 2.0 * MARGIN), r#"fill="white""#);
    sheet.raw(&content.body);
    sheet.element()
}
