//! Reading a save, or one corner of it, as Rust types.

use super::Save;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{self, Held, Hop, Node, Selection};
use crate::property::{Kind, Value, ValueLayout};
use crate::typed::support::{Converter, binary, plain};
use crate::typed::{Bindings, Place, Reading, Seen, Tagged, Writing};
use crate::wire::Wire;
use std::borrow::Cow;

impl Save {
    /// The top-level properties as a struct. See [`Tagged`] for an example.
    pub fn typed<T: Tagged>(&self) -> Result<T> {
        require_the_class_of::<T>(self.class_name())?;
        let save = self.as_needed_by::<T>();
        T::from_members(save.properties(), &mut Reading::with(self.versions(), Some(&Bindings::default())))
    }

    /// A struct with `expand` needs a decoded copy of a save that was read lazily.
    fn as_needed_by<T: Tagged>(&self) -> Cow<'_, Self> {
        let mut save = Cow::Borrowed(self);
        if T::EXPANDS && self.decoded.is_lazy {
            save.to_mut().expand();
        }
        save
    }

    /// Replaces the top-level properties with a struct's. On an error the save is unchanged.
    pub fn set_typed<T: Tagged>(&mut self, root: &T) -> Result<()> {
        require_the_class_of::<T>(self.class_name())?;
        let written = {
            let save = self.as_needed_by::<T>();
            root.to_value(
                Place::ROOT,
                &mut Writing::new(self.versions(), &Seen::new(save.properties()), None),
            )?
        };
        match written {
            Value::Struct(properties) => self.replace_properties(properties),
            other => return Err(Error::mismatch("a struct of properties", other.kind_name())),
        }
        Ok(())
    }

    /// The one value at a [`Path`](crate::Path), as a Rust type.
    ///
    /// ```
    /// use gvas_runtime::property::Array;
    /// use gvas_runtime::version::EngineRelease;
    /// use gvas_runtime::{Property, Save};
    ///
    /// let mut save = Save::new(EngineRelease::V5_1, "Slot");
    /// save.properties_mut().push(Property::new("Scores", Array::from_iter([9, 4]))?);
    ///
    /// let mut scores: Vec<i32> = save.typed_at("Scores")?;
    /// scores.sort();
    /// save.set_typed_at("Scores", &scores)?;
    /// assert_eq!(save.typed_at::<i32>("Scores[0]")?, 4);
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn typed_at<T: Tagged>(&self, path: &str) -> Result<T> {
        self.read_at(path, plain())
    }

    /// Replaces the one value at a [`Path`](crate::Path). On an error the save is unchanged.
    pub fn set_typed_at<T: Tagged>(&mut self, path: &str, value: &T) -> Result<()> {
        self.write_at(path, value, plain())
    }

    /// The opaque value or byte array at a [`Path`](crate::Path), as a game's own binary struct.
    pub fn binary_at<T: Wire>(&self, path: &str) -> Result<T> {
        self.read_at(path, binary())
    }

    /// Replaces the opaque value or byte array at a [`Path`](crate::Path) with a binary struct.
    pub fn set_binary_at<T: Wire>(&mut self, path: &str, value: &T) -> Result<()> {
        self.write_at(path, value, binary())
    }

    fn read_at<T>(&self, path: &str, codec: Converter<T>) -> Result<T> {
        let read = |value: &Value, place: Place<'_>| {
            (codec.read)(value, place, &mut Reading::with(self.versions(), Some(&Bindings::default())))
        };
        self.visit(&self.only_match(path)?, &read).map_err(|error| error.in_path(path))
    }

    fn write_at<T>(&mut self, path: &str, new: &T, codec: Converter<T>) -> Result<()> {
        let hops = self.only_match(path)?;
        let seen = Seen::new(self.properties());
        let convert = |old: &Value, place: Place<'_>| {
            // No `Rest` holds this value's own spellings, so they are taken from what it replaces.
            let bindings = Bindings::default();
            let mut reading = Reading::with(self.versions(), Some(&bindings));
            let reads_alike = (codec.read)(old, place, &mut reading).is_ok();
            let mut new = (codec.write)(
                new,
                place,
                &mut Writing::new(self.versions(), &seen, reading.notes.as_deref()),
            )?;
            path::keep_tails(old, &mut new);
            let fits = |kind: Kind| kind.admits(new.kind());
            if reads_alike || [old.kind(), old.content().kind(), place.declared.kind()].into_iter().any(fits)
            {
                Ok(new)
            } else {
                Err(Error::mismatch(old.kind_name(), new.kind_name()))
            }
        };
        let mut new = Some(self.visit(&hops, &convert).map_err(|error| error.in_path(path))?);
        let properties = self.properties_mut();
        let kind = new.as_ref().map(Value::kind);
        path::update(properties, &hops, &mut |old| {
            let target = if kind == Some(Kind::List) { old.content_mut() } else { old };
            new.take().into_iter().for_each(|new| *target = new);
            Ok(())
        })?;
        // A struct of size zero may have gained a member.
        if let (Some(Kind::List), [parent @ .., Hop::Member(position)]) = (kind, &hops[..]) {
            path::update(properties, parent, &mut |parent| {
                let member = parent.as_properties_mut().and_then(|members| members.items.get_mut(*position));
                if let Some(member) = member.filter(|member| member.tag.layout.kind() == Kind::EMPTY) {
                    std::sync::Arc::make_mut(&mut member.tag).layout = ValueLayout::of(Kind::List);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn only_match(&self, path: &str) -> Result<Vec<Hop>> {
        Selection::required(Node::root(self.properties()), &path.parse()?)?
            .into_only(path, |count| format!("{count} values match"))
    }

    fn visit<R>(&self, hops: &[Hop], visit: Visit<'_, R>) -> Result<R> {
        descend(Node::root(self.properties()), Place::ROOT, hops, visit)
    }
}

/// No field is required, so a save of any other class would read as a struct of empty fields. A game may move a class
/// to another package, so only the names are compared.
pub(super) fn require_the_class_of<T: Tagged>(found: &str) -> Result<()> {
    let name = |class: &str| class.rsplit(['.', '/']).next().unwrap_or_default().to_ascii_lowercase();
    match T::CLASS.filter(|class| name(class) != name(found)) {
        Some(class) => Err(Error::mismatch(
            format_args!("a save of the class `{class}`"),
            format_args!("one of `{found}`"),
        )),
        None => Ok(()),
    }
}

type Visit<'a, R> = &'a dyn Fn(&Value, Place<'_>) -> Result<R>;

/// Follows `hops`, and keeps track of what the nearest tag says about the place.
fn descend<R>(node: Node<'_>, place: Place<'_>, hops: &[Hop], visit: Visit<'_, R>) -> Result<R> {
    let Some((&hop, rest)) = hops.split_first() else {
        return match node.held {
            Held::Root(root) => visit(&Value::Struct(root.clone()), place),
            Held::Value(value) => visit(value, place),
            Held::Entry(entry) => visit(&entry.value, place.map_value()),
        };
    };
    let place = if matches!(node.value(), Some(Value::Optional(_))) { place.inner() } else { place };
    let step = |child: Node<'_>| {
        let place = match (child.tag, child.held, hop) {
            (Some(tag), ..) => Place::of(tag),
            (_, Held::Entry(_), _) => place,
            (_, _, Hop::Value) => place.map_value(),
            _ => place.inner(),
        };
        descend(child, place, rest, visit)
    };
    let found = node.opened(|opened| opened.child(hop, step));
    found.unwrap_or_else(|| Err(Error::new(ErrorKind::NotFound, "the value is no longer there")))
}
