//! Gives a co-op world the convention of a server, once its host has gone.
//!
//! In a co-op world, the handle of every pal has the host's id for its player, whoever owns the pal. A server has zero
//! there, and is reported to delete each pal that has the host's id, or whose handle differs between two places.

use super::HOST;
use super::model::Level;
use super::references::{Meaning, change_ids};
use crate::guid::Guid;
use crate::property::walk::ContentsMut;
use crate::property::{Array, Value};
use crate::save::Save;
use std::collections::HashSet;

pub(super) struct ServerConvention {
    /// The instance ids of the players' own characters, and of all the others.
    players: HashSet<Guid>,
    pals: HashSet<[u8; 16]>,
}

impl ServerConvention {
    /// `named` has the characters that players' files name, which the world may lack.
    pub fn of(level: &Level, named: impl IntoIterator<Item = Guid>) -> Self {
        let characters = level.characters().filter(|(_, character)| character.is_player);
        let players: HashSet<_> = characters.map(|(key, _)| key.instance).chain(named).collect();
        let all = level.character_save_parameter_map.iter().map(|(key, _)| key.instance);
        Self {
            pals: all
                .filter(|instance| !players.contains(instance) && *instance != Guid::ZERO)
                .map(Guid::to_bytes)
                .collect(),
            players,
        }
    }

    /// Sets the host's id to zero in each handle that is no player's own, and returns how many that was.
    pub fn apply(&self, save: &mut Save) -> usize {
        let mut count = 0;
        change_ids(save.properties_mut(), &[HOST], &mut |reference, id| match reference.meaning {
            Meaning::Handle { instance } if !self.players.contains(&instance) => {
                count += 1;
                Guid::ZERO
            }
            _ => id,
        });
        count + self.apply_to_bytes(save.properties_mut().contents_mut())
    }

    /// A record that no layout fits may hold a handle too. The host's id and then a pal's own cannot be chance.
    fn apply_to_bytes(&self, contents: ContentsMut<'_>) -> usize {
        const ID: usize = 16;
        let is_a_handle = |bytes: &[u8]| {
            let instance = bytes.strip_prefix(&HOST.to_bytes()).and_then(<[u8]>::first_chunk::<ID>);
            instance.is_some_and(|instance| self.pals.contains(instance))
        };
        let mut count = 0;
        contents.for_each_unpacked(|child| {
            let bytes = child.value.as_array().and_then(Array::as_bytes).unwrap_or_default();
            let places = Vec::from_iter((0..bytes.len()).filter(|at| is_a_handle(&bytes[*at..])));
            if !places.is_empty() {
                let mut bytes = bytes.to_vec();
                places.iter().for_each(|at| bytes[*at..][..ID].fill(0));
                *child.value = Value::Array(Array::from_bytes(bytes));
            }
            count += places.len() + self.apply_to_bytes(child.value.contents_mut());
        });
        count
    }
}
