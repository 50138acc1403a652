//! The files of an export. None that exists is ever changed.

use super::library::{self, PackageFile};
use super::{Exported, native};
use crate::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The module of a project that the export makes itself.
const OWN_MODULE: &str = "Result";
/// Lean's own packages, the library's, and Lean's keywords that begin with a capital letter.
const RESERVED: [&str; 9] =
    ["Certamen", native::IMPORT, "Init", "Lake", "Lean", "Prop", "Sort", "Std", "Type"];

const LAKEFILE: &str = r#"name = "result"
defaultTargets = ["Result"]
weakLeanArgs = ["--threads=1"]

[[lean_lib]]
name = "Certamen"
globs = ["Certamen.+"]
libName = "CertamenLibrary"

[[lean_lib]]
name = "CertamenNative"
precompileModules = true

[[lean_lib]]
name = "Result"
"#;

/// What a lakefile needs in order to use the library that [`write_library`] wrote to `path`.
pub(crate) fn require_lines(path: &Path) -> String {
    let path = toml::Value::from(path.to_string_lossy().into_owned());
    format!("[[require]]\nname = \"certamen\"\npath = {path}")
}

/// Writes the whole library as a Lake package.
pub(crate) fn write_library(folder: &Path) -> Result<(), Error> {
    let file = |file: &PackageFile| (folder.join(file.path), file.text.into());
    create_all(library::package().iter().map(file).collect())
}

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

/// Where the modules of an export find the library.
enum Library {
    /// The project requires the package.
    Required,
    /// The project is an export's own, and has the part that it needs under the usual names.
    Own,
    /// That part goes below the user's library of this name, so that the lakefile needs no change.
    Below(String),
}

/// Where an export goes.
pub(crate) struct Project {
    /// The folder in which module names start.
    folder: PathBuf,
    /// The folder that holds the lakefile.
    pub(super) root: PathBuf,
    pub(super) module: String,
    library: Library,
}

impl Project {
    /// A project of its own in `folder`, or a module of the project that `folder` lies in.
    pub(crate) fn new(folder: &Path, module: Option<ModuleName>) -> Result<Project, Error> {
        let folder = folder.to_owned();
        let Some(ModuleName(module)) = module else {
            if folder.join("lakefile.lean").exists() {
                return Err(Error::file(&folder, "is a Lake project already; use --module NAME"));
            }
            let (root, module) = (folder.clone(), OWN_MODULE.into());
            return Ok(Project { folder, root, module, library: Library::Own });
        };
        let whole = fs::canonicalize(&folder).map_err(|cause| Error::file(&folder, cause))?;
        let is_root =
            |at: &&Path| ["lakefile.toml", "lakefile.lean"].iter().any(|n| at.join(n).exists());
        let root = whole.ancestors().find(is_root).ok_or_else(|| {
            Error::file(&folder, "is in no Lake project; without --module, the export makes one")
        })?;
        let library = if requires_library(root) {
            Library::Required
        } else if holds(&folder.join("lakefile.toml"), LAKEFILE.as_bytes()) {
            Library::Own
        } else {
            Library::Below(module.split('.').next().unwrap_or_default().into())
        };
        Ok(Project { folder, root: root.to_owned(), module, library })
    }

    /// Fails unless Lake would compile the library to machine code here.
    pub(crate) fn ensure_native(&self) -> Result<(), Error> {
        let Library::Below(_) = self.library else { return Ok(()) };
        let cause = "must require the library for --native; \
                     `certamen export --library -o DIR` writes it, and prints the lines to add";
        Err(Error::file(&self.root, cause))
    }

    /// The file that ends in the theorem.
    pub(crate) fn file(&self) -> PathBuf {
        self.path(&self.module)
    }

    /// The full name of the theorem.
    pub(crate) fn theorem(&self, exported: &Exported) -> String {
        format!("{}.{}", self.module, exported.theory.theorem)
    }

