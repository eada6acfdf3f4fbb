//! Goes through a tree, converts what it can, and notes the rest.

use super::known::KnownTypes;
use super::tags::Retagger;
use super::values;
use crate::error::{Error, ErrorKind, Result};
use crate::path::Warning;
use crate::property::retype::{Replacements, TypeName};
use crate::property::walk::Edge;
use crate::property::{
    Array, InstanceHead, Nested, Properties, Property, PropertyType, Tag, Value, ValueLayout,
    count_duplicates,
};
use crate::version::{FInstancedStructCustomVersion, Versions};
use crate::warning_kind::WarningKind;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(crate) struct Converter<'a> {
    retagger: Retagger<'a>,
    tags: Replacements<Arc<Tag>>,
    findings: Vec<Finding>,
    /// Each cause is reported once, at its first place.
    messages: HashSet<String>,
    /// How many obstacles there were, counting each place.
    failures: usize,
    rounded: usize,
}

struct Finding {
    error: Error,
    is_an_obstacle: bool,
}

impl<'a> Converter<'a> {
    pub fn new(from: &'a Versions, to: &'a Versions, known: &'a KnownTypes) -> Self {
        let retagger = Retagger { from, to, known };
        Self {
            retagger,
            tags: HashMap::new(),
            findings: Vec::new(),
            messages: HashSet::new(),
            failures: 0,
            rounded: 0,
        }
    }

    /// The obstacles, and the cautions.
    pub fn finish(self) -> (Vec<Error>, Vec<Warning>) {
        let (obstacles, cautions): (Vec<_>, Vec<_>) =
            self.findings.into_iter().partition(|one| one.is_an_obstacle);
        let rounded = (self.rounded > 0).then(|| {
            format!("{} vectors or their like are rounded to the 32-bit floats of UE4", self.rounded)
        });
        let cautions = cautions.iter().map(|one| one.error.to_string()).chain(rounded);
        let cautions = cautions.map(|reason| Warning::of_the_save(WarningKind::Conversion, reason)).collect();
        (obstacles.into_iter().map(|one| one.error).collect(), cautions)
    }

    pub fn list(&mut self, list: &mut Properties, owner: Option<TypeName<'_>>) {
        for (position, property) in list.items.iter_mut().enumerate() {
            let first = self.findings.len();
            self.property(property, owner);
            self.locate(first, Edge::Member(position), Some(&property.tag));
        }
        if let Some(tail) = &list.tail {
            self.refuse(Error::new(ErrorKind::Unsupported, tail.reason()));
        }
    }

    fn property(&mut self, property: &mut Property, owner: Option<TypeName<'_>>) {
        // The tag of a field in a pack's layout is never written.
        if property.tag.role.is_none() && !matches!(property.value, Value::Opaque(_)) {
            self.note_what_is_unknown_of(&property.tag);
            self.retag(property, owner);
        }
        self.value(&mut property.value, Some(&property.tag.ty), property.tag.layout);
    }

    /// Notes where the new width of a value is a guess.
    pub fn note_what_is_unknown_of(&mut self, tag: &Tag) {
        if tag.is_inferred() && self.retagger.changes_float_widths() {
            let guess = tag.inferred_type().map(|ty| ty.summary()).unwrap_or_default();
            let message = format!(
                "this and its like are converted as `{guess}`, which is a guess; mappings would settle it"
            );
            self.note(Error::new(ErrorKind::Ambiguous, message), false);
        }
        let is_quantized =
            |ty: &&PropertyType| ty.struct_name().is_some_and(|name| name.starts_with("Vector_NetQuantize"));
        if self.retagger.changes_float_widths() && tag.ty.sides().iter().any(is_quantized) {
            let message = "a `Vector_NetQuantize` keeps its form here, but UE4 and UE5 may each want another";
            self.note(Error::new(ErrorKind::Ambiguous, message), false);
        }
    }

