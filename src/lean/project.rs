//! The files of an export. None that exists is ever changed.

use super::library::{self, PackageFile};
use super::{Theory, source};
use crate::Error;
use crate::checker::Verified;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The module of a project that the export makes itself.
const OWN_MODULE: &str = "Result";
/// Lean's own packages and its keywords that begin with a capital letter.
const RESERVED: [&str; 8] = ["Certamen", "Init", "Lake", "Lean", "Prop", "Sort", "Std", "Type"];

const LAKEFILE: &str = r#"name = "result"
defaultTargets = ["Result"]

[[lean_lib]]
name = "Certamen"

[[lean_lib]]
name = "Result"
"#;

/// A module name that is safe in Lean source, in a path and on a command line.
#[derive(Clone)]
pub(crate) struct ModuleName(String);

impl FromStr for ModuleName {
    type Err = String;

    fn from_str(name: &str) -> Result<ModuleName, String> {
        let plain = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if !name.split('.').all(plain) {
            return Err("expected capitalized words joined by dots, such as Games.Board".into());
        }
        match name.split('.').find(|word| RESERVED.contains(word)) {
            Some(word) => Err(format!("{word} is reserved; choose another word")),
            None => Ok(ModuleName(name.into())),
        }
    }
}

/// Where an export goes.
pub(crate) struct Project {
    /// The folder in which module names start.
    folder: PathBuf,
    /// The folder that holds the lakefile.
    pub(super) root: PathBuf,
    pub(super) module: String,
    /// What comes before the names of the library's modules. In the user's project they go below
    /// the user's own library, so that the lakefile needs no change.
    prefix: String,
}

impl Project {
    /// A project of its own in `folder`, or a module of the project that `folder` lies in.
    pub(crate) fn new(folder: &Path, module: Option<ModuleName>) -> Result<Project, Error> {
        let folder = folder.to_owned();
        let Some(ModuleName(module)) = module else {
            if folder.join("lakefile.lean").exists() {
                return Err(Error::file(&folder, "is a Lake project already; use --module NAME"));
            }
            let (module, prefix) = (OWN_MODULE.into(), String::new());
            return Ok(Project { root: folder.clone(), folder, module, prefix });
        };
        let whole = fs::canonicalize(&folder).map_err(|cause| Error::file(&folder, cause))?;
        let is_root =
            |at: &&Path| ["lakefile.toml", "lakefile.lean"].iter().any(|n| at.join(n).exists());
        let root = whole.ancestors().find(is_root).ok_or_else(|| {
            Error::file(&folder, "is in no Lake project; without --module, the export makes one")
        })?;
        let prefix = format!("{}.", module.split('.').next().unwrap_or_default());
        Ok(Project { folder, root: root.to_owned(), module, prefix })
    }

    /// The file that ends in the theorem.
    pub(crate) fn file(&self) -> PathBuf {
        self.path(&self.module)
    }

    /// The full name of the theorem.
    pub(crate) fn theorem(&self, theory: &Theory) -> String {
        format!("{}.{}", self.module, theory.theorem)
    }

    /// The version of Lean that the library is written for.
    pub(crate) fn supported_version() -> &'static str {
        library::TOOLCHAIN.trim().rsplit(":v").next().unwrap_or_default()
    }

    /// The toolchain that the project names, if it is not the supported one.
    pub(crate) fn other_toolchain(&self) -> Option<String> {
        let named = fs::read_to_string(self.root.join("lean-toolchain")).ok()?;
        let named = named.trim();
        (!named.ends_with(Project::supported_version())).then(|| named.escape_debug().to_string())
    }

    /// The modules that the export writes, its own last.
    pub(super) fn modules(&self, theory: &Theory) -> Vec<String> {
        let library = library::closure(theory.imports.iter().copied()).into_iter();
        library.map(|module| self.name(module)).chain([self.module.clone()]).collect()
    }

    /// Writes the files that are not there yet. If one is there with other contents, or cannot be
    /// written, none is.
    pub(crate) fn write(&self, theory: &Theory, verified: &Verified) -> Result<(), Error> {
        let mut missing = Vec::new();
        for (path, text) in self.files(theory, verified) {
            if fs::symlink_metadata(&path).is_err() {
                missing.push((path, text));
            } else if !holds(&path, &text) {
                let cause = "exists with other contents, and is never overwritten; \
                             choose another folder or --module NAME";
                return Err(Error::file(&path, cause));
            }
        }
        for (done, (path, text)) in missing.iter().enumerate() {
            if let Err(cause) = create(path, text) {
                missing[..done].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
                return Err(Error::file(path, format!("cannot be written: {cause}")));
            }
        }
        Ok(())
    }

    fn files(&self, theory: &Theory, verified: &Verified) -> Vec<(PathBuf, String)> {
        let mut files = Vec::new();
        if self.prefix.is_empty() {
            files.push((self.folder.join("lakefile.toml"), LAKEFILE.into()));
            files.push((self.folder.join("lean-toolchain"), library::TOOLCHAIN.into()));
        }
        let import = format!("import {}Certamen.", self.prefix);
        for module in library::closure(theory.imports.iter().copied()) {
            let text = module.text.replace("import Certamen.", &import);
            files.push((self.path(&self.name(module)), text));
        }
        files.push((self.file(), self.text(theory, verified)));
        files
    }

    fn text(&self, theory: &Theory, verified: &Verified) -> String {
        let Project { module, prefix, .. } = self;
        let imports: String =
            theory.imports.iter().map(|i| format!("import {prefix}{i}\n")).collect();
        let heading = source::comment(&format!(
            "{}\nStatement {}.\nWritten by certamen for Lean {}. The theorem is at the end.",
            verified.statement(),
            verified.digest(),
            Project::supported_version()
        ));
        format!(
            "{imports}\n{heading}\nnamespace {module}\n\n{}\n\nend {module}\n",
            theory.body.trim()
        )
    }

    fn name(&self, module: PackageFile) -> String {
        format!("{}{}", self.prefix, module.module())
    }

    fn path(&self, module: &str) -> PathBuf {
        self.folder.join(module.split('.').collect::<PathBuf>()).with_extension("lean")
    }
}

/// Whether a file holds this text. Git may have changed its line ends.
fn holds(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()))
}

/// Makes a file whole or not at all, and fails if one of that name has appeared.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
