//! A scene in DOT. The stages of an attractor are clusters.

use super::scene::{DrawnEdge, DrawnVertex, Scene, Stroke};
use crate::checker::parity::Player;
use crate::explain::dot;
use std::collections::BTreeMap;

/// The statements of the graph.
pub(super) fn body(scene: &Scene) -> String {
    let mut stages: BTreeMap<Option<u32>, String> = BTreeMap::new();
    for vertex in &scene.vertices {
        *stages.entry(vertex.stage).or_default() += &node(vertex);
    }
    let mut body =
        "  rankdir=LR;\n  node [style=filled fontname=Helvetica fontsize=11];\n".to_string();
    for (stage, nodes) in stages {
        body += &match stage {
            None => nodes,
            Some(stage) => format!(
                "  subgraph cluster_{stage} {{\n  label=\"stage {stage}\"; style=rounded; \
                 color=gray;\n{nodes}  }}\n"
            ),
        };
    }
    for &DrawnEdge { from, to, stroke } in &scene.edges {
        let (from, to, (colour, width)) =
            (scene.vertices[from].id, scene.vertices[to].id, stroke.pen());
        let dashes = if stroke == Stroke::Witness { " style=dashed" } else { "" };
        body += &format!("  {from} -> {to} [color=\"{colour}\" penwidth={width}{dashes}];\n");
    }
    body
}

fn node(vertex: &DrawnVertex) -> String {
    let shape = if vertex.owner == Player::Even { "ellipse" } else { "box" };
    let label = dot::label(&format!("{}\npriority {}", vertex.caption(), vertex.priority));
    let (fill, ink) = vertex.colours();
    let ring = if vertex.is_witness { " peripheries=2 penwidth=2" } else { "" };
    let colours = format!("fillcolor=\"{fill}\" fontcolor=\"{ink}\"");
    format!("  {} [label={label} shape={shape} {colours}{ring}];\n", vertex.id)
}
