//! Emits `Wire::write`. Whatever the reader would take differently is refused.

use super::model::{Body, Field, Model, Variant};
use super::slot::{self, SlotUse, slot_local};
use super::{chunk, governing, located, rest, span, varied};
use crate::syntax::{option, spell};
use crate::vocabulary::Attributes;
use proc_macro2::{Ident, TokenStream};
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
            let chooser = (!model.attributes.first_fit.is_given()).then(|| chooser(model));
            quote!(#chooser match *self { #(#arms)* })
        }
    };
    let mut body = quote!(#magic #value);
    if let Some(form) = model.attributes.references.value() {
        let under = quote_spanned!(form.span()=> ::gvas_runtime::__private::write_with_references::<#form>);
        body = quote!(#under(__writer, |__writer| { #body }));
    }
    match model.attributes.origin.is_given() {
        true => quote!(__private::write_from_origin(__writer, |__writer| { #body })),
        false => body,
    }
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
    let is_the_chosen_one = (!model.attributes.first_fit.is_given()).then(|| quote! {
        let __chosen = __choose(#tag);
        if __chosen != #position {
            return ::core::result::Result::Err(__private::wrong_variant(__writer, #owner, __VARIANTS, #position, __chosen, ::core::module_path!()));
        }
    });
    let statements = statements(&variant.fields);
    quote! {
        #pattern => __private::framed(__writer, #[inline(always)] |__writer| {
            #gate
            #is_the_chosen_one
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

/// Built from the last field back, because a field may govern all those after it.
fn statements(fields: &[Field]) -> TokenStream {
    let peeking = fields.iter().filter(|field| field.attributes.peek.is_given());
    let checks = peeking.map(|field| {
        let check = format_ident!("{}_check", field.local);
        let propagate = field.propagate();
        quote!(#check(__writer) #propagate;)
    });
    let leaving = fields.iter().filter(|field| field.attributes.leaving.is_given()).map(|field| {
        let left = left_local(field);
        let propagate = field.propagate();
        quote!(__private::is_left(__writer, #left) #propagate;)
    });
    let mut code = quote!(#(#checks)* #(#leaving)* __private::nothing_follows(__writer, __rest_end));
    for (position, field) in fields.iter().enumerate().rev() {
        // Whether anything follows the last field is for the holder of this value to check.
        let statements =
            span::around_writing(fields, position, &statements_of(field, position + 1 < fields.len()));
        let later = governed(field, code);
        code = quote!(#statements #later);
        if let Some(table) = fields[position..].iter().find(|table| field.locates(table)) {
            code = with_names(table, &code);
        }
        let look_back = look_back(field);
        let shared = (!field.owns_its_slots()).then(|| prefixes(field));
        let ahead = governing::waiting_from(fields, position)
            .map(|waiting| governing::of_later_values(&fields[waiting.end..]));
        let other_chunks = chunk::write_others(fields, field);
        code = quote!(#ahead #other_chunks #look_back #shared #code);
        if field.attributes.names.is_given() && !field.is_read_ahead() {
            code = with_names(field, &code);
        }
    }
    let offsets = located::declare(fields);
    quote! {
        #offsets
        let __rest_end: ::core::option::Option<(usize, &str)> = ::core::option::Option::None;
        #code
    }
}

/// The local that holds where a `leaving` field ended, and how many bytes must follow it.
fn left_local(field: &Field) -> Ident {
    format_ident!("{}_left", field.local)
}

fn statements_of(field: &Field, is_followed: bool) -> TokenStream {
    let local = &field.local;
    let name = field.name().into_iter();
    let extents = field.attributes.extents.value().into_iter();
    let mut value = gated(field);
    if field.attributes.governed_later.is_given() {
        value = quote!(__private::write_under(__writer, __later.as_ref(), |__writer| {
            let __versions = __writer.versions();
            #value
            ::core::result::Result::Ok(())
        })?;);
    }
    let left = field.attributes.leaving.is_given().then(|| left_local(field));
    let note_the_end = (is_followed && left.is_none()).then(|| rest::note_the_end(field));
    let left = left.into_iter();
    let propagate = field.propagate();
    let assertions = field.attributes.assert.0.iter().map(|condition| {
        let text = spell(condition);
        quote!(__private::holds(#condition, #text, __writer.position()) #propagate;)
    });
    quote! {
        #(let mut #extents = ::gvas_runtime::wire::Extents::default();)*
        #(let mut #left = ::core::option::Option::None;)*
        #value
        #note_the_end
        #(let #name = #local;)*
        #(#assertions)*
    }
}

/// Puts `later` under the versions that this field gives, if it gives any.
fn governed(field: &Field, later: TokenStream) -> TokenStream {
    if !field.governs() {
        return later;
    }
    let local = &field.local;
    let apply = governing::apply(field, &quote!(#local));
    quote! {
        let mut __governing = ::core::option::Option::None;
        #apply
        __private::write_under(__writer, __governing.as_ref(), |__writer| { let __versions = __writer.versions(); #later })
    }
}

fn with_names(table: &Field, governed: &TokenStream) -> TokenStream {
    let naming = table.attributes.names.value();
    let local = &table.local;
    quote!(__private::write_with_names::<#naming>(__writer, #local, |__writer| { #governed }))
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
    // Each of these chunks is written in front of the field that it stood before.
    if field.attributes.other_chunks.is_given() {
        return TokenStream::new();
    }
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
        let write_flag = quote!(::gvas_runtime::wire::Wire::write(&#local.is_some(), __writer, __private::Repr::<#flag>::NEW) #propagate;);
        let agrees = agrees(field);
        match field.attributes.when.value() {
            Some(condition) => quote!(if #condition { #write_flag } else { #agrees #propagate; }),
            None => write_flag,
        }
    } else if field.attributes.peek.is_given()
        || field.attributes.trailing.is_given()
        || field.attributes.first_fit.is_given()
    {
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

/// Each attribute wraps the writing of the value in one more step, from the inside out.
fn present(field: &Field) -> TokenStream {
    let attributes = &field.attributes;
    let propagate = field.propagate();
    let mut value = content(field);
    if attributes.origin.is_given() {
        value = quote!(__private::write_from_origin(__writer, |__writer| #value));
    }
    if let Some(floats) = attributes.floats.value() {
        value = quote!(__private::write_with_floats(__writer, #floats, |__writer| #value));
    }
    if let Some(coding) = attributes.coded.value() {
        value = quote!(__private::write_coded(__writer, &#coding, |__writer| #value));
    }
    let mut statements = with_its_slots_filled(field, &value);
    if let Some((place, function)) = field.checksum() {
        statements = quote!(__private::write_checked(__writer, #place, #function, |__writer| {
            #statements
            ::core::result::Result::Ok(())
        })?;);
    }
    if let Some((slot, function)) = attributes.checksum_in.value().zip(attributes.checksum.value()) {
        let place = slot_local(&slot.to_string());
        statements = quote!(__private::write_summed(__writer, #place, #function, |__writer| {
            #statements
            ::core::result::Result::Ok(())
        })?;);
    }
    let own = field.owns_its_slots().then(|| prefixes(field));
    let start = SlotUse::of(&attributes.starts_at).map(|slot| slot.fill_with_the_offset(&propagate));
    let stand_in = stand_in(field);
    let size = option(attributes.trailing.expr().map(|size| quote!(#size)));
    let is_seen = attributes
        .trailing
        .is_given()
        .then(|| quote!(__private::is_seen_as_trailing(__writer, __before, #size) #propagate;));
    let before = is_seen.is_some().then(|| quote!(let __before = __writer.position();));
    quote!(#before #own #start #stand_in #statements #is_seen)
}

/// Rebinds `__value` where something else is written in the field's place.
fn stand_in(field: &Field) -> Option<TokenStream> {
    if field.attributes.names.is_given() {
        return Some(quote!(let __value = &__private::names_so_far(__writer);));
    }
    let wire = field.attributes.via.value()?;
    let propagate = field.propagate();
    let convert = quote_spanned!(wire.span()=> ::gvas_runtime::__private::converted::<_, #wire>);
    Some(quote!(let __value = &#convert(::core::clone::Clone::clone(__value)) #propagate;))
}

fn with_its_slots_filled(field: &Field, value: &TokenStream) -> TokenStream {
    let Attributes { counted_by, sized_by, ends_at, decodes_to, .. } = &field.attributes;
    let propagate = field.propagate();
    let measures = [
        (counted_by, quote!(__value.len())),
        (sized_by, quote!(__writer.position() - __from)),
        (decodes_to, quote!(__decoded_size)),
    ];
    let fills =
        measures.iter().filter_map(|(slot, measure)| Some(SlotUse::of(slot)?.fill(measure, &propagate)));
    let end = SlotUse::of(ends_at).map(|slot| slot.fill_with_the_offset(&propagate));
    let note_what_is_left = field.attributes.leaving.value().map(|size| {
        let left = left_local(field);
        quote!(#left = ::core::option::Option::Some((__writer.position(), #size));)
    });
    quote! {
        let __from = __writer.position();
        let __decoded_size = #value #propagate;
        #(#fills)*
        #end
        #note_what_is_left
    }
}

fn prefixes(field: &Field) -> TokenStream {
    let magic = magic(&field.attributes);
    let slots = field.slots().iter().map(|one| slot::reserve(field, one));
    quote!(#magic #(#slots)*)
}

fn magic(attributes: &Attributes) -> Option<TokenStream> {
    attributes.magic.value().map(|magic| quote!(__writer.put(#magic);))
}

fn content(field: &Field) -> TokenStream {
    let ty = field.wire_type();
    let context = field.context();
    let arguments = quote!(__value, __writer);
    let write_items = field.sequence_function("write_items", None);
    if let Some(call) = field.call_module(&quote!(write), &arguments) {
        call
    } else if let Some(varied) = varied::write(field) {
        varied
    } else if let Some(count) = field.attributes.count.value() {
        let write = field.sequence_function("write_prefixed", Some(count));
        quote!(#write(#arguments, #context))
    } else if let Some(length) = field.attributes.len.value() {
        let text = spell(length);
        quote!(__private::has_length(__writer, __value.len(), #length, #text).and_then(|()| #write_items(#arguments, #context)))
    } else if let Some(extents) = field.attributes.extents.value() {
        let write = field.sequence_function("write_with_extents", None);
        quote!(#write(#arguments, #context, &mut #extents))
    } else if field.attributes.counted_by.is_given() || field.attributes.rest.is_given() {
        quote!(#write_items(#arguments, #context))
    } else {
        let write = field.function_of(&field.as_wire(), "write");
        quote_spanned!(ty.span()=> #write(#arguments, #context))
    }
}
