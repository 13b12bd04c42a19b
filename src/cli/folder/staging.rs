//! The hidden folder in which a command's files gather.
//!
//! It is removed when the command ends, also by Ctrl-C or SIGTERM on Unix. One that a killed process leaves is removed
//! by the next run into the same folder, where folders can be locked.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

const PREFIX: &str = ".barrier-stage-";

/// This process's staging folders. A signal waits while this is held.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn uninterrupted() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for other processes to let go of a folder. `None` where folders cannot be locked.
pub fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|handle| handle.lock().is_ok())
}

pub struct Staging {
    folder: TempDir,
    /// Tells a folder in use from one whose process was killed.
    _lock: Option<File>,
}

impl Staging {
    pub fn within(parent: &Path) -> io::Result<Self> {
        let _parent = lock(parent);
        for entry in fs::read_dir(parent)?.flatten() {
            let is_staging = entry.file_name().to_string_lossy().starts_with(PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_staging && File::open(entry.path()).is_ok_and(|handle| handle.try_lock().is_ok()) {
                // It does no harm if it stays.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let mut open = uninterrupted();
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        open.push(folder.path().to_owned());
        Ok(Self { _lock: lock(folder.path()), folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        let _guard = uninterrupted();
        File::create(self.path(name))
    }
}

/// Ctrl-C and SIGTERM remove the staging folders, and then end the process as they would have. A limit on the size of
/// files becomes an ordinary error of writing.
#[cfg(unix)]
pub fn clean_up_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    /// Ample for removing a flat folder, and an eighth of a thread's default.
    const STACK_BYTES: usize = 1 << 18;
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    let watch = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let open = uninterrupted();
            for folder in open.iter() {
                let _ = fs::remove_dir_all(folder);
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(watch).map(drop)
}

/// The next run into the folder removes what is left.
#[cfg(not(unix))]
pub fn clean_up_on_signals() -> io::Result<()> {
    Ok(())
}
