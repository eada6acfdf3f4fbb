//! The ids of players, and ids for new records.

use super::model::Record;
use gvas_runtime::Guid;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

/// The id of a co-op world's host. It is also what the game writes where it means no player in particular.
pub const HOST: Guid = Guid::new(0, 0, 0, 1);

/// An id as the name of a player's file has it: 32 hex digits in upper case.
pub fn id_text(id: Guid) -> String {
    id.words().map(|word| format!("{word:08X}")).concat()
}

/// The two ids that a Steam account can have as a player: on a server that runs with Steam, and on one without.
/// It is `None` unless the text is 17 digits. The rule is known from descriptions, since no save holds both ids.
///
/// ```
/// use gvas_runtime::palworld::{id_text, ids_of_a_steam_account};
///
/// let ids = ids_of_a_steam_account("76561190000000001").unwrap();
/// assert_eq!(ids.map(id_text), ["D775665B000000000000000000000000", "0B389C37000000000000000000000000"]);
/// ```
pub fn ids_of_a_steam_account(steam_id: &str) -> Option<[Guid; 2]> {
    if steam_id.len() != 17 || !steam_id.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let hash: u64 = cityhasher::hash(Vec::from_iter(steam_id.encode_utf16().flat_map(u16::to_le_bytes)));
    let (low, high) = (hash as u32, (hash >> 32) as u32);
    let number = low.wrapping_add(high.wrapping_mul(23));
    Some([number, combined_with_zero(number)].map(|first_word| Guid::new(first_word, 0, 0, 0)))
}

/// The engine's `HashCombine(number, 0)`.
fn combined_with_zero(number: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    let (mut a, mut b, mut c) = (number.wrapping_add(GOLDEN_RATIO), GOLDEN_RATIO, 0_u32);
    for (first, second, third) in [(13, 8, 13), (12, 16, 5), (3, 10, 15)] {
        a = a.wrapping_sub(b).wrapping_sub(c) ^ (c >> first);
        b = b.wrapping_sub(c).wrapping_sub(a) ^ (a << second);
        c = c.wrapping_sub(a).wrapping_sub(b) ^ (b >> third);
    }
    c
}

/// Ids that a world does not have. They are hashes of its `Level.sav`, so a dry run names the ids that the real run gives.
pub struct FreshIds {
    hasher: DefaultHasher,
    pub taken: HashSet<Guid>,
}

impl FreshIds {
    pub fn new(level_file: &[u8], taken: HashSet<Guid>) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(level_file);
        Self { hasher, taken }
    }

    /// A new id for each of these records, by its old one. They are given in a fixed order.
    pub fn for_each_of<'a>(&mut self, records: impl IntoIterator<Item = &'a Record>) -> HashMap<Guid, Guid> {
        BTreeSet::from_iter(records).into_iter().map(|record| (record.id, self.take())).collect()
    }

    pub fn take(&mut self) -> Guid {
        loop {
            let [a, b, c, d] = [0; 4].map(|filler| {
                self.hasher.write_u8(filler);
                self.hasher.finish() as u32
            });
            let id = Guid::new(a, b, c, d);
            if self.taken.insert(id) {
                return id;
            }
        }
    }
}
