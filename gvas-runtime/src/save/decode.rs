//! One reading of a file by a [`Codec`], from the outside in: the wrapper, a whole-file layout or the front, the
//! properties, the trailer, and then what is inside them all.

use super::body::{Body, BodyForm};
use super::nested::Focus;
use super::parts::Preamble;
use super::{Codec, Front, Origin, OwnBytes, ReadOptions, Save};
use crate::container::{self, GUIDE, Layer, OwnWrapper, Wrapper, no_pack_reads};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::limits::Limits;
use crate::pack::{Identity, Pack, conflict, require_no_rivals};
use crate::property::own_layout::{NamedLayouts, OwnLayout};
use crate::property::tag::Role;
use crate::property::{LayoutFrame, Value};
use crate::version::{EngineRelease, Versions};
use crate::wire::{Checksums, FString, Notice, Reader, Writer};
use std::borrow::Cow;
use std::sync::Arc;

pub(crate) struct Decoder<'c> {
    pub codec: &'c Codec,
    pub limits: Limits,
    pub checksums: Checksums,
    /// Only the test that compares the two list loops clears this.
    pub uses_the_fast_path: bool,
    /// The packs that apply, as far as that is known yet.
    pub packs: Vec<&'c Pack>,
    misfits: Vec<Error>,
    notices: Vec<Notice>,
}

impl<'c> Decoder<'c> {
    pub fn new(codec: &'c Codec, limits: Limits) -> Result<Self> {
        codec.require_no_mistake()?;
        let (packs, misfits, notices) = Default::default();
        Ok(Self {
            codec,
            limits,
            checksums: Checksums::Required,
            uses_the_fast_path: true,
            packs,
            misfits,
            notices,
        })
    }

