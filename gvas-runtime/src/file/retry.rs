//! On Windows, a virus scanner or Steam often holds a file for a moment, and it cannot be renamed or removed meanwhile.

use std::fs;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};
use tempfile::TempPath;

const PATIENCE: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(25);

/// Repeats an operation for as long as it fails because another program holds the file, but only for a few seconds.
pub(super) fn while_held<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_held(&error) && start.elapsed() < PATIENCE => std::thread::sleep(PAUSE),
            Err(error) if is_held(&error) => {
                let advice =
                    "if a game, Steam or a virus scanner has the file open, close that and try again";
                return Err(io::Error::new(error.kind(), format!("{error}; {advice}")));
            }
            outcome => return outcome,
        }
    }
}

fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    while_held(|| fs::rename(from, to))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    while_held(|| fs::remove_file(path))
}

/// Gives a temporary file a name for good, if `may_go_on` still says so. Returns whether it did, and otherwise
/// deletes the file.
pub(super) fn persist_if(temporary: TempPath, name: &Path, may_go_on: impl Fn() -> bool) -> io::Result<bool> {
    let mut waiting = Some(temporary);
    let outcome = while_held(|| {
        let Some(temporary) = waiting.take_if(|_| may_go_on()) else { return Ok(false) };
        temporary.persist(name).map(|()| true).map_err(|failure| {
            waiting = Some(failure.path);
            failure.error
        })
    });
    if let Some(needless) = &waiting {
        let _ = remove(needless);
    }
    outcome
}
