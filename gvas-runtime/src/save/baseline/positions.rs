//! Arrays whose elements other data names by position.

use super::each_list;
use crate::error::{Error, ErrorKind};
use crate::pack::LinkedArray;
use crate::property::{Array, Properties, Value};
use crate::save::Save;
use std::collections::HashSet;

/// Each array that a link stands for, with the struct that holds it.
fn arrays_of<'a>(save: &'a Save, link: &LinkedArray) -> Vec<(&'a Properties, &'a Array)> {
    let mut arrays = Vec::new();
    each_list(save.properties(), &mut |above, list| {
        let linked = list.iter().filter(|member| link.is_at(above, &member.tag));
        arrays.extend(linked.filter_map(|member| Some((list, member.value.as_array()?))));
    });
    arrays
}

pub(super) fn hashes_of(array: &Array) -> Vec<u32> {
    array.iter().map(|element| element.content_hash() as u32).collect()
}

/// It is empty unless each element has an id of its own.
pub(super) fn ids_of(array: &Array) -> Vec<u32> {
    let id_of = |element: &Value| element.likely_id().map(|id| id.content_hash() as u32);
    let ids = Vec::from_iter(array.iter().filter_map(|element| id_of(&element)));
    let are_distinct = ids.iter().collect::<HashSet<_>>().len() == array.len();
    if are_distinct { ids } else { Vec::new() }
}

pub(super) fn find(save: &Save, hashes_of: fn(&Array) -> Vec<u32>) -> Vec<(String, Vec<Vec<u32>>)> {
    let of_a_link = |link: &LinkedArray| {
        let arrays: Vec<_> = arrays_of(save, link).into_iter().map(|(_, array)| hashes_of(array)).collect();
        (!arrays.is_empty()).then(|| (link.path.clone(), arrays))
    };
    save.packs_in_force().flat_map(|pack| &pack.links).filter_map(of_a_link).collect()
}

/// The first position that has lost its element. One whose element was only changed in place still has it.
fn first_shift(old: &[u32], new: &[u32]) -> Option<usize> {
    let [in_old, in_new] = [old, new].map(|hashes| hashes.iter().collect::<HashSet<_>>());
    let has_moved = |at: usize| match new.get(at) {
        Some(now) if *now == old[at] => false,
        Some(_) if new.len() < old.len() => true,
        Some(now) => in_new.contains(&old[at]) && (in_old.contains(now) || new.len() > old.len()),
        None => true,
    };
    (0..old.len()).find(|at| has_moved(*at))
}

impl Save {
    /// One error for each array in which an element has left a position that something may name.
    pub(crate) fn shifted_positions(&self) -> Vec<Error> {
        let mut errors = Vec::new();
        for link in self.packs_in_force().flat_map(|pack| &pack.links) {
            let Some(before) = self.baseline.positions.get(&link.path) else { continue };
            let now = arrays_of(self, link);
            // Where such arrays were added or removed whole, nothing tells which is which.
            let pairs = before.iter().zip(&now).filter(|_| before.len() == now.len());
            let unmoved: HashSet<_> = before.iter().collect();
            let ids = self.baseline.ids.get(&link.path).map_or(&[][..], Vec::as_slice);
            let mut shifts = pairs.enumerate().filter_map(|(which, (old, (holder, array)))| {
                let new = Some(hashes_of(array)).filter(|new| !unmoved.contains(new))?;
                let position = first_shift(old, &new).or_else(|| {
                    let new_ids = Some(ids_of(array)).filter(|ids| !ids.is_empty())?;
                    first_shift(ids.get(which)?, &new_ids)
                })?;
                link.referrer_from(holder, position).map(|referrer| (position, referrer))
            });
            errors.extend(shifts.next().map(|(position, referrer)| {
                let message = format!(
                    "the elements of `{}` have moved from position {position} on, and {referrer} names them by position",
                    link.path
                );
                Error::new(ErrorKind::Refused, message)
            }));
        }
        errors
    }
}
