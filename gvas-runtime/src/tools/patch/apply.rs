//! Makes the changes of a patch: all of them, or none.

use super::conflicts::{require_no_namesake, require_no_overlap, require_no_second_addition};
use super::identity::hash_of;
use super::line::{self, Action, Line, json_of};
use super::locate::{Locator, Target, conflict};
use super::rearrange::Rearrangement;
use super::trailer;
use super::value::{self, NewValue};
use crate::edit::editor::name_table::NameTableMark;
use crate::edit::editor::{Author, Edit, Editor, Input, Outcome, PlaceInfo, SetOptions, ValueSource};
use crate::error::{Error, ErrorKind, Result};
use crate::json::migrate;
use crate::path::{Check, Hop, KeyGuard, Node, Path, Selection, Step, Warning, update_with, with_contents};
use crate::property::tag::Role;
use crate::property::{Property, Value};
use crate::save::Save;
use crate::warning_kind::WarningKind;
use serde_json::value::RawValue;

/// What [`apply`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Applied {
    /// Each value that was changed or added. A position in its path counts as in the save before the patch, but that
    /// of an added element is the one in the patch.
    pub edits: Vec<Edit>,
    /// Each value that was removed, under its path in the save before the patch.
    pub removed: Vec<Path>,
    /// How many lines were about a header, an encoding, or bytes after the properties that this save does not have.
    pub skipped: usize,
    /// Whether the bytes after the properties were replaced.
    pub has_changed_the_trailer: bool,
    /// Why the game may misread the changes.
    pub cautions: Vec<Warning>,
}

/// A line, and where it applies.
pub(super) struct Located<'a> {
    pub number: usize,
    pub line: Line<&'a RawValue>,
    pub target: Target,
}

impl Located<'_> {
    pub fn on_its_line(&self, error: Error) -> Error {
        error.without_line().on_line(self.number)
    }
}

/// Makes the changes that [`write_between`](super::write_between) gave, in any encoding that [`text::decode`](crate::text::decode)
/// takes. A save that was read lazily is decoded first.
///
/// A map entry is found by its key, and a struct in an array by its id or its content. A struct that neither
/// finds is taken by its position, with a caution. If any old value differs, the
/// error has the kind [`Refused`](ErrorKind::Refused). After any error no value has changed. The error's
/// [line](Error::line) is that of the patch.
///
/// A value from a save of other versions is converted, or refused. It is a conflict to apply a patch a second time.
pub fn apply(save: &mut Save, patch: &[u8], options: &SetOptions<'_>) -> Result<Applied> {
    let text = crate::text::decode(patch)?;
    let is_about_a_value = |(_, line): &(usize, Line<_>)| {
        matches!(line.change, Action::Added | Action::Removed | Action::Changed)
    };
    let (lines, others): (Vec<_>, Vec<_>) = line::read_all(&text)?.into_iter().partition(is_about_a_value);
    let trailer = others.iter().find_map(|(_, line)| trailer::bytes_for(save, line));
    let skipped = others.len() - usize::from(trailer.is_some());

    save.finish_a_lazy_read()?;
    // Lines that were joined from several patches have no one pair of saves.
    let between = lines.first().and_then(|(_, line)| line.between.clone());
    let between = between.filter(|pair| lines.iter().all(|(_, line)| line.between.as_ref() == Some(pair)));
    let which_it_is = |save: &Save| {
        let own = between.as_ref().map(|_| hash_of(save.properties()));
        [0, 1].map(|side| between.as_ref().is_some_and(|pair| Some(&pair[side]) == own.as_ref()))
    };
    let [is_the_old_save, is_the_new_save] = which_it_is(save);

    let is_unnumbered = !lines.is_empty() && lines.iter().all(|(_, line)| line.gvas_patch.is_none());
    let has_a_digest = lines.iter().flat_map(|(_, line)| &line.at).any(|anchor| anchor.content.is_some());
    let apply_lines = |save: &mut Save| {
        let located = locate_all(save, lines)?;
        // Every old value can still be in its place, as when an array had several of the element that was removed.
        if is_the_new_save && !is_the_old_save {
            return Err(conflict("the save has all the changes of this patch already"));
        }
        let before = (save.properties().clone(), save.objections.len());
        change_all(save, &located, options, is_the_old_save).inspect_err(|_| {
            *save.properties_mut() = before.0;
            save.objections.truncate(before.1);
        })
    };
    let applied = if is_unnumbered {
        migrate::for_a_patch(save, &text, has_a_digest, apply_lines)?
    } else {
        apply_lines(save)?
    };
    if is_the_old_save && which_it_is(save)[1] {
        save.start_a_new_baseline();
    }
    let trailer = trailer.filter(|trailer| trailer != save.trailer());
    let has_changed_the_trailer = trailer.map(|trailer| save.set_trailer(trailer)).is_some();
    Ok(Applied { skipped, has_changed_the_trailer, ..applied })
}

