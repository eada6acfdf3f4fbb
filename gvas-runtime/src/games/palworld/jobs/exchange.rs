//! Moving and swapping, which both exchange two ids.

use super::account::{Tally, say_what_is_left};
use super::folder::{Folder, Opened, PlayerFile};
use super::model::structs::Handle;
use super::model::{Kind, Model};
use super::tree::host::ServerConvention;
use super::tree::record_mut;
use super::tree::references::{Meaning, Reference, change_ids};
use super::{HOST, World, id_text};
use gvas_runtime::edit::Plan;
use gvas_runtime::{ErrorKind, Guid, Properties, Result, side_by_side};
use std::collections::HashSet;
use std::path::Path;

struct Exchange {
    ids: [Guid; 2],
    /// Those of the two that a player has.
    in_use: Vec<Guid>,
    /// The handles of the players' own characters.
    characters: HashSet<Handle>,
    /// Set if the host gets another id.
    convention: Option<ServerConvention>,
}

pub fn plan(mut world: World, id: Guid, new_id: Guid, may_swap: bool) -> Result<Plan> {
    let mut plan = world.new_plan()?;
    let player = world.player_with(id)?;
    if new_id == id || new_id == Guid::ZERO {
        let why = if new_id == id { "the player has that id already" } else { "the zero id means nobody" };
        return Err(world.folder.error(ErrorKind::Refused, why));
    }
    // A file that was renamed by hand only seems to be a player's, and a swap would not help.
    for file in [id, new_id].into_iter().filter_map(|id| world.model.own_file(id)) {
        world.folder.require_sound(file)?;
    }
    let other = world.model.player(new_id);
    plan.say(match other {
        Some(other) if may_swap => format!("{player} and {other} swap their ids"),
        Some(other) => {
            return Err(world
                .folder
                .error(ErrorKind::Duplicate, format!("the new id is in use, by {other}")));
        }
        None => format!("{player} becomes {}", id_text(new_id)),
    });
    for one in [player].into_iter().chain(other).filter(|one| !one.has_a_file) {
        plan.say(format!("{one} has no file"));
    }
    let in_use: Vec<_> = [id].into_iter().chain(other.map(|other| other.id)).collect();
    world.require_in_no_undecoded_group(&in_use)?;
    let convention = in_use.contains(&HOST).then(|| ServerConvention::of(&world.model));
    let characters = world.model.handles_of_players().collect();
    let exchange = Exchange { ids: [id, new_id], in_use, characters, convention };

    let renamed =
        world.change_the_level(|sections, model| exchange.in_the_names_of_guilds(sections, model))?;
    let World { folder, file: level, model, .. } = world;
    let (in_the_level, in_the_others) = side_by_side(
        || exchange.in_a_file(&mut plan, &folder, [&folder.level; 2].map(AsRef::as_ref), level, renamed),
        || exchange.in_the_other_files(&folder, &model.files),
    );
    in_the_level?;
    plan.append(in_the_others?);
    Ok(plan)
}

pub fn about_zeroed_handles(file: &Path, count: usize) -> String {
    format!("{}: {count} handles of pals now have zero for their player, as on a server", file.display())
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
            Meaning::Handle { instance } => self.characters.contains(&Handle { player: id, instance }),
            Meaning::WildBuilder => false,
            _ => true,
        }
    }

    /// The name of a guild's group is its admin's id as text.
    fn in_the_names_of_guilds(&self, sections: &mut Properties, model: &Model) -> Result<Tally> {
        let mut changed = Tally::default();
        for (id, guild) in model.level.guilds() {
            let named = self.ids.into_iter().find(|player| id_text(*player) == guild.name);
            if let Some(new) = named.and_then(|player| self.counterpart(player)) {
                record_mut(sections, model, Kind::Group.with(id))?.set("RawData.name", id_text(new))?;
                changed.add("name", 1);
            }
        }
        Ok(changed)
    }

    /// A storage takes a hundred megabytes once it is read, so one file is open at a time.
    fn in_the_other_files(&self, folder: &Folder, files: &[PlayerFile]) -> Result<Plan> {
        let mut plan = Plan::new(folder.path());
        for name in &folder.shared {
            self.in_a_file(&mut plan, folder, [name, name], folder.open(name)?, Tally::default())?;
        }
        for file in files {
            let new_name =
                self.counterpart(file.owner).map_or(file.name.clone(), |owner| file.name_for(owner));
            let opened = folder.open(&file.name)?;
            self.in_a_file(&mut plan, folder, [&file.name, &new_name], opened, Tally::default())?;
        }
        Ok(plan)
    }

    fn in_a_file(
        &self,
        plan: &mut Plan,
        folder: &Folder,
        [name, new_name]: [&Path; 2],
        mut file: Opened,
        mut changed: Tally,
    ) -> Result<()> {
        let mut defaults = 0;
        let mut kept = Tally::default();
        let mut exchange = |reference: Reference<'_>, id| {
            let Some(counterpart) = self.counterpart(id) else { return id };
            if self.applies_to(reference.meaning, id) {
                changed.add(reference.name, 1);
                return counterpart;
            }
            if id == HOST {
                defaults += 1;
            } else {
                kept.add(reference.name, 1);
            }
            id
        };
        let zeroed = match &self.convention {
            Some(convention) => convention.apply(&mut file.save, &mut exchange),
            None => change_ids(file.save.properties_mut(), &mut exchange).map(|()| 0),
        };
        let zeroed = zeroed.map_err(|error| folder.explain(name, error))?;
        let shown = name.display();
        if name != new_name {
            plan.say(format!("{shown}: renamed to {}", new_name.display()));
        }
        if changed.total() > 0 {
            plan.say(format!("{shown}: {} changed ({changed})", changed.total()));
        }
        if zeroed > 0 {
            plan.say(about_zeroed_handles(name, zeroed));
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
        say_what_is_left(plan, name, &file.save, &self.in_use);
        if changed.total() + zeroed > 0 {
            plan.remove(name, &file.bytes)?;
            plan.add(new_name, name, &file.save)?;
        } else if name != new_name {
            plan.remove(name, &file.bytes)?;
            plan.add_bytes(new_name, name, file.bytes);
        }
        Ok(())
    }
}
