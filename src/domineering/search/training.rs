//! Makes the networks' weights by self-play, from a fixed seed and on one thread.
//!
//! A game ends at the first winning cut. The target for a move mixes the result with the network's
//! own later estimates, as in temporal-difference learning. Windows that have 3x3 corners in common
//! share a part of their vectors, so that rare ones learn from frequent ones.

use super::appraisal::{Move, appraise};
use super::bound::Bounds;
use super::cut::Effort;
use super::frame::Frame;
use super::network::{BIAS, CLASSES, DIRECT, FEATURES, HIDDEN, LANES, OUTPUT, ROWS};
use super::network::{Features, Network, Pattern, Vector, Windows};
use super::network::{add, chance, dot, least_patterns, mirrors, rectified};
use super::strips::MOVE;
use crate::domineering::Player::{Left, Right};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How one network is trained.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// The name under which its weights are shipped.
    pub file: &'static str,
    /// The games of self-play.
    pub games: usize,
    /// The rows and columns of each board, and its share of the games. No cut settles it at once.
    boards: &'static [(u32, u32, usize)],
    /// The part of its worth that a win keeps with each move that it takes.
    discount: Option<f32>,
    /// How loosely moves are chosen, in log-odds: in half of the games, in the others, in the first
    /// few moves, and in one move of twenty.
    heats: [f32; 4],
    /// A move whose chance is within this of the best one's is good.
    margin: f32,
}

/// The recipes of the shipped weights.
pub const RECIPES: [Recipe; 2] = [
    Recipe {
        file: "patient.bin",
        games: 500_000,
        boards: &[
            (9, 9, 8),
            (10, 10, 2),
            (7, 9, 1),
            (7, 11, 2),
            (9, 11, 1),
            (8, 10, 1),
            (6, 11, 1),
            (6, 14, 1),
            (4, 15, 1),
        ],
        discount: None,
        heats: [0.15, 0.5, 0.8, 2.0],
        margin: 0.03,
    },
    Recipe {
        file: "hasty.bin",
        games: 200_000,
        boards: &[
            (9, 9, 14),
            (10, 10, 6),
            (7, 9, 2),
            (7, 11, 3),
            (8, 10, 2),
            (6, 11, 2),
            (4, 15, 1),
        ],
        discount: Some(0.93),
        heats: [0.05, 0.2, 0.3, 1.0],
        margin: 0.02,
    },
];

/// The weight of what followed a good move, against the estimate for the best one.
const LAMBDA: f32 = 0.6;

/// The latest samples that are kept, the samples in a batch, and the new ones between batches.
const MEMORY: usize = 300_000;
const BATCH: usize = 512;
const FRESH: usize = 256;

/// The size of a step at first. It falls to nearly nothing, after a ramp of so many batches.
const RATE: f32 = 0.003;
const RAMP: f32 = 200.0;

/// The cells of a window's bottom left corner.
const CORNER: Pattern = 0x777;

/// A board after a vertical move, and the chance that the player who made it wins.
#[derive(Clone, Copy)]
struct Sample {
    frame: Frame,
    board: u128,
    features: Features,
    target: f32,
}

/// A move of a game, and the chance of the best that could have been made.
struct Turn {
    frame: Frame,
    board: u128,
    step: Move,
    best: f32,
}

/// A row of weights, with the state of Adam's method.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: Vector,
    gradient: Vector,
    momentum: Vector,
    variance: Vector,
    is_touched: bool,
}

struct Trainer {
    random: ChaCha8Rng,
    network: Network,
    /// One for each row of the network, and then one for each pattern of a corner.
    parameters: Vec<Parameter>,
    /// For each class, the parameters of its four corners.
    corners: Vec<[usize; 4]>,
}

