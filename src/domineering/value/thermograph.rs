//! Thermographs, and with them means and temperatures.
//!
//! A wall is kept in favour of its player, as corners `(t, x)` from t = 0. It falls with slope 0 or
//! -1 from one corner to the next, and is constant after the last.

use super::games::{Games, Id};
use crate::checker::domineering::ProofStep;
use crate::domineering::{Dyadic, Player, Value};
use rustc_hash::FxHashMap;

type Wall = Vec<(i128, i128)>;

/// A tax above every temperature.
const CEILING: i128 = Dyadic::ONE.0 << 24;

/// How a game's stops close in on its mean as each move is taxed more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thermograph {
    /// What the game is worth, on average, among many copies of itself.
    pub mean: Dyadic,
    /// The tax at which the walls meet. A number with denominator d has -1/d.
    pub temperature: Dyadic,
    /// The corners `(value, tax)` of the Left wall, from tax 0 up to where it joins the mast.
    pub left: Vec<(Dyadic, Dyadic)>,
    /// The corners of the Right wall.
    pub right: Vec<(Dyadic, Dyadic)>,
}

/// The walls of Left and Right, for each form so far. Both end at the temperature, or at 0.
#[derive(Default)]
pub(in crate::domineering) struct Walls(FxHashMap<Id, [Wall; 2]>);

/// The forms of a proof that have a `mean` step.
#[derive(Default)]
pub(in crate::domineering) struct MeanSteps(Walls);

impl MeanSteps {
    /// Writes the means of a form and of its followers, and returns its temperature in the units
    /// of a proof.
    pub fn measure(&mut self, games: &mut Games, id: Id) -> i64 {
        if let Some(number) = games.number(id) {
            return cold(Dyadic::from_units(number)).units();
        }
        let is_new = !self.0.0.contains_key(&id);
        if is_new {
            let form = games.form(id).clone();
            form.left.into_iter().chain(form.right).for_each(|id| _ = self.measure(games, id));
        }
        let temperature = self.0.mast(games, id).1.units();
        if is_new {
            games.record(|| ProofStep::Mean(id, temperature));
        }
        temperature
    }
}

/// The temperature of a number.
fn cold(number: Dyadic) -> Dyadic {
    Dyadic(-Dyadic::ONE.0 / number.denominator())
}

impl Value {
    /// The game's thermograph, with its mean and its temperature.
    pub fn thermograph(&self) -> Thermograph {
        let (games, id) = self.unpacked();
        let mut walls = Walls::default();
        let (mean, mut temperature) = walls.mast(&games, id);
        if games.number(id).is_some() {
            temperature = cold(mean);
        }
        let corners =
            |wall: &Wall, sign| wall.iter().map(|&(t, x)| (Dyadic(sign * x), Dyadic(t))).collect();
        let [left, right] = &walls.0[&id];
        Thermograph { mean, temperature, left: corners(left, 1), right: corners(right, -1) }
    }
}

impl Walls {
    /// The mean of a form, and the tax from 0 up at which its walls meet.
    pub fn mast(&mut self, games: &Games, id: Id) -> (Dyadic, Dyadic) {
        if !self.0.contains_key(&id) {
            let walls = match games.number(id).map(Dyadic::from_units) {
                Some(Dyadic(x)) => [vec![(0, x)], vec![(0, -x)]],
                None => meet([Player::Left, Player::Right].map(|p| self.scaffold(games, id, p))),
            };
            self.0.insert(id, walls);
        }
        let wall = &self.0[&id][0];
        let (t, x) = wall[wall.len() - 1];
        (Dyadic(x), Dyadic(t))
    }

    /// The best that a player gets by moving, for each tax up to the ceiling.
    fn scaffold(&mut self, games: &Games, id: Id, player: Player) -> Wall {
        let options = games.form(id).options(player);
        for &option in options {
            self.mast(games, option);
        }
        let replies =
            Vec::from_iter(options.iter().map(|o| &self.0[o][player.opponent() as usize]));
        let best = |t| replies.iter().map(|wall| -height(wall, t) - t).max().unwrap_or(0);
        let mut wall: Wall = Vec::new();
        for (t, x) in taxes(&replies).into_iter().map(|t| (t, best(t))) {
            // Each option is straight since the last corner, so their maximum falls and then is level.
            let bend = wall.last().map(|&(before, above)| (before + above - x, x));
            wall.extend(bend);
            wall.push((t, x));
        }
        wall.dedup();
        wall
    }
}

/// The taxes at which any of these walls has a corner, and the ceiling.
fn taxes(walls: &[&Wall]) -> Vec<i128> {
    let corners = walls.iter().flat_map(|wall| wall.iter().map(|corner| corner.0));
    let mut taxes = Vec::from_iter(corners.chain([CEILING]));
    taxes.sort_unstable();
    taxes.dedup();
    taxes
}

fn height(wall: &Wall, tax: i128) -> i128 {
    let at = wall.partition_point(|&(t, _)| t <= tax);
    let (t, x) = wall[at - 1];
    wall.get(at).map_or(x, |&(_, next)| next.max(x - (tax - t)))
}

/// Cuts two scaffolds off where they meet, and drops the points that are not corners.
fn meet([left, right]: [Wall; 2]) -> [Wall; 2] {
    let gap = |t| height(&left, t) + height(&right, t);
    let taxes = taxes(&[&left, &right]);
    let temperature = match taxes.partition_point(|&t| gap(t) > 0) {
        0 => 0,
        at => {
            let (low, high) = (taxes[at - 1], taxes[at]);
            low + gap(low) / ((gap(low) - gap(high)) / (high - low))
        }
    };
    [&left, &right].map(|scaffold| {
        let below = scaffold.iter().copied().take_while(|&(t, _)| t < temperature);
        let mut wall: Wall = Vec::new();
        for corner in below.chain([(temperature, height(scaffold, temperature))]) {
            if let [.., a, b] = wall[..]
                && (a.1 == b.1) == (b.1 == corner.1)
            {
                wall.pop();
            }
            wall.push(corner);
        }
        wall
    })
}
