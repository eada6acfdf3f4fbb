//! Tells a value that is broken from one that is in a game's own binary form.
//!
//! Both stay opaque, and nothing marks either. A whole save must never be called damaged, so a value counts
//! as damage only on evidence: its type has no other form, the same type decodes elsewhere in the save, or
//! its bytes show lists that break off.

mod remains;

use crate::error::{Error, ErrorKind};
use crate::path::{Namer, Node, Warning};
use crate::property::kind::{is_a_known_type, misspelt_type};
use crate::property::tag::record::NATIVE;
use crate::property::{Kind, PropertyType, Tag, Value, ValueLayout, looks_like_tag, starts_with_a_list};
use crate::save::Save;
use crate::structs::NativeKind;
use crate::version::Versions;
use crate::warning_kind::WarningKind;
use crate::wire::support::peek;
use remains::{Remains, has_a_run_of_names};
use std::collections::HashSet;

impl Save {
    /// What is broken: a wrong checksum, a declared size that the file lacks, and each opaque value that is not in a game's
    /// own binary form. `salvage` recovers what it can.
    ///
    /// An empty list does not prove that the save is whole: overwritten numbers and text leave no trace.
    pub fn damage(&self) -> Vec<Warning> {
        let wrong_checksums = self.misfits().iter().filter(|misfit| misfit.kind() == ErrorKind::Checksum);
        let of_a_layout = |misfit: &Error| Warning::of_the_save(WarningKind::Damage, misfit.to_string());
        let mut damage: Vec<_> = wrong_checksums.chain(&self.decoded.cut).map(of_a_layout).collect();
        // Counting is several times as fast as the search below, and most saves have nothing opaque.
        if self.census().opaque_bytes == 0 {
            return damage;
        }
        let root = Node::root(self.properties());
        let mut judge = Judge { versions: self.versions(), decoded: HashSet::new() };
        root.walk(&mut Vec::new(), &mut |_, node| {
            judge.learn(node);
            self.is_searched_for_damage(node)
        });

        let mut namer = Namer::default();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            if let Some(Value::Opaque(opaque)) = node.content().value()
                && !is_a_field(node)
                && judge.is_damage(node, opaque.bytes())
            {
                damage.push(Warning::of_opaque(WarningKind::Damage, namer.path(root, hops), node, opaque));
            }
            self.is_searched_for_damage(node)
        });
        if self.has_lost_its_start() {
            let reason = "the first properties are overwritten, and what follows them is misread";
            damage.push(Warning::of_loose_bytes(WarningKind::Damage, self.own_bytes(), reason));
        }
        damage
    }

    /// The signs of damage are names that are spelt out. In what a pack has decoded, names may be indexes.
    fn is_searched_for_damage(&self, node: Node<'_>) -> bool {
        let is_decoded = is_a_field(node) || matches!(node.value(), Some(Value::Nested(_)));
        node.may_hold_properties() && !is_decoded
    }

    /// Damage to the first tag passes for a game's own bytes, and a nested list for the top one. The rest of
    /// the real top list is then left over.
    pub(crate) fn has_lost_its_start(&self) -> bool {
        /// Between two lists in a container there may be a key, but not much more.
        const LONGEST_KEY: usize = 256;
        /// Fewer bytes cannot have been a property, so they are the header of a game that writes several lists.
        const SHORTEST_PROPERTY: usize = 32;
        let trailer = self.trailer();
        // A real trailer starts with a bool32.
        let goes_on = starts_with_a_list(trailer)
            || (peek::<u32>(trailer) > 1
                && (0..trailer.len().min(LONGEST_KEY)).any(|at| looks_like_tag(&trailer[at..])));
        let lost = self.own_bytes().len();
        let is_suspect = self.packs_in_force().any(|pack| pack.has_no_preamble)
            || self.front.class_name.has_a_stray_byte();
        (lost >= SHORTEST_PROPERTY && goes_on) || (lost > 0 && is_suspect)
    }
}

fn is_a_field(node: Node<'_>) -> bool {
    node.tag.is_some_and(|tag| tag.role.is_some())
}

struct Judge<'a> {
    versions: &'a Versions,
    /// The types that some value in this save shows to have the engine's own form.
    decoded: HashSet<TypeKey>,
}

#[derive(PartialEq, Eq, Hash)]
enum TypeKey {
    /// The name of a struct that is a property list.
    List(String),
    /// A property's name and type, for the types that do not name a struct.
    Property(String, PropertyType),
}

impl TypeKey {
    fn of(node: Node<'_>) -> Option<Self> {
        if let Some(Value::Instanced(instance)) = node.value() {
            return Some(Self::List(instance.head.struct_name().to_owned()));
        }
        let tag = node.tag?;
        let element = tag.ty.parameters.first().filter(|_| tag.declared.kind() == Kind::Array);
        Some(match element.unwrap_or(&tag.ty).struct_name().filter(|_| tag.declared.recurses()) {
            Some(name) => Self::List(name.to_owned()),
            None => Self::Property(tag.name().to_owned(), tag.ty.clone()),
        })
    }
}