impl Recipe {
    /// The weights, as they are stored.
    pub fn train(&self) -> Vec<u8> {
        let Recipe { games, boards, .. } = *self;
        let frames =
            Vec::from_iter(boards.iter().map(|&(rows, columns, _)| Frame { columns, rows }));
        let mut bounds = Vec::from_iter(frames.iter().copied().map(Bounds::new));
        let rota = Vec::from_iter((0..boards.len()).flat_map(|at| vec![at; boards[at].2]));
        let (mut trainer, mut samples) = (Trainer::new(), Vec::new());
        let (mut seen, mut batches) = (0, 0);
        for (game, &at) in rota.iter().cycle().take(games).enumerate() {
            let frame = if trainer.random.random() { frames[at] } else { frames[at].transposed() };
            for sample in trainer.play(self, frame, &mut bounds[at]) {
                match samples.get_mut(seen % MEMORY) {
                    Some(oldest) => *oldest = sample,
                    None => samples.push(sample),
                }
                seen += 1;
            }
            while (batches + 1) * FRESH < seen {
                batches += 1;
                let decay = 1.02 - game as f32 / games as f32;
                trainer.learn(&samples, RATE * decay * (batches as f32 / RAMP).min(1.0));
            }
        }
        trainer.network.to_bytes()
    }
}

/// The parameter of a window's bottom left corner, which is the same for its mirror images.
fn corner(pattern: Pattern) -> usize {
    let [same, flipped, mirrored, turned] = mirrors(pattern & CORNER);
    ROWS + usize::from(same.min(flipped >> 4).min(mirrored >> 1).min(turned >> 5))
}

impl Parameter {
    fn push(&mut self, factor: f32, gradient: &Vector) {
        add(&mut self.gradient, factor, gradient);
        self.is_touched = true;
    }

    fn descend(&mut self, rate: f32) {
        for lane in 0..LANES {
            // The small term keeps an idle lane from decaying to subnormal numbers, which are slow.
            let gradient = self.gradient[lane] + 1e-12;
            self.momentum[lane] += 0.2 * (gradient - self.momentum[lane]);
            self.variance[lane] += 0.005 * (gradient * gradient - self.variance[lane]);
            self.value[lane] -= rate * self.momentum[lane] / (self.variance[lane].sqrt() + 0.01);
        }
        (self.gradient, self.is_touched) = ([0.0; LANES], false);
    }
}

impl Trainer {
    fn new() -> Trainer {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut parameters = vec![Parameter::default(); ROWS + usize::from(CORNER) + 1];
        let spreads = [
            (FEATURES..HIDDEN - 1, 0.85),
            (HIDDEN..BIAS, 0.35),
            (OUTPUT..DIRECT, 0.17),
            (ROWS + 1..parameters.len(), 0.035),
        ];
        for (rows, spread) in spreads {
            let weights = parameters[rows].iter_mut().flat_map(|row| &mut row.value);
            weights.for_each(|weight| *weight = random.random_range(-spread..spread));
        }
        let corners = least_patterns().map(|window| mirrors(window).map(corner)).collect();
        let network = Network::new(vec![[0.0; LANES]; ROWS]);
        let mut trainer = Trainer { random, network, parameters, corners };
        trainer.publish();
        trainer
    }

    /// Makes the network's rows from the parameters.
    fn publish(&mut self) {
        for (at, row) in self.network.rows.iter_mut().enumerate() {
            *row = self.parameters[at].value;
            for &corner in self.corners.get(at).into_iter().flatten() {
                add(row, 0.25, &self.parameters[corner].value);
            }
        }
    }

    /// Plays one game, and returns a sample for each move.
    fn play(
        &mut self,
        recipe: &Recipe,
        mut frame: Frame,
        bounds: &mut Bounds<u128>,
    ) -> Vec<Sample> {
        let (mut board, mut turns) = (frame.full::<u128>(), Vec::new());
        let loose_moves = self.random.random_range(0..7);
        let [cool, warm, opening, wild] = recipe.heats;
        let usual_heat = if self.random.random() { cool } else { warm };
        let mut mover_wins = loop {
            let (other, transposed) = (frame.transposed(), frame.transpose(board));
            if bounds.of(other).judge(transposed, Right, Effort::GLANCE).is_some()
                || frame.moves(board, Left) == 0
            {
                break 0.0;
            }
            if bounds.of(frame).is_plain_win(board) {
                break 1.0;
            }
            let moves = appraise((frame, board), MOVE, bounds, &self.network);
            let heat = match self.random.random_ratio(1, 20) {
                _ if turns.len() < loose_moves => opening,
                true => wild,
                false => usual_heat,
            };
            let best = moves.iter().map(|step| step.odds).fold(f32::MIN, f32::max);
            let step = self.choose(&moves, |step| ((step.odds - best) / heat).exp());
            board = frame.after(board, Left, step.bit);
            turns.push(Turn { frame, board, step, best: chance(best) });
            (frame, board) = (other, frame.transpose(board));
        };
        let sample = |Turn { frame, board, step, best }| {
            let discounted = |discount| 0.5 + discount * (0.5 - mover_wins);
            let target = recipe.discount.map_or(1.0 - mover_wins, discounted);
            let was_good = chance(step.odds) > best - recipe.margin;
            mover_wins = if was_good { LAMBDA * target + (1.0 - LAMBDA) * best } else { best };
            Sample { frame, board, features: step.features(), target }
        };
        turns.into_iter().rev().map(sample).collect()
    }

