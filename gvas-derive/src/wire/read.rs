//! Emits `Wire::read`.

use super::model::{Body, Field, Model, Variant, slot_local, slot_named_by};
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

/// A lower bound: only fields that are always there, and need no context, count.
pub fn min_size(model: &Model) -> TokenStream {
    let Body::Struct(fields) = &model.body else {
        return model
            .attributes
            .tag
            .value()
            .map_or_else(|| quote!(0), |tag| quote!(::core::mem::size_of::<#tag>()));
    };
    let is_plain = |field: &&Field| {
        let Attributes { pass, with, repr, count, counted_by, rest, .. } = &field.attributes;
        let special = [pass.key(), with.key(), repr.key(), count.key(), counted_by.key(), rest.key()];
        !field.has_presence_rule() && field.narrow.is_none() && special.iter().all(Option::is_none)
    };
    let sizes = fields.iter().filter(is_plain).map(|field| {
        let ty = field.ty;
        quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::wire::Wire<()>>::MIN_SIZE)
    });
    quote!(0 #(+ #sizes)*)
}

pub fn body(model: &Model) -> TokenStream {
    let magic = magic(&model.attributes, &quote!(?));
    let value = match &model.body {
        Body::Struct(fields) => construct(&quote!(Self), fields, false),
        Body::Enum(_) => variant(model),
    };
    quote!(#magic #value)
}

fn variant(model: &Model) -> TokenStream {
    let name = model.input.ident.to_string();
    let tag = model.attributes.tag.value();
    let arm = |_, variant: &Variant| {
        let name = variant.name;
        let value = construct(
            &quote!(Self::#name),
            &variant.fields,
            tag.is_some() && variant.attributes.other.is_given(),
        );
        // A frame for each variant keeps a large recursive enum's stack small in debug builds.
        quote!(__private::framed(__reader, #[inline(always)] |__reader| #value))
    };
    match tag {
        Some(tag) => {
            let unknown = quote!(::core::result::Result::Err(__private::unknown_tag(__reader, #name, __tag, ::core::module_path!())));
            let choice = model.choose(&quote!(__tag), arm, &unknown);
            quote! {
                let __tag = <#tag as ::gvas_runtime::wire::Wire>::read(__reader, ())?;
                #choice
            }
        }
        None => {
            let selection = model.attributes.select.value();
            let unknown = quote!(::core::result::Result::Err(__private::nothing_selected(__reader, #name)));
            model.choose(&quote!((#selection)), arm, &unknown)
        }
    }
}

fn construct(path: &TokenStream, fields: &[Field], first_is_tag: bool) -> TokenStream {
    let statements = fields.iter().enumerate().map(|(position, field)| {
        let local = &field.local;
        let ty = field.ty;
        let shared = (!field.owns_its_slots()).then(|| prefixes(field));
        let value = if first_is_tag && position == 0 { quote!(__tag) } else { gated(field) };
        let name = field.name().into_iter();
        quote!(#shared let #local: #ty = #value; #(let #name = &#local;)*)
    });
    let (members, locals): (Vec<_>, Vec<_>) =
        fields.iter().map(|field| (&field.member, &field.local)).unzip();
    quote!({ #(#statements)* ::core::result::Result::Ok(#path { #(#members: #locals),* }) })
}

fn gated(field: &Field) -> TokenStream {
    let value = optional(field);
    if !field.range.is_gated() {
        return value;
    }
    let is_open = field.range.is_open();
    let default = field.default_value();
    quote!(if #is_open { #value } else { #default })
}

fn optional(field: &Field) -> TokenStream {
    let value = present(field);
    let propagate = field.propagate();
    if !field.is_option() {
        return value;
    }
    let is_present = if let Some(flag) = field.attributes.flag.value() {
        quote!(<bool as ::gvas_runtime::wire::Wire<_>>::read(__reader, __private::Repr::<#flag>::NEW) #propagate)
    } else if let Some(condition) = field.attributes.when.value() {
        let (names, types): (Vec<_>, Vec<_>) =
            field.attributes.peek.bindings().iter().map(|peek| (&peek.name, &peek.ty)).unzip();
        quote!({ #(let #names: #types = __private::peek(__reader.rest());)* #condition })
    } else {
        quote!(true)
    };
    quote!(if #is_present { ::core::option::Option::Some(#value) } else { ::core::option::Option::None })
}

fn present(field: &Field) -> TokenStream {
    let own = field.owns_its_slots().then(|| prefixes(field));
    let mut value = content(field);
    if let Some(floats) = field.attributes.floats.value() {
        value = quote!(__private::read_with_floats(__reader, #floats, #[inline(always)] |__reader| #value));
    }
    if let Some(size) = slot_named_by(&field.attributes.sized_by) {
        value = quote!(__reader.window(#size, |__reader| #value));
    }
    let propagate = field.propagate();
    quote!({ #own #value #propagate })
}

fn prefixes(field: &Field) -> TokenStream {
    let propagate = field.propagate();
    let magic = magic(&field.attributes, &propagate);
    let slots = field.slots().iter().map(|slot| {
        let local = slot_local(&slot.name.to_string());
        let ty = &slot.ty;
        quote!(let #local = __private::read_length::<#ty>(__reader) #propagate;)
    });
    quote!(#magic #(#slots)*)
}

fn magic(attributes: &Attributes, propagate: &TokenStream) -> Option<TokenStream> {
    attributes.magic.value().map(|magic| quote!(__private::read_magic(__reader, #magic) #propagate;))
}

fn content(field: &Field) -> TokenStream {
    let ty = field.value_type();
    let context = field.context();
    let reader = quote!(__reader);
    let sequence = quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::Sequence<_>>);
    if let Some(call) = field.call_module(&quote!(read), &reader) {
        call
    } else if let Some(count) = field.attributes.count.value() {
        quote!(#sequence::read_prefixed::<#count>(__reader, #context))
    } else if let Some(count) = slot_named_by(&field.attributes.counted_by) {
        quote!(#sequence::read_counted(__reader, #count, #context))
    } else if field.attributes.rest.is_given() {
        quote!(#sequence::read_rest(__reader, #context))
    } else {
        let wire = field.as_wire();
        quote_spanned!(ty.span()=> #wire::read(#reader, #context))
    }
}
