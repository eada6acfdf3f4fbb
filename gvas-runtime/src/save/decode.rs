//! One reading of a file by a [`Codec`], from the outside in: the wrapper, a whole-file layout or the front, the
//! properties, the trailer, and then what is inside them all.

use super::body::{Body, BodyForm};
use super::parts::{Decoded, Preamble};
use super::{Codec, Front, Origin, OwnBytes, ReadOptions, Save};
use crate::container::{self, OwnWrapper, Wrapper};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::nested::{Expander, Expansion, Focus, Plan, Reach};
use crate::pack::{Identity, Pack, conflict, require_no_rivals};
use crate::property::own_layout::OwnLayout;
use crate::property::tag::Role;
use crate::property::{LayoutFrame, Value};
use crate::version::{EngineRelease, Versions};
use crate::wire::{Checksums, FString, Reader, Writer};
use std::borrow::Cow;
use std::sync::Arc;

pub(super) struct Decoder<'c> {
    codec: &'c Codec,
    limits: Limits,
    pub checksums: Checksums,
    /// The packs that apply, as far as that is known yet.
    packs: Vec<&'c Pack>,
    misfits: Vec<Error>,
}

impl<'c> Decoder<'c> {
    pub fn new(codec: &'c Codec, limits: Limits) -> Result<Self> {
        codec.require_no_mistake()?;
        Ok(Self { codec, limits, checksums: Checksums::Required, packs: Vec::new(), misfits: Vec::new() })
    }

    /// With `is_lazy`, what is inside the properties of an ordinary save is left for later.
    pub fn read(mut self, file: &[u8], is_lazy: bool) -> Result<Save> {
        let limits = self.limits;
        let mut save = self.read_parts(file)?;
        let is_one_layout = save.decoded.as_ref().is_some_and(|decoded| decoded.file.is_some());
        if is_lazy && !is_one_layout && !save.has_parts() {
            self.codec.mappings().inspect(|mappings| save.apply_mappings(mappings));
            save.decoded.iter_mut().for_each(|decoded| decoded.is_lazy = true);
            return Ok(save);
        }
        let done = self.expand(&mut save, Reach::Everything, &Focus::Whole)?;
        let has_changed_a_layout = done.has_changed_a_part || (is_one_layout && done.count > 0);
        // A field with `governs` may have put what was just decoded under other versions.
        if has_changed_a_layout && !save.to_bytes().is_ok_and(|bytes| bytes == file) {
            self = Self::new(self.codec, limits)?;
            save = self.read_parts(file)?;
            if !is_one_layout {
                self.expand(&mut save, Reach::AllButParts, &Focus::Whole)?;
            }
        }
        Ok(save)
    }

    pub fn expand(&self, save: &mut Save, reach: Reach, focus: &Focus) -> Result<Expansion> {
        // With its true name, a struct in an old map can have a pack's layout.
        self.codec.mappings().inspect(|mappings| save.apply_mappings(mappings));
        let plan = Plan { packs: &self.packs, reach, limits: self.limits, is_resumed: false };
        let root = &mut save.body.object_mut().properties;
        let mut done = Expander::run(root, &save.front.versions, plan, focus);
        if done.count > 0 {
            save.retype_by_mappings();
        }
        if let Some(decoded) = &mut save.decoded {
            decoded.misfits.append(&mut done.misfits);
        }
        done.conflict.take().map_or(Ok(done), Err)
    }

    /// The save with what lies around its properties decoded, and nothing inside them.
    pub fn read_parts(&mut self, file: &[u8]) -> Result<Save> {
        let (wrapper, payload) = self.unwrap(file)?;
        self.read_payload(wrapper, &payload)
    }

