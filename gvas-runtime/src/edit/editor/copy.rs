//! Takes a value from one save into another.

use super::name_table::NameTableMark;
use super::receive::{Cargo, Home};
use super::{Author, Editor, Outcome, PlaceInfo, ValueSource};
use crate::error::{Error, ErrorKind, Result};
use crate::json::Plain;
use crate::path::{Held, Hop, Node, Path, Selection, Step, Warning};
use crate::property::{PropertyType, Value};
use crate::save::Save;
use std::sync::Arc;

/// The one value that is copied.
struct Original {
    /// That of a whole map entry.
    key: Option<Cargo>,
    value: Cargo,
    home: Home,
    /// For an entry, the type of its map.
    ty: Option<PropertyType>,
}

impl Editor<'_> {
    /// Sets `target` to the one value that `source` matches in another save. The value keeps the tags inside it, and
    /// a new property gets its tag. A whole map entry brings its key, and goes under that key if the two paths
    /// are the same. A struct or a container is refused where
    /// the target states another type.
    ///
    /// The value is converted to this save's versions as [`Save::convert`] would, and each member gets the type that this save
    /// has for it. What cannot be converted is refused.
    ///
    /// ```
    /// use gvas_runtime::edit::{Editor, SetOptions};
    /// # use gvas_runtime::{Property, Save, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// # let mut other = save.clone();
    /// # other.properties_mut().push(Property::new("Gold", 120)?);
    ///
    /// let gold = "Gold".parse()?;
    /// Editor::new(&mut save, &SetOptions::default()).copy(&other, &gold, &gold)?;
    /// assert_eq!(save.get("Gold")?.as_i64(), Some(120));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn copy(&mut self, from: &Save, source: &Path, target: &Path) -> Result<Outcome> {
        let mut original = Original::at(from, source)?;
        let mut cautions =
            self.receive_the_original(&mut original, target).map_err(|error| error.in_path(target))?;
        let root = Node::root(self.save.properties());
        let under_its_key = original.place_of_its_key(root, target).filter(|_| source == target);
        let target = under_its_key.as_ref().unwrap_or(target);
        original.require_to_suit(root, target)?;
        let other_keys = original.other_keys_at(root, target)?;
        let place_info = PlaceInfo {
            author: Author::Game,
            tag: original.value.tag.clone(),
            key: original.key.as_ref().map(|key| ValueSource::Value(&key.value)),
            ..PlaceInfo::default()
        };
        let mut outcome = self.apply(target, ValueSource::Value(&original.value.value), &place_info)?;
        let lost = |key| {
            let reason = format!("the entry that was there had the key {key}, which is gone");
            Error::new(ErrorKind::Refused, reason).in_path(target).into()
        };
        self.save.objections.extend(other_keys.into_iter().map(lost));
        outcome.cautions.append(&mut cautions);
        Ok(outcome)
    }

    fn receive_the_original(&mut self, original: &mut Original, target: &Path) -> Result<Vec<Warning>> {
        // The types of the members may show only inside byte arrays.
        if original.value.value.census().properties > 0 {
            self.save.finish_a_lazy_read()?;
            self.type_sources.lookup = Default::default();
        }
        let selection = Selection::of(Node::root(self.save.properties()), target.steps())?;
        if let Some(ty) = original.value_type() {
            super::guessed::take_the_type_of_a_copy(ty, self.save, &selection)?;
        }
        let mut cautions = Vec::new();
        for cargo in original.key.iter_mut().chain([&mut original.value]) {
            cautions.extend(self.receive(cargo, &original.home, selection.first_place())?);
            self.adopt_member_types(cargo)?;
        }
        Ok(cautions)
    }
}

