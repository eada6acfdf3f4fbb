//! Emits `Wire::read`.

use super::model::{Body, Field, Model, Variant};
use super::slot::{self, SlotUse, presence_local, slot_local};
use super::{chunk, first_fit, governing, located, span, trace, varied};
use crate::syntax::{option, spell};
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
        let Attributes { len, via, coded, tagged, .. } = &field.attributes;
        let special = [
            pass.key(),
            with.key(),
            repr.key(),
            count.key(),
            counted_by.key(),
            rest.key(),
            len.key(),
            via.key(),
            coded.key(),
            tagged.key(),
            field.attributes.parallel_to.key(),
        ];
        !field.has_presence_rule() && field.narrow.is_none() && special.iter().all(Option::is_none)
    };
    let sizes = fields.iter().filter(is_plain).map(|field| {
        let ty = field.ty;
        quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::wire::Wire<()>>::MIN_SIZE)
    });
    quote!(0 #(+ #sizes)*)
}

pub fn body(model: &Model) -> TokenStream {
    let value = match &model.body {
        Body::Struct(fields) => construct(&quote!(Self), fields, false),
        Body::Enum(_) => variant(model),
    };
    framed(model, &value)
}

/// Puts the reading of the fields under what the type's own attributes say.
pub fn framed(model: &Model, value: &TokenStream) -> TokenStream {
    let magic = magic(&model.attributes, &quote!(?));
    let mut body = quote!(#magic #value);
    if let Some(form) = model.attributes.references.value() {
        let under = quote_spanned!(form.span()=> ::gvas_runtime::__private::read_with_references::<#form, _>);
        body = quote!(#under(__reader, |__reader| { #body }));
    }
    match model.attributes.origin.is_given() {
        true => quote!(__private::read_from_origin(__reader, |__reader| { #body })),
        false => body,
    }
}

fn variant(model: &Model) -> TokenStream {
    let name = model.input.ident.to_string();
    let tag = model.attributes.tag.value();
    let read = |variant: &Variant| {
        let name = variant.name;
        let value = construct(
            &quote!(Self::#name),
            &variant.fields,
            tag.is_some() && variant.attributes.other.is_given(),
        );
        let value = trace::around_a_variant(model, variant, value);
        // A frame for each variant keeps a large recursive enum's stack small in debug builds.
        quote!(__private::framed(__reader, #[inline(always)] |__reader| #value))
    };
    let arm = |_, variant: &Variant| read(variant);
    match tag {
        None if model.attributes.first_fit.is_given() => first_fit::read_variant(model, read),
        Some(tag) => {
            let unknown = quote!(::core::result::Result::Err(__private::unknown_tag(__reader, #name, __tag, ::core::module_path!())));
            let choice = model.choose(&quote!(__tag), arm, &unknown);
            let note = trace::note("variant", tag);
            quote! {
                let __tag = <#tag as ::gvas_runtime::wire::Wire>::read(__reader, ())?;
                #note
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
    let (members, locals): (Vec<_>, Vec<_>) =
        fields.iter().map(|field| (&field.member, &field.local)).unzip();
    read_all(fields, first_is_tag, quote!(::core::result::Result::Ok(#path { #(#members: #locals),* })))
}

/// Reads the fields and then gives `result`. It is built from the last field back, because a field may govern all those after it.
pub fn read_all(fields: &[Field], first_is_tag: bool, result: TokenStream) -> TokenStream {
    let leave = trace::after_the_fields(fields);
    let result = quote!({ #leave #result });
    let tried_from = first_fit::tried_from(fields);
    let mut code = match tried_from.map(|start| first_fit::tuple_of(&fields[start..])) {
        Some(tried) => quote!({ #leave ::core::result::Result::Ok(#tried) }),
        None => result.clone(),
    };
    for (position, field) in fields.iter().enumerate().rev() {
        let value = if first_is_tag && position == 0 { quote!(__tag) } else { gated(field) };
        let statements = span::around_reading(fields, position, &statements(field, &value));
        let later = governed(&fields[..=position], code);
        code = quote!(#statements #later);
        if let Some(table) = fields[position..].iter().find(|table| field.locates(table)) {
            code = with_a_later_table(table, &fields[..position], &code);
        }
        let shared = shared_prefixes(field);
        let ahead = governing::waiting_from(fields, position).map(|waiting| look_ahead(fields, waiting));
        let other_chunks = chunk::read_others(fields, field);
        let mark = trace::before_a_field(fields, field);
        code = quote!(#ahead #other_chunks #mark #shared #code);
        if tried_from == Some(position) {
            let attempts = first_fit::read_both_ways(&fields[position..], &code);
            code = quote!(#leave #attempts #result);
        }
    }
    let (offsets, other_chunks) = (located::declare(fields), chunk::declare(fields));
    let level = trace::before_the_fields(fields);
    quote!({ #level #offsets #other_chunks #code })
}

/// Sets `__later` to the versions that hold at the end of the struct. The `waiting` fields are stepped over for that.
fn look_ahead(fields: &[Field], waiting: std::ops::Range<usize>) -> TokenStream {
    let steps = waiting.clone().map(|position| step_over_the_span(fields, position));
    let end = fields.iter().rposition(Field::governs).map_or(waiting.end, |last| last + 1);
    let result = quote!(::core::result::Result::Ok(__private::if_other(__versions, __outer)));
    let later = read_all(&fields[waiting.end..end], false, result);
    quote!(let __later = __private::look_ahead(__reader, |__reader| { let __outer = __versions; #(#steps)* #later })?;)
}

/// The statements that read the size of the span which starts at `position`, if one does, and go to its end.
pub fn step_over_the_span(fields: &[Field], position: usize) -> Option<TokenStream> {
    let size = span::size(span::starting_at(fields, position)?);
    let (prefixes, propagate) = (shared_prefixes(&fields[position]), fields[position].propagate());
    Some(quote!(#prefixes __private::step_over(__reader, #size) #propagate;))
}

fn statements(field: &Field, value: &TokenStream) -> TokenStream {
    let local = &field.local;
    let ty = field.ty;
    let name = field.name().into_iter();
    let extents = field.attributes.extents.value().into_iter();
    let propagate = field.propagate();
    let assertions = field.attributes.assert.0.iter().map(|condition| {
        let text = spell(condition);
        quote!(__private::holds(#condition, #text, __start) #propagate;)
    });
    let start = (!field.attributes.assert.0.is_empty()).then(|| quote!(let __start = __reader.position();));
    let value = match field.attributes.governed_later.is_given() {
        true => quote!(__private::read_under(__reader, __later.as_ref(), |__reader| {
            let __versions = __reader.versions();
            ::core::result::Result::Ok(#value)
        })?),
        false => quote!(#value),
    };
    quote! {
        #(let mut #extents = ::gvas_runtime::wire::Extents::default();)*
        #start
        let #local: #ty = #value;
        #(let #name = &#local;)*
        #(#assertions)*
    }
}

/// Puts `later` under the versions or the names that the last of `so_far` gives, if it gives any.
fn governed(so_far: &[Field], later: TokenStream) -> TokenStream {
    let Some(field) = so_far.last() else { return later };
    let local = &field.local;
    match field.attributes.names.value() {
        Some(naming) if !field.is_read_ahead() => {
            let closure = closure(so_far, &later);
            quote!(__private::read_with_names::<#naming, _>(__reader, ::core::clone::Clone::clone(&#local), #closure))
        }
        _ if field.governs() => {
            let closure = closure(so_far, &later);
            let (apply, note) =
                (governing::apply(field, &quote!(&#local)), governing::note_what_is_unusual(field));
            quote! {
                let mut __governing = ::core::option::Option::None;
                #apply
                #note
                __private::read_under(__reader, __governing.as_ref(), #closure)
            }
        }
        _ => later,
    }
}

fn with_a_later_table(table: &Field, so_far: &[Field], governed: &TokenStream) -> TokenStream {
    let naming = table.attributes.names.value();
    let offset = SlotUse::of(&table.attributes.starts_at).map(SlotUse::measure);
    let content = content(table);
    let propagate = table.propagate();
    let closure = closure(so_far, governed);
    quote! {
        let __offset = #offset #propagate;
        let __table = __private::read_ahead(__reader, __offset, |__reader| #content) #propagate;
        __private::read_with_names::<#naming, _>(__reader, __table, #closure)
    }
}

/// A closure that takes over the fields read so far, since it ends by building the value from them.
fn closure(so_far: &[Field], body: &TokenStream) -> TokenStream {
    let taken = so_far.iter().map(|field| {
        let local = &field.local;
        let name = field.name().into_iter();
        quote!(let #local = #local; #(let #name = &#local;)*)
    });
    quote!(|__reader| { let __versions = __reader.versions(); #(#taken)* #body })
}

fn gated(field: &Field) -> TokenStream {
    if field.attributes.other_chunks.is_given() {
        return quote!(__other_chunks);
    }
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
        let condition = field.attributes.when.value().into_iter();
        let note = trace::note("flag", flag);
        quote!(#((#condition) &&)* {
            let __is_set = <bool as ::gvas_runtime::wire::Wire<_>>::read(__reader, __private::Repr::<#flag>::NEW) #propagate;
            #note
            __is_set
        })
    } else if field.attributes.first_fit.is_given() {
        quote!(__is_present)
    } else if let Some(size) = field.attributes.trailing.expr() {
        quote!(__reader.rest().len() == #size)
    } else if field.attributes.trailing.is_given() {
        quote!(!__reader.rest().is_empty())
    } else if let Some(condition) = field.attributes.when.value() {
        let (names, types): (Vec<_>, Vec<_>) =
            field.attributes.peek.bindings().iter().map(|peek| (&peek.name, &peek.ty)).unzip();
        quote!({ #(let #names: #types = __private::peek(__reader.rest());)* #condition })
    } else {
        quote!(true)
    };
    quote!(if (#is_present) { ::core::option::Option::Some(#value) } else { ::core::option::Option::None })
}

/// Each attribute wraps the reading of the value in one more step, from the inside out.
fn present(field: &Field) -> TokenStream {
    let attributes = &field.attributes;
    let own = field.owns_its_slots().then(|| prefixes(field));
    let propagate = field.propagate();
    let mut value = content(field);
    if attributes.origin.is_given() {
        value = quote!(__private::read_from_origin(__reader, |__reader| #value));
    }
    if attributes.via.is_given() {
        let ty = field.value_type();
        let convert = quote_spanned!(ty.span()=> ::gvas_runtime::__private::read_converted::<_, #ty>);
        value = quote!(#convert(__reader, |__reader| #value));
    }
    if let Some(floats) = attributes.floats.value() {
        value = quote!(__private::read_with_floats(__reader, #floats, #[inline(always)] |__reader| #value));
    }
    if let Some(coding) = attributes.coded.value() {
        let size = option(SlotUse::of(&attributes.decodes_to).map(SlotUse::measure));
        value = quote!(::core::option::Option::transpose(#size).and_then(|__size| __private::read_coded(__reader, &#coding, __size, |__reader| #value)));
    }
    if let Some(size) = window_size(attributes) {
        value = quote!(match #size {
            ::core::result::Result::Ok(__size) => __reader.window(__size, |__reader| #value),
            ::core::result::Result::Err(__error) => ::core::result::Result::Err(__error),
        });
    }
    if let Some((place, function)) = field.checksum() {
        value = quote!(__private::read_checked(__reader, #place, #function, |__reader| #value));
    }
    if let Some((slot, function)) = attributes.checksum_in.value().zip(attributes.checksum.value()) {
        let (stated, is_there) = (slot_local(&slot.to_string()), presence_local(slot));
        let may_be_stale = attributes.may_be_stale.is_given();
        value = quote!(__private::read_summed(__reader, #is_there.then_some(#stated), #function, #may_be_stale, |__reader| #value));
    }
    let start = SlotUse::of(&attributes.starts_at).map(|slot| {
        let (is_there, offset) = (slot.is_there(), slot.measure());
        quote!(if #is_there { #offset.and_then(|__offset| __private::is_at(__reader, __offset)) #propagate; })
    });
    quote!({ #own #start #value #propagate })
}

/// How many bytes the field must take, as a `Result<usize>`, if something says so.
fn window_size(attributes: &Attributes) -> Option<TokenStream> {
    if let Some(slot) = SlotUse::of(&attributes.ends_at) {
        let (is_there, end) = (slot.is_there(), slot.measure());
        let distance = quote!(#end.and_then(|__offset| __private::distance_to(__reader, __offset)));
        return Some(quote!((if #is_there { #distance } else { __private::all_but(__reader, 0) })));
    }
    let all_but = attributes.leaving.value().map(|left| quote!(__private::all_but(__reader, #left)));
    all_but.or(SlotUse::of(&attributes.sized_by).map(SlotUse::measure))
}

/// The prefixes that are read in front of the field's span. Those that only this field uses are read with its value.
fn shared_prefixes(field: &Field) -> Option<TokenStream> {
    (!field.owns_its_slots()).then(|| prefixes(field))
}

fn prefixes(field: &Field) -> TokenStream {
    let propagate = field.propagate();
    let magic = magic(&field.attributes, &propagate);
    let slots = field.slots().iter().map(|one| slot::read(field, one));
    quote!(#magic #(#slots)*)
}

fn magic(attributes: &Attributes, propagate: &TokenStream) -> Option<TokenStream> {
    attributes.magic.value().map(|magic| quote!(__private::read_magic(__reader, #magic) #propagate;))
}

fn content(field: &Field) -> TokenStream {
    let ty = field.wire_type();
    let context = field.context();
    let reader = quote!(__reader);
    let read_counted = field.sequence_function("read_counted", None);
    if let Some(call) = field.call_module(&quote!(read), &reader) {
        call
    } else if let Some(varied) = varied::read(field) {
        varied
    } else if let Some(count) = field.attributes.count.value() {
        let read = field.sequence_function("read_prefixed", Some(count));
        quote!(#read(__reader, #context))
    } else if let Some(count) = SlotUse::of(&field.attributes.counted_by).map(SlotUse::measure) {
        quote!(#count.and_then(|__count| #read_counted(__reader, __count, #context)))
    } else if let Some(length) = field.attributes.len.value() {
        quote!(__private::length(#length, __reader.position()).and_then(|__count| #read_counted(__reader, __count, #context)))
    } else if let Some(extents) = field.attributes.extents.value() {
        let read = field.sequence_function("read_rest_with_extents", None);
        quote!(#read(__reader, #context, &mut #extents))
    } else if field.attributes.rest.is_given() {
        let read = field.sequence_function("read_rest", None);
        quote!(#read(__reader, #context))
    } else {
        let read = field.function_of(&field.as_wire(), "read");
        quote_spanned!(ty.span()=> #read(#reader, #context))
    }
}
