//! Marks what can be recognized in bytes that no layout reads. All of it is a guess, and says so.

use super::place::Place;
use super::values;
use super::walk::{Flow, Source, Walk};
use crate::container::{self, starts_an_archive, stream_codec};
use crate::header::Header;
use crate::limits::Limits;
use crate::property::{Properties, looks_like_tag};
use crate::version::{EngineRelease, Versions};
use crate::wire::support::peek;
use crate::wire::{FString, Reader, Wire};
use std::ops::Range;

/// Each level goes through its bytes again, so only this many may lie inside each other.
const DEEPEST: usize = 4;

/// One for each form of tag, and each width of a vector.
const RELEASES: [EngineRelease; 3] = [EngineRelease::V4_27, EngineRelease::V5_3, EngineRelease::V5_6];

/// A smaller number equals a length too often by chance.
const SHORTEST_LENGTH: usize = 8;

/// In letters.
const LONGEST_STRING: usize = 4096;

enum Finding {
    Header,
    List(Box<Versions>),
    Stream(&'static str, Vec<u8>),
    Other(String),
}

/// The search of one range. What failed is not tried again inside the bytes that it went through, which keeps the time linear.
struct Search<'a> {
    bytes: &'a [u8],
    versions: Vec<Versions>,
    no_list_before: usize,
    failed_streams: usize,
}

impl Walk<'_, '_> {
    pub(super) fn survey_all(&mut self, source: &Source<'_>) -> Flow {
        self.survey(source, 0..source.bytes.len(), "", "not known")
    }

    /// The same without the content of a stream, which has lines of its own.
    pub(super) fn survey_around_the_payload(&mut self, file: &Source<'_>) -> Flow {
        self.surveys = DEEPEST - 1;
        self.survey_all(file)?;
        self.surveys = 0;
        Flow::Continue(())
    }

    /// Shows a range under one path. The first line says `what` all of it is.
    pub(super) fn survey(
        &mut self,
        source: &Source<'_>,
        range: Range<usize>,
        path: &str,
        what: &str,
    ) -> Flow {
        let versions =
            || [source.versions.clone()].into_iter().chain(RELEASES.map(Versions::for_release)).collect();
        let has_a_tag = (range.clone()).any(|at| looks_like_tag(&source.bytes[at..range.end]));
        let versions = if has_a_tag { versions() } else { Vec::new() };
        let mut search =
            Search { bytes: &source.bytes[..range.end], versions, no_list_before: 0, failed_streams: 0 };
        let (mut done, mut at) = (range.start, range.start);
        let unknown = |start: usize| if start == range.start { what } else { "not known" };
        while at < range.end && self.surveys < DEEPEST {
            let Some((size, finding)) = self.recognize(&mut search, at) else {
                at += 1;
                continue;
            };
            // Why the bytes were not read is told even if something is found at their very start.
            if done < at || (done == range.start && what.contains("not read")) {
                self.line(source, done..at, path, unknown(done), false)?;
            }
            self.surveys += 1;
            self.show_a_finding(source, at..at + size, path, finding)?;
            self.surveys -= 1;
            at += size;
            done = at;
        }
        if done < range.end {
            self.line(source, done..range.end, path, unknown(done), false)
        } else {
            Flow::Continue(())
        }
    }

    fn show_a_finding(
        &mut self,
        source: &Source<'_>,
        range: Range<usize>,
        path: &str,
        finding: Finding,
    ) -> Flow {
        let mut place = Place::without_a_tree();
        place.beyond = path.parse().unwrap_or_default();
        match finding {
            Finding::Other(what) => self.line(source, range, path, &what, true),
            Finding::Header => {
                place.detail = Some("header".parse().unwrap_or_default());
                self.read(source, range, &place, &mut |reader| Header::read(reader, ()).map(drop))
            }
            Finding::List(versions) => {
                let source = Source { versions: &versions, bytes: &source.bytes[..range.end], ..*source };
                self.read(&source, range, &place, &mut |reader| Properties::read(reader, ()).map(drop))
            }
            Finding::Stream(kind, plain) => {
                let name = source.name_of_a_stream_at(range.start);
                self.line(
                    source,
                    range,
                    path,
                    &format!("{kind} that inflates to {} bytes", plain.len()),
                    true,
                )?;
                let inside = Source { within: Some(&name), ..Source::of(&plain, source.versions) };
                if self.surveys < DEEPEST {
                    self.survey(&inside, 0..plain.len(), path, "not known")
                } else {
                    Flow::Continue(())
                }
            }
        }
    }

    /// What starts at a position, and its size.
    fn recognize(&mut self, search: &mut Search<'_>, at: usize) -> Option<(usize, Finding)> {
        let rest = &search.bytes[at..];
        header(rest)
            .or_else(|| search.list(at, self.limits))
            .or_else(|| string(rest))
            .or_else(|| self.compressed(search, rest))
            .or_else(|| length(rest, search.bytes.len()))
            .or_else(|| offset(search.bytes, at))
    }

