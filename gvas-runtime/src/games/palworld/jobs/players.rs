//! Who plays in a world.

use super::files::PlayersFile;
use super::id_text;
use super::model::Level;
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use std::collections::HashMap;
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
}

/// The id, and any name.
impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&id_text(self.id))?;
        self.name.iter().try_for_each(|name| write!(out, " ({})", crate::escape::printable(name)))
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
            self.players.push(Player {
                id,
                name: None,
                level: None,
                guild: None,
                pals: 0,
                last_online: None,
                offline_for: None,
                has_a_file: false,
            });
        }
        &mut self.players[position]
    }
}

pub(super) fn list(level: &Level, files: &[PlayersFile]) -> Vec<Player> {
    let mut list = List::default();
    for (key, character) in
        level.characters().filter(|(key, character)| character.is_player && key.player != Guid::ZERO)
    {
        let player = list.entry(key.player);
        player.name = character.nick_name.clone().or(player.name.take());
        player.level = player.level.max(Some(character.level.unwrap_or(1)));
    }
    for (_, guild) in level.guilds() {
        for row in guild.roster() {
            let player = list.entry(row.player_id);
            player.name = player.name.take().or(Some(row.name).filter(|name| !name.is_empty()));
            player.guild.clone_from(&guild.guild_name);
            player.last_online = Some(row.last_online);
            player.offline_for =
                level.game_time_save_data.real_date_time_ticks.map(|now| between(row.last_online, now));
        }
    }
    for file in files {
        list.entry(file.owner).has_a_file |= !file.is_storage;
    }
    for (_, pal) in level.characters().filter(|(_, character)| !character.is_player) {
        if let Some(&position) = list.positions.get(&pal.owner) {
            list.players[position].pals += 1;
        }
    }
    list.players
}

fn between(earlier: i64, later: i64) -> Duration {
    const TICKS_IN_A_MICROSECOND: i64 = 10;
    Duration::from_micros((later.saturating_sub(earlier) / TICKS_IN_A_MICROSECOND).try_into().unwrap_or(0))
}

/// An id wins over a name, and a name as it is spelt over one in another case.
pub(super) fn find<'a>(players: &'a [Player], wanted: &str) -> Result<&'a Player> {
    let id = wanted.parse::<Guid>().ok();
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&Player) -> bool; 3] =
        [&|player| Some(player.id) == id, &|player| player.name.as_deref() == Some(wanted), &|player| {
            player.name.as_ref().is_some_and(|name| name.to_lowercase() == lower)
        }];
    for test in tests {
        match Vec::from_iter(players.iter().filter(|player| test(player)))[..] {
            [] => {}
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