impl Judge<'_> {
    fn learn(&mut self, node: Node<'_>) {
        // An empty list and a guess from a width can both be chance, and a tail shows a form of the game's own.
        let is_full_list = |value: &Value| {
            value.as_properties().is_some_and(|list| !list.is_empty() && list.tail().is_none())
        };
        let is_proof = match (node.tag, node.value()) {
            (_, Some(value)) if value.as_properties().is_some() => is_full_list(value),
            (Some(tag), Some(value)) if tag.layout.recurses() => {
                value.children().take(2).any(|child| is_full_list(&child.value))
            }
            (Some(tag), Some(value)) => {
                matches!(tag.layout.kind(), Kind::Object | Kind::Native(NativeKind::SoftObjectPath, _))
                    && value.kind() != Kind::Unknown
            }
            _ => false,
        };
        self.decoded.extend(is_proof.then(|| TypeKey::of(node)).flatten());
    }

    fn is_damage(&self, node: Node<'_>, bytes: &[u8]) -> bool {
        if TypeKey::of(node).is_some_and(|key| self.decoded.contains(&key)) {
            return true;
        }
        let Some(tag) = node.tag.filter(|_| !matches!(node.value(), Some(Value::Instanced(_)))) else {
            return Remains::of(bytes, 0, self.versions).has_a_broken_list();
        };
        if is_garbled(&tag.ty) || has_lost_its_inner_tag(tag, bytes) || has_no_other_form(tag, bytes) {
            return true;
        }
        if holds_only_names(tag.layout) && has_a_run_of_names(bytes) {
            return true;
        }
        // The layout of an unknown type may be anything.
        tag.layout != ValueLayout::UNKNOWN && {
            let remains = Remains::of(bytes, tag.spans.inner_tag_size(), self.versions);
            remains.has_a_broken_list() || remains.has_whole_entries(tag)
        }
    }
}

/// Whether a name in the type is one that neither the engine nor a game would write.
fn is_garbled(ty: &PropertyType) -> bool {
    let name = ty.name();
    if !is_a_known_type(name) {
        let is_a_class_name =
            name.ends_with("Property") && name.bytes().all(|letter| letter.is_ascii_alphanumeric());
        return !is_a_class_name || misspelt_type(name.as_bytes()).is_some();
    }
    match Kind::of_type(ty, None, false).parameter_count() {
        0 => ty.parameters.iter().any(|named| named.name.has_a_stray_byte()),
        count => ty.parameters.iter().take(count).any(is_garbled),
    }
}

/// An array of structs in a classic tag starts with its count and an inner tag, whoever wrote it.
fn has_lost_its_inner_tag(tag: &Tag, bytes: &[u8]) -> bool {
    let is_lost = tag.layout == ValueLayout::UNKNOWN && tag.declared != ValueLayout::UNKNOWN;
    is_lost && !bytes.get(size_of::<i32>()..).is_none_or(<[u8]>::is_empty)
}

fn holds_only_names(layout: ValueLayout) -> bool {
    let is_named = |kind: &Kind| {
        matches!(
            kind,
            Kind::Object | Kind::Native(NativeKind::MulticastDelegate | NativeKind::GameplayTagContainer, _)
        )
    };
    layout.0.iter().any(is_named) && !layout.recurses() && !layout.is_open()
}

/// Whether no game can have a layout of its own for this value.
fn has_no_other_form(tag: &Tag, bytes: &[u8]) -> bool {
    /// A text's five flags are its lowest bits, and its history follows them.
    const TEXT_FLAGS: u32 = 0x1F;
    const PLAIN_HISTORIES: [u8; 2] = [0, 0xFF];
    let is_stated_as_lists = tag.options.flags.is_some_and(|flags| flags & NATIVE == 0);
    let may_be_the_games = |kind: &Kind| match kind {
        Kind::List => !is_stated_as_lists,
        Kind::Text if tag.layout.kind() == Kind::Text => {
            peek::<u32>(bytes) <= TEXT_FLAGS
                && bytes.get(size_of::<u32>()).is_none_or(|history| !PLAIN_HISTORIES.contains(history))
        }
        // A game's own archive may write a reference to an object as it likes.
        Kind::Object | Kind::AnyLazy | Kind::AnyStruct | Kind::Native(..) | Kind::Instanced | Kind::Text => {
            true
        }
        _ => false,
    };
    tag.layout != ValueLayout::UNKNOWN && !tag.layout.0.iter().any(may_be_the_games)
}
