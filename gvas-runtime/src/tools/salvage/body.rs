//! Repairs a body, and reads the result.

use super::repair::{self, Losses};
use crate::container::kept_sizes::{Extent, KeptSize, WIDTH};
use crate::error::Result;
use crate::save::body::TRAILER;
use crate::save::{Decoder, Front, Save};
use crate::wire::support::peek;
use std::collections::HashSet;

/// Where a payload's body starts, and what stands before it.
pub struct BodyAt<'a> {
    pub front: Front,
    pub start: usize,
    pub decoder: &'a Decoder<'a>,
}

pub struct Repaired {
    pub save: Save,
    /// The payload that the save was read from.
    pub copy: Vec<u8>,
    pub report: Losses,
}

impl BodyAt<'_> {
    pub fn read(&self, payload: &[u8]) -> Result<Save> {
        self.decoder.read_body(self.front.clone(), payload, self.start)
    }

    pub fn repaired(&self, payload: &[u8]) -> Result<Repaired> {
        self.repaired_knowing(payload, HashSet::new())
    }

    fn repaired_knowing(&self, payload: &[u8], broken: HashSet<usize>) -> Result<Repaired> {
        let (copy, report) = repair::body(payload, self.start, &self.front, &self.decoder.limits, broken)?;
        Ok(Repaired { save: self.read(&copy)?, copy, report })
    }

    /// A repair goes from front to back, and keeps what may be a game's own. The whole tree can show that
    /// such a value is broken after all, and then it is repaired in a second pass.
    pub fn without_known_damage(&self, first: Repaired) -> Result<Repaired> {
        let broken: HashSet<_> = first.save.damage().iter().filter_map(|damage| damage.offset).collect();
        if broken.is_empty() {
            return Ok(first);
        }
        let second = self.repaired_knowing(&first.copy, broken)?;
        let mut report = first.report;
        report.dropped.extend(second.report.dropped);
        report.dropped.sort_by_key(|dropped| dropped.offset);
        report.doubtful.extend(second.report.doubtful);
        report.warnings.extend(second.report.warnings);
        Ok(Repaired { report, ..second })
    }

    /// A kept size can be recognized only beside the bytes that it measured, and a repair changes those.
    pub fn carry_sizes_over(&self, save: &mut Save, unrepaired: Option<Save>, payload_size: usize) {
        /// A much larger number is more likely to be something else.
        const MOST_TIMES_THE_BODY: usize = 16;
        save.digest = None;
        if let Some(unrepaired) = unrepaired {
            if (unrepaired.own_bytes(), unrepaired.trailer()) == (save.own_bytes(), save.trailer()) {
                save.sizes = unrepaired.sizes;
            }
            return;
        }
        // In a file that does not read, the number just before the body is its size if it is large enough.
        let body = payload_size - self.start;
        let Some(at) = save.own_bytes().len().checked_sub(WIDTH) else { return };
        if (body..=body * MOST_TIMES_THE_BODY).contains(&(peek::<u32>(&save.own_bytes()[at..]) as usize)) {
            save.sizes.own = vec![KeptSize { at, of: Extent::List, plus: TRAILER.len() }];
        }
    }
}
