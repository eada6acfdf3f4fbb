//! Reads one value from a large save, stepping over the rest by its sizes.

mod scanner;
mod source;

use crate::container;
use crate::error::Result;
use crate::path::{Match, Path};
use crate::save::{ReadOptions, Save};
use source::{Source, Stream};
use std::io::{Read, Seek};

/// What a path matches in a file's bytes, as [`select`](crate::Properties::select) would find it, with only
/// the matched values decoded. Damage elsewhere in the file may go unnoticed.
///
/// ```
/// # use gvas_runtime::{Property, Save, version::EngineRelease};
/// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// # save.properties_mut().push(Property::new("Gold", 120)?);
/// # let file = save.to_bytes()?;
/// let found = gvas_runtime::scan(&file, &"Gold".parse()?, &Default::default())?;
/// assert_eq!(found[0].value().as_i64(), Some(120));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn scan(file: &[u8], path: &Path, options: &ReadOptions) -> Result<Vec<Match<'static>>> {
    let (wrapper, payload) = container::unwrap(file, &options.limits)?;
    if let Some(matches) = scanner::run(&mut &*payload, path, options) {
        return Ok(matches);
    }
    // The whole tree explains a failure, and settles whatever the scan would not.
    let save = Save::from_payload(wrapper, &payload, options)?;
    Ok(save.properties().select(path)?.into_iter().map(Match::into_owned).collect())
}

/// [`scan`] for a file that is not in memory. It holds small pieces, the property that it finds, and
/// any map on the way whose tag does not name its types.
///
/// `None` means that only the whole file can answer, or say what is wrong: it does not start with
/// `GVAS`, the path leads nowhere, reading failed, or the options are strict.
///
/// ```
/// # use gvas_runtime::{Property, Save, version::EngineRelease};
/// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// # save.properties_mut().push(Property::new("Gold", 120)?);
/// # let file = std::io::Cursor::new(save.to_bytes()?);
/// let found = gvas_runtime::scan_stream(file, &"Gold".parse()?, &Default::default());
/// assert_eq!(found.and_then(|found| found[0].value().as_i64()), Some(120));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn scan_stream(
    file: impl Read + Seek,
    path: &Path,
    options: &ReadOptions,
) -> Option<Vec<Match<'static>>> {
    let mut stream = Stream::new(file)?;
    stream.bytes(0, 4).filter(|start| start.starts_with(b"GVAS"))?;
    scanner::run(&mut stream, path, options)
}
