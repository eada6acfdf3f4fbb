//! Reads a written file back, before it is trusted.

use super::{Origin, ReadOptions, Save};
use crate::container;
use crate::error::{Error, ErrorKind, Result};
use crate::nested::Expander;
use crate::property::list::infer::can_be_inferred;
use crate::property::walk::Contents;
use crate::property::{Tag, Value};

impl Save {
    /// Reads back what [`encode`](Self::encode) gave, before it is trusted: any wrapper must give this
    /// save's stream, and that must decode and encode to itself. Opaque bytes always do, so no value that
    /// is decoded here may have become opaque there.
    pub fn verify(&self, file: &[u8]) -> Result<()> {
        self.read_back(file).map_err(|cause| {
            Error::new(ErrorKind::Refused, format!("the output does not read back: {cause}"))
        })
    }

    fn read_back(&self, file: &[u8]) -> Result<()> {
        let options = ReadOptions { limits: self.limits, ..ReadOptions::default() };
        let payload =
            if self.wrapper.is_bare() { file.into() } else { container::unwrap(file, &self.limits)?.1 };
        let mut again = match self.front.origin {
            Origin::BodyOnly => Self::from_front(self.front.clone(), &payload, 0, &options)?,
            _ => Self::from_payload(container::Wrapper::default(), &payload, &options)?,
        };
        if !again.encodes_to(&payload)? || !(self.wrapper.is_bare() || self.encodes_to(&payload)?) {
            return Err(differs("it gives other bytes"));
        }
        drop(payload);
        if again.properties().is_empty() && !self.properties().is_empty() {
            return Err(differs("its properties are no longer found"));
        }
        if holds_a_blob(self.properties().contents()) {
            Expander::run(&mut again.body.object_mut().properties, self.versions(), self.limits, self.game());
        }
        compare_children(self.properties().contents(), again.properties().contents())
    }
}

fn differs(how: impl Into<String>) -> Error {
    Error::new(ErrorKind::Refused, how)
}

fn holds_a_blob(contents: Contents<'_>) -> bool {
    let mut found = false;
    contents.for_each_unpacked(|child| {
        found = found || matches!(child.value, Value::Nested(_)) || holds_a_blob(child.value.contents());
    });
    found
}

fn compare_children(written: Contents<'_>, read: Contents<'_>) -> Result<()> {
    let mut outcome = Ok(());
    written.for_each_unpacked(|child| {
        if let (Ok(()), Some(again)) = (&outcome, read.child(child.edge)) {
            let tag = child.tag.map(|tag| &**tag);
            outcome =
                compare(tag, child.value, &again.value).map_err(|error| child.edge.locate(child.tag, error));
        }
    });
    outcome
}

fn compare(tag: Option<&Tag>, written: &Value, read: &Value) -> Result<()> {
    match (written, read) {
        (Value::Opaque(_), _) => Ok(()),
        // The game knows the type of an old map's structs, even where no reader could tell it.
        (_, Value::Opaque(_)) if tag.is_some_and(|tag| !can_be_inferred(tag, written)) => Ok(()),
        (_, Value::Opaque(opaque)) => {
            Err(differs(format!("this value would become opaque ({})", opaque.reason())))
        }
        (Value::Nested(blob), Value::Array(_)) if !blob.content.contents().is_empty() => {
            Err(differs("the data inside this byte array would no longer be understood"))
        }
        _ if written.kind() != read.kind() => Ok(()),

        _ => compare_children(written.contents(), read.contents()),
    }
}