fn locate_all<'a>(save: &Save, lines: Vec<(usize, Line<&'a RawValue>)>) -> Result<Vec<Located<'a>>> {
    let mut locator = Locator::new(Node::root(save.properties()), save.limits);
    let mut located = Vec::new();
    let mut failures = Vec::new();
    for (number, line) in lines {
        match locator.locate(&line) {
            Ok(target) => located.push(Located { number, line, target }),
            // After a failure the patch is refused anyway, so the search is spared.
            Err(_) if failures.is_empty() && is_about_a_table_of_names(save, &line) => {}
            Err(error) => failures.push(error.in_path(&line.path).on_line(number)),
        }
    }
    let count = failures.len();
    match failures.into_iter().next() {
        None => {
            require_no_overlap(&located).and_then(|()| require_no_namesake(save, &located)).map(|()| located)
        }
        Some(only) if count == 1 => Err(only),
        Some(first) => Err(first.with_hint(format_args!("{count} lines do not apply in all"))),
    }
}

/// Such a table differs between any two saves, and a write appends whatever the other lines need.
fn is_about_a_table_of_names(save: &Save, line: &Line<&RawValue>) -> bool {
    let root = Node::root(save.properties());
    let selection = line.path.parse().and_then(|path: Path| Selection::of(root, path.steps()));
    let is_a_table = &mut |node: Node<'_>| node.tag.is_some_and(|tag| tag.role == Some(Role::Names));
    let found = selection.ok().and_then(|selection| root.at(selection.found.first()?, is_a_table));
    line.change == Action::Changed && found == Some(true)
}

