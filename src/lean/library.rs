//! The Lean library, built into the program so that an export needs no other file.

use super::{domineering, parity, sylver};

/// A module of the library.
#[derive(Clone, Copy)]
pub(super) struct Module {
    /// Its path below `lean/Certamen`, without `.lean`.
    pub path: &'static str,
    pub text: &'static str,
}

/// The modules at these paths below `lean/Certamen`.
macro_rules! modules {
    ($($path:literal),* $(,)?) => {
        &[$($crate::lean::library::Module {
            path: $path,
            text: include_str!(
                concat!(env!("CARGO_MANIFEST_DIR"), "/lean/Certamen/", $path, ".lean")
            ),
        }),*]
    };
}
pub(super) use modules;

/// The contents of `lean-toolchain`.
pub(super) const TOOLCHAIN: &str = include_str!("../../lean/lean-toolchain");

const KERNEL: &[Module] =
    modules!["Kernel/Column", "Kernel/Literal", "Kernel/Loops", "Kernel/Packed"];

impl Module {
    pub(super) fn name(&self) -> String {
        format!("Certamen.{}", self.path.replace('/', "."))
    }

    fn imports(&self) -> impl Iterator<Item = &'static str> {
        let imported = self.text.lines().filter_map(|line| line.strip_prefix("public import "));
        imported.filter(|name| name.starts_with("Certamen."))
    }
}

fn all() -> impl Iterator<Item = Module> {
    [KERNEL, parity::LIBRARY, sylver::LIBRARY, domineering::LIBRARY].into_iter().flatten().copied()
}

/// The named modules and all that they import, in order of their paths.
pub(super) fn closure(names: &[&'static str]) -> Vec<Module> {
    let (mut waiting, mut found) = (names.to_vec(), Vec::<Module>::new());
    while let Some(name) = waiting.pop() {
        let module = all().find(|module| module.name() == name);
        let module = module.unwrap_or_else(|| panic!("{name} is imported, but not built in"));
        if found.iter().all(|known| known.path != module.path) {
            waiting.extend(module.imports());
            found.push(module);
        }
    }
    found.sort_by_key(|module| module.path);
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_built_in_module_has_its_imports_built_in() {
        for module in super::all() {
            let needed = super::closure(&module.imports().collect::<Vec<_>>());
            assert!(needed.iter().all(|other| other.path != module.path), "{}", module.path);
        }
    }
}
