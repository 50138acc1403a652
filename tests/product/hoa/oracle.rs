//! Realizability of tiny automata from the definition: try every positional controller.

const STATES: usize = 3;

/// An automaton with one proposition for each side.
pub struct Automaton {
    max: bool,
    even: bool,
    colours: usize,
    /// By state, request and grant: the next state and the colours seen.
    transitions: Vec<Option<(usize, Vec<usize>)>>,
}

/// The name and the formula of a parity condition, as the HOA format defines them.
pub fn acceptance(max: bool, even: bool, colours: usize) -> String {
    let mut formula = String::new();
    for rank in 0..colours {
        let colour = if max { colours - 1 - rank } else { rank };
        let (atom, link) =
            if colour.is_multiple_of(2) == even { ("Inf", " | (") } else { ("Fin", " & (") };
        formula += &format!("{atom}({colour}){}", if rank + 1 < colours { link } else { "" });
    }
    let (order, good) = (if max { "max" } else { "min" }, if even { "even" } else { "odd" });
    let closing = ")".repeat(colours - 1);
    format!("acc-name: parity {order} {good} {colours}\nAcceptance: {colours} {formula}{closing}")
}

impl Automaton {
    pub fn from_bytes(bytes: &[u8]) -> Automaton {
        let mut bytes = bytes.iter().cycle();
        let mut below = |bound: usize| usize::from(*bytes.next().unwrap_or(&1)) % bound;
        let (max, even, colours) = (below(2) == 0, below(2) == 0, 1 + below(5));
        let transition = |_| {
            let seen = (0..below(3)).map(|_| below(colours)).collect();
            Some((below(STATES), seen)).filter(|_| below(11) != 7)
        };
        Automaton { max, even, colours, transitions: (0..4 * STATES).map(transition).collect() }
    }

    pub fn text(&self) -> String {
        let mut body = String::new();
        for (at, transition) in self.transitions.iter().enumerate() {
            if at % 4 == 0 {
                body += &format!("State: {}\n", at / 4);
            }
            if let Some((to, seen)) = transition {
                let guard = ["!0&!1", "!0&1", "0&!1", "0&1"][at % 4];
                let seen: String = seen.iter().map(|colour| format!("{colour} ")).collect();
                body += &format!("[{guard}] {to} {{{seen}}}\n");
            }
        }
        super::automaton(&acceptance(self.max, self.even, self.colours), &body)
    }

    pub fn is_realizable(&self) -> bool {
        (0..1 << (2 * STATES)).any(|grants: usize| {
            let taken = |at: usize| (at / 2, &self.transitions[2 * at + (grants >> at & 1)]);
            let moves: Vec<_> = (0..2 * STATES).map(taken).collect();
            let edges: Vec<Edge> = moves
                .iter()
                .filter_map(|(from, step)| step.as_ref().map(|(to, seen)| (*from, *to, &seen[..])))
                .collect();
            let stuck =
                moves.iter().any(|(from, step)| step.is_none() && reaches(&edges, 0, *from));
            !stuck && (1..1 << edges.len()).all(|subset| self.allows(&edges, subset))
        })
    }

    /// False if a run can repeat exactly this subset of the edges, and is then rejected.
    fn allows(&self, edges: &[Edge], subset: usize) -> bool {
        let repeated: Vec<Edge> =
            (0..edges.len()).filter(|at| subset >> at & 1 == 1).map(|at| edges[at]).collect();
        let root = repeated[0].0;
        let on_cycle = |e: &Edge| reaches(&repeated, root, e.0) && reaches(&repeated, e.1, root);
        let seen = repeated.iter().flat_map(|edge| edge.2).map(|&colour| colour as i32);
        let decisive = if self.max {
            seen.max().unwrap_or(-1)
        } else {
            seen.min().unwrap_or(self.colours as i32)
        };
        (decisive % 2 == 0) == self.even
            || !reaches(edges, 0, root)
            || !repeated.iter().all(on_cycle)
    }
}

type Edge<'a> = (usize, usize, &'a [usize]);

fn reaches(edges: &[Edge], from: usize, to: usize) -> bool {
    let mut reached = [false; STATES];
    reached[from] = true;
    for _ in 0..STATES {
        edges.iter().for_each(|edge| reached[edge.1] |= reached[edge.0]);
    }
    reached[to]
}
