//! Moving and swapping, which both exchange two ids.

use super::files::Opened;
use super::host::ServerConvention;
use super::model::Level;
use super::plan::{Plan, Tally};
use super::references::{Meaning, change_ids};
use super::{HOST, World, id_text};
use crate::error::{ErrorKind, Result};
use crate::guid::Guid;
use crate::save::Save;
use std::collections::HashSet;
use std::path::Path;

struct Exchange {
    ids: [Guid; 2],
    /// Those of the two that a player has.
    in_use: Vec<Guid>,
    /// The handles of the two players' own characters.
    characters: HashSet<(Guid, Guid)>,
    /// Set if the host gets another id.
    convention: Option<ServerConvention>,
}

pub(super) fn plan(world: World, id: Guid, new_id: Guid) -> Result<Plan> {
    let player = world.player_to_change(id)?;
    if new_id == id || new_id == Guid::ZERO {
        let why = if new_id == id { "the player has that id already" } else { "the zero id means nobody" };
        return Err(world.error(ErrorKind::Refused, why));
    }
    let mut plan = Plan::new(world.folder.path());
    let other = world.players.iter().find(|other| other.id == new_id);
    plan.say(match other {
        Some(other) => format!("{player} and {other} swap their ids"),
        None => format!("{player} becomes {}", id_text(new_id)),
    });
    let in_use: Vec<_> = [id].into_iter().chain(other.map(|other| other.id)).collect();
    let characters = own_characters(&world, [id, new_id])?;
    let convention = in_use
        .contains(&HOST)
        .then(|| ServerConvention::of(&world.level, characters.iter().map(|(_, instance)| *instance)));
    let exchange = Exchange { ids: [id, new_id], in_use, characters, convention };
    for one in [player].into_iter().chain(other).filter(|one| !one.has_a_file) {
        plan.say(format!("{one} has no file"));
    }

    let World { folder, file: mut level_file, level, .. } = world;
    let renamed = exchange.in_the_names_of_guilds(&mut level_file.save, &level)?;
    exchange.in_a_file(&mut plan, [&folder.level; 2].map(AsRef::as_ref), level_file, renamed)?;
    // A storage takes a hundred megabytes once it is read, so one file is open at a time.
    for name in &folder.shared {
        exchange.in_a_file(&mut plan, [name, name], folder.open(name)?, Tally::default())?;
    }
    for file in &folder.of_players {
        let new_name =
            exchange.counterpart(file.owner).map_or(file.name.clone(), |owner| file.name_for(owner));
        exchange.in_a_file(&mut plan, [&file.name, &new_name], folder.open(&file.name)?, Tally::default())?;
    }
    Ok(plan)
}

pub(super) fn own_characters(world: &World, ids: [Guid; 2]) -> Result<HashSet<(Guid, Guid)>> {
    let players = world.level.characters().filter(|(_, character)| character.is_player);
    let mut handles: Vec<_> = players.map(|(key, _)| key).collect();
    for file in ids.iter().flat_map(|id| world.folder.files_of(*id)).filter(|file| !file.is_storage) {
        let handle = world.folder.player_data(file)?.individual_id;
        world.folder.require_its_own_name(file, handle.player)?;
        handles.push(handle);
    }
    Ok(handles
        .iter()
        .filter(|handle| handle.instance != Guid::ZERO)
        .map(|handle| (handle.player, handle.instance))
        .collect())
}

impl Exchange {
    fn counterpart(&self, id: Guid) -> Option<Guid> {
        self.ids.iter().position(|one| *one == id).map(|position| self.ids[1 - position])
    }

    /// Where the host's id would be a default, neither id is changed. A real id that became the host's there
    /// could not be told from the defaults afterwards.
    fn applies_to(&self, meaning: Meaning, id: Guid) -> bool {
        match meaning {
            _ if !self.ids.contains(&HOST) => true,
            Meaning::Handle { instance } => self.characters.contains(&(id, instance)),
            Meaning::WildBuilder => false,
            _ => true,
        }
    }

    /// The name of a guild's group is its admin's id as text.
    fn in_the_names_of_guilds(&self, save: &mut Save, level: &Level) -> Result<Tally> {
        let mut changed = Tally::default();
        for (position, guild) in level.guilds() {
            if let Some(new) =
                self.ids.into_iter().find(|id| id_text(*id) == guild.name).and_then(|id| self.counterpart(id))
            {
                save.set(&Level::path_in_a_group(position, "name"), id_text(new))?;
                changed.add("name", 1);
            }
        }
        Ok(changed)
    }

    fn in_a_file(
        &self,
        plan: &mut Plan,
        [name, new_name]: [&Path; 2],
        mut file: Opened,
        mut changed: Tally,
    ) -> Result<()> {
        let zeroed = self.convention.as_ref().map_or(0, |convention| convention.apply(&mut file.save));
        let mut defaults = 0;
        let mut kept = Tally::default();
        change_ids(file.save.properties_mut(), &self.ids, &mut |reference, id| {
            if self.applies_to(reference.meaning, id) {
                changed.add(reference.name, 1);
                return self.counterpart(id).unwrap_or(id);
            }
            if id == HOST {
                defaults += 1;
            } else {
                kept.add(reference.name, 1);
            }
            id
        });
        let shown = name.display();
        if name != new_name {
            plan.say(format!("{shown}: renamed to {}", new_name.display()));
        }
        if changed.total() > 0 {
            plan.say(format!("{shown}: {} changed ({changed})", changed.total()));
        }
        if zeroed > 0 {
            plan.say(format!(
                "{shown}: {zeroed} handles of pals now have zero for their player, as on a server"
            ));
        }
        if defaults > 0 {
            plan.say(format!(
                "{shown}: the host's id stays in {defaults} places where it is only the default"
            ));
        }
        if kept.total() > 0 {
            plan.say(format!(
                "{shown}: the other id stays where the host's would be taken for the default ({kept})"
            ));
        }
        plan.say_what_is_left(name, &file.save, &self.in_use);
        if changed.total() + zeroed > 0 {
            plan.write(name, new_name, file)?;
        } else if name != new_name {
            plan.put(name, new_name, &file.bytes, file.bytes.clone())?;
        }
        Ok(())
    }
}
