//! Goes through every GUID of a save, and says what it would mean as a player's id.
//!
//! The places are told by the shape of the struct around them, and not listed by path. So a reference is found
//! wherever the game keeps a pal or a map object, in places that a newer game adds too.

use super::is_scenery;
use gvas_runtime::property::Array;
use gvas_runtime::{Guid, Location, Next, Properties, Result, Value};
use std::cell::LazyCell;

const PLAYER: [&str; 2] = ["PlayerUId", "player_id"];
const INSTANCE: [&str; 2] = ["InstanceId", "instance_id"];
/// The members in which a pal remembers players who do not own it.
const HISTORY: [&str; 3] = ["OldOwnerPlayerUIds", "LastNickNameModifierPlayerUid", "SkinAppliedCharacterId"];

/// What a GUID stands for, if it is a player's id.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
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
pub struct Reference<'a> {
    /// The name of the nearest property.
    pub name: &'a str,
    pub meaning: Meaning,
}

pub type Change<'a> = &'a mut dyn FnMut(Reference<'_>, Guid) -> Guid;

/// Puts what `change` gives in the place of each GUID.
pub fn change_ids(root: &mut Properties, change: Change<'_>) -> Result<()> {
    change_ids_and_arrays(root, change, |_| {})
}

/// The same, and in the same pass `change_an_array` gets each array.
pub fn change_ids_and_arrays(
    root: &mut Properties,
    change: Change<'_>,
    mut change_an_array: impl FnMut(&mut Array),
) -> Result<()> {
    change_the_members(root, change);
    root.visit_mut(|location, value| {
        if let Value::Struct(members) = value {
            change_the_members(members, change);
        } else if let Value::Array(array) = value {
            change_an_array(array);
        } else if let Some(id) = value.as_guid().filter(|_| location.tag().is_none()) {
            let name = nearest_name(location);
            let meaning = if is_among(&HISTORY, name) { Meaning::History } else { Meaning::Plain };
            *value = change(Reference { name, meaning }, id).into();
        }
        if is_scenery(location) { Next::Skip } else { Next::Enter }
    })
}

/// The name of the property that a value is, or lies in.
pub fn nearest_name<'a>(location: &Location<'a>) -> &'a str {
    let above = std::iter::successors(location.parent(), |location| location.parent());
    location.tag().or_else(|| above.filter_map(Location::tag).next()).map_or("", |tag| tag.name())
}

/// Each member's meaning is taken from the others before any of them changes.
fn change_the_members(members: &mut Properties, change: Change<'_>) {
    // They are worked out at most once for each list, so that a list of many members stays linear.
    let (instance, builder) = (LazyCell::new(|| instance_in(members)), LazyCell::new(|| builder_in(members)));
    let mut changes = Vec::new();
    for (position, member) in members.iter().enumerate() {
        let Some(id) = member.value().as_guid() else { continue };
        let name = member.name();
        let meaning = match name {
            _ if is_among(&HISTORY, name) => Meaning::History,
            _ if is_among(&PLAYER, name) => {
                instance.map_or(Meaning::Plain, |instance| Meaning::Handle { instance })
            }
            "builder_id" => *builder,
            _ => Meaning::Plain,
        };
        changes
            .extend(Some((position, change(Reference { name, meaning }, id))).filter(|(_, new)| *new != id));
    }
    let members = members.iter_mut().into_slice();
    changes.into_iter().for_each(|(position, new)| *members[position].value_mut() = new.into());
}

fn builder_in(members: &Properties) -> Meaning {
    let is_set = |name| guid_in(members, &[name]).filter(|id| *id != Guid::ZERO);
    match (is_set("group_id"), is_set("spawner_id")) {
        (Some(guild), None) => Meaning::Builder { guild },
        _ => Meaning::WildBuilder,
    }
}

/// The instance id, if the struct is a character's handle or has one among its fields.
pub fn instance_in(members: &Properties) -> Option<Guid> {
    let has = |names: &[&str]| members.iter().any(|member| is_among(names, member.name()));
    if !has(&PLAYER) {
        return None;
    }
    // The engine omits an `InstanceId` that is zero. A player's own file has the only `PlayerUId` that is no handle.
    let is_tagged_as_a_handle = || has(&PLAYER[..1]) && !has(&["IndividualId"]);
    guid_in(members, &INSTANCE).or_else(|| is_tagged_as_a_handle().then_some(Guid::ZERO))
}

/// Makes a handle name no character.
pub fn clear_handle(members: &mut Properties) {
    let is_a_half = |name: &str| is_among(&PLAYER, name) || is_among(&INSTANCE, name);
    for member in
        members.iter_mut().filter(|member| is_a_half(member.name()) && member.value().as_guid().is_some())
    {
        *member.value_mut() = Guid::ZERO.into();
    }
}

pub fn guid_in(members: &Properties, names: &[&str]) -> Option<Guid> {
    members.iter().find(|member| is_among(names, member.name()))?.value().as_guid()
}

/// The game has changed the case of some names.
fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}
