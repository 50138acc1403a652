//! A scene in SVG. Edges bend round the vertices in their way.

use super::layout::{self, distance};
use super::scene::{DrawnEdge, DrawnVertex, Scene, Stroke};
use crate::checker::parity::Player;
use crate::explain::figure::{Anchor, Figure, GREY, INK, Point};
use crate::report::clipped;
use crate::report::html::markup;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

const RADIUS: f64 = 18.0;
/// A curve is drawn as this many straight pieces.
const PIECES: usize = 48;

pub(super) fn draw(scene: &Scene) -> Figure {
    let mut figure = Figure::new("game");
    let staged = scene.vertices.iter().any(|vertex| vertex.stage.is_some());
    let places = if staged { layout::by_stage(scene) } else { layout::by_stress(scene) };
    if staged {
        head_columns(&mut figure, scene, &places);
    }
    // The directions in which edges meet each vertex, which its loop and its caption avoid.
    let mut taken: Vec<Vec<f64>> = vec![Vec::new(); places.len()];
    let mut edges: Vec<&DrawnEdge> = scene.edges.iter().collect();
    edges.sort_by_key(|edge| (edge.from == edge.to, edge.stroke != Stroke::Plain));
    for edge in edges {
        let (from, to) = (places[edge.from], places[edge.to]);
        let mut curve = match edge.from == edge.to {
            true => self_loop(from, freest(&taken[edge.from], -FRAC_PI_2)),
            false => route(scene, &places, edge),
        };
        let (tail, head) = (&scene.vertices[edge.from], &scene.vertices[edge.to]);
        curve.retain(|&point| !covers(tail, from, point) && !covers(head, to, point));
        if let [first, .., last] = curve[..] {
            taken[edge.from].push(direction(from, first));
            taken[edge.to].push(direction(to, last));
            figure.raw(&format!(r#"<g data-edge="{} {}">"#, tail.id, head.id));
            arrow(&mut figure, curve, edge.stroke);
            figure.raw("</g>");
        }
    }
    for ((vertex, &place), taken) in scene.vertices.iter().zip(&places).zip(&taken) {
        draw_vertex(&mut figure, vertex, place, freest(taken, FRAC_PI_2));
    }
    figure.notes.clone_from(&scene.notes);
    figure.notes.push("Each vertex holds its priority, and has its id beside it.".into());
    figure
}

fn head_columns(figure: &mut Figure, scene: &Scene, places: &[Point]) {
    let top = places.iter().map(|place| place.1).fold(0.0, f64::min) - 75.0;
    let bottom = -top - 30.0;
    let mut headed = std::collections::HashSet::new();
    for (vertex, &(x, _)) in scene.vertices.iter().zip(places) {
        let Some(stage) = vertex.stage.filter(|&stage| headed.insert(stage)) else { continue };
        let size = (110.0, bottom - top + 30.0);
        figure.rectangle((x - 55.0, top - 15.0), size, r##"rx="8" fill="#f3f3f3""##);
        figure.text((x, top), Anchor::Middle, 13.0, GREY, &format!("stage {stage}"));
    }
}

fn direction(from: Point, to: Point) -> f64 {
    (to.1 - from.1).atan2(to.0 - from.0)
}

fn towards((x, y): Point, angle: f64, length: f64) -> Point {
    (x + length * angle.cos(), y + length * angle.sin())
}

/// Of eight directions, the first from `preferred` on that is clear of those taken, or the clearest.
fn freest(taken: &[f64], preferred: f64) -> f64 {
    let apart = |a: f64, b: f64| PI - ((a - b).rem_euclid(TAU) - PI).abs();
    let room = |&angle: &f64| taken.iter().map(|&t| apart(t, angle)).fold(1.1, f64::min);
    let turns =
        [7.0, 5.0, 3.0, 1.0, 6.0, 2.0, 4.0, 0.0].map(|eighth| preferred + eighth * PI / 4.0);
    turns.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(preferred)
}

/// Whether a point lies on a vertex, or just outside it.
fn covers(vertex: &DrawnVertex, centre: Point, point: Point) -> bool {
    let reach = RADIUS + if vertex.is_witness { 6.0 } else { 1.0 };
    match vertex.owner {
        Player::Even => distance(centre, point) < reach,
        Player::Odd => (centre.0 - point.0).abs().max((centre.1 - point.1).abs()) < reach - 1.0,
    }
}

fn self_loop(vertex: Point, angle: f64) -> Vec<Point> {
    let centre = towards(vertex, angle, RADIUS + 14.0);
    let turn = |piece| angle + PI + TAU * piece as f64 / PIECES as f64;
    (0..=PIECES).map(|piece| towards(centre, turn(piece), 17.0)).collect()
}

/// The straightest parabola that keeps clear of the other vertices and of the opposite edge.
fn route(scene: &Scene, places: &[Point], edge: &DrawnEdge) -> Vec<Point> {
    let (a, b) = (places[edge.from], places[edge.to]);
    let curve = |bend: f64| -> Vec<Point> {
        let point = |t: f64| {
            let straight = (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t);
            towards(straight, direction(a, b) + FRAC_PI_2, 4.0 * bend * t * (1.0 - t))
        };
        (0..=PIECES).map(|piece| point(piece as f64 / PIECES as f64)).collect()
    };
    let room = |curve: &Vec<Point>| {
        let others = (0..places.len()).filter(|&v| v != edge.from && v != edge.to);
        let near = others.filter(|&v| distance(places[v], a) < distance(a, b) + 80.0);
        let gaps = near.flat_map(|v| curve.iter().step_by(2).map(move |&p| distance(places[v], p)));
        gaps.fold(RADIUS + 16.0, f64::min)
    };
    let two_way = scene.edges.iter().any(|other| (other.to, other.from) == (edge.from, edge.to));
    let bends: &[f64] = match two_way {
        true => &[70.0, 48.0, 28.0, 11.0],
        false => &[-70.0, 70.0, -45.0, 45.0, -22.0, 22.0, 0.0],
    };
    let curves = bends.iter().map(|&bend| curve(bend)).map(|curve| (room(&curve), curve));
    curves.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

fn arrow(figure: &mut Figure, mut curve: Vec<Point>, stroke: Stroke) {
    let ((colour, width), tip) = (stroke.pen(), curve[curve.len() - 1]);
    let length = 7.0 + 2.0 * width;
    while curve.len() > 1 && distance(curve[curve.len() - 1], tip) < length {
        curve.pop();
    }
    let back = direction(tip, curve[curve.len() - 1]);
    // Every third point is enough for the eye.
    let mut shaft: Vec<Point> = curve.into_iter().step_by(3).collect();
    shaft.push(towards(tip, back, length * 0.8));
    let dashes = if stroke == Stroke::Witness { r#" stroke-dasharray="7 4""# } else { "" };
    figure.line(&shaft, &format!(r#"stroke="{colour}" stroke-width="{width}"{dashes}"#));
    let barbs = [towards(tip, back - 0.42, length), tip, towards(tip, back + 0.42, length)];
    figure.line(&barbs, &format!(r#"fill="{colour}""#));
}

fn draw_vertex(figure: &mut Figure, vertex: &DrawnVertex, (x, y): Point, side: f64) {
    let (id, (fill, ink)) = (vertex.id, vertex.colours());
    let name = markup(&clipped(&vertex.name, 1000));
    let title = format!("vertex {id}, priority {} {name}", vertex.priority);
    figure.raw(&format!(r#"<g data-vertex="{id}"><title>{}</title>"#, title.trim_end()));
    let mut shape = |radius: f64, attributes: &str| match vertex.owner {
        Player::Even => figure.circle((x, y), radius, attributes),
        Player::Odd => {
            let half = radius - 1.5;
            figure.rectangle((x - half, y - half), (2.0 * half, 2.0 * half), attributes);
        }
    };
    if vertex.is_witness {
        shape(RADIUS + 5.0, &format!(r#"fill="white" stroke="{INK}" stroke-width="2.5""#));
    }
    shape(RADIUS, &format!(r#"class="shape" fill="{fill}" stroke="{INK}" stroke-width="1.2""#));
    let priority = vertex.priority.to_string();
    let size = (52.0 / priority.len() as f64).min(15.0);
    figure.text((x, y), Anchor::Middle, size, ink, &priority);
    let anchor = match side.cos() {
        0.5.. => Anchor::Start,
        ..-0.5 => Anchor::End,
        _ => Anchor::Middle,
    };
    let reach = RADIUS + if vertex.is_witness { 17.0 } else { 14.0 };
    figure.caption(towards((x, y), side, reach), anchor, 12.0, &vertex.caption());
    figure.raw("</g>");
}
