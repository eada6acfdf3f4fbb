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
    while_held(|| even_if_read_only(to, || fs::rename(from, to)))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    while_held(|| even_if_read_only(path, || fs::remove_file(path)))
}

/// Windows neither replaces nor removes a read-only file. Whether one may go has been settled before this.
fn even_if_read_only(path: &Path, displace: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let rights = || path.metadata().ok().map(|file| file.permissions()).filter(fs::Permissions::readonly);
    let Some(read_only) = cfg!(windows).then(rights).flatten() else { return displace() };
    let mut writable = read_only.clone();
    #[expect(
        clippy::permissions_set_readonly_false,
        reason = "only on Unix would this open the file to everyone"
    )]
    writable.set_readonly(false);
    fs::set_permissions(path, writable)?;
    displace().inspect_err(|_| drop(fs::set_permissions(path, read_only)))
}

/// Gives a temporary file a name for good, if `may_go_on` still says so. Returns whether it did, and otherwise
/// deletes the file.
///
/// On Windows, the `persist` of `tempfile` would fail on a path of over 260 characters, and would drop the read-only mark.
pub(super) fn persist_if(
    mut temporary: TempPath,
    name: &Path,
    may_go_on: impl Fn() -> bool,
) -> io::Result<bool> {
    let outcome = while_held(|| match may_go_on() {
        true => even_if_read_only(name, || fs::rename(&temporary, name)).map(|()| true),
        false => Ok(false),
    });
    temporary.disable_cleanup(true);
    if !matches!(outcome, Ok(true)) {
        let _ = remove(&temporary);
    }
    outcome
}
