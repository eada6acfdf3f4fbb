//! Moving the elements of an array. Handles follow them.

use super::children;
use super::undo::Reversal;
use super::{Document, Handle};
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Hop, Node, Warning};
use crate::property::{Array, Value};
use crate::warning_kind::WarningKind;

impl Document {
    /// Puts at each position of an array the element that `sources` names there.
    pub fn reorder(&mut self, array: &Handle, sources: &[usize]) -> Result<Vec<Warning>> {
        let hops = self.locate_to_change(array)?;
        let mut places = vec![usize::MAX; self.child_count(array)?];
        for (position, source) in sources.iter().enumerate() {
            places.get_mut(*source).into_iter().for_each(|place| *place = position);
        }
        if places.len() != sources.len() || places.contains(&usize::MAX) {
            return Err(Error::new(ErrorKind::Mismatch, "the new order must name each element once"));
        }
        self.reorder_at(&hops, sources)?;
        self.history.push(Reversal::Reorder { array: hops.clone(), sources: places });
        Ok(self.review_the_order(hops))
    }

    /// Moves the last `count` elements of an array to a position. After appending them, that is an insertion.
    pub fn move_last_to(&mut self, array: &Handle, count: usize, position: usize) -> Result<Vec<Warning>> {
        let hops = self.locate_to_change(array)?;
        let length = self.child_count(array)?;
        let passed = length.checked_sub(position).and_then(|rest| rest.checked_sub(count));
        let passed = passed.ok_or_else(|| super::read::no_child_at(position))?;
        self.rotate_at(&hops, position..length, count)?;
        self.history.push(Reversal::Rotate { array: hops.clone(), tail: position..length, by: passed });
        Ok(self.review_the_order(hops))
    }

    pub(super) fn reorder_at(&mut self, hops: &[Hop], sources: &[usize]) -> Result<()> {
        self.change_array(hops, |array| {
            children::unpacked(array, |elements| children::reorder(elements, sources))
        })?;
        let ids = self.track.at_mut(hops).order_mut(Hop::Element(0)).first_mut(sources.len());
        children::reorder(ids, sources);
        Ok(())
    }

    /// `tail` reaches to the end of the array.
    pub(super) fn rotate_at(&mut self, hops: &[Hop], tail: std::ops::Range<usize>, by: usize) -> Result<()> {
        self.change_array(hops, |array| array.rotate_from(tail.start, by))?;
        let ids = self.track.at_mut(hops).order_mut(Hop::Element(0)).first_mut(tail.end);
        ids[tail].rotate_right(by);
        Ok(())
    }

    fn change_array(&mut self, hops: &[Hop], change: impl Fn(&mut Array)) -> Result<()> {
        self.change_children(hops, None, |container| {
            let Value::Array(array) = container else {
                return Err(Error::mismatch("an array", container.kind_name()));
            };
            change(array);
            Ok(())
        })
    }

    fn review_the_order(&mut self, array: Vec<Hop>) -> Vec<Warning> {
        let is_a_table = self.is_a_field(&array).then(|| {
            let reason = "this array is in a layout of the game's own, whose other values may refer to its elements \
                          by position; they are not updated";
            Warning::new(WarningKind::Dependent, self.path_at(&array), reason.to_owned())
        });
        self.review(vec![array]).into_iter().chain(is_a_table).collect()
    }

    /// Whether a value is a field of a pack's layout, and so no property.
    pub(super) fn is_a_field(&self, hops: &[Hop]) -> bool {
        let has_a_role = &mut |node: Node<'_>| node.tag.is_some_and(|tag| tag.role.is_some());
        Node::root(self.save.properties()).at(hops, has_a_role).unwrap_or(false)
    }
}
