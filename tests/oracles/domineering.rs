//! Domineering straight from the definitions: boards as sets of cells, and the order of games by
//! recursion on their options. It knows no sums, no symmetry and no simplification.

#![allow(dead_code, reason = "each test program uses its own part")]

use certamen::checker::domineering::{Cell, Claim, Form, Player, Relation, Statement};
use certamen::checker::domineering::{Census, Feature, Strip};
use std::collections::{BTreeSet, HashMap};

const MOST_CELLS: usize = 16;
const MOST_FORMS: usize = 200;
const MOST_IN_STRIP: i64 = 12;
const MOST_IN_CENSUS: u8 = 7;

/// Means and taxes are multiples of one over this, which is fine enough for a small census.
const UNIT: i64 = 64;
const HIGHEST_TAX: i64 = 3 * UNIT;

pub type Cells = BTreeSet<Cell>;

/// Left's moves are at cells with a free cell below; Right's, with a free cell to the left.
pub fn after(board: &Cells, player: Player, (x, y): Cell) -> Option<Cells> {
    let other = match player {
        Player::Left => (x, y.checked_sub(1)?),
        Player::Right => (x.checked_sub(1)?, y),
    };
    let mut rest = board.clone();
    (rest.remove(&(x, y)) && rest.remove(&other)).then_some(rest)
}

/// Games as lists of options, which are indices of earlier games.
#[derive(Default)]
pub struct Oracle {
    games: Vec<[Vec<usize>; 2]>,
    trees: HashMap<[Vec<usize>; 2], usize>,
    boards: HashMap<Cells, usize>,
    order: HashMap<(usize, usize), bool>,
    heats: HashMap<usize, Heat>,
}

/// A temperature, and the stops of Left and of Right for each tax.
#[derive(Clone)]
struct Heat {
    temperature: i64,
    walls: Vec<(i64, i64)>,
}

impl Oracle {
    /// Games with identical trees share an index.
    fn game(&mut self, options: [BTreeSet<usize>; 2]) -> usize {
        *self.trees.entry(options.map(Vec::from_iter)).or_insert_with_key(|options| {
            self.games.push(options.clone());
            self.games.len() - 1
        })
    }

    pub fn board(&mut self, board: &Cells) -> usize {
        if let Some(&known) = self.boards.get(board) {
            return known;
        }
        let options = [Player::Left, Player::Right].map(|player| {
            let rests = board.iter().filter_map(|&cell| after(board, player, cell));
            rests.map(|rest| self.board(&rest)).collect()
        });
        let game = self.game(options);
        self.boards.insert(board.clone(), game);
        game
    }

    /// The games of a list of forms, if each refers to earlier ones only.
    pub fn forms(&mut self, forms: &[Form]) -> Option<Vec<usize>> {
        let mut games = Vec::new();
        for form in forms {
            let side = |ids: &[u32]| {
                ids.iter().map(|&id| games.get(id as usize).copied()).collect::<Option<_>>()
            };
            let options = [side(&form.left)?, side(&form.right)?];
            games.push(self.game(options));
        }
        Some(games)
    }

    pub fn at_most(&mut self, g: usize, h: usize) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let holds = !self.games[g][0].clone().into_iter().any(|left| self.at_most(h, left))
            && !self.games[h][1].clone().into_iter().any(|right| self.at_most(right, g));
        self.order.insert((g, h), holds);
        holds
    }

    pub fn relation(&mut self, g: usize, h: usize) -> Relation {
        match (self.at_most(h, g), self.at_most(g, h)) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Greater,
            (false, true) => Relation::Less,
            (false, false) => Relation::Confused,
        }
    }

    fn number(&mut self, x: i64) -> usize {
        let step = 1 << (x | UNIT).trailing_zeros();
        let left = (step < UNIT || x > 0).then(|| self.number(x - step));
        let right = (step < UNIT || x < 0).then(|| self.number(x + step));
        self.game([left, right].map(BTreeSet::from_iter))
    }

    /// The thermograph of a game tree as it stands, tax by tax.
    fn heat(&mut self, g: usize) -> Heat {
        if let Some(known) = self.heats.get(&g) {
            return known.clone();
        }
        let equals = |&x: &i64| {
            let number = self.number(x);
            self.relation(g, number) == Relation::Equal
        };
        let heat = if let Some(x) = (-3 * UNIT..=3 * UNIT).step_by(8).find(equals) {
            let walls = vec![(x, x); HIGHEST_TAX as usize + 1];
            Heat { temperature: -(1 << (x | UNIT).trailing_zeros()), walls }
        } else {
            let sides = self.games[g].clone();
            let [left, right] =
                sides.map(|side| Vec::from_iter(side.iter().map(|&o| self.heat(o))));
            let scaffolds = |tax: i64| {
                let high = left.iter().map(|option| option.walls[tax as usize].1 - tax).max();
                let low = right.iter().map(|option| option.walls[tax as usize].0 + tax).min();
                (high.unwrap(), low.unwrap())
            };
            let meets = |&tax: &i64| scaffolds(tax).0 == scaffolds(tax).1;
            let temperature = (0..=HIGHEST_TAX).find(meets).unwrap();
            let walls = (0..=HIGHEST_TAX).map(|tax| scaffolds(tax.min(temperature))).collect();
            Heat { temperature, walls }
        };
        self.heats.entry(g).or_insert(heat).clone()
    }

    fn is_canonical(&mut self, g: usize) -> bool {
        let [left, right] = self.games[g].clone();
        let pairs = [&left, &right]
            .into_iter()
            .flat_map(|side| side.iter().flat_map(move |&a| side.iter().map(move |&b| (a, b))));
        let backs = |side: &[usize], at: usize| {
            Vec::from_iter(side.iter().flat_map(|&o| self.games[o][at].clone()))
        };
        let (below, above) = (backs(&left, 1), backs(&right, 0));
        !pairs.into_iter().any(|(a, b)| a != b && self.at_most(a, b))
            && !below.into_iter().any(|back| self.at_most(back, g))
            && !above.into_iter().any(|back| self.at_most(g, back))
    }
}

