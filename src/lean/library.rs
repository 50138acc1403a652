//! The Lean package, built into the program so that nothing needs a copy of its source.

use include_dir::{Dir, include_dir};
use std::collections::BTreeSet;

/// A file of the package.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackageFile {
    /// Its path in the package, such as `Certamen/Parity/Game.lean`.
    pub path: &'static str,
    pub text: &'static str,
}

/// The contents of `lean-toolchain`.
pub(super) const TOOLCHAIN: &str = include_str!("../../lean/lean-toolchain");

pub(super) const LICENCES: [PackageFile; 2] = [
    PackageFile { path: "LICENSE-APACHE", text: include_str!("../../LICENSE-APACHE") },
    PackageFile { path: "LICENSE-MIT", text: include_str!("../../LICENSE-MIT") },
];

const SINGLE_FILES: [PackageFile; 3] = [
    PackageFile {
        path: "CertamenNative.lean",
        text: include_str!("../../lean/CertamenNative.lean"),
    },
    PackageFile { path: "lakefile.toml", text: include_str!("../../lean/lakefile.toml") },
    PackageFile { path: "lean-toolchain", text: TOOLCHAIN },
];

static FOLDERS: [(&str, Dir); 3] = [
    ("Bridges", include_dir!("$CARGO_MANIFEST_DIR/lean/Bridges")),
    ("Certamen", include_dir!("$CARGO_MANIFEST_DIR/lean/Certamen")),
    ("CertamenTest", include_dir!("$CARGO_MANIFEST_DIR/lean/CertamenTest")),
];

/// Every file of the package, in order of their paths.
pub(super) fn package() -> &'static [PackageFile] {
    static FILES: std::sync::LazyLock<Vec<PackageFile>> = std::sync::LazyLock::new(|| {
        let mut files = [&LICENCES[..], &SINGLE_FILES].concat();
        let mut waiting = Vec::from_iter(FOLDERS.iter().map(|(root, folder)| (root, folder)));
        while let Some((root, folder)) = waiting.pop() {
            waiting.extend(folder.dirs().map(|inner| (root, inner)));
            files.extend(folder.files().filter_map(|file| {
                let path = format!("{root}/{}", file.path().to_str()?).replace('\\', "/");
                Some(PackageFile { path: path.leak(), text: file.contents_utf8()? })
            }));
        }
        files.sort();
        files
    });
    &FILES
}

impl PackageFile {
    /// Its name as a module, such as `Certamen.Parity.Game`.
    pub(super) fn module(&self) -> String {
        self.path.trim_end_matches(".lean").replace('/', ".")
    }

    fn imports(&self) -> impl Iterator<Item = &'static str> {
        let header = self.text.lines().take_while(|line| !line.starts_with("/-"));
        header.filter(|line| line.contains("import ")).filter_map(|line| line.rsplit(' ').next())
    }
}

/// The named modules and all of the package that they import, in order of their paths.
pub(super) fn closure<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<PackageFile> {
    let (mut waiting, mut found) = (Vec::from_iter(names), BTreeSet::new());
    while let Some(name) = waiting.pop() {
        if let Some(file) = package().iter().find(|file| file.module() == name)
            && found.insert(*file)
        {
            file.imports().for_each(|import| waiting.push(import));
        }
    }
    found
}
