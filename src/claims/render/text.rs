//! The table for a terminal.

use crate::checker::visible;
use crate::claims::report::{ClaimResult, Grade, LedgerReport};
use std::fmt;

/// A claim's lines name this many counterexamples, and as many unsettled instances.
const SHOWN: usize = 10;
/// A longer name does not widen its column.
const WIDEST: usize = 46;

impl fmt::Display for LedgerReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.entries.iter().map(|entry| entry.name.chars().count());
        let width = widths.filter(|width| *width <= WIDEST).fold("claim".len(), usize::max);
        writeln!(f, "{:<10} {:<width$} {:>9}  range", "status", "claim", "instances")?;
        for entry in &self.entries {
            let (grade, name) = (entry.grade.name(), visible(&entry.name));
            let row =
                format!("{grade:<10} {name:<width$} {:>9}  {}", entry.extent(), remark(entry));
            writeln!(f, "{}", row.trim_end())?;
            for (label, text) in entry.details(SHOWN) {
                writeln!(f, "  {label:<15} {}", visible(&text))?;
            }
        }
        writeln!(f)?;
        self.faults.iter().try_for_each(|fault| writeln!(f, "bundle     {}", visible(fault)))?;
        writeln!(f, "Outside the trusted base: {}.", self.outside_trusted_base().join("; "))?;
        if let Some(count) = self.certificates {
            writeln!(f, "Checked certificates in the bundle: {count}.")?;
        }
        write!(f, "{}.", self.summary())
    }
}

fn remark(entry: &ClaimResult) -> String {
    let expected = entry.known_false && entry.grade == Grade::Refuted;
    visible(&entry.range) + if expected { " (known to be false)" } else { "" }
}
