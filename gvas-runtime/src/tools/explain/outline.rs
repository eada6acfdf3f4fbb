//! Reads the parts of a file again in their order, each with a trace: the wrapper, the front, the body and the trailer.

use super::Explanation;
use super::place::Place;
use super::walk::{Flow, Source, Walk};
use crate::container::header_versions;
use crate::error::Result;
use crate::header::Header;
use crate::pack::Pack;
use crate::property::own_layout::OwnLayout;
use crate::save::body::{Body, TRAILER};
use crate::save::{Codec, Decoder, Front, Origin, OwnBytes, layouts_of_structs};
use crate::version::Versions;
use crate::wire::trace::Subject;
use crate::wire::{FString, Reader, Wire};
use std::ops::Range;

const WRAPPER: &str = "the wrapper";

impl Explanation<'_> {
    pub(super) fn outline<'t>(&'t self, walk: &mut Walk<'t, '_>) -> Flow {
        let ungated = header_versions();
        let payload = Source::of(&self.payload, &ungated);
        if let Some(layout) = self.layout_of_the_wrapper() {
            let is_all_there_is = self.opened.is_err() && self.wrapper.is_bare();
            let file =
                Source { within: (!is_all_there_is).then_some(WRAPPER), ..Source::of(self.file, &ungated) };
            part(walk, &file, 0..self.file.len(), "wrapper", layout)?;
            if is_all_there_is {
                return Flow::Continue(());
            }
        } else if !(self.wrapper.prefix().is_empty() && self.wrapper.suffix().is_empty()) {
            // A game's own bytes lie around the payload, and no layout reads them.
            walk.survey_around_the_payload(&Source {
                within: Some(WRAPPER),
                ..Source::of(self.file, &ungated)
            })?;
        }
        if let Some((layout, versions)) = self.layout_of_the_file() {
            let packs = self.packs(|pack| pack.name == layout.pack);
            walk.memory.tags.named_layouts = layouts_of_structs(packs.into_iter());
            return self.one_layout(walk, Source { versions: &versions, ..payload }, layout);
        }
        let Ok(mut decoder) = Decoder::new(self.codec, self.limits) else { return walk.survey_all(&payload) };
        match decoder.read_front(&self.wrapper, &self.payload) {
            Ok((front, start)) => {
                // Whether a preamble fits depends on the body, which the save has seen.
                let (front, start) = match &self.opened {
                    Ok(save) if save.front.preamble().is_none() && front.preamble().is_some() => {
                        self.without_a_preamble(&save.front)
                    }
                    _ => (front, start),
                };
                walk.memory.tags.named_layouts = layouts_of_structs(decoder.packs.iter().copied());
                self.gvas_stream(walk, &front, start, &decoder.packs)
            }
            Err(_) if self.payload.starts_with(b"GVAS") => {
                let read = &mut |reader: &mut Reader<'_>| read_the_start(reader, true);
                walk.read(&payload, 0..self.payload.len(), &Place::without_a_tree(), read)
            }
            Err(_) => walk.survey_all(&payload),
        }
    }

    /// Such a layout may declare an archive that could also be taken off as a wrapper. Its content is then the payload, as
    /// it is for `gvas unwrap`.
    fn one_layout<'t>(&'t self, walk: &mut Walk<'t, '_>, mut source: Source<'_>, layout: OwnLayout) -> Flow {
        let all = 0..source.bytes.len();
        let trace = walk.trace(&source, all.clone(), &mut |reader| (layout.read)(reader).map(drop));
        let mut streams = trace.marks.iter().filter_map(|mark| match &mark.subject {
            Subject::Stream(stream) => Some((mark.start, &stream.plain)),
            _ => None,
        });
        if let Some((start, plain)) = streams.next().filter(|_| self.wrapper.is_bare())
            && let Ok((wrapper, payload)) = Codec::new().unwrap(self.file, &self.limits)
            && !wrapper.is_bare()
            && plain.ends_with(&payload)
        {
            source.within = Some(WRAPPER);
            walk.payload_in = Some((source.name_of_a_stream_at(start), plain.len() - payload.len()));
        }
        walk.show(&source, &trace, all, &walk.top())
    }

    fn without_a_preamble(&self, front: &Front) -> (Front, usize) {
        let own = if let OwnBytes::Unknown(bytes) = &front.own { bytes.len() } else { 0 };
        (front.clone(), self.end_of_the_class_name(front) + own)
    }

    fn end_of_the_class_name(&self, front: &Front) -> usize {
        let has_one = matches!(front.origin, Origin::Header(_) | Origin::ClassName);
        Front::read_start(&self.payload).ok().filter(|_| has_one).map_or(0, |(_, end)| end)
    }

    /// The packs of the save, and those that `is_wanted` adds.
    fn packs(&self, is_wanted: impl Fn(&Pack) -> bool) -> Vec<&Pack> {
        let applies = |pack: &Pack| self.save().is_ok_and(|save| save.packs().any(|name| name == pack.name));
        self.codec.packs().filter(|pack| applies(pack) || is_wanted(pack)).collect()
    }

    /// A user's pack comes before a built-in one, as it does in a read.
    fn packs_in_order(&self) -> impl Iterator<Item = &Pack> {
        let (built_in, others): (Vec<_>, Vec<_>) = self.codec.packs().partition(|pack| pack.is_built_in);
        others.into_iter().chain(built_in)
    }

    /// The one that fits, or else the first that was tried.
    fn layout_of_the_wrapper(&self) -> Option<OwnLayout> {
        let mut all = self.packs_in_order().flat_map(|pack| &pack.wrappers);
        let tried = || all.find(|(recognize, _)| recognize(self.file)).map(|(_, layout)| *layout);
        self.wrapper.own().map(|own| own.frame.layout).or_else(tried)
    }

    fn layout_of_the_file(&self) -> Option<(OwnLayout, Versions)> {
        if let Ok(save) = &self.opened {
            return Some((save.decoded.file.as_ref()?.layout, save.versions().clone()));
        }
        let mut all = self.packs_in_order().flat_map(|pack| &pack.files);
        let (_, release, layout) = all.find(|(recognize, ..)| recognize(&self.payload))?;
        Some((*layout, Versions::for_release(*release)))
    }

    fn gvas_stream<'t>(
        &'t self,
        walk: &mut Walk<'t, '_>,
        front: &Front,
        body_at: usize,
        packs: &[&Pack],
    ) -> Flow {
        let (ungated, end) = (header_versions(), self.payload.len());
        let source = Source::of(&self.payload, &front.versions);
        let own_at = self.end_of_the_class_name(front);
        if own_at > 0 {
            let read = &mut |reader: &mut Reader<'_>| {
                read_the_start(reader, matches!(front.origin, Origin::Header(_)))
            };
            walk.read(&Source { versions: &ungated, ..source }, 0..own_at, &Place::without_a_tree(), read)?;
        }

        let is_all_own = matches!(front.own, OwnBytes::WholeBody);
        let own = own_at..if is_all_own { end } else { body_at };
        let mut preambles = packs.iter().flat_map(|pack| &pack.preambles);
        let tried =
            || preambles.find(|(recognize, _)| recognize(&self.payload[own_at..])).map(|(_, layout)| *layout);
        match front.preamble().map(|preamble| preamble.frame.layout).or_else(tried) {
            Some(layout) if !own.is_empty() => part(walk, &source, own, "preamble", layout)?,
            _ => walk.survey(&source, own, "", "the game's own bytes")?,
        }
        if is_all_own {
            return Flow::Continue(());
        }

        let mut trailer_at = end;
        let trace = walk.trace(&source, body_at..end, &mut |reader| {
            trailer_at = end - Body::read(reader, front.body_form())?.end_mut().len();
            Ok(())
        });
        let tried = packs.iter().flat_map(|pack| &pack.trailers).next().copied();
        let tried = tried.filter(|_| self.payload[trailer_at..] != TRAILER);
        let fitting =
            self.save().ok().and_then(|save| save.decoded.trailer.as_ref()).map(|frame| frame.layout);
        let Some(layout) = fitting.or(tried).filter(|_| trailer_at < end) else {
            return walk.show(&source, &trace, body_at..end, &walk.top());
        };
        walk.show(&source, &trace, body_at..trailer_at, &walk.top())?;
        part(walk, &source, trailer_at..end, "trailer", layout)
    }
}

fn read_the_start(reader: &mut Reader<'_>, has_a_header: bool) -> Result<()> {
    if has_a_header {
        reader.field("header", |reader| Header::read(reader, ()))?;
    }
    reader.field("class_name", |reader| FString::read(reader, ())).map(drop)
}

/// A layout whose fields stand under one top-level member.
fn part(
    walk: &mut Walk<'_, '_>,
    source: &Source<'_>,
    range: Range<usize>,
    name: &str,
    layout: OwnLayout,
) -> Flow {
    let top = walk.top();
    let has_the_member = top.node.and_then(|root| root.members()).is_some_and(|members| {
        members.iter().any(|member| member.name() == name && member.tag.role.is_some())
    });
    let place = if has_the_member { top } else { Place::without_a_tree() };
    walk.read(source, range, &place, &mut |reader| reader.field(name, layout.read).map(drop))
}
