//! Who plays in a world.

use super::files::Folder;
use super::id_text;
use super::model::{Guild, Handle, Level, Parameters};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

/// A message names at most this many players.
const MOST_CANDIDATES: usize = 20;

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

/// The id, and any name.
impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&id_text(self.id))?;
        self.name.iter().try_for_each(|name| write!(out, " ({})", crate::escape::printable(name)))
    }
}

impl Player {
    fn new(id: Guid) -> Self {
        let (name, level, guild, pals, last_online, offline_for, has_a_file, stray_character, problems) =
            Default::default();
        Self { id, name, level, guild, pals, last_online, offline_for, has_a_file, stray_character, problems }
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

/// `folder` is `None` for a `Level.sav` alone.
pub(super) fn list(level: &Level, folder: Option<&Folder>) -> Vec<Player> {
    let mut list = List::default();
    let mut strays = Vec::new();
    let mut real_characters = HashMap::new();
    for mut characters in characters_by_player(level) {
        let id = characters[0].0.player;
        // Of several characters, the game loads the one that the player's file names.
        let named = folder.filter(|_| characters.len() > 1).and_then(|folder| folder.character_of(id));
        characters.sort_by_key(|(key, character)| Reverse((Some(key.instance) == named, character.level)));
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
    let mut guilds_of = HashMap::<Guid, Vec<&Guild>>::new();
    for (_, guild) in level.guilds() {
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
                player.last_online = Some(row.last_online);
                player.offline_for =
                    level.game_time_save_data.real_date_time_ticks.map(|now| between(row.last_online, now));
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
    for file in folder.iter().flat_map(|folder| &folder.of_players) {
        let player = list.entry(file.owner);
        player.has_a_file |= !file.is_storage;
        let (name, proper) = (&file.name, file.name_for(file.owner));
        if *name != proper {
            let (name, proper) = (name.display(), proper.display());
            player.problems.push(format!(
                "a server on Linux does not find {name}; its name must be {proper}, with the id in capitals"
            ));
        }
    }
    for (_, pal) in level.characters().filter(|(_, character)| !character.is_player) {
        if let Some(&position) = list.positions.get(&pal.owner) {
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
    for (key, character) in
        level.characters().filter(|(key, character)| character.is_player && key.player != Guid::ZERO)
    {
        let position = *positions.entry(key.player).or_insert(groups.len());
        groups.resize(groups.len().max(position + 1), Vec::new());
        groups[position].push((key, character));
    }
    groups
}

fn between(earlier: i64, later: i64) -> Duration {
    const TICKS_IN_A_MICROSECOND: i64 = 10;
    Duration::from_micros((later.saturating_sub(earlier) / TICKS_IN_A_MICROSECOND).try_into().unwrap_or(0))
}

/// An id wins over a name, and a name as it is spelt over one in another case.
pub(super) fn find<'a>(players: &'a [Player], wanted: &str) -> Result<&'a Player> {
    let id = wanted.parse::<Guid>().ok();
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&Player) -> bool; 3] = [
        &|player| Some(player.id) == id || player.stray_character.is_some_and(|own| Some(own) == id),
        &|player| player.name.as_deref() == Some(wanted),
        &|player| player.name.as_ref().is_some_and(|name| name.to_lowercase() == lower),
    ];
    for test in tests {
        match Vec::from_iter(players.iter().filter(|player| test(player)))[..] {
            [] => {}
            [real, ref strays @ ..]
                if strays.iter().all(|stray| stray.id == real.id) && Some(real.id) == id =>
            {
                return Ok(real);
            }
            [only] => return Ok(only),
            ref several => {
                let message =
                    format!("several players are called {wanted:?}, so give an id: {}", candidates(several));
                return Err(Error::new(ErrorKind::Ambiguous, message));
            }
        }
    }
    let start = |text: &str| text.to_lowercase().chars().take(40).collect::<String>();
    let distance = |text: &str| strsim::damerau_levenshtein(&start(text), &start(wanted));
    let mut nearest = Vec::from_iter(players);
    nearest.sort_by_cached_key(|player| {
        player.name.iter().chain([&id_text(player.id)]).map(|text| distance(text)).min()
    });
    let message =
        format!("no player has the id or the name {wanted:?}; the world has {}", candidates(&nearest));
    Err(Error::new(ErrorKind::NotFound, message))
}

fn candidates(players: &[&Player]) -> String {
    let mut names: Vec<_> = players.iter().take(MOST_CANDIDATES).map(ToString::to_string).collect();
    if players.len() > MOST_CANDIDATES {
        names.push(format!("and {} more", players.len() - MOST_CANDIDATES));
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
