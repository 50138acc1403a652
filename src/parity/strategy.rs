//! Reads a verified certificate back into moves.

use super::{Answer, Builder, Claim, Conventions, Game, Solution};

impl Answer<'_> {
    /// The proved move at a vertex that its winner owns.
    ///
    /// For an attractor, it is the move to a successor of least rank at the player's ranked
    /// vertices, and a move that stays in the trap at the opponent's other vertices of the subgame.
    pub fn next(self, v: u32) -> Option<u32> {
        let (at, owner) = (v as usize, self.game().owners[v as usize]);
        let successors = self.game().successors_of(v).iter().copied();
        match self.claim() {
            Claim::Attractor { player, within, ranks, .. } => {
                let rank = |w: &u32| ranks[*w as usize];
                let mut inside = successors.filter(|&w| within[at] && within[w as usize]);
                match (owner == *player, ranks[at]) {
                    (true, Some(_)) => inside.filter(|w| rank(w).is_some()).min_by_key(rank),
                    (false, None) => inside.find(|w| rank(w).is_none()),
                    _ => None,
                }
            }
            _ if self.winner(v) != Some(owner) => None,
            // The least tuple is the least on every prefix, so it makes progress if any does.
            Claim::Measure { winners, tuples } => {
                let inside = successors.filter(|&w| winners[w as usize] == owner);
                inside.min_by_key(|&w| &tuples[w as usize])
            }
            _ => self.proof.solution.as_ref()?.moves[at],
        }
    }

    /// The proved winners and moves, to be written as a `paritysol` file.
    pub fn solution(self) -> Solution {
        let game = self.game();
        let next = |v: u32| self.winner(v).and(self.next(v)).map(|w| game.ids[w as usize]);
        let winners = game.indices().map(|v| self.winner(v)).collect();
        Solution { winners, moves: game.indices().map(next).collect() }
    }

    /// The game that is left when the winner of `from` keeps to the proved moves: what play can reach
    /// from there, with every edge of the loser's. It is absent if no winner is proved there.
    pub fn evidence(self, from: u32) -> Option<Game> {
        self.winner(from)?;
        let (game, names) = (self.game(), self.game().vertex_names());
        let (mut builder, mut seen, mut open) =
            (Builder::new(), vec![false; names.len()], vec![from]);
        while let Some(v) = open.pop() {
            let at = v as usize;
            if std::mem::replace(&mut seen[at], true) {
                continue;
            }
            let next = self.next(v);
            let onward = if next.is_some() { next.as_slice() } else { game.successors_of(v) };
            let ids = onward.iter().map(|&w| game.ids[w as usize]);
            builder.named(game.ids[at], game.priorities[at], game.owners[at], ids, names[at]);
            open.extend(onward);
        }
        builder.start(game.ids[from as usize]);
        let Game { min_parity, dead_ends_lose, .. } = *game;
        builder.finish(Conventions { min_parity, dead_ends_lose, ..Conventions::default() }).ok()
    }
}
