//! Keeps two writers from replacing one file at the same time.
//!
//! The lock is on a file of its own, `NAME.gvas-lock`, because a save is replaced by another file and a
//! lock would stay with the old one. The system drops the lock when its process dies, so a lock file
//! that a kill leaves behind stops nobody. Games know nothing of it.

use super::with_suffix;
use crate::error::{Error, ErrorKind, Result};
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

const SUFFIX: &str = ".gvas-lock";

/// The right to replace a file, until this is dropped.
#[derive(Debug)]
pub(crate) struct Lock {
    // Fields are dropped in order, and the name must be gone before the next writer can have the file.
    #[cfg(unix)]
    _name: tempfile::TempPath,
    _file: File,
}

pub(crate) fn is_a_lock(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(SUFFIX.as_bytes())
}

impl Lock {
    /// Waits at most `patience` for another writer to finish.
    pub fn acquire(target: &Path, patience: Duration) -> Result<Self> {
        const PAUSE: Duration = Duration::from_millis(2);
        let path = with_suffix(target, SUFFIX);
        let start = Instant::now();
        loop {
            match Self::try_acquire(&path).map_err(|error| Error::from(error).in_file(&path))? {
                Some(lock) => return Ok(lock),
                None if start.elapsed() < patience => std::thread::sleep(PAUSE),
                None => {
                    let message = "another program is writing this; let it finish and try again";
                    return Err(Error::new(ErrorKind::Refused, message).in_file(target));
                }
            }
        }
    }

    #[cfg(unix)]
    fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        use rustix::fs::{FlockOperation, Mode, OFlags};
        use rustix::io::Errno;
        use std::os::unix::fs::MetadataExt;

        // NFS locks only a file that is open for writing, but one left by another user may only be read.
        let flags = OFlags::CREATE | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let readable = Mode::from_raw_mode(0o644);
        let open = |access| rustix::fs::open(path, flags | access, readable);
        let file = File::from(open(OFlags::RDWR).or_else(|_| open(OFlags::RDONLY))?);
        // Whatever the umask, another user must be able to take over a file that a kill leaves behind.
        let _ = rustix::fs::fchmod(&file, readable);
        let held = file.metadata()?;
        // Any other failure means that the file system has no locks, and writing must still be possible.
        if rustix::fs::flock(&file, FlockOperation::NonBlockingLockExclusive) == Err(Errno::WOULDBLOCK) {
            return Ok(None);
        }
        // The last holder may have deleted this file after it was opened here.
        if !path.metadata().is_ok_and(|named| named.ino() == held.ino()) {
            return Ok(None);
        }
        Ok(Some(Self { _name: tempfile::TempPath::try_from_path(path)?, _file: file }))
    }

    /// An open file that is shared with nobody is the lock, and closing it deletes it.
    #[cfg(windows)]
    fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        use std::os::windows::fs::OpenOptionsExt;

        const DELETE_ON_CLOSE: u32 = 0x0400_0000;
        const BEING_DELETED: i32 = 5;
        const SHARING_VIOLATION: i32 = 32;
        let mut options = File::options();
        options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
        match options.open(path) {
            Err(error) if matches!(error.raw_os_error(), Some(BEING_DELETED | SHARING_VIOLATION)) => Ok(None),
            opened => Ok(Some(Self { _file: opened? })),
        }
    }

    /// Such a system has no locks.
    #[cfg(not(any(unix, windows)))]
    fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        Ok(Some(Self { _file: File::create(path)? }))
    }
}
