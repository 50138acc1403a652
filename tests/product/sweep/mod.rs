//! Sweeps and checkpoints, through the command line.

mod checkpoints;
mod faults;
mod interruptions;
mod plans;
mod scheduler;
mod wider;

use crate::support::{Run, Scratch, certamen};

/// A name that a careless script would split, expand or run.
const AWKWARD: &str = "it's a \"sweep\" $(exit 7) 100%a";

/// Propositions 5 and 6 of Boyers et al. make each of these 40 positions N.
const LEDGER: &str = r#"
[[claim]]
name = "four-and-odd"
game = "sylver"
position = "4, x"
for = { x = "5..=83" }
where = "x % 2 == 1"
expect = "N"
"#;

struct Sweep {
    scratch: Scratch,
    folder: String,
}

impl Sweep {
    fn of(subject: &[&str]) -> Sweep {
        Sweep::in_scratch(Scratch::new(), subject)
    }

    fn of_ledger(text: &str, shard_size: &str) -> Sweep {
        let scratch = Scratch::new();
        let ledger = scratch.write("ledger.toml", text);
        Sweep::in_scratch(scratch, &[&ledger, "--shard-size", shard_size])
    }

    fn in_scratch(scratch: Scratch, subject: &[&str]) -> Sweep {
        let folder = scratch.path(AWKWARD);
        certamen([&["sweep", "plan", "-o", &folder], subject].concat()).exits(0);
        Sweep { scratch, folder }
    }

    fn command(&self, verb: &str, flags: &[&str]) -> Run {
        certamen([&["sweep", verb, &self.folder], flags].concat())
    }

    fn run(self) -> Sweep {
        self.command("run", &[]).exits(0);
        self
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        std::path::Path::new(&self.folder).join(name)
    }

    /// The digests of the statements that the stand-alone checker accepts in the folder.
    fn statements(&self) -> Vec<String> {
        let verdicts = crate::support::certamen_check([&self.folder]).exits(0).stdout;
        let digests = verdicts.split_whitespace().filter(|word| word.starts_with("sha256:"));
        let mut digests: Vec<_> = digests.map(String::from).collect();
        digests.sort();
        digests
    }
}
