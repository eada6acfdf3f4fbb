//! Types and expressions that other derives take, and that a layout cannot.

use super::model::{Field, Model};
use crate::mistakes::Mistakes;
use crate::syntax::{innermost, integer_literal, integer_range, is_a_number, name_and_arguments, spell};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{BinOp, Expr, Type};

pub fn check(model: &Model, field: &Field, earlier: &[Field], mistakes: &mut Mistakes) {
    if !field.attributes.with.is_given() {
        type_has_a_layout(innermost(field.wire_type()), mistakes);
    }
    let attributes = &field.attributes;
    let is_bound = |name: &str| {
        model
            .attributes
            .context
            .bindings()
            .iter()
            .chain(attributes.peek.bindings())
            .any(|bound| bound.name == name)
    };
    let is_an_earlier_number = |name: &str| {
        !is_bound(name)
            && earlier.iter().any(|one| one.name().is_some_and(|own| own == name) && is_a_number(one.ty))
    };
    for code in attributes.when.value().into_iter().chain(attributes.len.value()).chain(&attributes.assert.0)
    {
        names_no_self(code.to_token_stream(), mistakes);
        compares_no_reference(code, &is_an_earlier_number, mistakes);
    }
}

/// The message for a `count` that is no integer type.
pub fn remedy_for_a_count(count: &Type, fields: &[Field]) -> Option<String> {
    let name = spell(count);
    let field = fields.iter().find(|field| field.name().is_some_and(|own| *own == name))?;
    let ty = if integer_range(field.ty).is_some() { spell(field.ty) } else { "u32".to_owned() };
    Some(format!(
        "`count` is the type of a number in front of the elements; remove the field `{name}` and write `count = {ty}`, \
         or keep it and write `len = *{name}`"
    ))
}

fn type_has_a_layout(ty: &Type, mistakes: &mut Mistakes) {
    let remedy = match name_and_arguments(ty) {
        None if matches!(ty, Type::Reference(_)) => {
            "a layout owns its values; use `FString` for a text, and `Vec` for a slice"
        }
        Some((name, arguments)) => match (name.as_str(), arguments.len()) {
            ("HashMap" | "BTreeMap", 2..) => "this would lose the order of the file; use `typed::Map`",
            ("HashSet" | "BTreeSet", 1..) => "this would lose the order of the file; use `typed::Set`",
            ("VecDeque" | "LinkedList", 1..) => "a sequence is a `Vec`",
            ("char", 0) => "a `char` has no stored form; use `u8` or `u16` for a letter",
            ("u128" | "i128", 0) => "no number is this wide; use `Guid` or `[u8; 16]`",
            _ => return,
        },
        None => return,
    };
    mistakes.add(ty, remedy);
}

fn names_no_self(code: TokenStream, mistakes: &mut Mistakes) {
    let trees = Vec::from_iter(code);
    for (position, tree) in trees.iter().enumerate() {
        match (tree, trees.get(position + 1), trees.get(position + 2)) {
            (TokenTree::Ident(name), Some(TokenTree::Punct(dot)), Some(field))
                if name == "self" && dot.as_char() == '.' =>
            {
                mistakes.add(
                    name,
                    format!("an earlier field goes by its name, and is a reference; write `*{field}`"),
                );
            }
            (TokenTree::Group(group), ..) => names_no_self(group.stream(), mistakes),
            _ => {}
        }
    }
}

fn compares_no_reference(code: &Expr, is_an_earlier_number: &dyn Fn(&str) -> bool, mistakes: &mut Mistakes) {
    let Expr::Binary(both) = code else { return };
    match both.op {
        BinOp::And(_) | BinOp::Or(_) => {
            [&both.left, &both.right]
                .into_iter()
                .for_each(|side| compares_no_reference(side, is_an_earlier_number, mistakes));
        }
        BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_) => {
            let name = spell(&both.left);
            if is_an_earlier_number(&name) && integer_literal(&both.right).is_some() {
                mistakes.add(&both.left, format!("an earlier field is a reference; write `*{name}`"));
            }
        }
        _ => {}
    }
}
