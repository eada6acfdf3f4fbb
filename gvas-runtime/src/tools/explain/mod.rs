//! Shows each byte of a file beside the field that it is.
//!
//! The file is opened as usual, and then read once more by a reader that keeps a trace. The trace says where each field
//! lies, and the tree gives it its path.

mod outline;
mod place;
mod survey;
mod values;
mod walk;

use crate::container::Wrapper;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::path::{Held, Hop, Namer, Node, Path, Selection};
use crate::save::{Codec, Decoder, ReadOptions, Save};
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow;
use walk::Walk;

/// A run of bytes that is one thing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Where the bytes start: in the payload, or in what `within` names.
    pub offset: usize,
    /// The bytes. There are none only where a layout needs more than there is.
    pub bytes: &'a [u8],
    /// The value that they belong to. It is empty for those that belong to the save as a whole.
    pub path: &'a str,
    /// What they are, for people. Its wording may change, and it may hold any text of the file.
    pub what: &'a str,
    /// The decoded stream or the wrapper that the offset counts in. The lines with `None` cover the payload, in order.
    pub within: Option<&'a str>,
    /// It is `false` for bytes that are only kept, or that nothing could read.
    pub is_understood: bool,
}

/// A file that is ready to be explained. See [`Codec::explain`].
pub struct Explanation<'a> {
    codec: &'a Codec,
    limits: Limits,
    file: &'a [u8],
    wrapper: Wrapper,
    /// It is all of the file if no wrapper could be taken off.
    payload: Cow<'a, [u8]>,
    opened: Result<Save>,
}

impl Codec {
    /// Prepares to say what each byte of a file is. Any file will do: where a layout does not fit, the lines show what was read
    /// up to there, and in bytes that nothing reads they mark what can be recognized.
    ///
    /// ```
    /// use gvas_runtime::{Codec, Limits, Property, Save, version::EngineRelease};
    ///
    /// let mut save = Save::new(EngineRelease::V4_27, "/Script/Game.Slot");
    /// save.properties_mut().push(Property::new("Gold", 120)?);
    /// let (codec, file) = (Codec::built_in(), save.to_bytes()?);
    ///
    /// let mut lines = Vec::new();
    /// codec.explain(&file, &Limits::default()).lines(Some(&"Gold".parse()?), |line| {
    ///     lines.push(format!("{} bytes: {}", line.bytes.len(), line.what));
    ///     Ok::<(), gvas_runtime::Error>(())
    /// })?;
    /// assert_eq!(lines, ["34 bytes: tag of Int", "4 bytes: Int 120"]);
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn explain<'a>(&'a self, file: &'a [u8], limits: &Limits) -> Explanation<'a> {
        let (wrapper, payload, opened) =
            match Decoder::new(self, *limits).and_then(|mut decoder| decoder.unwrap(file)) {
                Ok((wrapper, payload)) => {
                    let options = ReadOptions { limits: *limits, ..ReadOptions::default() };
                    let opened = self.from_payload(wrapper.clone(), &payload, &options);
                    (wrapper, payload, opened)
                }
                Err(error) => (Wrapper::default(), file.into(), Err(error)),
            };
        Explanation { codec: self, limits: *limits, file, wrapper, payload, opened }
    }
}

impl Explanation<'_> {
    /// The save, or why the file does not open.
    pub fn save(&self) -> Result<&Save, &Error> {
        self.opened.as_ref()
    }

    /// Calls `found` with each line in order, until it fails. The lines of a decoded stream follow that of its stored bytes.
    ///
    /// With `only`, it is called for the lines at or below that path. If there is none, the error has the kind
    /// [`NotFound`](ErrorKind::NotFound).
    pub fn lines<E: From<Error>>(
        &self,
        only: Option<&Path>,
        mut found: impl FnMut(Line<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let wanted = only.map(|path| self.spellings_of(path));
        let (mut outcome, mut has_found) = (Ok(()), false);
        let mut take = |line: Line<'_>| {
            if wanted.as_ref().is_none_or(|wanted| is_at_or_below(line.path, wanted)) {
                has_found = true;
                outcome = found(line);
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let _ = self.outline(&mut Walk::new(self.opened.as_ref().ok(), self.limits, &mut take));
        match only.filter(|_| !has_found) {
            Some(path) => Err(self.nothing_at(path).into()),
            None => outcome,
        }
    }

    /// The paths that the lines have for what `path` matches. A part of the header is no value, and is taken as it is typed.
    fn spellings_of(&self, path: &Path) -> HashSet<String> {
        let mut spellings = HashSet::from([path.to_string()]);
        let Ok(save) = &self.opened else { return spellings };
        let (root, mut namer) = (Node::root(save.properties()), Namer::default());
        for mut hops in Selection::of(root, path.steps()).map(|selection| selection.found).unwrap_or_default()
        {
            spellings.insert(namer.path(root, &hops).to_string());
            if root.at(&hops, &mut |node| matches!(node.held, Held::Entry(_))) == Some(true) {
                hops.push(Hop::Value);
                spellings.insert(namer.path(root, &hops).to_string());
            }
        }
        spellings
    }

    fn nothing_at(&self, path: &Path) -> Error {
        let in_the_tree =
            self.save().ok().and_then(|save| Selection::required(Node::root(save.properties()), path).err());
        in_the_tree.unwrap_or_else(|| {
            Error::new(ErrorKind::NotFound, "no bytes of the file are this alone").in_path(path)
        })
    }
}

fn is_at_or_below(path: &str, wanted: &HashSet<String>) -> bool {
    let mut ends = path.match_indices(['.', '[']).map(|(end, _)| end).chain([0, path.len()]);
    ends.any(|end| wanted.contains(&path[..end]))
}
