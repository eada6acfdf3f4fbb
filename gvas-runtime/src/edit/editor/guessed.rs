//! Gives a value whose type is a guess a type for which there is better evidence. No byte changes, so there is nothing to undo.

use crate::error::Result;
use crate::path::{Check, Hop, Node, Path, Selection, update_with};
use crate::property::tag::Role;
use crate::property::{Property, PropertyType, Value};
use crate::save::Save;
use std::sync::Arc;

/// Reads each value that the path sets or adds to again, as the type that the user states.
pub(super) fn take_the_stated_type(
    ty: &PropertyType,
    save: &mut Save,
    path: &Path,
    selection: &Selection,
) -> Result<()> {
    let versions = save.versions().clone();
    let added_to =
        selection.missed.iter().filter(|(_, step)| step + 1 == path.steps().len()).map(|(hops, _)| hops);
    for hops in selection.found.iter().chain(added_to) {
        change_a_guess(save, hops, &|guess| guess.read_again_as(ty, &versions))?;
    }
    Ok(())
}

/// Zeros suit many types, so they take that of the value which is copied over them, if they can. It remains a guess.
pub(super) fn take_the_type_of_a_copy(
    ty: &PropertyType,
    save: &mut Save,
    selection: &Selection,
) -> Result<()> {
    let versions = save.versions().clone();
    let retype = |guess: &mut Property| {
        let is_zero = match guess.value() {
            Value::Int(number) => *number == 0,
            Value::Double(number) => *number == 0.0,
            other => Node::untyped(other).element_count() == Some(0),
        };
        if is_zero && guess.read_again_as(ty, &versions).is_ok() {
            Arc::make_mut(&mut guess.tag).role = Some(Role::Guessed);
        }
        Ok(())
    };
    selection.found.iter().try_for_each(|hops| change_a_guess(save, hops, &retype))
}

/// Does nothing if the value there has a type that is certain.
fn change_a_guess(save: &mut Save, hops: &[Hop], change: &dyn Fn(&mut Property) -> Result<()>) -> Result<()> {
    let is_guessed = &mut |node: Node<'_>| node.tag.is_some_and(|tag| tag.role == Some(Role::Guessed));
    let Some((&Hop::Member(position), parent)) = hops.split_last() else { return Ok(()) };
    if Node::root(save.properties()).at(hops, is_guessed) != Some(true) {
        return Ok(());
    }
    update_with(save.properties_mut(), parent, Check::Later, &mut |parent| {
        parent.as_properties_mut().and_then(|members| members.iter_mut().nth(position)).map_or(Ok(()), change)
    })
}
