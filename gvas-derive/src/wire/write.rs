//! Emits `Wire::write`. Whatever the reader would take differently is refused.

use super::model::{Body, Field, Model, Variant, slot_local, slot_named_by};
use super::rest;
use crate::syntax::spell;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

pub fn body(model: &Model) -> TokenStream {
    let magic = magic(&model.attributes);
    let value = match &model.body {
        Body::Struct(fields) => {
            let pattern = destructure(&quote!(Self), fields);
            let statements = statements(fields);
            quote!(let #pattern = *self; #statements)
        }
        Body::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(position, variant)| arm(model, position, variant));
            let chooser = chooser(model);
            quote!(#chooser match *self { #(#arms)* })
        }
    };
    quote!(#magic #value)
}

/// Defines `__choose`, which gives the position of the variant that the reader would pick.
fn chooser(model: &Model) -> TokenStream {
    let (parameter, choice) = match (model.attributes.tag.value(), model.attributes.select.value()) {
        (Some(tag), _) => (quote!(__tag: #tag), quote!(__tag)),
        (None, selection) => (quote!(), quote!((#selection))),
    };
    let position = model.choose(&choice, |position, _| quote!(#position), &quote!(usize::MAX));
    let names = model.variants().iter().map(|variant| variant.name.to_string());
    quote! {
        const __VARIANTS: &[&str] = &[#(#names),*];
        let __choose = |#parameter| -> usize { #position };
    }
}

fn arm(model: &Model, position: usize, variant: &Variant) -> TokenStream {
    let name = variant.name;
    let owner = model.input.ident.to_string();
    let pattern = destructure(&quote!(Self::#name), &variant.fields);
    let gate = variant.range.is_gated().then(|| {
        let is_open = variant.range.is_open();
        let range = variant.range.description();
        let name = name.to_string();
        quote!(if !#is_open { __private::gate_closed(__writer, #range).map_err(|__error| __error.in_field(#name))?; })
    });
    let (tag, write_tag) = match (model.attributes.tag.value(), variant.attributes.is.value()) {
        (Some(ty), Some(number)) => {
            (quote!(#number), quote!(<#ty as ::gvas_runtime::wire::Wire>::write(&#number, __writer, ())?;))
        }
        (Some(_), None) => (quote!(*__field0), quote!()),
        (None, _) => (quote!(), quote!()),
    };
    let statements = statements(&variant.fields);
    quote! {
        #pattern => __private::framed(__writer, #[inline(always)] |__writer| {
            #gate
            let __chosen = __choose(#tag);
            if __chosen != #position {
                return ::core::result::Result::Err(__private::wrong_variant(__writer, #owner, __VARIANTS, #position, __chosen, ::core::module_path!()));
            }
            #write_tag
            #statements
        }),
    }
}

pub fn destructure(path: &TokenStream, fields: &[Field]) -> TokenStream {
    let (members, locals): (Vec<_>, Vec<_>) =
        fields.iter().map(|field| (&field.member, &field.local)).unzip();
    quote!(#path { #(#members: ref #locals),* })
}

fn statements(fields: &[Field]) -> TokenStream {
    let writes = fields.iter().enumerate().map(|(position, field)| {
        let shared = (!field.owns_its_slots()).then(|| prefixes(field));
        let local = &field.local;
        let name = field.name().into_iter();
        let value = gated(field);
        let look_back = look_back(field);
        // Whether anything follows the last field is for the holder of this value to check.
        let note_the_end = (position + 1 < fields.len()).then(|| rest::note_the_end(field));
        quote!(#look_back #shared #value #note_the_end #(let #name = #local;)*)
    });
    let peeking = fields.iter().filter(|field| field.attributes.peek.is_given());
    let checks = peeking.map(|field| {
        let check = format_ident!("{}_check", field.local);
        let propagate = field.propagate();
        quote!(#check(__writer) #propagate;)
    });
    quote! {
        let __rest_end: ::core::option::Option<(usize, &str)> = ::core::option::Option::None;
        #(#writes)*
        #(#checks)*
        __private::nothing_follows(__writer, __rest_end)
    }
}

/// A condition that peeks can be tested only once the bytes that it looks at are written.
fn look_back(field: &Field) -> Option<TokenStream> {
    let peeks = field.attributes.peek.value()?;
    let (names, types): (Vec<_>, Vec<_>) = peeks.iter().map(|peek| (&peek.name, &peek.ty)).unzip();
    let check = format_ident!("{}_check", field.local);
    let is_open = field.range.is_open();
    let agrees = agrees(field);
    Some(quote! {
        let __start = __writer.position();
        let #check = |__writer: &::gvas_runtime::wire::Writer<'_>| {
            #(let #names: #types = __private::peek_written(__writer, __start);)*
            if #is_open { #agrees } else { ::core::result::Result::Ok(()) }
        };
    })
}

fn agrees(field: &Field) -> TokenStream {
    let local = &field.local;
    let condition = field.attributes.when.value();
    let text = spell(condition);
    quote!(__private::presence_agrees(__writer, #local.is_some(), #condition, #text, ::core::module_path!()))
}

fn gated(field: &Field) -> TokenStream {
    let value = optional(field);
    if !field.range.is_gated() {
        return value;
    }
    let local = &field.local;
    let ty = field.ty;
    let propagate = field.propagate();
    let is_open = field.range.is_open();
    let range = field.range.description();
    let default = field.default_value();
    let would_be_lost = if field.attributes.droppable.is_given() {
        quote!(false)
    } else if field.is_option() && !field.attributes.default.is_given() {
        quote!(#local.is_some())
    } else {
        quote_spanned!(ty.span()=> !<#ty as ::gvas_runtime::__private::GatedEq>::same(#local, &#default))
    };
    quote!(if #is_open { #value } else if #would_be_lost { __private::gate_closed(__writer, #range) #propagate; })
}

fn optional(field: &Field) -> TokenStream {
    let local = &field.local;
    let value = present(field);
    let propagate = field.propagate();
    if !field.is_option() {
        return quote!({ let __value = #local; #value });
    }
    let presence = if let Some(flag) = field.attributes.flag.value() {
        quote!(::gvas_runtime::wire::Wire::write(&#local.is_some(), __writer, __private::Repr::<#flag>::NEW) #propagate;)
    } else if field.attributes.peek.is_given() {
        quote!()
    } else if field.attributes.when.is_given() {
        let agrees = agrees(field);
        quote!(#agrees #propagate;)
    } else {
        let range = field.range.description();
        quote!(if #local.is_none() { __private::gate_open(__writer, #range, ::core::module_path!()) #propagate; })
    };
    quote!(#presence if let ::core::option::Option::Some(__value) = #local { #value })
}

fn present(field: &Field) -> TokenStream {
    let own = field.owns_its_slots().then(|| prefixes(field));
    let propagate = field.propagate();
    let mut value = content(field);
    if let Some(floats) = field.attributes.floats.value() {
        value = quote!(__private::write_with_floats(__writer, #floats, |__writer| #value));
    }
    let count = slot_named_by(&field.attributes.counted_by).into_iter();
    let size = slot_named_by(&field.attributes.sized_by).into_iter();
    quote! {
        #own
        let __from = __writer.position();
        #value #propagate;
        #(#count.fill(__writer, __value.len()) #propagate;)*
        #(let __size = __writer.position() - __from; #size.fill(__writer, __size) #propagate;)*
    }
}

fn prefixes(field: &Field) -> TokenStream {
    let magic = magic(&field.attributes);
    let slots = field.slots().iter().map(|slot| {
        let local = slot_local(&slot.name.to_string());
        let ty = &slot.ty;
        quote!(let #local = __private::Reserved::<#ty>::new(__writer);)
    });
    quote!(#magic #(#slots)*)
}

fn magic(attributes: &Attributes) -> Option<TokenStream> {
    attributes.magic.value().map(|magic| quote!(__writer.put(#magic);))
}

fn content(field: &Field) -> TokenStream {
    let ty = field.value_type();
    let context = field.context();
    let arguments = quote!(__value, __writer);
    let sequence = quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::Sequence<_>>);
    if let Some(call) = field.call_module(&quote!(write), &arguments) {
        call
    } else if let Some(count) = field.attributes.count.value() {
        quote!(#sequence::write_prefixed::<#count>(#arguments, #context))
    } else if field.attributes.counted_by.is_given() || field.attributes.rest.is_given() {
        quote!(#sequence::write_items(#arguments, #context))
    } else {
        let wire = field.as_wire();
        quote_spanned!(ty.span()=> #wire::write(#arguments, #context))
    }
}
