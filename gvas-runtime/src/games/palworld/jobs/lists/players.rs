//! Who plays in a world.

use super::super::folder::{Folder, PlayerFile};
use super::super::id_text;
use super::super::model::structs::{Character, Clock, Group, Handle, Holder, Level, Parameters};
use gvas_runtime::typed::Map;
use gvas_runtime::{Codec, Guid, Result, Tagged};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

/// A player, as far as `Level.sav` and the names of the files show them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The id, which is also the name of their file.
    pub id: Guid,
    /// The name of their character, or else the one that their guild has for them.
    pub name: Option<String>,
    /// `None` if they have no character.
    pub level: Option<i32>,
    /// The name of their guild.
    pub guild: Option<String>,
    /// The id of their guild.
    pub guild_id: Option<Guid>,
    /// How many pals in `Level.sav` have them as owner. A current save gives the workers of a base no owner.
    pub pals: usize,
    /// When they were last online, in ticks of 100 ns on the world's own clock. That starts at zero, so it is no date.
    pub last_online: Option<i64>,
    /// How far that clock had gone on when the world was saved.
    pub offline_for: Option<Duration>,
    /// Whether their own file is in the folder.
    pub has_a_file: bool,
    /// Set if this is a second character with the id of a player, who is listed before it. It is that character's own id.
    pub stray_character: Option<Guid>,
    /// What is amiss with the player's records, in lines for people. Their wording may change.
    pub problems: Vec<String>,
}

impl Player {
    fn new(id: Guid) -> Self {
        let (
            name,
            level,
            guild,
            guild_id,
            pals,
            last_online,
            offline_for,
            has_a_file,
            stray_character,
            problems,
        ) = Default::default();
        Self {
            id,
            name,
            level,
            guild,
            guild_id,
            pals,
            last_online,
            offline_for,
            has_a_file,
            stray_character,
            problems,
        }
    }

    fn with_the_character(self, character: &Parameters) -> Self {
        Self { name: character.nick_name.clone(), level: Some(character.level.unwrap_or(1)), ..self }
    }
}

#[derive(Default)]
struct List {
    players: Vec<Player>,
    positions: HashMap<Guid, usize>,
}

impl List {
    fn entry(&mut self, id: Guid) -> &mut Player {
        let position = *self.positions.entry(id).or_insert(self.players.len());
        if position == self.players.len() {
            self.players.push(Player::new(id));
        }
        &mut self.players[position]
    }
}

pub fn players_of(level: &Level, files: &[PlayerFile]) -> Vec<Player> {
    let named_in_files: HashSet<_> =
        files.iter().filter_map(PlayerFile::described).map(|(_, data)| data.character).collect();
    let mut list = List::default();
    let mut strays = Vec::new();
    let mut real_characters = HashMap::new();
    for mut characters in characters_by_player(level) {
        let id = characters[0].0.player;
        // Of several characters, the game loads the one that the player's file names.
        characters.sort_by_key(|(key, character)| Reverse((named_in_files.contains(key), character.level)));
        real_characters.insert(id, characters[0].0.instance);
        *list.entry(id) = Player::new(id).with_the_character(characters[0].1);
        strays.extend(characters[1..].iter().map(|(key, character)| {
            let problems = vec![format!(
                "this is a second character with that player's id, and its own id is {}",
                id_text(key.instance)
            )];
            Player { stray_character: Some(key.instance), problems, ..Player::new(id) }
                .with_the_character(character)
        }));
    }
    let mut guilds_of = HashMap::<Guid, Vec<&Group>>::new();
    for (guild_id, guild) in level.guilds() {
        let members: HashSet<_> = guild.members.iter().map(|member| member.instance).collect();
        for row in guild.roster() {
            let guilds = guilds_of.entry(row.player_id).or_default();
            guilds.push(guild);
            let player = list.entry(row.player_id);
            player.name = player.name.take().or(Some(row.name).filter(|name| !name.is_empty()));
            // The game may leave a player in a placeholder too. The real guild has their character as a member.
            if guilds.len() == 1
                || real_characters.get(&row.player_id).is_some_and(|own| members.contains(own))
            {
                player.guild.clone_from(&guild.guild_name);
                player.guild_id = Some(guild_id);
                player.last_online = Some(row.last_online);
                player.offline_for = level.clock.time_since(row.last_online);
            }
        }
    }
    for (id, guilds) in guilds_of.into_iter().filter(|(_, guilds)| guilds.len() > 1) {
        let titles = Vec::from_iter(guilds.iter().map(|guild| format!("{:?}", guild.title())));
        list.entry(id).problems.push(format!(
            "the player is in {} guilds: {}",
            guilds.len(),
            titles.join(", ")
        ));
    }
    for file in files {
        let player = list.entry(file.owner);
        player.has_a_file |= !file.is_storage;
        player.problems.extend(file.wrong_case());
    }
    for (_, pal) in level.decoded_characters().filter(|(_, character)| !character.parameters.is_player) {
        if let Some(&position) = list.positions.get(&pal.parameters.owner) {
            list.players[position].pals += 1;
        }
    }
    list.players.extend(strays);
    list.players
}

/// The characters of each player who has any, in the order of the file.
fn characters_by_player(level: &Level) -> Vec<Vec<(Handle, &Parameters)>> {
    let mut groups = Vec::<Vec<_>>::new();
    let mut positions = HashMap::new();
    for (key, character) in level
        .decoded_characters()
        .filter(|(key, character)| character.parameters.is_player && key.player != Guid::ZERO)
    {
        let position = *positions.entry(key.player).or_insert(groups.len());
        groups.resize(groups.len().max(position + 1), Vec::new());
        groups[position].push((key, &character.parameters));
    }
    groups
}

/// The same as [`World::players`](super::super::World::players), but several times as fast. It steps over the rest of the
/// world, most of which is items and objects, so damage there may go unnoticed.
pub fn list_players(world: impl AsRef<Path>, codec: &Codec) -> Result<Vec<Player>> {
    let (folder, mut files) = Folder::list(world.as_ref(), codec)?;
    let excerpt = folder.codec.typed::<Excerpt>(&folder.read(&folder.level)?);
    let People { characters, groups, clock } =
        excerpt.map_err(|error| folder.explain(&folder.level, error))?.world_save_data;
    let level = Level { characters, groups, clock, ..Level::default() };

    let with_several = characters_by_player(&level).into_iter().filter(|characters| characters.len() > 1);
    let with_several: HashSet<_> = with_several.map(|characters| characters[0].0.player).collect();
    files
        .iter_mut()
        .filter(|file| with_several.contains(&file.owner))
        .for_each(|file| folder.read_the_data_of(file));
    Ok(players_of(&level, &files))
}

/// The part of a world that a list of players needs.
#[derive(Tagged)]
#[gvas(read_only, class = "/Script/Pal.PalWorldSaveGame")]
struct Excerpt {
    world_save_data: People,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct People {
    #[gvas(name = "CharacterSaveParameterMap", default)]
    characters: Map<Handle, Holder<Character>>,
    #[gvas(name = "GroupSaveDataMap", default)]
    groups: Map<Guid, Holder<Group>>,
    #[gvas(name = "GameTimeSaveData", default)]
    clock: Clock,
}
