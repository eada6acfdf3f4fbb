//! Makes the changes of a patch: all of them, or none.

use super::line::{self, Action, Line, json_of};
use super::locate::{Locator, Target, conflict};
use super::rearrange::Rearrangement;
use crate::edit::editor::{Edit, Editor, Input, PlaceInfo, SetOptions, ValueSource};
use crate::error::{Error, ErrorKind, Result};
use crate::json::migrate;
use crate::json::typed_value::{Table, TypedValue};
use crate::path::{Check, Hop, KeyGuard, Node, Path, Step, Warning, update_with, with_contents};
use crate::property::{Property, Tag, Value};
use crate::save::{Codec, Save};
use crate::warning_kind::WarningKind;
use serde_json::value::RawValue;
use std::sync::Arc;

/// What [`apply`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Applied {
    /// Each value that was changed or added. A position in its path counts as in the save before the patch, but that
    /// of an added element is the one in the patch.
    pub edits: Vec<Edit>,
    /// Each value that was removed, under its path in the save before the patch.
    pub removed: Vec<Path>,
    /// How many lines were about a header, a trailer or an encoding. Those say only that something differs.
    pub skipped: usize,
    /// Why the game may misread the changes.
    pub cautions: Vec<Warning>,
}

/// A line, and where it applies.
struct Located<'a> {
    number: usize,
    line: Line<&'a RawValue>,
    target: Target,
}

/// Makes the changes that [`write`](super::write()) gave, in any encoding that [`text::decode`](crate::text::decode)
/// takes. A save that was read lazily is decoded first.
///
/// A map entry is found by its key, and a struct in an array by its id or its content. A struct that neither
/// finds is taken by its position, with a caution. If any old value differs, the
/// error has the kind [`Refused`](ErrorKind::Refused). After any error no value has changed. The error's
/// [line](Error::line) is that of the patch.
pub fn apply(save: &mut Save, patch: &[u8], options: &SetOptions<'_>) -> Result<Applied> {
    let text = crate::text::decode(patch)?;
    let mut lines = line::read_all(&text)?;
    let count = lines.len();
    lines.retain(|(_, line)| matches!(line.change, Action::Added | Action::Removed | Action::Changed));
    let skipped = count - lines.len();

    save.finish_a_lazy_read()?;
    let is_unnumbered = !lines.is_empty() && lines.iter().all(|(_, line)| line.gvas_patch.is_none());
    let has_a_digest = lines.iter().flat_map(|(_, line)| &line.at).any(|anchor| anchor.content.is_some());
    let apply_lines = |save: &mut Save| {
        let located = locate_all(save, lines)?;
        let before = save.properties().clone();
        let applied = change_all(save, &located, options).inspect_err(|_| *save.properties_mut() = before)?;
        Ok(Applied { skipped, ..applied })
    };
    if is_unnumbered {
        migrate::for_a_patch(save, &text, has_a_digest, apply_lines)
    } else {
        apply_lines(save)
    }
}

fn locate_all<'a>(save: &Save, lines: Vec<(usize, Line<&'a RawValue>)>) -> Result<Vec<Located<'a>>> {
    let mut locator = Locator::new(Node::root(save.properties()), save.limits);
    let mut located = Vec::new();
    let mut failures = Vec::new();
    for (number, line) in lines {
        match locator.locate(&line) {
            Ok(target) => located.push(Located { number, line, target }),
            Err(error) => failures.push(error.in_path(&line.path).on_line(number)),
        }
    }
    let count = failures.len();
    match failures.into_iter().next() {
        None => require_no_overlap(&located).map(|()| located),
        Some(only) if count == 1 => Err(only),
        Some(first) => Err(first.with_hint(format_args!("{count} lines do not apply in all"))),
    }
}

/// Old values are checked before any change, so no line may change what another has checked.
fn require_no_overlap(located: &[Located<'_>]) -> Result<()> {
    let is_added = |one: &Located<'_>| one.line.change == Action::Added;
    let mut sorted: Vec<_> = located.iter().collect();
    sorted.sort_by_key(|one| (&one.target.hops, is_added(one)));
    let overlaps =
        |pair: &&[&Located<'_>]| !is_added(pair[0]) && pair[1].target.hops.starts_with(&pair[0].target.hops);
    sorted.windows(2).find(overlaps).map_or(Ok(()), |pair| {
        let error = conflict(format_args!("line {} changes this too", pair[0].number));
        Err(error.in_path(&pair[1].line.path).on_line(pair[1].number))
    })
}

fn change_all(save: &mut Save, located: &[Located<'_>], options: &SetOptions<'_>) -> Result<Applied> {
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
    let codec = save.codec().clone();
    let mut others = Vec::new();
    for one in of(Action::Changed).chain(of(Action::Added)) {
        let on_its_line = |error: Error| error.without_line().on_line(one.number);
        let tag = one.line.tag.as_ref().map(|tag| tag.to_tag(save.versions(), save.limits.depth, &codec));
        match tag.transpose().map_err(on_its_line)? {
            Some(tag) if one.line.change == Action::Changed => {
                applied.edits.push(retype(save, one, tag, &codec).map_err(on_its_line)?)
            }
            tag => others.push((one, tag)),
        }
    }

    let mut editor = Editor::new(save, options);
    for (one, tag) in others {
        let mut outcome =
            set(&mut editor, one, tag).map_err(|error| error.without_line().on_line(one.number))?;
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

fn set(editor: &mut Editor<'_>, one: &Located<'_>, tag: Option<Arc<Tag>>) -> Result<crate::edit::Outcome> {
    /// JSON that brings no types takes those of the save.
    fn source<'a>(value: &'a TypedValue<'a>) -> ValueSource<'a> {
        if Table::is_empty(value.types) {
            ValueSource::Input(Input::Json(value.json))
        } else {
            ValueSource::Typed(value)
        }
    }
    let Located { line, target, .. } = one;
    let is_added = line.change == Action::Added;
    let value = TypedValue { json: json_of(line.new), types: &line.types };
    let anchor = line.at.last().filter(|_| target.path.steps().last() == Some(&Step::Append));
    let key = anchor.and_then(|anchor| Some(TypedValue { json: anchor.key?.get(), types: &anchor.types }));
    let place_info =
        PlaceInfo { tag, key: key.as_ref().map(source), is_checked_later: is_added, ..PlaceInfo::default() };
    let outcome = editor.apply(&target.path, source(&value), &place_info)?;
    if is_added && outcome.edits.iter().any(|edit| edit.before.is_some()) {
        return Err(conflict("an earlier line adds this too").in_path(&line.path));
    }
    Ok(outcome)
}

/// An editor keeps every type, so a property with a new one is replaced whole.
fn retype(save: &mut Save, one: &Located<'_>, tag: Arc<Tag>, codec: &Codec) -> Result<Edit> {
    let not_a_property = || Error::new(ErrorKind::Mismatch, "only a property can have a `tag`");
    let [parent @ .., Hop::Member(position)] = &one.target.hops[..] else { return Err(not_a_property()) };
    let json = TypedValue { json: json_of(one.line.new), types: &one.line.types };
    let after = json.read(tag.layout, save.versions(), save.limits, codec)?;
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
