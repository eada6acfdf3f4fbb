//! Taking changes back, the latest first. The handles that a change has retired work again afterwards.

use super::Document;
use super::children::{self, Children};
use super::handle::{Id, position_of};
use crate::error::Result;
use crate::path::{Check, Hop, Path, update_with};
use crate::property::Value;

/// One step back.
pub(super) enum Reversal {
    /// `id` is that of the old value, if it was a container.
    Restore {
        hops: Vec<Hop>,
        old: Value,
        id: Option<Id>,
    },
    Remove {
        parent: Vec<Hop>,
        child: Hop,
    },
    /// The children themselves are in the tracks of their ids.
    PutBack {
        parent: Vec<Hop>,
        first: Hop,
        positions: Vec<usize>,
        ids: Vec<Id>,
    },
    Reorder {
        array: Vec<Hop>,
        sources: Vec<usize>,
    },
    Rotate {
        array: Vec<Hop>,
        tail: std::ops::Range<usize>,
        by: usize,
    },
    Untouch(Path),
    /// How many objections the save had.
    KeepObjections(usize),
}

impl Document {
    /// A point in the history, to [go back to](Self::undo_to).
    pub fn mark(&self) -> usize {
        self.history.len()
    }

    /// Takes back every change since a mark.
    pub fn undo_to(&mut self, mark: usize) {
        for reversal in self.history.split_off(mark.min(self.history.len())).into_iter().rev() {
            // Each step leads back to a tree that has been there, so it cannot fail.
            let _ = self.reverse(reversal);
        }
        // What was said of those changes must be said again if they are made again.
        self.type_sources.review = Default::default();
    }

    /// Frees the memory of the history. All earlier marks become the present.
    pub fn forget_history(&mut self) {
        self.history.clear();
    }

    pub(super) fn touch(&mut self, path: &Path) {
        if self.profile.is_some() && self.touched.insert(path.clone()) {
            self.history.push(Reversal::Untouch(path.clone()));
        }
    }

    fn reverse(&mut self, reversal: Reversal) -> Result<()> {
        match reversal {
            Reversal::Restore { hops, old, id } => {
                update_with(self.save.properties_mut(), &hops, Check::Later, &mut |value| {
                    value.clone_from(&old);
                    Ok(())
                })?;
                self.track.forget_keys_above(&hops);
                self.type_sources.forget(&hops);
                if let Some((id, (&hop, parent))) = id.zip(hops.split_last()) {
                    let position = position_of(hop);
                    self.track.at_mut(parent).order_mut(hop).first_mut(position + 1)[position] = id;
                }
            }
            Reversal::Remove { parent, child } => drop(self.take_children(parent, &[child])?),
            Reversal::PutBack { parent, first, positions, ids } => {
                let track = self.track.at_mut(&parent);
                let gone = ids.iter().filter_map(|id| track.child_mut(first, *id).gone.take());
                let mut taken: Vec<_> = gone.map(|gone| gone.child).collect();
                track.keys = Default::default();
                children::put_into(track.order_mut(first).first_mut(0), &positions, ids);
                self.change_children(&parent, None, |parent| {
                    Children::of(parent, first)?.put_back(&positions, std::mem::take(&mut taken));
                    Ok(())
                })?;
            }
            Reversal::Reorder { array, sources } => self.reorder_at(&array, &sources)?,
            Reversal::Rotate { array, tail, by } => self.rotate_at(&array, tail, by)?,
            Reversal::KeepObjections(count) => self.save.objections.truncate(count),
            Reversal::Untouch(path) => drop(self.touched.remove(&path)),
        }
        Ok(())
    }
}
