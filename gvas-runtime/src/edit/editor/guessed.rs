//! Gives a value whose type is a guess the type that the user states.

use crate::error::Result;
use crate::path::{Check, Hop, Node, Selection, update_with};
use crate::property::PropertyType;
use crate::property::tag::Role;
use crate::save::Save;

/// Reads each selected value that has a guessed type again, as `ty`. No byte changes, so there is nothing to undo.
pub(super) fn read_again_as(ty: &PropertyType, save: &mut Save, selection: &Selection) -> Result<()> {
    let is_guessed = &mut |node: Node<'_>| node.tag.is_some_and(|tag| tag.role == Some(Role::Guessed));
    let versions = save.versions().clone();
    for hops in &selection.found {
        let Some((&Hop::Member(position), parent)) = hops.split_last() else { continue };
        if Node::root(save.properties()).at(hops, is_guessed) == Some(true) {
            update_with(save.properties_mut(), parent, Check::Later, &mut |parent| {
                let member = parent.as_properties_mut().and_then(|members| members.iter_mut().nth(position));
                member.map_or(Ok(()), |member| member.read_again_as(ty, &versions))
            })?;
        }
    }
    Ok(())
}
