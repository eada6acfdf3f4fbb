//! Decides the fields of a struct: their types, and the versions in which each exists.
//!
//! A save omits defaults, so it never proves that a member is absent. A gate needs the mappings of both sides, a
//! changed type, or the user's word.

use super::boundaries::Boundary;
use super::config::{Config, FieldChoices, Text, TypeChoices, suggestion};
use crate::error::Result;
use crate::generate::shapes::Shapes;
use crate::generate::shapes::model::{Id, Record, RecordMember, Shape};
use crate::property::PropertyType;
use crate::toml_text::TomlText;
use std::collections::BTreeMap;

/// One field. Versions are given by their positions in `gvas.toml`.
pub(super) struct Field<'a> {
    /// Its names and its shape. Its types are those of its newest version.
    pub member: RecordMember,
    pub since: Option<usize>,
    pub until: Option<usize>,
    /// The versions that have the member, where that is proved and no gate can say it.
    pub only_in: Vec<usize>,
    /// Set if a later field has the same property with another type. It is the first version of this one.
    pub named_after: Option<usize>,
    /// Each other type that the field reads, with the version that ended it.
    pub earlier_types: Vec<(PropertyType, usize)>,
    pub choices: Option<&'a FieldChoices>,
}

pub(super) struct Planner<'a> {
    pub shapes: &'a Shapes,
    pub config: &'a Config,
    pub text: TomlText<'a>,
    pub boundaries: &'a [Option<Boundary>],
}

impl<'a> Planner<'a> {
    pub fn fields_of(&self, id: Id, choices: Option<&'a TypeChoices>) -> Result<Vec<Field<'a>>> {
        let record = self.shapes.record(id);
        let mut members = Vec::from_iter(record.fields_where(&mut self.are_one()).into_values());
        members.retain(|member| !member.name().is_empty() && !member.name().eq_ignore_ascii_case("None"));
        let chosen = choices.map(|choices| &choices.fields);
        for name in chosen.iter().flat_map(|chosen| chosen.keys()) {
            if !members.iter().any(|member| is_named(member, name)) {
                let nearest = suggestion(name, members.iter().map(RecordMember::stem));
                return Err(self
                    .text
                    .mistake(name, format!("this type has no property `{}`{nearest}", name.get_ref())));
            }
        }
        let mut fields = Vec::new();
        for member in &members {
            let choices = chosen
                .into_iter()
                .flatten()
                .find(|(name, _)| is_named(member, name))
                .map(|(_, choices)| choices);
            if choices.is_none_or(|choices| !choices.omit) {
                fields.extend(self.fields_for(record, member, choices)?);
            }
        }
        Ok(fields)
    }

    fn are_one(&self) -> impl FnMut(Id, Id) -> bool {
        |one, other| self.shapes.resolve(one) == self.shapes.resolve(other)
    }

    /// One field, or one for each type that the member has had if no Rust type reads them all.
    fn fields_for(
        &self,
        record: &Record,
        member: &RecordMember,
        choices: Option<&'a FieldChoices>,
    ) -> Result<Vec<Field<'a>>> {
        let has_its_own_type = choices.is_some_and(|choices| choices.ty.is_some());
        let mut runs = self.runs_of_one_shape(member, has_its_own_type);
        if has_its_own_type {
            runs.iter_mut().for_each(|run| run.shape = without_names(&run.shape));
        }
        let (proved_since, proved_until) = proved_range(record, member);
        let chosen = |version: Option<&Text>| version.map(|version| self.told_version(version)).transpose();
        let since = chosen(choices.and_then(|choices| choices.since.as_ref()))?
            .or(proved_since.and_then(|since| self.told_at_or_before(since)));
        let until = chosen(choices.and_then(|choices| choices.until.as_ref()))?
            .or(proved_until.and_then(|until| self.told_at_or_after(until)));
        let is_said = since >= proved_since
            && (proved_until.is_none() || until.is_some_and(|until| Some(until) <= proved_until));

        let starts: Vec<_> = runs
            .iter()
            .skip(1)
            .map(|run| run.by_version.keys().next().and_then(|first| self.told_at_or_before(*first)))
            .collect();
        let mut fields = Vec::new();
        for (position, run) in runs.into_iter().enumerate() {
            let next_start = starts.get(position).copied().flatten();
            let field = Field {
                since: position.checked_sub(1).and_then(|earlier| starts[earlier]).max(since),
                until: next_start.into_iter().chain(until).min(),
                only_in: if is_said { Vec::new() } else { run.by_version.keys().copied().collect() },
                named_after: next_start.and(run.by_version.keys().next().copied()),
                earlier_types: self.earlier_types(&run),
                member: run,
                choices,
            };
            // The user's gates may leave nothing of an earlier or a later type.
            if field.since.zip(field.until).is_none_or(|(since, until)| since < until) {
                fields.push(field);
            }
        }
        Ok(fields)
    }