impl Original {
    fn at(save: &Save, path: &Path) -> Result<Self> {
        let root = Node::root(save.properties());
        let hops = Selection::required(root, path)?
            .into_only(path, |count| format!("{count} values match, and only one can be copied"))?;
        let copy = &mut |node: Node<'_>| {
            let key = node.borrowed_child(Hop::Key).and_then(Cargo::of);
            let value = Cargo::of(node.borrowed_child(Hop::Value).unwrap_or(node))?;
            let home = Home {
                versions: Some(Arc::new(save.versions().clone())),
                names: NameTableMark::of(node, root, &hops),
            };
            Some(Self { key, value, ty: node.ty.cloned(), home })
        };
        root.at(&hops, copy)
            .flatten()
            .ok_or_else(|| Error::new(ErrorKind::Syntax, "the path must name a property"))
    }

    /// The entry with this one's key in the map that `entry` leads into, or else a new entry there.
    fn place_of_its_key(&self, root: Node<'_>, entry: &Path) -> Option<Path> {
        let key = self.key.as_ref()?.value.identity();
        let picks_an_entry = |step: &Step| !matches!(step, Step::Name { .. } | Step::Key(_));
        let map = &entry.steps()[..entry.steps().iter().rposition(|step| !picks_an_entry(step))? + 1];
        let found = Selection::of(root, map).ok()?.found;
        let position = &mut |node: Node<'_>| {
            node.content().value()?.as_map()?.keys().position(|own| own.identity() == key)
        };
        let position = found.first().and_then(|hops| root.at(hops, position)?);
        Some(Path::of([map, &[position.map_or(Step::Append, Step::Position)]].concat()))
    }

    /// The keys, as JSON, that this entry would take the place of.
    fn other_keys_at(&self, root: Node<'_>, target: &Path) -> Result<Vec<String>> {
        let Some(key) = self.key.as_ref().map(|key| key.value.identity()) else { return Ok(Vec::new()) };
        let other = &mut |node: Node<'_>| match node.held {
            Held::Entry(entry) if entry.key.identity() != key => Some(Plain::from(&entry.key).to_string()),
            _ => None,
        };
        Ok(Selection::of(root, target.steps())?
            .found
            .iter()
            .filter_map(|hops| root.at(hops, other)?)
            .collect())
    }

    fn require_to_suit(&self, root: Node<'_>, target: &Path) -> Result<()> {
        let selection = Selection::of(root, target.steps())?;
        let replaced = selection.found.iter().filter_map(|hops| {
            root.at(hops, &mut |node| match node.held {
                Held::Entry(_) => self.clash_in_a_map(node.ty?),
                _ => clash(self.value_type()?, node.ty?),
            })
        });
        let is_last = |at: usize| at + 1 == target.steps().len();
        let added = selection.missed.iter().filter(|(_, at)| is_last(*at)).filter_map(|(hops, at)| {
            root.at(hops, &mut |node| match (node.content().value()?, &target.steps()[*at]) {
                (Value::Map(_), _) => self.clash_in_a_map(node.content().ty?),
                (_, Step::Append) => clash(self.value_type()?, node.content().ty?.parameters.first()?),
                _ => None,
            })
        });
        replaced.chain(added).flatten().next().map_or(Ok(()), |error| Err(error.in_path(target)))
    }

    fn value_type(&self) -> Option<&PropertyType> {
        if self.key.is_some() { self.ty.as_ref()?.parameters.get(1) } else { self.ty.as_ref() }
    }

    fn clash_in_a_map(&self, map: &PropertyType) -> Option<Error> {
        match self.key {
            Some(_) => clash(self.ty.as_ref()?, map),
            None => clash(self.ty.as_ref()?, map.parameters.get(1)?),
        }
    }
}

/// The error if two types differ in what both state. A number or a string is converted if it fits, so it has none.
fn clash(given: &PropertyType, wanted: &PropertyType) -> Option<Error> {
    let is_simple = |ty: &PropertyType| ty.parameters.is_empty() || ty.may_be_an_enum();
    let is_optional = |ty: &PropertyType| ty.name == "OptionalProperty";
    let suits = (is_simple(given) && is_simple(wanted))
        || is_optional(given) != is_optional(wanted)
        || given.agrees_with(wanted);
    (!suits).then(|| Error::mismatch(format_args!("a value of type {}", wanted.summary()), given.summary()))
}
