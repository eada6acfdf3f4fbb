//! What to know before changing a value: that its type is a guess, or that something beside it may
//! depend on its bytes.

use crate::container::Inflater;
use crate::container::kept_sizes::has_unexplained_bytes;
use crate::path::{Hop, Lookup, Namer, Node, Path, Selection, Warning};
use crate::property::tag::Role;
use crate::property::{Kind, Properties, Property, Tag, Value};
use crate::save::{Save, nested};
use crate::warning_kind::WarningKind;
use std::collections::{BTreeSet, HashSet};

impl Save {
    /// What to know before changing, adding or removing the values at these paths. Ask before the
    /// change, while the paths still lead to them. Each reason is given once,
    /// for the first place that it applies to.
    ///
    /// ```
    /// # use gvas_runtime::{Property, Save, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// save.properties_mut().extend([Property::new("Gold", 120)?, Property::new("SaveChecksum", 77)?]);
    /// assert_eq!(save.cautions(&["Gold".parse()?])[0].path.as_str(), "SaveChecksum");
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn cautions(&self, paths: &[Path]) -> Vec<Warning> {
        let root = Node::root(self.properties());
        let mut review = Review::default();
        let mut lookup = Lookup::default();
        let selections =
            paths.iter().filter_map(|path| Selection::with_lookup(root, path.steps(), &mut lookup).ok());
        selections.flat_map(|selection| review.cautions(self, &selection)).collect()
    }
}

/// Goes down to each changed place, and remembers what it has looked at and said.
#[derive(Default)]
pub(crate) struct Review {
    /// The places whose surroundings have been looked at. Doing that again would repeat a long search.
    seen: HashSet<Vec<Hop>>,
    said: HashSet<String>,
    inflater: Inflater,
    /// The members that a write keeps right or refuses over, so that they need no warning.
    measures: Option<BTreeSet<String>>,
    found: Vec<(Vec<Hop>, String, WarningKind)>,
}

impl Review {
    pub fn cautions(&mut self, save: &Save, selection: &Selection) -> Vec<Warning> {
        let root = Node::root(save.properties());
        for hops in &selection.found {
            self.descend(root, hops, 0, save);
            root.at(hops, &mut |node| self.guesses_inside(node, hops));
        }
        for (hops, _) in &selection.missed {
            self.descend(root, hops, 0, save);
        }
        let mut namer = Namer::default();
        let caution =
            |(hops, reason, kind): (Vec<Hop>, String, _)| Warning::new(kind, namer.path(root, &hops), reason);
        self.found.drain(..).map(caution).collect()
    }

    /// For when positions have changed.
    pub fn forget_places(&mut self) {
        self.seen = HashSet::new();
    }

    fn say(&mut self, hops: &[Hop], reason: String, kind: WarningKind) {
        if self.said.insert(reason.clone()) {
            self.found.push((hops.to_vec(), reason, kind));
        }
    }

    fn descend(&mut self, node: Node<'_>, hops: &[Hop], depth: usize, save: &Save) {
        let (here, rest) = hops.split_at(depth);
        if let Some(reason) = node.tag.and_then(|tag| guess(tag, rest)) {
            self.say(here, reason, WarningKind::Guess);
        }
        let content = node.content();
        let is_new = (content.members().is_some() || is_bytes(node.value())) && !self.seen.contains(here);
        self.seen.extend(is_new.then(|| here.to_vec()));
        if is_new && node.value().is_some_and(|value| has_kept_bytes(value, &mut self.inflater)) {
            let reason = "bytes of the game's own lie around these properties, and are kept as they are; \
                          if they hold a length or a checksum, the game may reject the file";
            self.say(here, reason.to_owned(), WarningKind::Dependent);
        }
        if let Some(members) = content.members().filter(|_| is_new) {
            self.checksums_among(members, here, rest.first(), save);
        }
        let Some(&hop) = rest.first() else { return };
        content.borrowed_child(hop).into_iter().for_each(|child| self.descend(child, hops, depth + 1, save));
    }

