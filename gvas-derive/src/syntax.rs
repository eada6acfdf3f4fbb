//! Questions about source text. A macro sees spellings, not resolved types.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, GenericArgument, Ident, Lit, LitStr, PathArguments, Type, UnOp};

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

pub fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

/// The `T` of `Wrapper<T>`.
pub fn argument_of<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

/// The name of a type without its path, and the types in its angle brackets.
pub fn name_and_arguments(ty: &Type) -> Option<(String, Vec<&Type>)> {
    let segment = last_segment(ty)?;
    let arguments =
        if let PathArguments::AngleBracketed(list) = &segment.arguments { Some(&list.args) } else { None };
    let types = arguments.into_iter().flatten().filter_map(|argument| match argument {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    });
    Some((segment.ident.to_string(), types.collect()))
}

pub fn is_a_number(ty: &Type) -> bool {
    integer_range(ty).is_some() || is_named(ty, "f32") || is_named(ty, "f64")
}

pub fn is_sequence(ty: &Type) -> bool {
    is_named(ty, "Vec")
        || ["NameTable", "Map", "Set", "Members"].iter().any(|name| is_named(ty, name))
        || matches!(argument_of(ty, "Box"), Some(Type::Slice(_)))
}

/// What is left after peeling options, vectors, boxes and arrays.
pub fn innermost(ty: &Type) -> &Type {
    match ty {
        Type::Array(array) => innermost(&array.elem),
        Type::Slice(slice) => innermost(&slice.elem),
        Type::Group(group) => innermost(&group.elem),
        _ => {
            ["Option", "Vec", "Box"].iter().find_map(|wrapper| argument_of(ty, wrapper)).map_or(ty, innermost)
        }
    }
}

pub fn integer_range(ty: &Type) -> Option<(i128, i128)> {
    let name = last_segment(ty)?.ident.to_string();
    let bits: u32 = name.get(1..)?.parse().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?;
    match name.chars().next()? {
        'u' => Some((0, (1 << bits) - 1)),
        'i' => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

pub fn integer_literal(tokens: impl ToTokens) -> Option<i128> {
    match syn::parse2(tokens.into_token_stream()).ok()? {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => {
            integer_literal(expr).map(|number| -number)
        }
        _ => None,
    }
}

/// The four words of a GUID written as 32 hex digits, with any hyphens.
pub fn guid_words(text: &LitStr) -> syn::Result<[u32; 4]> {
    let digits = text.value().replace('-', "");
    let well_formed = digits.len() == 32 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match u128::from_str_radix(&digits, 16) {
        Ok(number) if well_formed => Ok([96, 64, 32, 0].map(|shift| (number >> shift) as u32)),
        _ => Err(syn::Error::new_spanned(
            text,
            "a GUID is 32 hex digits, as in \"0A1B2C3D-00000001-00000002-00000003\"",
        )),
    }
}

/// Identifiers that could be variables: those that are neither a member nor part of a path.
pub fn free_names(tokens: impl ToTokens) -> Vec<Ident> {
    let trees: Vec<_> = tokens.into_token_stream().into_iter().collect();
    let is_mark = |at: Option<usize>, mark: char| matches!(at.and_then(|at| trees.get(at)), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
    let mut names = Vec::new();
    for (at, tree) in trees.iter().enumerate() {
        let after = |mark| (is_mark(at.checked_sub(1), mark), is_mark(at.checked_sub(2), mark));
        let is_member = after('.') == (true, false);
        let in_path = after(':') == (true, true) || is_mark(Some(at + 1), ':');
        match tree {
            TokenTree::Ident(name) if !is_member && !in_path => names.push(name.clone()),
            TokenTree::Group(group) => names.extend(free_names(group.stream())),
            _ => {}
        }
    }
    names
}

/// Source text with fixed spacing, because the compiler's own printing changes between releases.
pub fn spell(tokens: impl ToTokens) -> String {
    let mut text = String::new();
    spell_into(tokens.into_token_stream(), &mut text);
    text
}

fn spell_into(tokens: TokenStream, text: &mut String) {
    for tree in tokens {
        match tree {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                spell_into(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => {
                text.push(punct.as_char());
                if matches!(punct.as_char(), ',' | ';') {
                    text.push(' ');
                }
            }
            word => {
                if text.ends_with(|last: char| last.is_alphanumeric() || last == '_') {
                    text.push(' ');
                }
                text.push_str(&word.to_string());
            }
        }
    }
}

/// The path of a trait's function, with every token at the place of the type.
pub fn function_of(ty: &Type, as_a_trait: &TokenStream, name: &str) -> TokenStream {
    let name = Ident::new(name, syn::spanned::Spanned::span(ty));
    quote::quote_spanned!(name.span()=> ({ #as_a_trait::#name }))
}

/// The source of an `Option` that holds this code, if there is any.
pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}
