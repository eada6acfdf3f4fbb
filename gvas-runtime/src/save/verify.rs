//! Reads a written file back, before it is trusted.

use super::decode::Decoder;
use super::{Origin, Save};
use crate::container::{self, OwnWrapper, Wrapper};
use crate::cores;
use crate::error::{Error, ErrorKind, Result};
use crate::property::list::infer::can_be_inferred;
use crate::property::walk::Contents;
use crate::property::{Property, Tag, Value};
use crate::save::nested::Focus;
use crate::wire::{Checksums, Notice};

/// A smaller stream is verified before a second thread has started.
const LARGE: usize = 1 << 20;

impl Save {
    /// Reads back what [`encode`](Self::encode) gave, before it is trusted: any wrapper must give this
    /// save's stream, and that must decode and encode to itself. Opaque bytes always do, so no value that
    /// is decoded here may have become opaque there.
    pub fn verify(&self, file: &[u8]) -> Result<()> {
        self.read_back(file).map(drop)
    }

    /// The same, and it returns what is wrong with the file that was read back, and needs force.
    pub(crate) fn read_back(&self, file: &[u8]) -> Result<Vec<Error>> {
        self.compare_with(file).map_err(|cause| {
            Error::new(ErrorKind::Refused, format!("the output does not read back: {cause}"))
        })
    }

    fn compare_with(&self, file: &[u8]) -> Result<Vec<Error>> {
        let mut decoder = Decoder::new(self.codec(), self.limits)?;
        let (wrapper, payload) = match self.wrapper.own() {
            // The wrapper may have come from another codec's save, so the pack that it names is not looked up.
            Some(own) => {
                let (own, payload) =
                    OwnWrapper::read(own.frame.layout, file, &self.limits, &mut Checksums::Required)?;
                (own.into(), payload.into())
            }
            None if self.codec().recognizes(file) => decoder.unwrap(file)?,
            None if self.wrapper.is_bare() => (Wrapper::default(), file.into()),
            // The save that is read back is never written, so its wrapper need not keep the file.
            None => match container::unwrap_leniently(file, self.codec().envelopes, &self.limits) {
                (_, _, Some(error)) => return Err(error),
                (wrapper, payload, None) => (wrapper, payload),
            },
        };
        let read_again = || {
            let again = match self.front.origin {
                Origin::BodyOnly => decoder.read_alone(self.front.clone(), &payload)?,
                _ => decoder.read_parts(wrapper, &payload)?,
            };
            let is_stable = again.is_one_layout() || again.encodes_to(&payload)?;
            Ok::<_, Error>((again, is_stable))
        };
        let look_at_ours = || {
            let is_our_stream = if self.wrapper.is_bare() { Ok(true) } else { self.encodes_to(&payload) };
            (is_our_stream, self.focus_for_reading_back())
        };
        let (again, (is_our_stream, focus)) = cores::both(payload.len() > LARGE, read_again, look_at_ours);
        let (mut again, is_stable) = again?;
        if !is_stable || !is_our_stream? {
            return Err(differs("it gives other bytes"));
        }
        drop(payload);
        if again.properties().is_empty() && !self.properties().is_empty() {
            return Err(again.why_not("its properties are no longer found"));
        }
        if !focus.is_nothing() {
            again.decoded.codec.keeps_byte_arrays = false;
            again.expand_first(&focus, false)?;
        }
        self.compare_members(&again)?;
        Ok(self.objections_to(&again))
    }

    fn objections_to(&self, again: &Self) -> Vec<Error> {
        let wrong_checksum = again.misfits().iter().find(|misfit| misfit.kind() == ErrorKind::Checksum);
        let wrong_checksum = wrong_checksum.map(|misfit| {
            format!("the file would have a wrong checksum, which `gvas salvage` works out again ({misfit})")
        });
        let is_new = |notice: &&Notice| {
            matches!(notice, Notice::LaterThanItsPlace { .. }) && !self.decoded.notices.contains(notice)
        };
        let too_late = again.decoded.notices.iter().find(is_new).map(Notice::to_string);
        wrong_checksum
            .into_iter()
            .chain(too_late)
            .map(|reason| Error::new(ErrorKind::Refused, reason))
            .collect()
    }

    /// What was never decoded is written as the bytes that it was read as, and needs no decoding to be trusted.
    fn focus_for_reading_back(&self) -> Focus {
        let focus = Focus::of_what_is_decoded(self.properties().contents());
        // The members for the parts may stand at other positions in the file that is read back.
        if self.has_parts() && !focus.is_nothing() { Focus::Whole } else { focus }
    }

    /// A new property stands after the members for the parts, and before them once the file is read again.
    fn compare_members(&self, again: &Self) -> Result<()> {
        let part_of = |member: &Property| member.tag.role.filter(|role| role.is_a_part());
        let mut others = again.properties().iter().filter(|member| part_of(member).is_none());
        for member in self.properties() {
            let read = match part_of(member) {
                None => others.next().map(|read| (&read.tag, &read.value)),
                Some(role) => {
                    let missing = || again.why_not(&format!("`{}` is no longer found", member.name()));
                    Some((&member.tag, again.part(role).ok_or_else(missing)?))
                }
            };
            read.map_or(Ok(()), |(tag, read)| compare(Some([&member.tag, tag]), &member.value, read))
                .map_err(|error| member.tag.locate(error))?;
        }
        Ok(())
    }

    fn why_not(&self, otherwise: &str) -> Error {
        self.misfits().first().cloned().unwrap_or_else(|| differs(otherwise))
    }
}

fn differs(how: impl Into<String>) -> Error {
    Error::new(ErrorKind::Refused, how)
}

fn compare_children(written: Contents<'_>, read: Contents<'_>) -> Result<()> {
    let mut outcome = Ok(());
    written.for_each_unpacked(|child| {
        if let (Ok(()), Some(again)) = (&outcome, read.child(child.edge)) {
            let tags = child.tag.zip(again.tag).map(|(written, read)| [&**written, &**read]);
            outcome =
                compare(tags, child.value, &again.value).map_err(|error| child.edge.locate(child.tag, error));
        }
    });
    outcome
}

/// `tags` has the tag that was written, which mappings may have completed, and the one that was read.
fn compare(tags: Option<[&Tag; 2]>, written: &Value, read: &Value) -> Result<()> {
    match (written, read) {
        (Value::Opaque(_), _) => Ok(()),
        // The game knows the type of an old map's structs, even where no reader could tell it.
        (_, Value::Opaque(_))
            if tags.is_some_and(|[ours, theirs]| {
                ours.own_layouts.is_none() && !can_be_inferred(theirs, written)
            }) =>
        {
            Ok(())
        }
        (_, Value::Opaque(opaque)) => {
            Err(differs(format!("this value would become opaque ({})", opaque.reason())))
        }
        (Value::Nested(blob), Value::Array(_)) if !blob.content.contents().is_empty() => {
            Err(differs("the data inside this byte array would no longer be understood"))
        }
        // Most of a tree is structs, and going through two side by side is quicker than looking each child up.
        (Value::Struct(written), Value::Struct(read)) => {
            written.iter().zip(read).try_for_each(|(written, read)| {
                compare(Some([&written.tag, &read.tag]), &written.value, &read.value)
                    .map_err(|error| written.tag.locate(error))
            })
        }
        _ if written.contents().is_empty() || written.kind() != read.kind() => Ok(()),
        _ => compare_children(written.contents(), read.contents()),
    }
}
