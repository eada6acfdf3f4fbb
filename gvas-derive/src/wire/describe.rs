//! Emits the type's `Layout`: its fields by name, with the numbers behind their gates.

use super::model::{Body, Field, Model};
use crate::gate::Range;
use crate::syntax::spell;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::quote;

pub fn implementation(model: &Model) -> TokenStream {
    let name = &model.input.ident;
    let mut lines = vec![line("", name.to_string(), &model.attributes, &Range::default(), None)];
    match &model.body {
        Body::Struct(fields) => lines.extend(fields.iter().map(|field| field_line("  ", field))),
        Body::Enum(variants) => {
            for variant in variants {
                let name = variant.name.to_string();
                lines.push(line(&name, format!("  {name}"), &variant.attributes, &variant.range, None));
                lines.extend(variant.fields.iter().map(|field| field_line("    ", field)));
            }
        }
    }
    let described = with_lines(model, &lines);
    let is_locked = lock_assertion(name);
    quote!(#described #is_locked)
}

/// Keeps a layout of `gvas-runtime` itself from compiling until it is in `schema/layouts.lock`.
/// In any other crate the assertion always holds.
fn lock_assertion(name: &syn::Ident) -> TokenStream {
    let message =
        format!("list `{name}` in `lock/layouts.rs`, or for a native struct in `structs/native.rs`");
    quote! {
        const _: () = ::core::assert!(
            !__private::is_missing_from_the_lock(::core::module_path!(), ::core::stringify!(#name)),
            #message,
        );
    }
}

pub fn with_lines(model: &Model, lines: &[TokenStream]) -> TokenStream {
    let name = &model.input.ident;
    let (parameters, arguments, bounds) = model.input.generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters ::gvas_runtime::wire::Described for #name #arguments #bounds {
            const LAYOUT: ::gvas_runtime::wire::Layout =
                __private::layout(::core::module_path!(), ::core::stringify!(#name), &[#(#lines),*]);
        }
    }
}

fn field_line(indent: &str, field: &Field) -> TokenStream {
    let text = format!("{indent}{}: {}", spell(&field.member), spell(field.ty));
    line(&spell(&field.member), text, &field.attributes, &field.range, field.narrow.as_ref())
}

fn line(
    name: &str,
    mut text: String,
    attributes: &Attributes,
    range: &Range,
    narrow: Option<&Range>,
) -> TokenStream {
    // Gates are printed with their numbers, and `transparent` changes no byte.
    let told_otherwise = ["since", "until", "f32_until", "transparent"];
    for (_, attribute) in
        attributes.written.iter().filter(|(key, _)| !told_otherwise.iter().any(|name| key == name))
    {
        text.push_str(&format!(" [{attribute}]"));
    }
    let present = range.description();
    let narrow = narrow.unwrap_or(&Range::default()).description();
    quote!(__private::Line { name: #name, text: #text, present: #present, narrow: #narrow })
}