    /// Groups the versions of a member, so that one Rust type reads each group. Versions that nothing tells apart
    /// stay together, even if only a `Value` reads them then.
    fn runs_of_one_shape(&self, member: &RecordMember, keeps_all_together: bool) -> Vec<RecordMember> {
        let nothing = RecordMember { shape: Shape::Unseen, by_version: BTreeMap::new(), ..member.clone() };
        let is_dynamic = |shape: &Shape| shape.any(&|shape| *shape == Shape::Dynamic);
        let mut runs = vec![nothing.clone()];
        for (&version, own) in &member.by_version {
            let mut run = runs.pop().unwrap_or_default();
            let mut merged = run.shape.clone();
            merged.merge(own.shape.clone(), &mut self.are_one());
            let last = run.by_version.keys().next_back().copied();
            let is_told = last.is_some() && self.told_at_or_before(version) > last;
            let has_changed = is_dynamic(&merged) && !is_dynamic(&run.shape) && !is_dynamic(&own.shape);
            if has_changed && is_told && !keeps_all_together {
                runs.push(std::mem::replace(&mut run, nothing.clone()));
                merged = own.shape.clone();
            }
            run.shape = merged;
            run.types = own.types.clone();
            run.by_version.insert(version, own.clone());
            runs.push(run);
        }
        runs
    }

    fn earlier_types(&self, run: &RecordMember) -> Vec<(PropertyType, usize)> {
        let mut earlier = Vec::new();
        for ((&old_version, old), (&new_version, new)) in
            run.by_version.iter().zip(run.by_version.iter().skip(1))
        {
            let end = self.told_at_or_before(new_version).filter(|end| *end > old_version);
            if let (Some(end), Some(old), Some(new)) =
                (end, old.sorted_types().first(), new.sorted_types().first())
                && !old.agrees_with(new)
            {
                earlier.push(((*old).clone(), end));
            }
        }
        earlier
    }

    /// A gate that opens early, or closes late, loses nothing.
    fn told_at_or_before(&self, version: usize) -> Option<usize> {
        (0..=version).rev().find(|earlier| self.boundaries[*earlier].is_some())
    }

    fn told_at_or_after(&self, version: usize) -> Option<usize> {
        (version..self.boundaries.len()).find(|later| self.boundaries[*later].is_some())
    }

    fn told_version(&self, name: &Text) -> Result<usize> {
        self.config.position_of(name).filter(|position| self.boundaries[*position].is_some()).ok_or_else(
            || {
                let advice = "give that version a `custom_version`, a `changelist` or an `engine`";
                self.text.mistake(
                    name,
                    format!("nothing tells `{}` from the version before it; {advice}", name.get_ref()),
                )
            },
        )
    }
}

fn is_named(member: &RecordMember, name: &Text) -> bool {
    [member.name(), member.stem()].iter().any(|own| own.eq_ignore_ascii_case(name.get_ref()))
}

/// The first version that may have the member, and the first after that which is known to lack it.
fn proved_range(record: &Record, member: &RecordMember) -> (Option<usize>, Option<usize>) {
    // Mappings of another build may lack a member in every version, which proves nothing.
    let (Some(first), Some(last), true) =
        (member.by_version.keys().next(), member.by_version.keys().next_back(), member.is_declared)
    else {
        return (None, None);
    };
    let since = record.declared_in.range(..first).next_back().map(|absent| absent + 1);
    (since, record.declared_in.range(last + 1..).next().copied())
}

/// For a field of the user's own type, so that the structs and enums that it replaces are not generated.
fn without_names(shape: &Shape) -> Shape {
    match shape {
        Shape::Container(kind, inner) => Shape::Container(*kind, inner.iter().map(without_names).collect()),
        Shape::Struct(_) | Shape::Blob(_) | Shape::Enum(_) => Shape::Unseen,
        other => other.clone(),
    }
}
