//! Goes through every GUID of a save, and says what it would mean as a player's id.
//!
//! The places are told by the shape of the struct around them, and not listed by path. So a reference is found
//! wherever the game keeps a pal or a map object, in places that a newer game adds too.

use crate::guid::Guid;
use crate::property::walk::{ContentsMut, PackedElements};
use crate::property::{Properties, Value};
use std::convert::Infallible;

const PLAYER: [&str; 2] = ["PlayerUId", "player_id"];
const INSTANCE: [&str; 2] = ["InstanceId", "instance_id"];
/// The members in which a pal remembers players who do not own it.
const HISTORY: [&str; 3] = ["OldOwnerPlayerUIds", "LastNickNameModifierPlayerUid", "SkinAppliedCharacterId"];

/// What a GUID stands for, if it is a player's id.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// Half of a character's handle. It is a default, unless the character is the player.
    Handle { instance: Guid },
    /// Who built a map object for this guild.
    Builder { guild: Guid },
    /// The builder of what no guild has built. The host's id is a default here.
    WildBuilder,
    /// Who once owned, named or dressed a pal.
    History,
    /// Any other reference.
    Plain,
}

/// Where a GUID stands.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    /// The name of the nearest property.
    pub name: &'a str,
    pub meaning: Meaning,
}

/// Puts what `change` gives in the place of each GUID that is one of `ids`.
pub(super) fn change_ids(
    root: &mut Properties,
    ids: &[Guid],
    change: &mut dyn FnMut(Reference<'_>, Guid) -> Guid,
) {
    Walk { ids, change }.list(root);
}

struct Walk<'a> {
    ids: &'a [Guid],
    change: &'a mut dyn FnMut(Reference<'_>, Guid) -> Guid,
}

impl Walk<'_> {
    fn list(&mut self, members: &mut Properties) {
        // It is worked out at most once for each list, so that a list of many members stays linear.
        let mut around = None;
        for position in 0..members.len() {
            let is_an_id = members.items[position].value.as_guid().is_some_and(|id| self.ids.contains(&id));
            let around = is_an_id.then(|| *around.get_or_insert_with(|| Around::of(members)));
            let member = &mut members.items[position];
            let name = member.tag.name();
            let meaning = match around {
                _ if is_among(&HISTORY, name) => Meaning::History,
                Some(Around { instance: Some(instance), .. }) if is_among(&PLAYER, name) => {
                    Meaning::Handle { instance }
                }
                Some(Around { builder, .. }) if name == "builder_id" => builder,
                _ => Meaning::Plain,
            };
            self.value(&mut member.value, Reference { name, meaning });
        }
    }

    fn value(&mut self, value: &mut Value, reference: Reference<'_>) {
        if let Some(id) = value.as_guid().filter(|id| self.ids.contains(id)) {
            *value = (self.change)(reference, id).into();
        } else if let Value::Struct(members) = value {
            self.list(members);
        } else if value.as_array().is_none_or(|array| array.as_bytes().is_none()) {
            self.children(value.contents_mut(), reference);
        }
    }

    fn children(&mut self, contents: ContentsMut<'_>, reference: Reference<'_>) {
        let Ok(()) = contents.try_for_each(PackedElements::Visit, |child| {
            self.value(child.value, reference);
            Ok::<(), Infallible>(())
        });
    }
}

/// What the other members of a struct say about an id in it.
#[derive(Clone, Copy)]
struct Around {
    instance: Option<Guid>,
    builder: Meaning,
}

impl Around {
    fn of(members: &Properties) -> Self {
        let is_set = |name| guid_in(members, &[name]).filter(|id| *id != Guid::ZERO);
        let builder = match (is_set("group_id"), is_set("spawner_id")) {
            (Some(guild), None) => Meaning::Builder { guild },
            _ => Meaning::WildBuilder,
        };
        Self { instance: instance_in(members), builder }
    }
}

/// The instance id, if the struct is a character's handle or has one among its fields.
pub(super) fn instance_in(members: &Properties) -> Option<Guid> {
    let has = |names: &[&str]| members.iter().any(|member| is_among(names, member.name()));
    // The engine omits an `InstanceId` that is zero. A player's own file has the only `PlayerUId` that is no handle.
    let is_tagged_as_a_handle = has(&PLAYER[..1]) && !has(&["IndividualId"]);
    let instance = guid_in(members, &INSTANCE).filter(|_| has(&PLAYER));
    instance.or(is_tagged_as_a_handle.then_some(Guid::ZERO))
}

/// Makes a handle name no character.
pub(super) fn clear_handle(members: &mut Properties) {
    let is_a_half = |name: &str| is_among(&PLAYER, name) || is_among(&INSTANCE, name);
    for member in
        members.iter_mut().filter(|member| is_a_half(member.name()) && member.value.as_guid().is_some())
    {
        member.value = Guid::ZERO.into();
    }
}

pub(super) fn guid_in(members: &Properties, names: &[&str]) -> Option<Guid> {
    members.iter().find(|member| is_among(names, member.name()))?.value.as_guid()
}

/// The game has changed the case of some names.
fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}
