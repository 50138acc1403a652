//! One HTML file on which the reader plays against a proof. It uses no network.
//!
//! The page's script solves nothing and knows no strategy. It walks a graph that was unfolded
//! from checked proofs, and where that graph stops the page says so.

use super::View;
use super::contest::Contest;
use super::figure::Figure;
use super::unfolding::{LeafSolver, MOVES_OFFERED, Next, Reach, Unfolded, Unfolding};
use crate::Limits;
use crate::checker::Verified;
use crate::report::count;
use crate::report::html::{document, markup, script};
use serde_json::{Value, json};
use std::collections::HashMap;

/// The script's modules, each after those that it imports. On a page they share one scope.
const MODULES: [&str; 7] = [
    include_str!("elements.js"),
    include_str!("game.js"),
    include_str!("closeup.js"),
    include_str!("parity.js"),
    include_str!("sylver.js"),
    include_str!("domineering.js"),
    include_str!("page.js"),
];

/// The bytes of play that a page holds by default.
const BYTES: usize = 5_000_000;
/// About what a position takes besides its place, and what a move takes.
const POSITION_BYTES: usize = 28;
const MOVE_BYTES: usize = 14;
/// A position with no more moves than this is given them all.
const MOST_MOVES: usize = 1000;

/// What a game tells a page about itself.
pub(super) struct Staging<'a, S> {
    /// The name of the script's board.
    pub game: &'static str,
    /// How the game is played.
    pub rules: String,
    /// What that board needs in order to draw any position, and in order to draw one.
    pub setting: Value,
    pub place: &'a dyn Fn(&S) -> Value,
    pub solve: LeafSolver<'a, S>,
}

/// The playable part of a page.
pub(super) struct Stage {
    /// The picture on which the reader clicks.
    pub board: Option<Figure>,
    /// Whether that picture makes the certificate's own figures needless.
    pub repeats_figures: bool,
    /// How to read the board and the replies.
    pub notes: Vec<String>,
    rules: String,
    extent: Extent,
    /// What the script calls `Data`.
    data: Value,
}

/// How much of the game a page holds.
struct Extent {
    /// Whether some game stops before its end.
    is_partial: bool,
    /// What the reader must know before the first move.
    summary: String,
    details: String,
}

pub(super) fn stage<C: Contest>(
    contest: &C,
    staging: Staging<C::State>,
    view: &View,
    limits: &Limits,
) -> Stage {
    let Staging { game, rules, setting, place, solve } = staging;
    let bytes = |state: &C::State| POSITION_BYTES + place(state).to_string().len();
    let size = match view.page_size {
        Some(positions) => Reach::positions(positions),
        None => Reach { position_cost: &bytes, move_cost: MOVE_BYTES, ..Reach::positions(BYTES) },
    };
    let reach = Reach { most_moves: MOST_MOVES, deep: true, solve, ..size };
    let Unfolding { nodes, starts } = Unfolding::of(contest, &reach, limits);
    let (mut texts, mut numbers) = (Vec::new(), HashMap::new());
    let mut text = |text: &str| {
        *numbers.entry(text.to_owned()).or_insert_with(|| {
            texts.push(text.to_owned());
            texts.len() - 1
        })
    };
    let mut encode = |Unfolded { state, next }: &Unfolded<C::State>| {
        let mut node = match next {
            Next::Choice { moves, more: false } => json!({ "moves": moves }),
            Next::Choice { moves, more: true } => json!({ "moves": moves, "more": true }),
            Next::Reply { played, to, leaf: None } => json!({ "reply": [played, to] }),
            Next::Reply { played, to, leaf: Some(reason) } => {
                json!({ "reply": [played, to], "leaf": text(reason) })
            }
            Next::Over(ending) => json!({ "over": text(ending) }),
            Next::Leaf(reason) => json!({ "leaf": text(reason) }),
            Next::Unexplored => json!({}),
        };
        node["at"] = place(state);
        node
    };
    let encoded: Vec<Value> = nodes.iter().map(&mut encode).collect();
    let starts = contest.starts().iter().zip(starts).map(|(start, node)| {
        let from = shlex::try_quote(&start.from).unwrap_or_default();
        let command = format!("{} --from {from}", view.command);
        json!({ "label": start.label, "sides": start.sides, "command": command, "node": node })
    });
    let starts: Vec<Value> = starts.collect();
    let mut data = json!({ "game": game, "setting": setting, "starts": starts, "texts": texts });
    data["nodes"] = encoded.into();
    let extent = Extent::of(&nodes, view, limits);
    Stage { board: None, repeats_figures: false, notes: Vec::new(), rules, extent, data }
}

