//! Holds what an assignment has set to the [rule for enums](crate::catalog::enum_rule).

use super::script_value::ScriptValue;
use super::{Assignment, Author, ValueSource};
use crate::catalog::enum_rule::EnumRule;
use crate::catalog::{EnumNames, EnumPlace};
use crate::error::Result;
use crate::path::{Held, Hop, Node, Path, Selection, update_with};
use crate::property::{Properties, PropertyType, Value};

/// Whether a value that was found is an enum, or a container for enums. The names that the save holds are collected only if they may be needed.
pub(super) fn is_an_enum_among(root: Node<'_>, selection: &Selection) -> bool {
    let is_an_enums_type = |ty: &PropertyType| {
        ty.name == "EnumProperty" || EnumPlace { ty: Some(ty), ..Default::default() }.enum_name().is_some()
    };
    let is_an_enum = &mut |node: Node<'_>| {
        matches!(node.content().value(), Some(Value::Enum(_)))
            || node.ty.is_some_and(|ty| is_an_enums_type(ty) || ty.parameters.iter().any(is_an_enums_type))
    };
    selection.found.iter().any(|hops| root.at(hops, is_an_enum) == Some(true))
}

impl Assignment<'_> {
    /// Applies the rule to the value that `hops` lead to, and to each key from `first_new` on, which is new too.
    pub(super) fn apply_the_enum_rule(
        &mut self,
        root: &mut Properties,
        hops: &[Hop],
        first_new: usize,
        before: Option<&Value>,
        path: &Path,
    ) -> Result<()> {
        let is_an_entry =
            Node::root(root).at(hops, &mut |node| matches!(node.held, Held::Entry(_))) == Some(true);
        let hops = [hops, if is_an_entry { &[Hop::Value] } else { &[] }].concat();
        for at in (first_new..hops.len()).filter(|at| hops[*at] == Hop::Value) {
            self.apply_at(root, &[&hops[..at], &[Hop::Key]].concat(), None, path)?;
        }
        self.apply_at(root, &hops, before, path)
    }

    fn apply_at(
        &mut self,
        root: &mut Properties,
        hops: &[Hop],
        before: Option<&Value>,
        path: &Path,
    ) -> Result<()> {
        let Some(held) = self.enum_names else { return Ok(()) };
        let tag_of = &mut |node: Node<'_>| node.tag.cloned();
        let tag = (1..=hops.len()).rev().find_map(|depth| Node::root(root).at(&hops[..depth], tag_of)?);
        let member = tag.as_ref().filter(|tag| tag.role.is_none()).map(|tag| &tag.name);
        let found = Node::root(root).at(hops, &mut |node| Some((node.value()?.clone(), node.ty.cloned())));
        let Some((mut value, ty)) = found.flatten() else { return Ok(()) };
        let is_a_map_value = hops.last() == Some(&Hop::Value);
        let place = EnumPlace { ty: ty.as_ref(), member, is_a_map_value };

        let unchanged = before.map(|before| EnumNames::of_value(before, place).keys).unwrap_or_default();
        let is_a_copy = self.place_info.author == Author::Game
            || matches!(self.source, ValueSource::Script(ScriptValue::Copy(_)));
        let mut rule = EnumRule {
            held,
            unchanged: &unchanged,
            mappings: self.mappings.as_ref(),
            listed: self.listed_enums,
            defers: self.options.force || is_a_copy,
            is_a_copy,
            objections: Vec::new(),
        };
        let names = EnumNames::of_value(&value, place).keys;
        rule.apply(&mut value, place).map_err(|error| error.in_path(path))?;
        rule.objections.iter_mut().for_each(|one| one.error = one.error.clone().in_path(path));
        self.objections.extend(rule.objections);
        if EnumNames::of_value(&value, place).keys != names {
            self.lookup.forget(hops);
            update_with(root, hops, self.check, &mut |old| {
                old.clone_from(&value);
                Ok(())
            })?;
        }
        Ok(())
    }
}