    pub fn unwrap<'a>(&mut self, file: &'a [u8]) -> Result<(Wrapper, Cow<'a, [u8]>)> {
        let wrappers = |pack: &'c Pack| {
            let recognized = pack.wrappers.iter().filter(|(recognize, _)| recognize(file));
            recognized.map(|(_, layout)| (*layout, ())).collect()
        };
        let found = self.the_one_that_fits(
            "this file's wrapper",
            self.codec.packs().collect(),
            wrappers,
            |this, layout, ()| {
                let (own, payload) = OwnWrapper::read(layout, file, &this.limits, &mut this.checksums)?;
                this.require_same(&own.wrap(&own.view, &payload)?.bytes, file)?;
                Ok((own.into(), payload.into()))
            },
        )?;
        match (found, self.misfits.pop()) {
            (Some(found), _) => Ok(found),
            // An archive in such a file is a field of its layout.
            (None, None) if self.codec.has_a_layout_for_all_of(file) => Ok((Wrapper::default(), file.into())),
            // Looking for another wrapper would only inflate the same data again.
            (None, Some(misfit)) if misfit.kind() == ErrorKind::Limit => Err(misfit),
            (None, misfit) => match container::unwrap(file, self.codec.envelopes, &self.limits) {
                Ok((wrapper, payload)) => Ok((Wrapper { misfit, ..wrapper }, payload)),
                Err(error) => Err(misfit.unwrap_or(error)),
            },
        }
    }

    /// Reads what is inside a wrapper.
    pub fn read(mut self, wrapper: Wrapper, payload: &[u8], options: &ReadOptions) -> Result<Save> {
        let mut save = self.read_parts(wrapper.clone(), payload)?;
        let is_one_layout = save.is_one_layout();
        if options.lazy && !options.strict && !is_one_layout && !save.has_parts() {
            return Ok(save);
        }
        let done = save.expand_first(&Focus::Whole, false)?;
        let has_changed_a_layout = done.has_changed_a_part || (is_one_layout && done.count > 0);
        // A field with `governs` may have put what was just decoded under other versions. Then the parts stay as they are.
        if has_changed_a_layout && !save.is_written_as(&wrapper, payload) {
            save = Self::new(self.codec, options.limits)?.read_parts(wrapper, payload)?;
            let focus = if is_one_layout { Focus::NOTHING } else { Focus::Whole };
            save.expand_first(&focus, true)?;
            save.decoded.is_lazy = false;
        }
        if options.strict {
            save.require_all_decoded()?;
        }
        Ok(save)
    }

    /// The save with what lies around its properties decoded, and nothing inside them.
    pub fn read_parts(&mut self, mut wrapper: Wrapper, payload: &[u8]) -> Result<Save> {
        self.misfits.extend(wrapper.misfit.take());
        let earlier_misfits = self.misfits.len();
        let as_one_layout = self.read_as_one_layout(payload)?;
        if let Some(misfit) = self.misfits.get_mut(earlier_misfits) {
            // Compression has checksums of its own, so the bytes inside it are those that the game wrote.
            let cause = if wrapper.layer.is_none() { misfit.clone() } else { misfit.clone().not_as_damage() };
            *misfit = if cause.is_damage() { cause.with_remedy(Remedy::UseABackup) } else { cause };
        }
        let save = match as_one_layout {
            Some(save) => save,
            None => self.read_as_gvas(&wrapper, payload).map_err(|error| self.explained(error))?,
        };
        Ok(self.finish(save, wrapper))
    }

    /// Gives a save its wrapper, and all that this decoder has found out.
    pub fn finish(&mut self, mut save: Save, wrapper: Wrapper) -> Save {
        // Compression would have shown a cut. Inside it, a size that is too large points to another layout.
        let is_cut = |misfit: &&Error| misfit.is_past_the_end() && wrapper.layer.is_none();
        save.decoded.cut = self.misfits.iter().find(is_cut).cloned();
        save.decoded.misfits = std::mem::take(&mut self.misfits);
        save.decoded.notices = std::mem::take(&mut self.notices);
        save.set_wrapper(wrapper);
        save.adopt(self.codec);
        save.baseline.is_due = true;
        save
    }

    /// A file that a pack recognized and could not read is damaged, or of another version. The pack's error says
    /// more about that than the one of a reader that does not know the game.
    fn explained(&self, error: Error) -> Error {
        self.misfits.first().filter(|_| error.kind() != ErrorKind::Ambiguous).cloned().unwrap_or(error)
    }

    /// Tries the layouts that each pack has for one place, in order. A pack whose layout fits applies to the save.
    /// Where a user's pack has a layout, those of the built-in packs are not tried.
    fn the_one_that_fits<D, T>(
        &mut self,
        place: &str,
        packs: Vec<&'c Pack>,
        layouts_of: impl Fn(&'c Pack) -> Vec<(OwnLayout, D)>,
        mut read: impl FnMut(&mut Self, OwnLayout, D) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut found: Option<(&Pack, T)> = None;
        let mut first_misfit = None;
        let mut rivals: Vec<_> = packs.into_iter().map(|pack| (pack, layouts_of(pack))).collect();
        if rivals.iter().any(|(pack, layouts)| !pack.is_built_in && !layouts.is_empty()) {
            rivals.retain(|(pack, _)| !pack.is_built_in);
        }
        for (pack, layouts) in rivals {
            let fitting = layouts.into_iter().find_map(|(layout, detail)| {
                read(self, layout, detail)
                    .map_err(|cause| _ = first_misfit.get_or_insert(layout.misfit(cause)))
                    .ok()
            });
            if let Some((rival, _)) = fitting.and_then(|fitting| found.replace((pack, fitting))) {
                return Err(conflict(rival.name, pack.name, place));
            }
        }
        let Some((pack, fitting)) = found else {
            self.misfits.extend(first_misfit);
            return Ok(None);
        };
        self.apply(pack);
        Ok(Some(fitting))
    }

    fn apply(&mut self, pack: &'c Pack) {
        if self.packs.iter().all(|known| known.name != pack.name) {
            self.packs.push(pack);
        }
    }

    fn apply_those_that_claim(&mut self, save: &Identity<'_>) -> Result<()> {
        self.codec.packs().filter(|pack| pack.applies_to(save)).for_each(|pack| self.apply(pack));
        require_no_rivals(&self.packs)
    }

    fn require_same(&self, written: &[u8], read: &[u8]) -> Result<()> {
        // A checksum that is about to be mended differs, and so does the size of any compression around it.
        if self.checksums == Checksums::Stale {
            return Ok(());
        }
        LayoutFrame::require_same(written, read)
    }

    /// Reads a layout that starts at `start`, and returns where it ends. Its offsets count from the payload's start.
    fn read_layout(
        &mut self,
        layout: OwnLayout,
        payload: &[u8],
        start: usize,
        versions: &Versions,
    ) -> Result<(Value, LayoutFrame, usize)> {
        let mut reader = Reader::new(payload, versions).with_limits(self.limits);
        reader.scope.checksums = self.checksums;
        let is_in_force =
            |pack: &&Pack| pack.name == layout.pack || self.packs.iter().any(|known| known.name == pack.name);
        reader.memory.tags.named_layouts = layouts_of_structs(self.codec.packs().filter(is_in_force));
        reader.take(start)?;
        // A version that is not known is the likeliest cause of a misfit.
        let view = (layout.read)(&mut reader).map_err(|error| {
            let notices = &reader.scope.notices;
            let error = if notices.iter().any(Notice::puts_the_layout_in_doubt) {
                error.not_as_damage()
            } else {
                error
            };
            notices.iter().fold(error, |error, notice| error.with_hint(notice))
        })?;
        self.checksums = reader.scope.checksums;
        let frame = LayoutFrame::after(layout, &mut reader);

        let mut writer = Writer::new(versions).with_limits(self.limits);
        writer.put(&payload[..start]);
        frame.write(&view, &mut writer)?;
        self.require_same(&writer.output, &payload[..reader.position()])?;
        self.notices.append(&mut reader.scope.notices);
        self.limits.inflated_bytes = reader.limits().inflated_bytes;
        Ok((view, frame, reader.position()))
    }

    /// The same for a layout that must reach to the end.
    fn read_to_the_end(
        &mut self,
        layout: OwnLayout,
        payload: &[u8],
        start: usize,
        versions: &Versions,
    ) -> Result<(Value, LayoutFrame)> {
        match self.read_layout(layout, payload, start, versions)? {
            (view, frame, end) if end == payload.len() => Ok((view, frame)),
            (.., end) => {
                Err(Error::new(ErrorKind::Malformed, format!("{} bytes are left over", payload.len() - end))
                    .at(end))
            }
        }
    }

    fn read_as_one_layout(&mut self, payload: &[u8]) -> Result<Option<Save>> {
        let files = |pack: &'c Pack| {
            pack.files
                .iter()
                .filter(|(recognize, ..)| recognize(payload))
                .map(|(_, release, layout)| (*layout, *release))
                .collect()
        };
        let limits = self.limits;
        let found = self.the_one_that_fits(
            "this file",
            self.codec.packs().collect(),
            files,
            |this, layout, release: EngineRelease| {
                let front = Front::new(Origin::Layout(release), FString::default(), OwnBytes::WholeBody);
                let (view, frame) = this.read_to_the_end(layout, payload, 0, &front.versions)?;
                let mut save =
                    Save { limits, size_hint: payload.len(), ..Save::with_front(front, this.codec) };
                save.body.object_mut().trailer.clear();
                if let Value::Struct(fields) = view {
                    *save.properties_mut() = fields;
                }
                save.decoded.file = Some(frame);
                Ok(save)
            },
        )?;
        found.iter().try_for_each(|save| self.apply_those_that_claim(&save.identity()))?;
        Ok(found)
    }

    fn read_as_gvas(&mut self, wrapper: &Wrapper, payload: &[u8]) -> Result<Save> {
        let mut save = self
            .after_the_front(wrapper, payload, |this, front, start| this.read_body(front, payload, start))?;
        self.read_trailer(&mut save, payload)?;
        Ok(save)
    }

    /// All that stands before the body, and where the body starts. The payload may be cut or damaged after that.
    pub fn read_front(&mut self, wrapper: &Wrapper, payload: &[u8]) -> Result<(Front, usize)> {
        self.after_the_front(wrapper, payload, |_, front, start| Ok((front, start)))
    }

    /// Reads the front, and goes on with `read_on`. A pack's preamble fits only if `read_on` succeeds after it.
    fn after_the_front<T>(
        &mut self,
        wrapper: &Wrapper,
        payload: &[u8],
        read_on: impl Fn(&Self, Front, usize) -> Result<T>,
    ) -> Result<T> {
        let (front, start) = Front::read_start(payload).map_err(|error| inside(wrapper, error))?;
        self.codec.packs().filter(|pack| wrapper.is_of(pack.name)).for_each(|pack| self.apply(pack));
        self.apply_those_that_claim(&front.identity(wrapper))?;

        let preambles = |pack: &'c Pack| {
            let recognized = pack
                .preambles
                .iter()
                .filter(|(recognize, _)| front.has_a_class_name() && recognize(&payload[start..]));
            recognized.map(|(_, layout)| (*layout, pack.has_a_sized_body)).collect()
        };
        let with_a_preamble = self.the_one_that_fits(
            "the data after the class name",
            self.packs.clone(),
            preambles,
            |this, layout, is_sized| {
                let (view, frame, end) = this.read_layout(layout, payload, start, &front.versions)?;
                let body = match is_sized {
                    true => BodyForm::Sized,
                    false if end == payload.len() => BodyForm::Own,
                    false => BodyForm::Bare,
                };
                let own = OwnBytes::Preamble(Arc::new(Preamble { frame, view, body }));
                read_on(this, Front { own, ..front.clone() }, end)
            },
        )?;
        match with_a_preamble {
            Some(outcome) => Ok(outcome),
            None => {
                front.with_own_bytes(payload, start).and_then(|(front, start)| read_on(self, front, start))
            }
        }
    }

    /// Reads a body that is stored without its front, as a member of a Game Pass bundle is.
    pub fn read_alone(&mut self, front: Front, body: &[u8]) -> Result<Save> {
        let save = self.read_body(front, body, 0)?;
        Ok(self.finish(save, Wrapper::default()))
    }

    /// Reads the body that starts at `start`, and leaves its trailer and its byte arrays as bytes.
    pub fn read_body(&self, front: Front, payload: &[u8], start: usize) -> Result<Save> {
        let mut reader = Reader::new(payload, &front.versions).with_limits(self.limits);
        if !self.uses_the_fast_path {
            reader.memory.tags.know_tags_by_their_bytes(false);
        }
        reader.take(start)?;
        let mut save = Save { limits: self.limits, ..Save::with_front(front.clone(), self.codec) };
        save.decoded.packs = self.packs.iter().map(|pack| pack.name).collect();
        save.read_body(reader, payload)?;
        Ok(save)
    }

    pub fn read_trailer(&mut self, save: &mut Save, payload: &[u8]) -> Result<()> {
        let start = payload.len() - save.body.end_mut().len();
        // A save that ends as any other does has nothing for a layout to miss.
        let is_ordinary = matches!(&payload[start..], [] | [0, 0, 0, 0]) || matches!(save.body, Body::Own(_));
        let misfits = self.misfits.len();
        let trailers = |pack: &'c Pack| pack.trailers.iter().map(|layout| (*layout, ())).collect();
        let found = self.the_one_that_fits(
            "the data after the properties",
            self.packs.clone(),
            trailers,
            |this, layout, ()| {
                this.read_to_the_end(layout, payload, start, save.versions())
                    .map_err(|error| error.in_field("trailer"))
            },
        )?;
        match found {
            Some((view, frame)) => {
                save.body.end_mut().clear();
                save.sizes.trailer.clear();
                save.put_part(Role::Trailer, view);
                save.decoded.trailer = Some(frame);
            }
            None if is_ordinary => self.misfits.truncate(misfits),
            None => {}
        }
        Ok(())
    }
}

/// The layouts that a reader applies at once, under a name table or a game's own references.
pub(crate) fn layouts_of_structs<'a>(packs: impl Iterator<Item = &'a Pack>) -> NamedLayouts {
    let mut named = NamedLayouts::default();
    for pack in packs {
        named.layouts.extend(pack.structures.iter().cloned());
        let placed = pack.placed_structures.iter();
        named.of_properties.extend(placed.filter_map(|(place, layout)| Some((place.by_its_tag()?, *layout))));
    }
    named
}

/// Says which wrapper it was that held no save.
fn inside(wrapper: &Wrapper, error: Error) -> Error {
    if error.kind() != ErrorKind::NotASave || wrapper.is_bare() {
        return error;
    }
    let place = format!("that is inside a `{}` wrapper", wrapper.name());
    let is_news = matches!(wrapper.layer, Layer::Chunked { .. }) && !error.message().contains(GUIDE);
    let error = error.with_hint(place);
    if is_news { error.with_hint(no_pack_reads("that wrapper is the engine's own")) } else { error }
}