impl Extent {
    fn of<S>(nodes: &[Unfolded<S>], view: &View, limits: &Limits) -> Extent {
        let tally = |is: fn(&Next) -> bool| nodes.iter().filter(|node| is(&node.next)).count();
        let positions = |number| count(number, "position", "positions");
        let stops = tally(|next| matches!(next, Next::Leaf(_) | Next::Unexplored));
        let is_cut = tally(|next| matches!(next, Next::Choice { more: true, .. })) > 0;
        let summary = match stops {
            0 if is_cut => format!(
                "Where there are too many moves, this page offers the first {MOVES_OFFERED}. \
                 Every game on it can be played to its end."
            ),
            0 => {
                "This page holds the whole game from where it starts. Every game can be played to \
                  its end."
                    .into()
            }
            _ => "This page holds only part of the game, so play may stop before the end. It then \
                  gives a command that plays on."
                .into(),
        };
        let mut details = format!("This page holds {}.", positions(nodes.len()));
        let solved = tally(|next| matches!(next, Next::Reply { leaf: Some(_), .. }));
        if solved > 0 {
            details += &format!(
                " In {solved} of them the proof names no move, so the position was solved and \
                 checked when the page was made."
            );
        }
        if is_cut {
            details += &format!(" Moves after the first {MOVES_OFFERED} need “{}”.", view.command);
        }
        if stops > 0 {
            details += &format!(
                " It stops short in {}. A move that it cannot answer is not offered, and a dashed \
                 move leads to no finished game on this page.",
                positions(stops)
            );
            if let Err(crate::Error::Undecided(reason)) = limits.poll() {
                details += &format!(" While it was made, {reason}.");
            }
        }
        Extent { is_partial: stops > 0, summary, details }
    }
}

pub(super) fn write(proof: &Verified, stage: &Stage, figures: &[Figure], strategy: &str) -> String {
    let heading = markup(&super::heading(proof));
    let (rules, digest) = (markup(&proof.rules().join(", ")), proof.digest());
    let board = stage.board.as_ref().map(Figure::element).unwrap_or_default();
    let figures: String = figures.iter().map(figure).collect();
    let extent_class = if stage.extent.is_partial { "unexpected" } else { "note" };
    let (extent, how) = (markup(&stage.extent.summary), markup(&stage.rules));
    let note = |note: &String| format!("<p class=\"note\">{}</p>\n", markup(note));
    let notes: String = stage.notes.iter().chain([&stage.extent.details]).map(note).collect();
    let (strategy, data) = (markup(strategy), script(&stage.data));
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let program: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let body = format!(
        r#"<header>
<p class="verdict">Verified by certamen</p>
<h1 class="statement">{heading}</h1>
<p id="extent" class="{extent_class}">{extent}</p>
</header>
<section>
<h2>Play against the proof</h2>
<noscript><p>Playing needs JavaScript. The proof below does not.</p></noscript>
<p id="how">{how}</p>
<div class="bar">
<div class="controls">
<button id="undo">Undo</button>
<button id="restart">Restart</button>
<select id="start" aria-label="Where to start" autocomplete="off"></select>
</div>
<div id="status" role="status" tabindex="-1"></div>
</div>
<p id="sides"></p>
<div class="table">
<div id="board">{board}</div>
<div class="panel">
<div id="moves" role="group" aria-label="Your moves"></div>
<ol id="log" aria-label="The moves so far"></ol>
{notes}</div>
</div>
</section>
<section>
<h2>The proof</h2>
<dl><dt>Rules</dt><dd>{rules}</dd><dt>Statement</dt><dd><code>{digest}</code></dd></dl>
<div class="figures">{figures}</div>
<pre>{strategy}</pre>
<p class="note">This page reports a check, and is not one. To repeat it, run
<code>certamen check</code> on the certificate and compare the statement's digest.</p>
</section>
<script id="data" type="application/json">{data}</script>
<script type="module">
{program}</script>"#
    );
    document(&heading, &body)
}

fn figure(figure: &Figure) -> String {
    let notes = markup(&figure.notes.join(" "));
    format!("<figure>{}<figcaption>{notes}</figcaption></figure>\n", figure.element())
}
