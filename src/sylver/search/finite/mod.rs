//! Exhaustive search of the finite positions that hold one small number, the modulus.
//!
//! A position enters the table only when all its moves are answered, so a search that is stopped
//! keeps what it has proved, and a proof is read off the table with no further search.

mod depth;
mod frame;
mod kunz;
mod matching;
mod table;
mod team;

use crate::checker::sylver::Closure;
use crate::sylver::meter::Meter;
use crate::sylver::section::losing_claim;
use crate::sylver::stream::ENDER;
use crate::sylver::{Belief, Position};
use crate::{Error, Limits};
use kunz::{Kunz, Lane};
use serde::{Deserialize, Serialize};
use table::Refutation;
use team::Shared;

/// The layouts of coordinates, narrowest first. Their order is part of the stored format. A
/// position that fits none is taken apart move by move.
const LAYOUTS: [Layout; 5] =
    [of::<u8, 16>, of::<u16, 8>, of::<u8, 32>, of::<u16, 16>, of::<u32, 64>];

/// Makes an empty search, as [`new`] does.
type Layout = fn(usize, u32, bool) -> Option<Box<dyn Search>>;

/// A search is stored as its kind, and then its P-positions in the order of their ids.
#[derive(Serialize, Deserialize)]
pub(in crate::sylver) enum Stored {
    Search { layout: usize, modulus: u32 },
    Losing(Losing),
}

#[derive(Serialize, Deserialize)]
pub(in crate::sylver) struct Losing {
    coordinates: Vec<u32>,
    /// None for a lemma.
    answers: Option<Vec<Refutation>>,
}

/// A search for one modulus and one width of coordinates.
pub(in crate::sylver) trait Search: Send {
    fn modulus(&self) -> u32;

    fn fits(&self, position: &Position) -> bool;

    /// Takes a P-position on trust, if it fits. All lemmas come before any search.
    fn assume(&mut self, lemma: &Position, meter: &Meter) -> Result<(), Error>;

    /// Searches until the meter reads `end`. An N-position comes with a winning move.
    fn decide(
        &mut self,
        root: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error>;

    /// The number of P-positions that the search has proved.
    fn proved(&self) -> usize;

    fn records(&self) -> Box<dyn Iterator<Item = Stored> + '_>;

    /// Takes back a stored position, and says whether its record is sound. `ids` has the present id
    /// of each earlier one, or none if it rests on a lemma that is no longer at hand.
    fn restore(
        &mut self,
        losing: Losing,
        ids: &mut Vec<Option<u32>>,
        limits: &Limits,
    ) -> Result<bool, Error>;

    /// A section that proves P-positions of the table.
    fn certify(&self, roots: &[Position], meter: &mut Meter) -> Result<Closure, Error>;
}

/// The narrowest search that fits a finite position, if any does.
pub(in crate::sylver) fn fitting(position: &Position, explicit: bool) -> Option<Box<dyn Search>> {
    let modulus = *position.generators().first()?;
    let mut searches = (0..LAYOUTS.len()).filter_map(|layout| new(layout, modulus, explicit));
    searches.find(|search| search.fits(position))
}

/// An empty search, if the layout has room for the modulus.
pub(in crate::sylver) fn new(
    layout: usize,
    modulus: u32,
    explicit: bool,
) -> Option<Box<dyn Search>> {
    LAYOUTS.get(layout)?(layout, modulus, explicit)
}

fn of<L: Lane, const N: usize>(
    layout: usize,
    modulus: u32,
    explicit: bool,
) -> Option<Box<dyn Search>> {
    (2..=N).contains(&(modulus as usize)).then_some(())?;
    Some(Box::new(Lanes { layout, team: Shared::<L, N>::new(modulus, explicit), lemmas: vec![] }))
}

struct Lanes<L, const N: usize> {
    layout: usize,
    team: Shared<L, N>,
    /// The first positions of the table, which are assumed.
    lemmas: Vec<Kunz<L, N>>,
}

impl<L: Lane, const N: usize> Lanes<L, N> {
    fn kunz(&self, position: &Position) -> Option<Kunz<L, N>> {
        Kunz::of(position, self.team.modulus)
    }
}

impl<L: Lane, const N: usize> Search for Lanes<L, N> {
    fn modulus(&self) -> u32 {
        self.team.modulus
    }