    /// The version of Lean that the library is written for.
    pub(crate) fn supported_version() -> &'static str {
        library::TOOLCHAIN.trim().rsplit(":v").next().unwrap_or_default()
    }

    /// The toolchain that the project names, if it is not the supported one.
    pub(crate) fn other_toolchain(&self) -> Option<String> {
        let named = fs::read_to_string(self.root.join("lean-toolchain")).ok()?;
        let named = named.trim();
        (!named.ends_with(Project::supported_version())).then(|| named.into())
    }

    /// The modules that the theorem rests on, its own last. That one stands for its parts too.
    pub(super) fn modules(&self, exported: &Exported) -> Vec<String> {
        let library = exported.library().into_iter().map(|file| self.imported(&file.module()));
        library.chain([self.module.clone()]).collect()
    }

    /// Writes the files that are not there yet. If one is there with other contents, or cannot be
    /// written, none is.
    pub(crate) fn write(&self, exported: &Exported) -> Result<(), Error> {
        let mut files = Vec::new();
        if let Library::Own = self.library {
            files.push((self.folder.join("lakefile.toml"), LAKEFILE.into()));
            files.push((self.folder.join("lean-toolchain"), library::TOOLCHAIN.into()));
        }
        if !matches!(self.library, Library::Required) {
            let import = format!("import {}", self.imported("Certamen."));
            for file in exported.library() {
                let text = file.text.replace("import Certamen.", &import);
                files.push((self.path(&self.imported(&file.module())), text.into()));
            }
            let beside = self.path(&self.imported("Certamen")).with_extension("");
            files.extend(library::LICENCES.map(|file| (beside.join(file.path), file.text.into())));
        }
        for (name, part) in &exported.parts {
            self.add_module(&format!("{}.{name}", self.module), part, &mut files);
        }
        self.add_module(&self.module, exported, &mut files);
        create_all(files)
    }

    fn add_module(&self, module: &str, exported: &Exported, files: &mut Vec<(PathBuf, Vec<u8>)>) {
        let library = exported.theory.imports.iter().map(|import| self.imported(import));
        let parts = exported.parts.iter().map(|(name, _)| format!("{module}.{name}"));
        let imports: String =
            library.chain(parts).map(|import| format!("public import {import}\n")).collect();
        let text = format!(
            "module\n\n{imports}\n{}-- Written by certamen for Lean {}. The theorem is at the end.\n\n\
             @[expose] public section\n\nnamespace {module}\n\n{}\n\nend {module}\n",
            exported.heading,
            Project::supported_version(),
            exported.theory.body.trim()
        );
        let path = self.path(module);
        let data = exported.files.iter();
        files.extend(data.map(|(name, bytes)| (path.with_file_name(name), bytes.clone())));
        files.push((path, text.into()));
    }

    /// The name by which this project imports a module of the library.
    fn imported(&self, module: &str) -> String {
        match &self.library {
            Library::Below(users) => format!("{users}.{module}"),
            Library::Required | Library::Own => module.into(),
        }
    }

    fn path(&self, module: &str) -> PathBuf {
        self.folder.join(module.split('.').collect::<PathBuf>()).with_extension("lean")
    }
}

/// Whether the package is named in the lakefile, or in Lake's list of all dependencies.
fn requires_library(root: &Path) -> bool {
    let names_it = |line: &str| {
        let words = line.split(|c: char| c.is_whitespace() || "\"'«»=:,".contains(c));
        let mut words = words.filter(|word| !word.is_empty());
        matches!(words.next(), Some("require" | "name")) && words.any(|word| word == "certamen")
    };
    let files = ["lakefile.toml", "lakefile.lean", "lake-manifest.json"];
    let mut texts = files.iter().filter_map(|file| fs::read_to_string(root.join(file)).ok());
    texts.any(|text| text.lines().any(names_it))
}

fn create_all(mut files: Vec<(PathBuf, Vec<u8>)>) -> Result<(), Error> {
    // The parts of a bundle may share a lemma.
    files.sort();
    files.dedup();
    files.retain(|(path, bytes)| !holds(path, bytes));
    if let Some((path, _)) = files.iter().find(|(path, _)| fs::symlink_metadata(path).is_ok()) {
        let cause = "exists with other contents, and is never overwritten; \
                     choose another folder or --module NAME";
        return Err(Error::file(path, cause));
    }
    for (done, (path, bytes)) in files.iter().enumerate() {
        if let Err(cause) = create(path, bytes) {
            files[..done].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
            return Err(Error::file(path, format!("cannot be written: {cause}")));
        }
    }
    Ok(())
}

/// Whether a file has these contents. Git may have changed the line ends of a text.
fn holds(path: &Path, contents: &[u8]) -> bool {
    let same = |old: Vec<u8>| match (str::from_utf8(&old), str::from_utf8(contents)) {
        (Ok(old), Ok(new)) => old.lines().eq(new.lines()),
        _ => old == contents,
    };
    path.is_file() && fs::read(path).is_ok_and(same)
}

/// Makes a file whole or not at all, and fails if one of that name has appeared.
fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(contents)?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
