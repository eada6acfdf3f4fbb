//! Goes through the children of an array or a map, on all cores if many hold something to decode.

use super::Focus;
use super::expander::{Expander, ExpansionRules};
use crate::cores;
use crate::limits::Limits;

/// Fewer children do not pay for a thread.
const WIDE: usize = 256;

/// The number does not follow the cores, because each share gets an equal part of what may still be inflated.
pub(super) const SHARES: usize = 16;

impl<'a> Expander<'a> {
    /// Calls `visit` with each child in focus, its position and the focus within it. They lie `levels` deeper.
    pub(super) fn each<T: Send>(
        &mut self,
        children: &mut [T],
        levels: usize,
        focus: &Focus,
        visit: impl Fn(&mut Self, usize, &mut T, &Focus) + Sync,
    ) {
        self.deeper(levels, |this| {
            let count = children.len();
            let (decoded_before, budget_before) = (this.done.count, this.limits.inflated_bytes);
            let mut chosen = children
                .iter_mut()
                .enumerate()
                .filter_map(|(position, child)| Some((position, child, focus.child(position)?)));
            while let Some((position, child, focus)) = chosen.next() {
                visit(this, position, child, focus);
                // Compressed blobs stay on one thread, where each can draw on all that is left of the limit.
                let is_worth_sharing =
                    this.done.count > decoded_before && this.limits.inflated_bytes == budget_before;
                if this.may_share && is_worth_sharing && count - position > WIDE {
                    return this.share(chosen.collect(), &visit);
                }
            }
        });
    }

    #[inline(never)]
    fn share<T: Send>(
        &mut self,
        mut children: Vec<(usize, &mut T, &Focus)>,
        visit: &(impl Fn(&mut Self, usize, &mut T, &Focus) + Sync),
    ) {
        let limits = Limits { inflated_bytes: self.limits.inflated_bytes / SHARES, ..self.limits };
        let plan = ExpansionRules {
            packs: self.packs,
            skips_parts: self.skips_parts,
            keeps_byte_arrays: self.keeps_byte_arrays,
            limits,
            is_resumed: self.is_resumed,
        };
        let above = self.places.path_to(self.parent);
        let (labels, nested_layouts) = (&self.labels, self.memory.tags.named_layouts.nested);
        let share_size = children.len().div_ceil(SHARES).max(1);
        let outcomes = cores::map(children.chunks_mut(share_size), |share| {
            let mut helper = Self::new(plan);
            helper.may_share = false;
            helper.parent = above.iter().fold(None, |parent, tag| Some(helper.places.child(parent, tag)));
            helper.labels.clone_from(labels);
            helper.memory.tags.named_layouts.nested = nested_layouts;
            for (position, child, focus) in share {
                visit(&mut helper, *position, child, focus);
            }
            (helper.done, limits.inflated_bytes - helper.limits.inflated_bytes)
        });
        for (done, inflated) in outcomes {
            self.done.append(done);
            self.limits.inflated_bytes -= inflated;
        }
    }
}
