//! Changes to a guild, in any of its layouts.

use super::super::id_text;
use super::super::model::MASTER;
use super::super::model::records::{GROUPS, GUILD_EXTRAS, ITEM_CONTAINERS};
use super::super::model::structs::{Group, Handle};
use super::{array_at, entries_mut, set_those_present, struct_at};
use gvas_runtime::property::Array;
use gvas_runtime::{Guid, Properties, Property, Result, Value};

pub fn add_a_member(guild: &mut Properties, member: Handle) -> Result<()> {
    let fields = [Property::new("player_id", member.player)?, Property::new("instance_id", member.instance)?];
    array_at(guild, "RawData.members")?.push(Properties::from_iter(fields));
    Ok(())
}

/// Makes one of its players the admin. `read` is the guild as the model has it.
pub fn set_the_admin(guild: &mut Properties, read: &Group, admin: Guid) -> Result<()> {
    let fields = struct_at(guild, "RawData")?;
    fields.set("admin_id", admin)?;
    if read.name == id_text(read.admin()) {
        fields.set("name", id_text(admin))?;
    }
    match read.players.iter().position(|row| row.player_id == admin) {
        Some(row) => set_those_present(fields, [(&format!("players[{row}].role"), MASTER.into())]),
        None => Ok(()),
    }
}

/// Takes a base, a pal box or a player off the guild's lists.
pub fn strike_off(guild: &mut Properties, id: Guid) -> Result<()> {
    let fields = struct_at(guild, "RawData")?;
    for list in ["base_ids", "base_point_ids", "players"] {
        if fields.property(list).is_some() {
            array_at(fields, list)?
                .retain(|entry| entry.get("player_id").unwrap_or(entry).as_guid() != Some(id));
        }
    }
    Ok(())
}

/// The one player of a new guild.
pub struct Founder<'a> {
    pub id: Guid,
    pub name: &'a str,
    pub last_online: i64,
    pub guild_name: &'a str,
    /// Their character and their pals.
    pub members: &'a [Handle],
}

/// Makes the copy of a guild, which is all that these sections hold, what the game makes for a new player.
pub fn found_anew(sections: &mut Properties, founder: &Founder<'_>) -> Result<()> {
    for guild in entries_mut(sections, GROUPS) {
        reset_the_group(struct_at(guild, "RawData")?, founder)?;
        founder.members.iter().try_for_each(|member| add_a_member(guild, *member))?;
    }
    for extra in entries_mut(sections, GUILD_EXTRAS) {
        extra.update_all("Lab.RawData.research[*].work_done", |done| *done = Value::Float(0.0))?;
        set_those_present(
            extra,
            [
                ("Lab.RawData.current_research_id", "None".into()),
                ("Expedition.RawData.unknown", 0_u32.into()),
            ],
        )?;
    }
    entries_mut(sections, ITEM_CONTAINERS)
        .try_for_each(|chest| set_those_present(chest, [("Slots", Array::new().into())]))
}

fn reset_the_group(fields: &mut Properties, founder: &Founder<'_>) -> Result<()> {
    if fields.property("players").is_some() {
        let mut is_the_first = true;
        array_at(fields, "players")?.retain(|_| std::mem::take(&mut is_the_first));
    }
    set_those_present(
        fields,
        [
            ("name", id_text(founder.id).into()),
            ("guild_name", founder.guild_name.into()),
            ("members", Array::new().into()),
            ("base_ids", Array::new().into()),
            ("base_point_ids", Array::new().into()),
            ("base_level", 1.into()),
            ("markers", Array::new().into()),
            ("last_renamer_id", Guid::ZERO.into()),
            ("admin_id", founder.id.into()),
            ("players[0].player_id", founder.id.into()),
            ("players[0].name", founder.name.into()),
            ("players[0].last_online", founder.last_online.into()),
            ("players[0].role", MASTER.into()),
            // An independent guild has its one player in these.
            ("player_id", founder.id.into()),
            ("player_name", founder.name.into()),
            ("last_online", founder.last_online.into()),
            ("second_name", founder.guild_name.into()),
        ],
    )
}
