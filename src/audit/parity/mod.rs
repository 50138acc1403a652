//! Parity games for a solver under test: PGSolver text in, a `paritysol` file out.

mod case;

use super::Judgement;
use super::solver::{FailureKind, Graded, Protocol, SizeFlag};
use crate::checker::Verified;
use crate::parity::generate::{Family, Priorities, Recipe};
use crate::parity::{self, Algorithm, Answer, Conventions, Game, Player, Scope, Solution, Verdict};
use crate::report::count;
use crate::{Error, Limits};
use case::SmallGame;
use clap::ValueEnum;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// The certified regions list this many vertices each.
const LISTED: usize = 20;

pub(crate) struct Parity {
    /// Whether moves are neither required nor judged.
    pub winners_only: bool,
}

impl Protocol for Parity {
    type Case = SmallGame;

    const GAME: &'static str = "parity";
    const CASE_FILE: &'static str = "game.pg";
    const EXHAUSTIVE: SizeFlag = SizeFlag { default: 2, most: 3 };
    const MAX_SIZE: SizeFlag = SizeFlag { default: 48, most: 10_000 };

    fn tiny(&self, size: usize) -> impl Iterator<Item = SmallGame> + Send {
        (1..=size).flat_map(SmallGame::all)
    }

    fn random(&self, size: usize, random: &mut ChaCha8Rng) -> SmallGame {
        let priorities = match random.random_bool(0.5) {
            true => Priorities::Distinct,
            false => Priorities::Below(random.random_range(3..=size as u64 + 3)),
        };
        let recipe = Recipe::new(Family::Random, size as u64)
            .and_then(|recipe| recipe.with_priorities(priorities))
            .and_then(|recipe| recipe.with_degrees(1..=random.random_range(2..=4)));
        let mut case =
            SmallGame::of(&recipe.expect("within the bounds").with_seed(random.random()));
        // Loops settle a game early, and faults about cycles show best when one player has no say.
        if random.random_bool(0.7) {
            case.avoid_loops();
        }
        if random.random_bool(0.3) {
            case.give_all_to(random.random_range(0..2));
        }
        case
    }

    fn hard(&self, size: usize) -> Vec<SmallGame> {
        let members = |family: Family| {
            let sizes = std::iter::successors(Some(1), |n| Some(n + 1 + n / 4));
            // A clique's edges outgrow its vertices.
            let most = if family == Family::Clique { size.min(24) } else { size } as u64;
            let recipes = sizes.map_while(move |n| Recipe::new(family, n).ok());
            recipes.take_while(move |recipe| recipe.vertices() <= most)
        };
        let families = Family::value_variants().iter().filter(|&&family| family != Family::Random);
        let mut recipes: Vec<Recipe> = families.copied().flat_map(members).collect();
        recipes.sort_by_key(Recipe::vertices);
        recipes.iter().map(SmallGame::of).collect()
    }

    fn simpler(&self, case: &SmallGame) -> impl Iterator<Item = SmallGame> {
        case.simpler()
    }

    fn size(&self, case: &SmallGame) -> (Option<usize>, String) {
        (Some(case.len()), count(case.len(), "vertex", "vertices"))
    }

    fn input(&self, case: &SmallGame) -> String {
        case.to_string()
    }

    fn parse(&self, text: &str, limits: &Limits) -> Result<SmallGame, Error> {
        Ok(SmallGame::renumbered(&parity::parse(text, Conventions::default(), limits)?))
    }

    fn flag(&self) -> Option<&'static str> {
        self.winners_only.then_some("--winners-only")
    }

    fn judge(&self, case: &SmallGame, answer: &str, limits: &Limits) -> Result<Graded, Error> {
        let game = game_of(case, limits)?;
        let solution = Solution::parse(answer, &game)?;
        let omission = omission(&game, &solution);
        let scope = if self.winners_only { Scope::WinnersOnly } else { Scope::Complete };
        let audit = parity::audit(game, solution, scope, limits)?;
        let found = answer_of(&audit);
        let kind = match found.verdict() {
            Some(Verdict::Correct) => {
                let judgement =
                    Judgement { certified: String::new(), fault: None, evidence: vec![] };
                return Ok((judgement, FailureKind::Wrong));
            }
            Some(Verdict::Incomplete) => FailureKind::Incomplete,
            _ => FailureKind::Wrong,
        };
        let fault = Some(found.witness().unwrap_or(omission));
        let mut judgement = Judgement { fault, ..self.solve(case, limits)? };
        judgement.evidence.insert(0, audit.into());
        Ok((judgement, kind))
    }

    fn solve(&self, case: &SmallGame, limits: &Limits) -> Result<Judgement, Error> {
        let verified = parity::solve(game_of(case, limits)?, Algorithm::Auto, limits)?;
        let answer = answer_of(&verified);
        let region = |player: Player| {
            let won = (0..case.len() as u32).filter(|&v| answer.winner(v) == Some(player));
            let mut ids: Vec<String> = won.take(LISTED + 1).map(|v| v.to_string()).collect();
            ids.iter_mut().skip(LISTED).for_each(|beyond| *beyond = "…".into());
            format!("{player:?} wins {{{}}}", ids.join(", "))
        };
        let certified = [Player::Even, Player::Odd].map(region).join(", ");
        Ok(Judgement { certified, fault: None, evidence: vec![verified.into()] })
    }
}

/// The first thing that a solution leaves out.
fn omission(game: &Game, Solution { winners, moves, .. }: &Solution) -> String {
    let stuck = |&v: &usize| winners[v] == Some(game.owners[v]) && moves[v].is_none();
    match (winners.iter().position(Option::is_none), (0..winners.len()).find(stuck)) {
        (Some(v), _) => format!("vertex {v} has no winner"),
        (None, Some(v)) => format!("vertex {v} has no move; --winners-only requires none"),
        (None, None) => "the solution leaves something out".into(),
    }
}

/// The game is read from the very text that the solver was given.
fn game_of(case: &SmallGame, limits: &Limits) -> Result<Game, Error> {
    parity::parse(&case.to_string(), Conventions::default(), limits)
}

fn answer_of(verified: &Verified) -> Answer<'_> {
    Answer::of(verified).expect("a statement about a parity game")
}
