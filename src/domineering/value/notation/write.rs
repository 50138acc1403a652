//! Writes a value as CGSuite does, in a text that [`Value::parse`] reads back.

use super::atom::{Atom, UpKind};
use crate::checker::domineering::Form;
use crate::domineering::value::games::{Games, Id};
use crate::domineering::value::thermograph::Walls;
use crate::domineering::{Dyadic, Player, Value};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::fmt::{self, Write};

/// Forms share their followers, so a text can be exponentially longer than its value. Past this
/// many bytes, the rest is left out.
const LONGEST_TEXT: usize = 1 << 20;

/// A game with this many bars in a row always has braces.
const MOST_BARS: usize = 4;

/// How a form is written.
#[derive(Clone, Copy)]
enum Spelling {
    Atom(Atom),
    /// It is its own negative, so Left's options say all.
    Switch,
    /// A number plus the tiny of a game if that favours Left, and otherwise plus the miny.
    Tiny {
        number: i64,
        favours: Player,
        of: Id,
    },
    /// Both lists of options, with this many bars between them.
    Options {
        bars: usize,
    },
}

struct ValueWriter {
    games: Games,
    walls: Walls,
    spellings: FxHashMap<Id, Spelling>,
    /// Each side's options in the order written. Sorting them afresh would take exponential time.
    sides: FxHashMap<(Id, Player), Vec<Id>>,
    /// Whether to keep to braces, numbers, multiples of up and nimbers.
    plain: bool,
    text: String,
}

/// CGSuite's notation, such as `1/2`, `^*`, `+-1`, `Tiny(2)` or `{1||0|-1}`. The alternate form
/// `{:#}` has braces for all but numbers, multiples of up and nimbers. A text of more than a
/// mebibyte ends in `...`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, root) = self.unpacked();
        let (walls, spellings, sides, text) = Default::default();
        let mut writer = ValueWriter { games, walls, spellings, sides, plain: f.alternate(), text };
        if writer.game(root).is_err() {
            writer.text.push_str("...");
        }
        f.write_str(&writer.text)
    }
}

impl ValueWriter {
    fn spelling(&mut self, id: Id) -> Spelling {
        if let Some(&known) = self.spellings.get(&id) {
            return known;
        }
        let spelling = if let Some(atom) = self.recognize(id) {
            Spelling::Atom(atom)
        } else if self.plain {
            Spelling::Options { bars: 1 }
        } else if self.games.negative(id) == id {
            Spelling::Switch
        } else if let Some(tiny) =
            self.tiny(id, Player::Left).or_else(|| self.tiny(id, Player::Right))
        {
            tiny
        } else {
            let Form { left, right } = self.games.form(id).clone();
            Spelling::Options { bars: 1 + self.bare_bars(&left).max(self.bare_bars(&right)) }
        };
        self.spellings.insert(id, spelling);
        spelling
    }

    fn atom(&mut self, id: Id) -> Option<Atom> {
        if let Spelling::Atom(atom) = self.spelling(id) { Some(atom) } else { None }
    }

    fn recognize(&mut self, id: Id) -> Option<Atom> {
        let (number, right_stop) = self.games.stops(id);
        if self.games.number(id).is_some() {
            return Some(Atom { number, ..Atom::default() });
        } else if number != right_stop {
            return None;
        }
        let Form { left, right } = self.games.form(id).clone();
        let [left, right] =
            [left, right].map(|side| side.iter().map(|&o| self.atom(o)).collect::<Option<_>>());
        let atom = Atom::recognize(&mut self.games, id, [left?, right?]);
        atom.filter(|atom| !self.plain || atom.kind == UpKind::Multiple)
    }

