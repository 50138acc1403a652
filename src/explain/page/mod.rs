//! One HTML file on which the reader plays against a proof. It uses no network.
//!
//! The page's script solves nothing and knows no strategy. It walks a graph that was unfolded
//! from checked proofs, and where that graph stops the page says so.

use super::View;
use super::contest::Contest;
use super::figure::Figure;
use super::unfolding::{MOVES_OFFERED, Next, Unfolded, Unfolding};
use crate::Limits;
use crate::checker::Verified;
use crate::report::count;
use crate::report::html::{document, markup, script};
use serde_json::{Value, json};
use std::collections::HashMap;

const SCRIPT: &str = include_str!("page.js");

/// The playable part of a page.
pub(super) struct Stage {
    /// The picture on which the reader clicks.
    pub board: Option<Figure>,
    /// Whether that picture makes the certificate's own figures needless.
    pub repeats_figures: bool,
    /// How much of the game the page holds, in words.
    extent: String,
    /// What the script calls `Data`.
    data: Value,
}

/// Unfolds a contest. `place` gives what the script needs in order to draw a position, and `solves`
/// says at which leaves of the proof to solve on.
pub(super) fn stage<C: Contest>(
    game: &str,
    contest: &C,
    view: &View,
    place: &dyn Fn(&C::State) -> Value,
    solves: &dyn Fn(&C::State) -> bool,
    limits: &Limits,
) -> Stage {
    let Unfolding { nodes, starts } = Unfolding::of(contest, view.page_size, true, solves, limits);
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
    let data = json!({ "game": game, "starts": starts, "nodes": encoded, "texts": texts });
    Stage { board: None, repeats_figures: false, extent: extent(&nodes, limits), data }
}

fn extent<S>(nodes: &[Unfolded<S>], limits: &Limits) -> String {
    let tally = |is: fn(&Next) -> bool| nodes.iter().filter(|node| is(&node.next)).count();
    let positions = |number| count(number, "position", "positions");
    let mut extent = format!("This page holds {}.", positions(nodes.len()));
    let solved = tally(|next| matches!(next, Next::Reply { leaf: Some(_), .. }));
    if solved > 0 {
        extent += &format!(
            " In {solved} of them the proof names no move, so the position was solved and checked \
             when the page was made."
        );
    }
    let cut = tally(|next| matches!(next, Next::Choice { more: true, .. })) > 0;
    if cut {
        extent += &format!(" It offers at most the first {MOVES_OFFERED} moves of a position.");
    }
    match tally(|next| matches!(next, Next::Leaf(_) | Next::Unexplored)) {
        0 if cut => extent += " Every game on it can be played to its end.",
        0 => extent += " Every game can be played to its end.",
        stops => {
            extent += &format!(
                " It stops short in {}, and there gives the command that plays on. A dashed move \
                 leads to no finished game on this page.",
                positions(stops)
            );
            if let Err(crate::Error::Undecided(reason)) = limits.poll() {
                extent += &format!(" While it was made, {reason}.");
            }
        }
    }
    extent
}

pub(super) fn write(proof: &Verified, stage: &Stage, figures: &[Figure], strategy: &str) -> String {
    let statement = markup(&proof.statement().to_string());
    let (rules, digest) = (markup(&proof.rules().join(", ")), proof.digest());
    let board = stage.board.as_ref().map(figure).unwrap_or_default();
    let figures: String = figures.iter().map(figure).collect();
    let (extent, strategy, data) = (markup(&stage.extent), markup(strategy), script(&stage.data));
    let body = format!(
        r#"<header>
<p class="verdict">Verified by certamen</p>
<h1>{statement}</h1>
<dl><dt>Rules</dt><dd>{rules}</dd><dt>Statement</dt><dd><code>{digest}</code></dd></dl>
</header>
<section>
<h2>Play against the proof</h2>
<noscript><p>Playing needs JavaScript. The proof below does not.</p></noscript>
<p id="sides"></p>
<div class="table">
<div id="board">{board}</div>
<div class="panel">
<div id="status" role="status"></div>
<div id="moves"></div>
<div class="controls">
<button id="undo">Undo</button>
<button id="restart">Restart</button>
<select id="start" aria-label="Where to start"></select>
</div>
<ol id="log"></ol>
</div>
</div>
<p class="note">{extent}</p>
</section>
<section>
<h2>The proof</h2>
<div class="figures">{figures}</div>
<pre>{strategy}</pre>
<p class="note">This page reports a check, and is not one. To repeat it, run
<code>certamen check</code> on the certificate and compare the statement's digest.</p>
</section>
<script id="data" type="application/json">{data}</script>
<script type="module">
{SCRIPT}</script>"#
    );
    document(&statement, &body)
}

fn figure(figure: &Figure) -> String {
    let notes = markup(&figure.notes.join(" "));
    format!("<figure>{}<figcaption>{notes}</figcaption></figure>\n", figure.element())
}
