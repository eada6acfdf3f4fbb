//! Whether a field's type can be a property, and the one that it states. Only types of known spelling can be judged.

use super::model::{Field, Model};
use crate::mistakes::Mistakes;
use crate::syntax::{is_a_number, is_named, name_and_arguments, spell};
use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, Type};

/// Each number in Rust, and the properties that it holds without `convert`.
const NUMBERS: &[(&str, &[&str])] = &[
    ("u8", &["Byte"]),
    ("i8", &["Int8"]),
    ("i16", &["Int16"]),
    ("u16", &["UInt16"]),
    ("i32", &["Int", "Int32"]),
    ("u32", &["UInt32"]),
    ("i64", &["Int64", "Int", "Int32"]),
    ("u64", &["UInt64"]),
    ("f32", &["Float"]),
    ("f64", &["Double", "Float"]),
];

/// The other properties that are certain to hold nothing but their own kind.
const OTHERS: &[&str] = &["Bool", "Str", "Name", "Enum", "Object", "Text", "Struct", "Array", "Set", "Map"];

pub fn check(field: &Field, mistakes: &mut Mistakes) {
    let attributes = &field.attributes;
    if let Some(Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) = attributes.with.value() {
        mistakes.add(text, "this is code, not text; remove the quotes");
    }
    if let Some(Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) = attributes.default.expr() {
        let example = if is_named(field.ty, "String") || is_named(field.ty, "FString") {
            format!("{:?}.into()", text.value())
        } else {
            format!("{}()", text.value())
        };
        mistakes
            .add(text, format!("`default` takes a value of the field's type; write `default = {example}`"));
    }
    if attributes.with.is_given() || attributes.binary.is_given() {
        return;
    }
    is_a_property(field.ty, !attributes.of_a_layout.is_given(), false, mistakes);
    let Some(stated) = attributes.property_type.value() else { return };
    if let Some(reason) = why_it_cannot_hold(field.ty, &stated.value(), attributes.convert.is_given()) {
        mistakes.add(stated, reason);
    }
}

/// The name of the property for a container, and the types inside it.
fn container(ty: &Type) -> Option<(&'static str, Vec<&Type>)> {
    let (name, mut arguments) = name_and_arguments(ty)?;
    let (kind, sides) = match name.as_str() {
        "Vec" => ("Array", 1),
        "Set" | "HashSet" | "BTreeSet" => ("Set", 1),
        "Map" | "HashMap" | "BTreeMap" => ("Map", 2),
        _ => return None,
    };
    arguments.truncate(sides);
    (arguments.len() == sides).then_some((kind, arguments))
}

fn is_a_property(ty: &Type, is_the_engines: bool, is_in_a_container: bool, mistakes: &mut Mistakes) {
    let message = match container(ty) {
        Some(_) if is_in_a_container && is_the_engines => {
            "Unreal has no container inside a container; put the inner one in a struct, as the game must have, \
             or add `of_a_layout` if this field is one of a pack's layout"
        }
        Some((_, sides)) => {
            return sides.into_iter().for_each(|side| is_a_property(side, is_the_engines, true, mistakes));
        }
        None if matches!(ty, Type::Reference(_)) => {
            "a struct owns its values; use `String` for a text, and `Vec` for a slice"
        }
        None if ["usize", "isize", "char", "u128", "i128"].iter().any(|name| is_named(ty, name)) => {
            "no property has this type; most numbers in a save are `i32`, and `convert` reads any width"
        }
        None => return,
    };
    mistakes.add(ty, message);
}

/// `Name(First, Second)` as its name without `Property`, and its parameters.
fn split(stated: &str) -> (&str, Vec<&str>) {
    let (name, inside) =
        stated.trim().strip_suffix(')').and_then(|open| open.split_once('(')).unwrap_or((stated, ""));
    let mut depth = 0;
    let is_between = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    (name.trim().trim_end_matches("Property"), inside.split(is_between).collect())
}

fn is_a_stated_number(name: &str) -> bool {
    NUMBERS.iter().any(|(_, held)| held.contains(&name))
}

fn why_it_cannot_hold(ty: &Type, stated: &str, converts: bool) -> Option<String> {
    let (name, parameters) = split(stated);
    if !is_a_stated_number(name) && !OTHERS.contains(&name) {
        return None;
    }
    let is_a_float = |name: &str| matches!(name, "f32" | "f64" | "Float" | "Double");
    let remedy = match (container(ty), NUMBERS.iter().find(|(rust, _)| is_named(ty, rust))) {
        (Some((kind, sides)), _) if kind == name => {
            return sides
                .into_iter()
                .zip(parameters)
                .find_map(|(side, stated)| why_it_cannot_hold(side, stated, converts));
        }
        (Some((kind, _)), _) => format!("write the whole type, as `{kind}Property(...)`"),
        (_, Some((_, held))) if held.contains(&name) => return None,
        (_, Some((rust, _))) if is_a_stated_number(name) && is_a_float(rust) == is_a_float(name) => {
            (!converts).then(|| "add `convert`, or change the field's type".to_owned())?
        }
        (_, Some(_)) => "change one of them".to_owned(),
        _ if is_named(ty, "bool") && name != "Bool" => "change one of them".to_owned(),
        _ if (is_named(ty, "String") || is_named(ty, "FString"))
            && !matches!(name, "Str" | "Name" | "Enum" | "Object" | "Byte") =>
        {
            "change one of them".to_owned()
        }
        _ => return None,
    };
    Some(format!("`{}` cannot hold a `{name}Property`; {remedy}", spell(ty)))
}

/// What only the compiler can tell, since it depends on other types. A constant cannot name a type's parameters.
pub fn assertions(model: &Model, bound: &[&Field], flattened: &[&Field]) -> TokenStream {
    let mut all = TokenStream::new();
    if !model.input.generics.params.is_empty() {
        return all;
    }
    let mut require_not = |span, is_wrong: TokenStream, message: String| {
        all.extend(quote_spanned!(span=> const _: () = ::core::assert!(!#is_wrong, "{}", #message);));
    };
    let schema = |Field { ty, .. }: &Field| quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::typed::Record>::SCHEMA);
    for (position, inner) in flattened.iter().enumerate() {
        let (own, ty) = (schema(inner), spell(inner.ty));
        for field in bound.iter().filter(|field| !field.range.is_gated()) {
            let name = field.name();
            let message = format!(
                "`{ty}` already binds `{name}`, as case is ignored; remove this field, or give it another `name`"
            );
            require_not(field.ident.span(), quote::quote!(#own.always_binds(#name)), message);
        }
        for earlier in &flattened[..position] {
            let message = format!(
                "`{}` and `{ty}` bind the same property; remove it from one of them",
                spell(earlier.ty)
            );
            let earlier = schema(earlier);
            require_not(inner.ident.span(), quote::quote!(#own.shares_a_name_with(#earlier)), message);
        }
    }
    for Field { attributes, ty, .. } in bound.iter().filter(|field| !is_a_number(field.ty)) {
        let stated = attributes
            .property_type
            .value()
            .filter(|_| !attributes.with.is_given() && !attributes.binary.is_given());
        let Some((stated, text)) = stated.map(|stated| (stated, stated.value())) else { continue };
        if !matches!(split(&text).0, "Struct" | "Array" | "Set" | "Map" | "Optional") {
            let message = format!(
                "`{}` is a struct, and cannot hold a `{text}`; state a `StructProperty`, or none",
                spell(ty)
            );
            require_not(
                stated.span(),
                quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::Tagged>::IS_A_STRUCT),
                message,
            );
        }
    }
    all
}