    fn choose(&mut self, moves: &[Move], weight: impl Fn(&Move) -> f32) -> Move {
        let mut rest = self.random.random::<f32>() * moves.iter().map(&weight).sum::<f32>();
        let chosen = moves.iter().find(|step| {
            rest -= weight(step);
            rest <= 0.0
        });
        *chosen.unwrap_or(&moves[0])
    }

    /// One step of descent, on a batch of the samples.
    fn learn(&mut self, samples: &[Sample], rate: f32) {
        for _ in 0..BATCH {
            let sample = &samples[self.random.random_range(0..samples.len())];
            self.add_gradient(sample);
        }
        for class in 1..CLASSES {
            if self.parameters[class].is_touched {
                let gradient = self.parameters[class].gradient;
                self.corners[class]
                    .iter()
                    .for_each(|&at| self.parameters[at].push(0.25, &gradient));
            }
        }
        // The empty window and the empty corner stay 0.
        for (at, parameter) in self.parameters.iter_mut().enumerate() {
            if parameter.is_touched && at != 0 && at != ROWS {
                parameter.descend(if (FEATURES..ROWS).contains(&at) { rate } else { rate / 2.0 });
            }
        }
        self.publish();
    }

    /// The gradient of the cross-entropy, up to a constant factor.
    fn add_gradient(&mut self, sample: &Sample) {
        let Trainer { network, parameters, .. } = self;
        let windows = Windows::of(sample.frame, sample.board);
        let layers = network.layers(network.sum(&windows), &sample.features);
        let error = chance(layers.odds) - sample.target;
        parameters[DIRECT].push(error, &layers.first);
        parameters[OUTPUT].push(error, &rectified(&layers.second));

        let second: Vector = std::array::from_fn(|lane| {
            if layers.second[lane] > 0.0 { error * network.rows[OUTPUT][lane] } else { 0.0 }
        });
        parameters[BIAS].push(1.0, &second);
        let mut first = network.rows[DIRECT].map(|weight| error * weight);
        for lane in (0..LANES).filter(|&lane| layers.first[lane] > 0.0) {
            parameters[HIDDEN + lane].push(layers.first[lane], &second);
            first[lane] += dot(&second, &network.rows[HIDDEN + lane]);
        }
        for (&feature, parameter) in sample.features.iter().zip(&mut parameters[FEATURES..]) {
            parameter.push(feature, &first);
        }
        for &pattern in &windows.patterns {
            parameters[network.class(pattern)].push(1.0, &first);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_games_give_the_same_weights() {
        let train = |games| Recipe { games, boards: &[(7, 7, 1)], ..RECIPES[1] }.train();
        assert!(train(200) == train(200));
        assert!(train(200) != train(0));
    }

    #[test]
    fn descent_brings_the_estimates_to_their_targets() {
        let frame = Frame { columns: 4, rows: 4 };
        let sample =
            |board, target| Sample { frame, board, features: [0.0, 0.0, 0.0, 1.0], target };
        let samples = [sample(frame.full(), 0.9), sample(frame.full::<u128>() ^ 0b10_0001, 0.2)];
        let mut trainer = Trainer::new();
        (0..100).for_each(|_| trainer.learn(&samples, RATE / 10.0));
        let stored = Network::from_bytes(&trainer.network.to_bytes());
        for Sample { board, features, target, .. } in samples {
            let odds = stored.layers(stored.sum(&Windows::of(frame, board)), &features).odds;
            assert!((chance(odds) - target).abs() < 0.05, "{odds} for {target}");
        }
    }
}