    pub fn unwrap<'a>(&mut self, file: &'a [u8]) -> Result<(Wrapper, Cow<'a, [u8]>)> {
        let wrappers = |pack: &'c Pack| {
            pack.wrappers
                .iter()
                .filter(|(recognize, _)| recognize(file))
                .map(|(_, layout)| (*layout, ()))
                .collect()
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
        // Looking for another wrapper would only inflate the same data again.
        if let Some(past_a_limit) = self.misfits.first().filter(|misfit| misfit.kind() == ErrorKind::Limit) {
            return Err(past_a_limit.clone());
        }
        found.map_or_else(|| container::unwrap(file, &self.limits).map_err(|error| self.explained(error)), Ok)
    }

    pub fn read_payload(&mut self, wrapper: Wrapper, payload: &[u8]) -> Result<Save> {
        let mut save = match self.read_as_one_layout(payload)? {
            Some(save) => save,
            None => self.read_as_gvas(&wrapper, payload).map_err(|error| self.explained(error))?,
        };
        save.set_wrapper(wrapper);
        let decoded = save.decoded.get_or_insert_with(|| Decoded::by(self.codec));
        decoded.packs = self.packs.iter().map(|pack| pack.name).collect();
        decoded.misfits = std::mem::take(&mut self.misfits);
        Ok(save)
    }

    /// A file that a pack recognized and could not read is damaged, or of another version. The pack's error says
    /// more about that than the one of a reader that does not know the game.
    fn explained(&self, error: Error) -> Error {
        self.misfits.first().filter(|_| error.kind() != ErrorKind::Ambiguous).cloned().unwrap_or(error)
    }

    /// Tries the layouts that each pack has for one place, in order. A pack whose layout fits applies to the save.
    fn the_one_that_fits<D, T>(
        &mut self,
        place: &str,
        packs: Vec<&'c Pack>,
        layouts_of: impl Fn(&'c Pack) -> Vec<(OwnLayout, D)>,
        mut read: impl FnMut(&mut Self, OwnLayout, D) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut found: Option<(&Pack, T)> = None;
        let mut first_misfit = None;
        for pack in packs {
            let fitting = layouts_of(pack).into_iter().find_map(|(layout, detail)| {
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
        // A checksum that is about to be mended differs, but no size does.
        if self.checksums == Checksums::Stale && written.len() == read.len() {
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
        reader.memory.named_layouts.layouts =
            self.codec.packs().filter(is_in_force).flat_map(|pack| pack.structures.clone()).collect();
        reader.take(start)?;
        let view = (layout.read)(&mut reader)?;
        self.checksums = reader.scope.checksums;
        let frame = LayoutFrame::after(layout, &mut reader);

        let mut writer = Writer::new(versions).with_limits(self.limits);
        writer.put(&payload[..start]);
        frame.write(&view, &mut writer)?;
        self.require_same(&writer.output, &payload[..reader.position()])?;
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
                let mut save = Save { limits, size_hint: payload.len(), ..Save::with_front(front) };
                save.body.object_mut().trailer.clear();
                if let Value::Struct(fields) = view {
                    *save.properties_mut() = fields;
                }
                save.decoded.insert(Decoded::by(this.codec)).file = Some(frame);
                Ok(save)
            },
        )?;
        found.iter().try_for_each(|save| self.apply_those_that_claim(&save.identity()))?;
        Ok(found)
    }

    fn read_as_gvas(&mut self, wrapper: &Wrapper, payload: &[u8]) -> Result<Save> {
        let (front, start) =
            Front::read_start(payload).map_err(|error| super::read::inside(wrapper, error))?;
        self.apply_those_that_claim(&front.identity(wrapper.kind()))?;
        let options = ReadOptions { limits: self.limits, ..ReadOptions::default() };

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
                let body = if end == payload.len() && !is_sized {
                    BodyForm::Own
                } else {
                    Preamble::body_form(is_sized)
                };
                let own = OwnBytes::Preamble(Arc::new(Preamble { frame, view: view.clone(), body }));
                let mut save = Save::from_front(Front { own, ..front.clone() }, payload, end, &options)?;
                save.put_part(Role::Preamble, view);
                Ok(save)
            },
        )?;
        let mut save = match with_a_preamble {
            Some(save) => save,
            None => {
                let (front, start) = front.with_own_bytes(payload, start)?;
                Save::from_front(front, payload, start, &options)?
            }
        };
        self.read_trailer(&mut save, payload)?;
        Ok(save)
    }

    fn read_trailer(&mut self, save: &mut Save, payload: &[u8]) -> Result<()> {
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
                save.decoded.insert(Decoded::by(self.codec)).trailer = Some(frame);
            }
            None if is_ordinary => self.misfits.truncate(misfits),
            None => {}
        }
        Ok(())
    }
}
