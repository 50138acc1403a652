//! Orders a strongly connected component in O(m log n), however deeply its cycles are nested.
//!
//! Add its vertices one by one from the lowest level up. An edge *closes* at the vertex whose
//! arrival puts it on a cycle. Bisection finds that vertex for all edges at once, as in Tarjan's
//! hierarchical decomposition into strong components (1983). The arrival merges some classes, each
//! ordered already, and they follow it sinks first.

use super::Kept;
use crate::parity::search::components::Components;
use crate::parity::search::graph::NONE;
use rustc_hash::FxHashMap;

/// Vertices are numbered by arrival. A class is named by its last arrival, which heads its list.
struct Hierarchy {
    bad: Vec<bool>,
    parents: Vec<u32>,
    next: Vec<u32>,
    last: Vec<u32>,
    components: Components,
    /// The graph in hand: its classes, and for each a run in `targets`.
    classes: Vec<u32>,
    runs: Vec<(u32, u32)>,
    targets: Vec<u32>,
    /// For each class in hand, a class that names its component.
    labels: Vec<u32>,
}

/// An edge between classes, with the arrival from which it exists.
#[derive(Clone, Copy)]
struct TimedEdge {
    from: u32,
    to: u32,
    arrival: u32,
}

/// Reorders the component, or returns a bad vertex that is the highest on some cycle.
pub(super) fn order(kept: &Kept, component: &mut [u32]) -> Result<(), u32> {
    let mut vertices = component.to_vec();
    vertices.sort_unstable_by_key(|&v| kept.level(v));
    let arrivals: FxHashMap<u32, u32> = vertices.iter().copied().zip(0..).collect();
    let mut edges = Vec::new();
    for (&v, from) in vertices.iter().zip(0u32..) {
        let inside = kept.successors(v).iter().filter_map(|w| arrivals.get(w));
        edges.extend(inside.map(|&to| TimedEdge { from, to, arrival: from.max(to) }));
    }
    drop(arrivals);
    let size = vertices.len();
    let mut hierarchy = Hierarchy {
        bad: vertices.iter().map(|&v| kept.is_bad(v)).collect(),
        parents: (0..size as u32).collect(),
        next: vec![NONE; size],
        last: (0..size as u32).collect(),
        components: Components::new(size),
        classes: Vec::new(),
        runs: vec![(NONE, 0); size],
        targets: Vec::new(),
        labels: vec![NONE; size],
    };
    let mut at = size as u32 - 1;
    hierarchy.bisect(0, at, &mut edges).map_err(|top| vertices[top as usize])?;
    for slot in component {
        (*slot, at) = (vertices[at as usize], hierarchy.next[at as usize]);
    }
    Ok(())
}

impl Hierarchy {
    /// Merges along edges that all close from `low` to `high`, once every earlier merge is made.
    fn bisect(&mut self, low: u32, high: u32, edges: &mut [TimedEdge]) -> Result<(), u32> {
        if edges.is_empty() {
            return Ok(());
        }
        for edge in edges.iter_mut() {
            (edge.from, edge.to) = (self.class(edge.from), self.class(edge.to));
        }
        if low == high {
            return self.merge(low, edges);
        }
        let middle = low.midpoint(high);
        self.label(edges, |edge| edge.arrival <= middle);
        let label = |class: u32| self.labels[class as usize];
        let mut early = 0;
        for at in 0..edges.len() {
            if edges[at].arrival <= middle && label(edges[at].from) == label(edges[at].to) {
                edges.swap(early, at);
                early += 1;
            }
        }
        let (early, late) = edges.split_at_mut(early);
        self.bisect(low, middle, early)?;
        self.bisect(middle + 1, high, late)
    }

    fn merge(&mut self, top: u32, edges: &[TimedEdge]) -> Result<(), u32> {
        if self.bad[top as usize] {
            return Err(top);
        }
        self.label(edges, |edge| edge.from != top);
        for &class in self.classes.iter().filter(|&&class| class != top) {
            self.parents[class as usize] = top;
            self.next[self.last[top as usize] as usize] = class;
            self.last[top as usize] = self.last[class as usize];
        }
        Ok(())
    }

    /// Labels the components of the chosen edges, and leaves their classes listed sinks first.
    fn label(&mut self, edges: &[TimedEdge], chosen: impl Fn(&&TimedEdge) -> bool) {
        let Hierarchy { components, classes, runs, targets, labels, .. } = self;
        let mut touched = Vec::new();
        for edge in edges.iter().filter(&chosen) {
            for class in [edge.from, edge.to] {
                if runs[class as usize].0 == NONE {
                    runs[class as usize] = (0, 0);
                    touched.push(class);
                }
            }
            runs[edge.from as usize].1 += 1;
        }
        let mut total = 0;
        for &class in &touched {
            let degree = runs[class as usize].1;
            (runs[class as usize], total) = ((total, total), total + degree);
        }
        targets.resize(total as usize, 0);
        for edge in edges.iter().filter(&chosen) {
            let end = &mut runs[edge.from as usize].1;
            (targets[*end as usize], *end) = (edge.to, *end + 1);
        }
        classes.clear();
        let successors = |class: u32| {
            let (begin, end) = runs[class as usize];
            &targets[begin as usize..end as usize]
        };
        components.each(&touched, successors, |component| {
            component.iter().for_each(|&class| labels[class as usize] = component[0]);
            classes.extend(component);
        });
        touched.into_iter().for_each(|class| runs[class as usize].0 = NONE);
    }

    fn class(&mut self, mut v: u32) -> u32 {
        while self.parents[v as usize] != v {
            let grandparent = self.parents[self.parents[v as usize] as usize];
            (self.parents[v as usize], v) = (grandparent, grandparent);
        }
        v
    }
}
