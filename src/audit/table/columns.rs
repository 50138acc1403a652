//! Which column of a table plays which role, and whether one that plays none may be passed over.

use crate::Error;
use crate::audit::{is_outcome, quoted};

/// The role of a column that the user says is no claim.
const IGNORE: &str = "ignore";
/// How words begin that make a title sound like a claim, and words that make it a remark on one.
const CLAIM_WORDS: &str = "winn wins won reply replies respons move outcome result class \
                           value canonical temp mean";
const REMARK_WORDS: [&str; 7] = ["source", "origin", "note", "notes", "time", "count", "number"];

/// Tells whether a table has a column for a role.
type Presence<'a> = dyn Fn(&str) -> bool + 'a;

/// What the columns of a game's tables can mean.
pub(crate) struct Schema {
    /// Each role's name, and then the other headers that mean the same.
    pub roles: &'static [&'static [&'static str]],
    /// The roles that make a usable table, given a test of which are present.
    pub select: fn(&Presence) -> Option<Vec<&'static str>>,
    /// Those roles, in words.
    pub needs: &'static str,
}

/// What the user says about a table's columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColumnChoices {
    /// Pairs of a role and either a header or a column's number, counted from 1.
    pub columns: Vec<(String, String)>,
    pub headerless: bool,
}

/// Each role that is read, with its column.
pub(super) type Roles = Vec<(&'static str, usize)>;

/// Letters and digits in lower case, so that `Winning Moves` is `winning_moves`.
pub(crate) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl ColumnChoices {
    pub(super) fn require_known_roles(&self, schema: &Schema) -> Result<(), Error> {
        let names = Vec::from_iter(schema.roles.iter().map(|names| names[0]).chain([IGNORE]));
        let is_known = |role: &str| names.iter().any(|name| key(name) == key(role));
        let Some((role, _)) = self.columns.iter().find(|(role, _)| !is_known(role)) else {
            return Ok(());
        };
        Err(Error::input(format!("a column is one of {}, and not {role:?}", names.join(", "))))
    }

    /// The headers or numbers that the user gives for a role.
    fn given(&self, role: &str) -> impl Iterator<Item = &str> {
        let given = self.columns.iter().filter(move |(named, _)| key(named) == key(role));
        given.map(|(_, column)| column.as_str())
    }

    /// The columns with this header or number.
    fn find(&self, titles: &[String], name: &str) -> Vec<usize> {
        if let Some(number) = name.parse().ok().filter(|n| (1..=titles.len()).contains(n)) {
            return vec![number - 1];
        }
        let same = |title: &str| title == name || !key(name).is_empty() && key(title) == key(name);
        (0..titles.len()).filter(|&at| !self.headerless && same(&titles[at])).collect()
    }

    /// The roles of the columns, if these are the titles of a usable table.
    pub(super) fn assign(
        &self,
        titles: &[String],
        schema: &Schema,
    ) -> Option<Result<Roles, String>> {
        let taken = Vec::from_iter(self.columns.iter().flat_map(|(_, c)| self.find(titles, c)));
        let free = |name: &&str| {
            Vec::from_iter(self.find(titles, name).into_iter().filter(|at| !taken.contains(at)))
        };
        let mut candidates = Vec::new();
        for names in schema.roles {
            let found = match self.given(names[0]).last() {
                Some(column) => Some(Some(self.find(titles, column)).filter(|f| !f.is_empty())?),
                None => names.iter().map(free).find(|found| !found.is_empty()),
            };
            candidates.extend(found.map(|found| (names[0], found)));
        }
        let used = (schema.select)(&|role| candidates.iter().any(|(known, _)| *known == role))?;
        let single = |(role, found): &(&'static str, Vec<usize>)| match found[..] {
            [column] => Ok((*role, column)),
            _ => {
                Err(format!("several columns could be {role}; choose with --column {role}=NUMBER"))
            }
        };
        Some(candidates.iter().filter(|(role, _)| used.contains(role)).map(single).collect())
    }

    /// The names of the columns that hold text and are not read. One that looks like a claim is
    /// refused, since the verdict on the table would seem to cover it.
    pub(super) fn unread(
        &self,
        titles: &[String],
        rows: &[&[String]],
        roles: &Roles,
        schema: &Schema,
    ) -> Result<Vec<String>, Error> {
        // Whoever gives a role to another column has seen the one that is titled so.
        let replaced = schema.roles.iter().filter(|names| self.given(names[0]).next().is_some());
        let waived = self.given(IGNORE).chain(replaced.flat_map(|names| names.iter().copied()));
        let waived = Vec::from_iter(waived.flat_map(|name| self.find(titles, name)));
        let reads_outcomes = roles.iter().any(|(role, _)| *role == "outcome");
        let width = rows.iter().map(|row| row.len()).fold(titles.len(), usize::max);
        let mut unread = Vec::new();
        for at in (0..width).filter(|at| roles.iter().all(|(_, column)| column != at)) {
            let cells = rows.iter().filter_map(|row| row.get(at)).filter(|cell| !cell.is_empty());
            let (cells, title) = (Vec::from_iter(cells), titles.get(at).map_or("", String::as_str));
            if cells.is_empty() && title.is_empty() {
                continue;
            }
            let name = if title.is_empty() { format!("column {}", at + 1) } else { title.into() };
            let holds_outcomes = cells.iter().all(|cell| is_outcome(cell));
            let is_claim = sounds_like_a_claim(title) || (holds_outcomes && !reads_outcomes);
            if is_claim && !cells.is_empty() && !self.headerless && !waived.contains(&at) {
                let (name, number) = (quoted(&name), at + 1);
                return Err(Error::input(format!(
                    "{name} looks like a claim, and would not be checked; give it a role with \
                     --column ROLE={number}, or pass it over with --column {IGNORE}={number} \
                     (in a ledger, columns = {{ {IGNORE} = {number} }})"
                )));
            }
            unread.push(name);
        }
        Ok(unread)
    }
}

fn sounds_like_a_claim(title: &str) -> bool {
    let words = Vec::from_iter(title.split(|c: char| !c.is_alphanumeric()).map(key));
    let is_like = |word: &String, stem: &str| {
        word.starts_with(stem) || (stem.len() > 4 && strsim::damerau_levenshtein(word, stem) < 2)
    };
    words.iter().any(|word| CLAIM_WORDS.split_whitespace().any(|stem| is_like(word, stem)))
        && !words.iter().any(|word| REMARK_WORDS.contains(&word.as_str()))
}