/// `is_the_old_save` says that this is the save that the patch was made from, so that its result is known to be right.
fn change_all(
    save: &mut Save,
    located: &[Located<'_>],
    options: &SetOptions<'_>,
    is_the_old_save: bool,
) -> Result<Applied> {
    let of = |action| located.iter().filter(move |one| one.line.change == action);
    let mut applied = Applied::default();
    let mut rearrangement = Rearrangement::default();
    for one in of(Action::Removed) {
        if !rearrangement.remove(&one.target.hops) {
            return Err(Error::new(ErrorKind::Refused, "this cannot be removed").on_line(one.number));
        }
        applied.removed.push(one.target.path.clone());
    }
    applied.cautions = save.cautions(&applied.removed);
    applied.cautions.retain(|caution| caution.kind != WarningKind::Guess);
    applied.cautions.extend(found_by_position(located));

    let appended: Vec<_> =
        of(Action::Added).map(|one| [&one.target.hops[..], &[Hop::Element(0)]].concat()).collect();
    let guard = KeyGuard::new(save.properties(), appended.iter());
    let changes: Vec<_> = of(Action::Changed).chain(of(Action::Added)).collect();
    let values = new_values(save, &changes, options, is_the_old_save, &mut applied.cautions)?;
    if !is_the_old_save {
        require_no_second_addition(save, &changes, &values)?;
    }
    let mut others = Vec::new();
    for (one, value) in changes.into_iter().zip(values) {
        match value {
            Some(value) if one.line.change == Action::Changed && value.value.tag.is_some() => {
                applied.edits.push(retype(save, one, value).map_err(|error| one.on_its_line(error))?)
            }
            value => others.push((one, value)),
        }
    }

    let mut editor = Editor::new(save, options);
    for (one, value) in others {
        let mut outcome = set(&mut editor, one, value).map_err(|error| one.on_its_line(error))?;
        if one.line.change == Action::Added {
            let path: Path = one.line.path.parse()?;
            let shown =
                if let Some(Step::Position(position)) = path.steps().last() { Some(*position) } else { None };
            rearrangement.place_the_last(&one.target.hops, one.line.position.or(shown));
            outcome.edits.iter_mut().filter(|_| shown.is_some()).for_each(|edit| edit.path = path.clone());
        }
        applied.edits.append(&mut outcome.edits);
        applied.cautions.append(&mut outcome.cautions);
    }
    guard.check(save.properties())?;
    rearrangement.run(save.properties_mut())?;
    Ok(applied)
}

fn found_by_position(located: &[Located<'_>]) -> Option<Warning> {
    let mut guesses = located.iter().filter(|one| one.target.is_a_guess);
    let first = guesses.next()?;
    let reason = format!(
        "this place is a guess: its element may have moved, and nothing but its position tells it from the others (lines like this: {})",
        1 + guesses.count()
    );
    Some(Warning::new(WarningKind::Guess, first.target.path.clone(), reason))
}

/// The value of each line, as this save must have it.
fn new_values(
    save: &mut Save,
    changes: &[&Located<'_>],
    options: &SetOptions<'_>,
    is_the_old_save: bool,
    cautions: &mut Vec<Warning>,
) -> Result<Vec<Option<NewValue>>> {
    let read = |one: &&Located<'_>| {
        value::of(save, &one.line, &one.target)
            .map_err(|error| one.on_its_line(error.in_path(&one.line.path)))
    };
    let mut values = changes.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut editor = Editor::new(save, options);
    for (one, new) in changes.iter().zip(&mut values) {
        let Some(NewValue { value, key, home }) = new else { continue };
        // The patch brings the new save's names and types with it.
        if is_the_old_save {
            home.names = NameTableMark::Unneeded;
        }
        let mut receive = |cargo: &mut _| {
            let found = editor.receive(cargo, home, &one.target.hops)?;
            cautions
                .extend(found.into_iter().filter(|caution| !cautions.contains(caution)).collect::<Vec<_>>());
            if is_the_old_save || one.line.between.is_none() {
                Ok(())
            } else {
                editor.adopt_member_types(cargo)
            }
        };
        let mut outcome = key.iter_mut().chain([&mut *value]).try_for_each(&mut receive);
        if outcome.is_ok() && one.line.tag.is_some() && value.tag.is_none() {
            outcome = Err(Error::new(
                ErrorKind::Version,
                "this save's versions need more than the tag in the patch states",
            ));
        }
        outcome.map_err(|error| one.on_its_line(error.in_path(&one.line.path)))?;
    }
    Ok(values)
}

fn set(editor: &mut Editor<'_>, one: &Located<'_>, new: Option<NewValue>) -> Result<Outcome> {
    let Located { line, target, .. } = one;
    let is_added = line.change == Action::Added;
    let place_info = PlaceInfo { is_checked_later: is_added, ..PlaceInfo::default() };
    let outcome = match &new {
        Some(NewValue { value, key, .. }) => {
            let key = key.as_ref().map(|key| ValueSource::Value(&key.value));
            let place_info = PlaceInfo { author: Author::Diff, tag: value.tag.clone(), key, ..place_info };
            editor.apply(&target.path, ValueSource::Value(&value.value), &place_info)?
        }
        None => {
            let as_json = |json| ValueSource::Input(Input::Json(json));
            let anchor = line.at.last().filter(|_| target.path.steps().last() == Some(&Step::Append));
            let key = anchor.and_then(|anchor| anchor.key).map(|key| as_json(key.get()));
            editor.apply(&target.path, as_json(json_of(line.new)), &PlaceInfo { key, ..place_info })?
        }
    };
    if is_added && outcome.edits.iter().any(|edit| edit.before.is_some()) {
        return Err(conflict("an earlier line adds this too").in_path(&line.path));
    }
    Ok(outcome)
}

/// An editor keeps every type, so a property with a new one is replaced whole.
fn retype(save: &mut Save, one: &Located<'_>, new: NewValue) -> Result<Edit> {
    let not_a_property = || Error::new(ErrorKind::Mismatch, "only a property can have a `tag`");
    let ([parent @ .., Hop::Member(position)], Some(tag)) = (&one.target.hops[..], new.value.tag) else {
        return Err(not_a_property());
    };
    let after = new.value.value;
    let mut before = None;
    update_with(save.properties_mut(), parent, Check::Later, &mut |parent| {
        with_contents(parent, |parent| {
            let Value::Struct(members) = parent else { return Err(not_a_property()) };
            let new = Property { tag: tag.clone(), value: after.clone() };
            before = Some(std::mem::replace(&mut members.items[*position], new).value);
            Ok(())
        })
    })?;
    Ok(Edit { path: one.target.path.clone(), before, after })
}