/// Whoever cannot move loses.
pub fn winner(
    board: &Cells,
    starter: Player,
    known: &mut HashMap<(Cells, Player), Player>,
) -> Player {
    let key = (board.clone(), starter);
    if let Some(&winner) = known.get(&key) {
        return winner;
    }
    let mut rests = board.iter().filter_map(|&cell| after(board, starter, cell));
    let wins = rests.any(|rest| winner(&rest, starter.opponent(), known) == starter);
    *known.entry(key).or_insert(if wins { starter } else { starter.opponent() })
}

/// Whether a statement is true, unless it is too large to tell.
pub fn holds(statement: &Statement) -> Option<bool> {
    let small = |cells: &[Cell], most| {
        (cells.len() <= most).then(|| Cells::from_iter(cells.iter().copied()))
    };
    let mut oracle = Oracle::default();
    match &statement.claim {
        Claim::Value(relation, forms) => {
            let board =
                small(&statement.board, MOST_CELLS).filter(|_| forms.len() <= MOST_FORMS)?;
            let games = oracle.forms(forms).unwrap_or_default();
            let Some(&value) = games.last() else { return Some(false) };
            let board = oracle.board(&board);
            Some(
                oracle.relation(board, value) == *relation
                    && games.iter().all(|&g| oracle.is_canonical(g)),
            )
        }
        Claim::Board(relation, other) => {
            let boards = [small(&statement.board, MOST_CELLS)?, small(other, MOST_CELLS)?];
            let [g, h] = boards.map(|board| oracle.board(&board));
            Some(oracle.relation(g, h) == *relation)
        }
        Claim::Winners(starts) => {
            let (board, mut known) = (small(&statement.board, MOST_CELLS + 8)?, HashMap::new());
            Some(starts.iter().all(|start| match start.opening {
                None => winner(&board, start.starter, &mut known) == start.winner,
                Some(cell) => after(&board, start.starter, cell).is_some_and(|rest| {
                    winner(&rest, start.starter.opponent(), &mut known) == start.winner
                }),
            }))
        }
        Claim::Strip(strip) => is_refuted(strip).then_some(false),
        Claim::Census(census) => census_holds(census),
        _ => None,
    }
}

/// Whether one of the small rectangles has another winner than the stated one.
fn is_refuted(Strip { winner: along, breadth, step, shorter }: &Strip) -> bool {
    let mut known = HashMap::new();
    let lengths = (0..MOST_CELLS).map(|index| (index, (index as i64 + 1) * i64::from(*step)));
    let small = |&(_, length): &(usize, i64)| length * i64::from(*breadth) <= MOST_IN_STRIP;
    lengths.take_while(small).any(|(index, length)| {
        let cell = |at, across| if *along == Player::Right { (at, across) } else { (across, at) };
        let line = |across| (0..length).map(move |at| cell(at, across));
        let board = (0..i64::from(*breadth)).flat_map(line).collect();
        [Player::Left, Player::Right].into_iter().any(|starter| {
            let stated = match shorter.get(index) {
                None => *along,
                Some(None) => return false,
                Some(Some(Relation::Greater)) => Player::Left,
                Some(Some(Relation::Less)) => Player::Right,
                Some(Some(Relation::Confused)) => starter,
                Some(Some(Relation::Equal)) => starter.opponent(),
            };
            winner(&board, starter, &mut known) != stated
        })
    })
}

/// The least mirror image of a board, shifted to touch both axes.
fn least_image(board: &Cells) -> Cells {
    let image = |(across, up): (i64, i64)| {
        let cells = Cells::from_iter(board.iter().map(|(x, y)| (across * x, up * y)));
        let (left, bottom) = (cells.first().unwrap().0, cells.iter().map(|c| c.1).min().unwrap());
        Cells::from_iter(cells.iter().map(|(x, y)| (x - left, y - bottom)))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(image).into_iter().min().unwrap()
}

fn census_holds(Census { cells, feature, boards }: &Census) -> Option<bool> {
    if !(1..=MOST_IN_CENSUS).contains(cells) {
        return None;
    }
    let mut all = BTreeSet::from([Cells::from([(0, 0)])]);
    for _ in 1..*cells {
        for board in all.clone() {
            let around = |&(x, y): &Cell| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let grown = board.iter().flat_map(around).map(|cell| &board | &Cells::from([cell]));
            all.extend(grown.map(|board| least_image(&board)));
        }
    }
    let mut oracle = Oracle::default();
    let mut games = Vec::from_iter(all.iter().map(|board| (board, oracle.board(board))));
    match feature {
        Feature::Hottest(stated) => {
            let hottest = games.iter().map(|&(_, g)| oracle.heat(g).temperature).max()?;
            if hottest * ((1 << 40) / UNIT) != *stated {
                return Some(false);
            }
            games.retain(|&(_, g)| oracle.heat(g).temperature == hottest);
        }
        Feature::Value(forms) if forms.len() <= MOST_FORMS => {
            let forms = oracle.forms(forms).unwrap_or_default();
            let Some(&value) = forms.last() else { return Some(false) };
            games.retain(|&(_, g)| oracle.relation(g, value) == Relation::Equal);
        }
        _ => return None,
    }
    Some(games.iter().map(|(board, _)| Vec::from_iter(board.iter().copied())).eq(boards.clone()))
}