    /// For Left, the form `{x||x|y}`, where x is a number above the mean of y.
    fn tiny(&mut self, id: Id, favours: Player) -> Option<Spelling> {
        let only = |id: Id, player| match self.games.form(id).options(player) {
            &[option] => Some(option),
            _ => None,
        };
        let (x, reply) = (only(id, favours)?, only(id, favours.opponent())?);
        let y = only(reply, favours.opponent()).filter(|_| only(reply, favours) == Some(x))?;
        let number = self.games.number(x)?;
        let (minuend, subtrahend) = if favours == Player::Left { (x, y) } else { (y, x) };
        let negative = self.games.negative(subtrahend);
        let of = self.games.add(minuend, negative).ok()?;
        let (mean, _) = self.walls.mast(&self.games, of);
        (mean > Dyadic::default()).then_some(Spelling::Tiny { number, favours, of })
    }

    /// The bars of a side's only option if it stands there without braces, and otherwise 0.
    fn bare_bars(&mut self, side: &[Id]) -> usize {
        let &[option] = side else { return 0 };
        match self.spelling(option) {
            Spelling::Options { bars } if bars < MOST_BARS && !self.plain => bars,
            _ => 0,
        }
    }

    fn sorted(&mut self, id: Id, player: Player) -> Vec<Id> {
        if let Some(known) = self.sides.get(&(id, player)) {
            return known.clone();
        }
        let mut options = self.games.form(id).options(player).to_vec();
        if !self.plain {
            options.sort_by(|&a, &b| self.order(a, b));
        }
        self.sides.insert((id, player), options.clone());
        options
    }

    /// Atoms come first, and other games go by their lists of options.
    fn order(&mut self, a: Id, b: Id) -> Ordering {
        match (self.atom(a), self.atom(b)) {
            (Some(a), Some(b)) => return a.order(b),
            (None, None) => {}
            (a, b) => return b.is_some().cmp(&a.is_some()),
        }
        for player in [Player::Left, Player::Right] {
            let (own, other) = (self.sorted(a, player), self.sorted(b, player));
            if let Some((&a, &b)) = own.iter().zip(&other).find(|(a, b)| a != b) {
                return self.order(a, b);
            } else if own.len() != other.len() {
                return own.len().cmp(&other.len());
            }
        }
        Ordering::Equal
    }

    fn game(&mut self, id: Id) -> fmt::Result {
        if self.text.len() > LONGEST_TEXT {
            return Err(fmt::Error);
        }
        match self.spelling(id) {
            Spelling::Atom(atom) if self.plain => write!(self.text, "{atom:#}"),
            Spelling::Atom(atom) => write!(self.text, "{atom}"),
            Spelling::Switch => self.switch(id),
            Spelling::Tiny { number, favours, of } => {
                if number != 0 {
                    write!(self.text, "{}", Dyadic::from_units(number))?;
                }
                self.text.push_str(if favours == Player::Left { "Tiny" } else { "Miny" });
                self.list("(", &[of], ")")
            }
            Spelling::Options { bars } => {
                self.text.push('{');
                self.options(id, bars)?;
                self.text.write_char('}')
            }
        }
    }

    fn switch(&mut self, id: Id) -> fmt::Result {
        let options = self.sorted(id, Player::Left);
        match self.spelling(options[0]) {
            _ if options.len() > 1 => self.list("+-{", &options, "}"),
            Spelling::Atom(atom) if !atom.is_compact() => self.list("+-(", &options, ")"),
            Spelling::Tiny { .. } => self.list("+-(", &options, ")"),
            _ => self.list("+-", &options, ""),
        }
    }

    fn options(&mut self, id: Id, bars: usize) -> fmt::Result {
        self.side(id, Player::Left)?;
        self.text.push_str(&"|".repeat(bars));
        self.side(id, Player::Right)
    }

    fn side(&mut self, id: Id, player: Player) -> fmt::Result {
        let options = self.sorted(id, player);
        match self.bare_bars(&options) {
            0 => self.list("", &options, ""),
            bars => self.options(options[0], bars),
        }
    }

    fn list(&mut self, open: &str, games: &[Id], close: &str) -> fmt::Result {
        self.text.push_str(open);
        for (at, &game) in games.iter().enumerate() {
            self.text.push_str(if at == 0 { "" } else { "," });
            self.game(game)?;
        }
        self.text.write_str(close)
    }
}