    fn compressed(&mut self, search: &mut Search<'_>, bytes: &[u8]) -> Option<(usize, Finding)> {
        /// Chance offers the start of a stream about once in a thousand bytes, and each try may go a long way.
        const MOST_FAILURES: usize = 1000;
        let is_an_archive = starts_an_archive(bytes);
        let codec = stream_codec(bytes);
        if (!is_an_archive && codec.is_none()) || search.failed_streams == MOST_FAILURES {
            return None;
        }
        let mut plain = Vec::new();
        let found = match codec {
            Some(codec) => {
                let size = self.inflater.inflate(codec, bytes, self.limits.inflated_bytes, &mut plain).ok();
                size.map(|size| (size, if bytes[0] == 0x1F { "a gzip stream" } else { "a zlib stream" }))
            }
            None => {
                // Taking off a wrapper copies all that follows it.
                let bytes = &bytes[..container::size_of_the_archive(bytes)];
                let (wrapper, inflated, error) =
                    container::unwrap_with(bytes, &[], &self.limits, &mut self.inflater);
                plain = inflated.into_owned();
                // Taking off a wrapper drops the lengths in front of its content, but a layout has to declare them.
                for _ in 0..wrapper.lengths {
                    plain.splice(..0, (plain.len() as u32).to_le_bytes());
                }
                error.is_none().then(|| (bytes.len() - wrapper.suffix.len(), "an archive of the engine"))
            }
        };
        self.limits.inflated_bytes = self.limits.inflated_bytes.saturating_sub(plain.len());
        search.failed_streams += usize::from(found.is_none());
        found.filter(|(size, _)| *size > 0).map(|(size, kind)| (size, Finding::Stream(kind, plain)))
    }
}

impl Search<'_> {
    /// The list is read under the versions that leave the least of it undecoded.
    fn list(&mut self, at: usize, limits: Limits) -> Option<(usize, Finding)> {
        let bytes =
            Some(&self.bytes[at..]).filter(|bytes| at >= self.no_list_before && looks_like_tag(bytes))?;
        let read = |versions| {
            let mut reader = Reader::new(bytes, versions).with_limits(limits);
            let list = Properties::read(&mut reader, ());
            self.no_list_before = self.no_list_before.max(at + reader.position());
            Some((list.ok()?.census().opaque_bytes, reader.position(), versions))
        };
        let (_, size, versions) = self.versions.iter().filter_map(read).min_by_key(|(opaque, ..)| *opaque)?;
        self.no_list_before = at + size;
        Some((size, Finding::List(Box::new(versions.clone()))))
    }
}

fn header(bytes: &[u8]) -> Option<(usize, Finding)> {
    /// No real header is longer.
    const REACH: usize = 16 << 10;
    let versions = bytes.starts_with(b"GVAS").then(container::header_versions)?;
    let mut reader = Reader::new(&bytes[..bytes.len().min(REACH)], &versions);
    Header::read(&mut reader, ()).ok().map(|_| (reader.position(), Finding::Header))
}

fn string(bytes: &[u8]) -> Option<(usize, Finding)> {
    let stated = peek::<i32>(bytes);
    let letters = stated.unsigned_abs() as usize;
    let width = if stated < 0 { 2 } else { 1 };
    let whole = bytes.get(..size_of::<i32>() + width * letters.min(LONGEST_STRING + 1))?;
    if !(2..=LONGEST_STRING).contains(&letters)
        || !whole.ends_with(&[0, 0][..width])
        || whole[4] == 0 && width == 1
    {
        return None;
    }
    let text = FString::read(&mut Reader::new(whole, &container::header_versions()), ()).ok()?;
    values::is_plain_text(&text)
        .then(|| (whole.len(), Finding::Other(format!("perhaps the string {}", values::text(&text)))))
}

/// A number that says how many bytes are left, or how many there are in all.
fn length(bytes: &[u8], total: usize) -> Option<(usize, Finding)> {
    let number = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    let left = bytes.len();
    let (width, meaning) = match number {
        ..SHORTEST_LENGTH => return None,
        _ if number + 8 == left && bytes[4..8] == [0; 4] => (8, "the bytes after it".to_owned()),
        _ if number + 4 == left => (4, "the bytes after it".to_owned()),
        _ if number == left => (4, "the bytes from its own start on".to_owned()),
        _ if number == total => (4, "all the bytes".to_owned()),
        // A checksum often ends a file.
        _ => (
            4,
            format!(
                "the bytes after it but for the last {}",
                [4, 16, 20, 32].into_iter().find(|tail| number + 4 + tail == left)?
            ),
        ),
    };
    Some((width, Finding::Other(format!("perhaps a length: {number} equals {meaning}"))))
}

/// A number of eight bytes that is the position of a later string.
fn offset(bytes: &[u8], at: usize) -> Option<(usize, Finding)> {
    let target = usize::try_from(u64::from_le_bytes(*bytes[at..].first_chunk()?)).ok()?;
    string(bytes.get(target..).filter(|_| target >= at + size_of::<u64>())?)?;
    Some((size_of::<u64>(), Finding::Other(format!("perhaps an offset: a string starts at {target:#x}"))))
}
