//! Builds `certamen-verified` once, from the sources inside this program, into the user's cache.

use super::library;
use super::toolchain::{self, Lake};
use crate::{Error, Limits, platform};
use sha2::{Digest, Sha256};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub(super) const PROGRAM: &str = "certamen-verified";
/// The folder that holds the program. It appears whole, by a rename.
const INSTALLED: &str = "installed";
/// The file, beside the program, with the version of Lean that built it.
const VERSION: &str = "lean-version";

/// The folder in the cache for these sources, on this kind of machine.
#[derive(Debug)]
pub(super) struct Cache(PathBuf);

impl Cache {
    /// Fails at once if there is no program, and no way to build it.
    pub(super) fn open(limits: &Limits) -> Result<Cache, Error> {
        let named = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let folder = named.filter(|folder| folder.is_absolute());
        let folder = folder.or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let folder = folder.ok_or_else(|| Error::input("no home folder; set XDG_CACHE_HOME"))?;
        let mut hash = Sha256::new();
        sources().for_each(|file| hash.update([file.path, "\0", file.text, "\0"].concat()));
        let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
        let name = format!("verified-{os}-{arch}-{:.16x}", hash.finalize());
        let cache = Cache(folder.join("certamen").join(name));
        if cache.working_version(limits)?.is_none() {
            toolchain::ensure_installed()?;
            fs::create_dir_all(&cache.0).map_err(|cause| cache.fault(cause))?;
        }
        Ok(cache)
    }

    pub(super) fn program(&self) -> Command {
        Command::new(self.0.join(INSTALLED).join(PROGRAM))
    }

    /// Builds the program unless it is there, and returns the version of Lean that built it.
    pub(super) fn fill(&self, limits: &Limits) -> Result<String, Error> {
        if let Some(version) = self.working_version(limits)? {
            return Ok(version);
        }
        limits.enter("build");
        let lock = self.lock(limits)?;
        if let Some(version) = self.working_version(limits)? {
            return Ok(version);
        }
        // What is here is left from a killed build, or is a program that no longer runs. Without
        // a lock, a build may be another run's.
        for entry in fs::read_dir(&self.0).map_err(|cause| self.fault(cause))?.flatten() {
            if lock.is_some() || entry.file_name() == INSTALLED {
                _ = fs::remove_dir_all(entry.path());
            }
        }
        self.build(limits).or_else(|error| self.working_version(limits)?.ok_or(error))
    }

    /// The version of Lean that built the program, if that runs. It may have lost the toolchain's
    /// shared libraries since.
    fn working_version(&self, limits: &Limits) -> Result<Option<String>, Error> {
        let mut program = self.program();
        program.arg("--help");
        match toolchain::run(program, "", limits) {
            Ok((status, _)) if status.success() => {
                Ok(fs::read_to_string(self.0.join(INSTALLED).join(VERSION)).ok())
            }
            Ok(_) | Err(Error::Input(_)) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// Waits for the lock, if the file system has locks. It ends with the process at the latest.
    fn lock(&self, limits: &Limits) -> Result<Option<File>, Error> {
        let lock = File::create(self.0.join("lock")).map_err(|cause| self.fault(cause))?;
        loop {
            match lock.try_lock() {
                Ok(()) => return Ok(Some(lock)),
                Err(TryLockError::WouldBlock) => limits.poll()?,
                Err(TryLockError::Error(cause)) if platform::lacks_locks(&cause) => {
                    return Ok(None);
                }
                Err(TryLockError::Error(cause)) => return Err(self.fault(cause)),
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn build(&self, limits: &Limits) -> Result<String, Error> {
        let fault = |cause| self.fault(cause);
        let project = tempfile::tempdir_in(&self.0).map_err(fault)?;
        let root = project.path();
        for file in sources() {
            let path = root.join(file.path);
            let folder = fs::create_dir_all(path.parent().unwrap_or(root));
            folder.and_then(|()| fs::write(&path, file.text)).map_err(fault)?;
        }
        let lake = Lake { root, limits };
        let version = lake.lean_version()?;
        limits.report_progress(format!("Lean {version} builds {PROGRAM}, which it does once"));
        lake.run(&["build", PROGRAM], "", |_| None)?;
        let built = root.join(".lake/build/bin");
        fs::write(built.join(VERSION), &version).map_err(fault)?;
        fs::rename(built, self.0.join(INSTALLED)).map_err(fault)?;
        Ok(version)
    }

    fn fault(&self, cause: io::Error) -> Error {
        Error::file(&self.0, format!("{PROGRAM} cannot be kept here ({cause}); set XDG_CACHE_HOME"))
    }
}

/// The files from which the program is built.
fn sources() -> impl Iterator<Item = library::PackageFile> {
    let settings = library::package().iter().copied();
    let settings = settings.filter(|file| ["lakefile.toml", "lean-toolchain"].contains(&file.path));
    library::closure(["Certamen.Verified.Main"]).into_iter().chain(settings)
}
