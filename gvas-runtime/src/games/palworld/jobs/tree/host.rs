//! Gives a co-op world the convention of a server, once its host has gone.
//!
//! In a co-op world, the handle of every pal has the host's id for its player, whoever owns the pal. A server has zero
//! there, and is reported to delete each pal that has the host's id, or whose handle differs between two places.

use super::super::HOST;
use super::super::model::Model;
use super::references::{Change, Meaning, change_ids_and_arrays};
use gvas_runtime::property::Array;
use gvas_runtime::{Guid, Result, Save};
use std::collections::HashSet;

const ID_SIZE: usize = 16;

pub struct ServerConvention {
    /// The instance ids of the players' own characters, and of all the others.
    players: HashSet<Guid>,
    pals: HashSet<[u8; ID_SIZE]>,
}

impl ServerConvention {
    pub fn of(model: &Model) -> Self {
        let players: HashSet<_> = model.handles_of_players().map(|handle| handle.instance).collect();
        let all = model.level.characters.iter().map(|(key, _)| key.instance);
        let pals = all.filter(|instance| !players.contains(instance) && *instance != Guid::ZERO);
        Self { pals: pals.map(Guid::to_bytes).collect(), players }
    }

    /// Sets the host's id to zero in each handle that is no player's own, and returns how many that was. `change` gets
    /// every other GUID.
    pub fn apply(&self, save: &mut Save, change: Change<'_>) -> Result<usize> {
        let (mut in_values, mut in_bytes) = (0, 0);
        change_ids_and_arrays(
            save.properties_mut(),
            &mut |reference, id| match reference.meaning {
                Meaning::Handle { instance } if id == HOST && !self.players.contains(&instance) => {
                    in_values += 1;
                    Guid::ZERO
                }
                _ => change(reference, id),
            },
            |array| in_bytes += self.apply_to_bytes(array),
        )?;
        Ok(in_values + in_bytes)
    }

    /// A record that no layout fits may hold a handle too. The host's id and then a pal's own cannot be chance.
    fn apply_to_bytes(&self, array: &mut Array) -> usize {
        let (bytes, host) = (array.as_bytes().unwrap_or_default(), HOST.to_bytes());
        let is_a_handle = |bytes: &[u8]| {
            let instance = bytes.strip_prefix(&host).and_then(<[u8]>::first_chunk::<ID_SIZE>);
            instance.is_some_and(|instance| self.pals.contains(instance))
        };
        let places = Vec::from_iter((0..bytes.len()).filter(|at| is_a_handle(&bytes[*at..])));
        if !places.is_empty() {
            let mut bytes = bytes.to_vec();
            places.iter().for_each(|at| bytes[*at..][..ID_SIZE].fill(0));
            *array = Array::from_bytes(bytes);
        }
        places.len()
    }
}