    fn fits(&self, position: &Position) -> bool {
        self.kunz(position).is_some()
    }

    fn assume(&mut self, lemma: &Position, meter: &Meter) -> Result<(), Error> {
        if let Some(kunz) = self.kunz(lemma).filter(|kunz| self.team.table.id(kunz).is_none()) {
            self.team.table.make_room(&meter.limits)?;
            self.team.table.insert(kunz, &[]);
            self.lemmas.push(kunz);
        }
        Ok(())
    }

    fn decide(
        &mut self,
        root: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error> {
        self.team.decide(self.kunz(root).expect("the search was chosen to fit"), end, meter)
    }

    fn proved(&self) -> usize {
        self.team.table.len() - self.lemmas.len()
    }

    fn records(&self) -> Box<dyn Iterator<Item = Stored> + '_> {
        let (table, modulus) = (&self.team.table, self.modulus());
        let positions = table.positions().enumerate().map(move |(id, kunz)| {
            let answers = (id >= self.lemmas.len()).then(|| table.proofs().answers(id));
            Stored::Losing(Losing { coordinates: kunz.coordinates(modulus), answers })
        });
        Box::new([Stored::Search { layout: self.layout, modulus }].into_iter().chain(positions))
    }

    fn restore(
        &mut self,
        Losing { coordinates, answers }: Losing,
        ids: &mut Vec<Option<u32>>,
        limits: &Limits,
    ) -> Result<bool, Error> {
        let Some(kunz) = Kunz::from_coordinates(coordinates) else { return Ok(false) };
        let renumbered = |answer: Refutation| match answer.reply {
            ENDER => Some(answer),
            _ => Some(Refutation { target: (*ids.get(answer.target as usize)?)?, ..answer }),
        };
        let answers: Option<Vec<_>> =
            answers.and_then(|all| all.into_iter().map(renumbered).collect());
        let table = &mut self.team.table;
        table.make_room(limits)?;
        ids.push(answers.map(|answers| table.insert(kunz, &answers)).or_else(|| table.id(&kunz)));
        Ok(true)
    }

    fn certify(&self, roots: &[Position], meter: &mut Meter) -> Result<Closure, Error> {
        let (table, proofs) = (&self.team.table, self.team.table.proofs());
        let (mut entries, mut entered) = (Vec::new(), vec![false; proofs.len()]);
        let mut enter = |entries: &mut Vec<u32>, id: usize| {
            if !entered[id] {
                entered[id] = true;
                entries.push(id as u32);
            }
        };
        for root in roots {
            let id = self.kunz(root).and_then(|kunz| table.id(&kunz));
            enter(&mut entries, id.expect("the root is in the table") as usize);
        }
        let (mut lemmas, mut replies, mut expanded) = (Vec::new(), Vec::new(), 0);
        while let Some(id) = entries.get(expanded).map(|&id| id as usize) {
            expanded += 1;
            meter
                .spend_with(proofs.replies(id).len(), || Some(format!("{expanded} P-positions")))?;
            let lemma = self.lemmas.get(id).map(|kunz| kunz.position(self.modulus()));
            lemmas.extend(lemma.map(|lemma| lemma.generators().to_vec()));
            replies.extend(proofs.replies(id));
            proofs.targets(id).iter().for_each(|&target| enter(&mut entries, target as usize));
        }
        let claims = roots.iter().map(losing_claim).collect();
        Ok(Closure { base: vec![self.modulus()], fold: None, lemmas, claims, replies })
    }
}