    fn retag(&mut self, property: &mut Property, owner: Option<TypeName<'_>>) {
        let key =
            (Arc::as_ptr(&property.tag).addr(), owner.map(|owner| owner.name.to_owned()).unwrap_or_default());
        // An old container's tag does not name its enum, so one tag may stand for several.
        let is_nameless = |ty: &&PropertyType| ty.name == "EnumProperty" && ty.parameters.is_empty();
        let value_decides =
            !property.value.contents().is_empty() && property.tag.ty.sides().iter().any(is_nameless);
        if let Some((_, new)) = self.tags.get(&key).filter(|_| !value_decides) {
            property.tag = new.clone();
            return;
        }
        match self.retagger.retag(&property.tag, owner, &property.value) {
            Ok(new) => {
                let old = std::mem::replace(&mut property.tag, Arc::new(new));
                self.tags.insert(key, (old, property.tag.clone()));
            }
            Err(missing) => missing.into_iter().for_each(|error| self.refuse(error)),
        }
    }

    pub fn value(&mut self, value: &mut Value, ty: Option<&PropertyType>, layout: ValueLayout) {
        let Retagger { from, to, .. } = self.retagger;
        match value {
            Value::Struct(list) => self.list(list, ty.and_then(TypeName::of_type)),
            Value::Opaque(opaque) => self.refuse(Error::new(ErrorKind::Unsupported, opaque.reason())),
            Value::Text(_) | Value::Native(_) => match values::convert(value, layout, from, to) {
                Ok(is_rounded) => self.rounded += usize::from(is_rounded),
                Err(error) => self.refuse(error),
            },
            Value::Instanced(instance) => {
                if to.supports(FInstancedStructCustomVersion::CustomVersionAdded) {
                    instance.head =
                        InstanceHead { path: instance.head.path.clone(), ..InstanceHead::default() };
                }
                match &mut instance.value {
                    Value::Struct(list) => self.list(list, Some(TypeName::of_path(&instance.head.path))),
                    other => self.value(other, None, ValueLayout::of(instance.head.kind())),
                }
            }
            Value::Nested(nested) if has_a_header_of_its_own(nested) => match nested.to_bytes(from) {
                Ok(bytes) => *value = Array::from_bytes(bytes).into(),
                Err(error) => self.refuse(error),
            },
            Value::Nested(nested) => {
                if let Err(error) = self.blob(nested) {
                    self.refuse(error);
                }
            }
            _ => self.container(value, ty, layout),
        }
    }

    fn container(&mut self, container: &mut Value, ty: Option<&PropertyType>, layout: ValueLayout) {
        let may_round = self.retagger.changes_float_widths();
        let duplicates = may_round.then(|| count_duplicates(container.distinct_keys()));
        container.contents_mut().for_each_unpacked(|child| {
            let first = self.findings.len();
            let side = child.edge.type_parameter().unwrap_or(0);
            let layout = if side == 0 { layout.inner() } else { layout.map_value() };
            self.value(child.value, ty.and_then(|ty| ty.parameters.get(side)), layout);
            self.locate(first, child.edge, None);
        });
        if duplicates.is_some_and(|before| count_duplicates(container.distinct_keys()) > before) {
            self.refuse(Error::new(
                ErrorKind::Duplicate,
                "rounding to 32-bit floats would make two keys equal",
            ));
        }
    }

    fn blob(&mut self, nested: &mut Nested) -> Result<()> {
        let failures = self.failures;
        let layout = nested.content.layout();
        self.value(&mut nested.content, None, layout);
        if let Some(frame) = nested.frame.moved(self.retagger.from, self.retagger.to) {
            nested.frame = frame;
        }
        // Writing would fail on what is inside, and that has been reported already.
        if self.failures > failures { Ok(()) } else { nested.to_bytes(self.retagger.to).map(drop) }
    }

    fn refuse(&mut self, error: Error) {
        self.failures += 1;
        self.note(error, true);
    }

    fn note(&mut self, error: Error, is_an_obstacle: bool) {
        if self.messages.insert(error.message().to_owned()) {
            self.findings.push(Finding { error, is_an_obstacle });
        }
    }

    /// Puts a step in front of the path of each finding from position `first` on.
    fn locate(&mut self, first: usize, edge: Edge, tag: Option<&Arc<Tag>>) {
        for finding in &mut self.findings[first..] {
            finding.error = edge.locate(tag, finding.error.clone());
        }
    }
}

/// A whole save inside a byte array is read under its own header, so it must stay as it is.
fn has_a_header_of_its_own(nested: &Nested) -> bool {
    nested.frame.kept_bytes().iter().any(|gap| gap.windows(4).any(|bytes| bytes == b"GVAS"))
}
