//! The arguments that name something to write, and the guard that holds them against the inputs.
//!
//! An argument of type [`Destination`] is an output, and one of type `PathBuf` is an input. So a
//! command is guarded by its definition alone.

use crate::Error;
use crate::files::{self, guard};
use clap::ArgMatches;
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::ops::Deref;
use std::path::{Path, PathBuf};

/// Extensions that promise a format. Any other, such as `txt` or `out`, promises none.
const FORMATS: &str = "7z aag aig br bz2 cert csv dot ehoa gm gv gz hoa htm html jpg js json jsonl \
    lean lz4 lzma markdown md pdf pg png py rs sh sol svg tar tex tgz toml tsv xlsx xml xz yaml yml \
    zip zst";

/// A file or a folder that a command writes.
#[derive(Clone, Debug)]
pub(super) struct Destination {
    path: PathBuf,
    /// The extensions of the formats that the command can write there. A folder has none.
    formats: &'static [&'static str],
}

/// The parser of an argument that names a file in one of these formats.
pub(super) fn file(formats: &'static [&'static str]) -> impl TypedValueParser<Value = Destination> {
    PathBufValueParser::new().map(move |path| Destination { path, formats })
}

/// The parser of an argument that names a folder to write into.
pub(super) fn folder() -> impl TypedValueParser<Value = Destination> {
    file(&[])
}

/// Refuses, before any work, an output that would replace an input or another output, belie its
/// name, or fail to be written. With `all_folders`, each output names a folder of such files.
pub(super) fn guard(arguments: &ArgMatches, all_folders: bool) -> Result<(), Error> {
    values::<PathBuf>(arguments).for_each(|path| guard::declare_input(path));
    let is_folder = |output: &&Destination| all_folders || output.formats.is_empty();
    let (folders, outputs): (Vec<_>, Vec<_>) = values(arguments).partition(is_folder);
    folders.iter().try_for_each(|folder| folder.require_folder())?;
    for output in outputs {
        output.require_own_format()?;
        for folder in &folders {
            if is_same(folder, output) {
                return Err(Error::file(output, "is named for two outputs, a file and a folder"));
            }
            if is_same(folder, guard::folder_of(output)) {
                files::create_folder(folder)?;
            }
        }
        files::ensure_writable(output)?;
        guard::declare_output(output)?;
    }
    Ok(())
}

/// The values of all arguments of one type.
fn values<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches) -> impl Iterator<Item = &T> {
    arguments.ids().filter_map(|id| arguments.try_get_many(id.as_str()).ok()?).flatten()
}

/// Compares paths that need not exist yet.
fn is_same(one: &Path, other: &Path) -> bool {
    std::path::absolute(one).ok() == std::path::absolute(other).ok()
}

impl Destination {
    fn promised_format(&self) -> Option<&'static str> {
        let extension = files::format_of(self);
        FORMATS.split(' ').find(|format| *format == extension)
    }

    fn require_own_format(&self) -> Result<(), Error> {
        match self.promised_format() {
            Some(other) if !self.formats.contains(&other) => {
                let own = self.formats.join(" or .");
                Err(Error::file(self, format!("this output cannot be .{other}; name it .{own}")))
            }
            _ => Ok(()),
        }
    }

    fn require_folder(&self) -> Result<(), Error> {
        let cause = match self.promised_format() {
            _ if files::is_standard_output(self) => "a folder cannot go to standard output".into(),
            _ if self.is_dir() => return Ok(()),
            _ if self.exists() => "is a file, but this output needs a folder".into(),
            Some(format) => format!("this output is a folder, and cannot be .{format}"),
            None => return Ok(()),
        };
        Err(Error::file(self, cause))
    }
}

impl Deref for Destination {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}