    /// A whole value is given in the types that were guessed for its parts.
    fn guesses_inside(&mut self, node: Node<'_>, hops: &[Hop]) {
        let depth = hops.len();
        if node.may_hold_properties() {
            node.walk(&mut hops.to_vec(), &mut |hops, node| {
                let reason = node.tag.filter(|tag| tag.is_inferred()).and_then(|tag| match tag.role {
                    // Such values come by the hundred, so they share one warning.
                    Some(Role::Guessed) if hops.len() > depth => {
                        Some("the save does not give the types of this and other values; each is a guess from the bytes".to_owned())
                    }
                    _ => guess(tag, &[]),
                });
                reason.into_iter().for_each(|reason| self.say(hops, reason, WarningKind::Guess));
                node.may_hold_properties()
            });
        }
    }

    fn checksums_among(&mut self, members: &Properties, here: &[Hop], changed: Option<&Hop>, save: &Save) {
        for (position, member) in members.iter().enumerate() {
            let hop = Hop::Member(position);
            if Some(&hop) != changed
                && is_named_as_a_checksum(member)
                && !self.measures.get_or_insert_with(|| save.measure_names()).contains(member.name())
            {
                let reason = format!(
                    "`{}` may be a checksum of the values beside it, and is not updated; the game may reject the file",
                    member.tag.base_name()
                );
                self.say(&[here, &[hop]].concat(), reason, WarningKind::Dependent);
            }
        }
    }
}

/// Whether this is a byte array, expanded or not. A known binary layout accounts for its own sizes.
fn is_bytes(value: Option<&Value>) -> bool {
    value.is_some_and(|value| match value {
        Value::Nested(nested) => nested.frame.layout().is_none(),
        _ => value.is_a_byte_array(),
    })
}

fn has_kept_bytes(value: &Value, inflater: &mut Inflater) -> bool {
    match value {
        Value::Nested(nested) => {
            nested.frame.has_unexplained_bytes()
                || nested
                    .frame
                    .compressed_bytes()
                    .is_some_and(|bytes| nested::has_bytes_around_its_stream(bytes, inflater))
        }
        _ => value
            .as_properties()
            .and_then(Properties::tail)
            .is_some_and(|tail| has_unexplained_bytes(tail.bytes(), &[])),
    }
}

/// Says so if this value has no stated type, or `rest` leads into a side of this container whose struct type is not stated.
fn guess(tag: &Tag, rest: &[Hop]) -> Option<String> {
    if tag.role == Some(Role::Guessed) {
        let (name, guess) = (tag.base_name(), tag.inferred_type()?.summary());
        return Some(format!(
            "the save does not give the type of `{name}`; {guess} is a guess from the bytes"
        ));
    }
    let sides = match (tag.layout.kind(), rest) {
        (Kind::Map, [_, Hop::Value, ..]) => 2..3,
        (Kind::Map, [Hop::Removed(_), ..] | [_, Hop::Key, ..]) => 1..2,
        _ => 1..tag.layout.0.len(),
    };
    let guessed =
        sides.filter(|&side| tag.declared.0[side] == Kind::AnyStruct).map(|side| tag.layout.0[side]);
    let names: Vec<_> = guessed.filter(|kind| matches!(kind, Kind::Native(..) | Kind::AnyStruct)).collect();
    let guess = match names[..] {
        [] => return None,
        [Kind::AnyStruct, ..] => "it is empty, so the type is a guess from the new value".to_owned(),
        _ => format!(
            "{} is a guess from the bytes",
            names.iter().map(|kind| kind.label()).collect::<Vec<_>>().join(" and ")
        ),
    };
    Some(format!("the save does not name the struct type in `{}`; {guess}", tag.base_name()))
}

fn is_named_as_a_checksum(member: &Property) -> bool {
    const ENDINGS: [&str; 8] = ["checksum", "crc", "crc32", "hash", "md5", "sha1", "sha256", "digest"];
    let value = &member.value;
    let could_hold_one = value.as_integer().is_some()
        || value.as_string().is_some()
        || value.as_guid().is_some()
        || value.is_a_byte_array();
    could_hold_one && {
        let name = member.tag.base_name().to_ascii_lowercase();
        name.contains("checksum") || ENDINGS.iter().any(|ending| name.ends_with(ending))
    }
}
