//! `#[derive(Fields)]`: shows a `Wire` type as ordinary values, its *view*, and takes those back.
//!
//! The view is what `Tagged` converts to and from, so this derive implements that trait.

use crate::mistakes::Mistakes;
use crate::pipeline::Pipeline;
use crate::syntax::{argument_of, function_of, innermost, is_a_number, is_named, spell};
use crate::tagged::emit::{declaration_method, impl_of, tagged_impl, transparent};
use crate::wire::model::{Body, Field, Model, Variant};
use crate::wire::named::name_and_value;
use crate::wire::varied::heads_of;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, Type};

pub fn expand(input: &DeriveInput) -> TokenStream {
    Pipeline { parse: Model::parse, check, implement, stub }.run(input)
}

fn check(model: &Model, mistakes: &mut Mistakes) {
    for fields in model.field_lists() {
        for second in fields.iter().filter_map(|field| field.attributes.flatten.key()).skip(1) {
            mistakes.add(
                second,
                "one field takes all the members that are not the struct's own; remove this `flatten`",
            );
        }
        for key in
            fields.iter().filter(|field| field.is_option()).filter_map(|field| field.attributes.flatten.key())
        {
            mistakes.add(
                key,
                "nothing would show that a flattened field is absent; remove `flatten` or the `Option`",
            );
        }
    }
}

fn implement(model: &Model) -> TokenStream {
    if let Body::Struct(fields) = &model.body
        && let Some([name, value]) = name_and_value(fields)
    {
        return as_one_member(model, name, value);
    }
    match &model.body {
        Body::Struct(fields) => match &fields[..] {
            [only] if stands_for_its_value(only) => transparent(model.input, only.ty),
            _ => as_a_struct(
                model,
                &read_struct(&quote!(Self), fields),
                &write_struct(fields),
                &declare_struct(fields),
            ),
        },
        Body::Enum(variants) if variants.iter().all(|variant| variant.fields.is_empty()) => {
            as_a_name(model, variants)
        }
        Body::Enum(variants) => {
            as_a_struct(model, &read_variant(variants), &write_variant(variants), &declare_variants(variants))
        }
    }
}

fn as_one_member(model: &Model, name: &Field, value: &Field) -> TokenStream {
    let (name, value) = (&name.member, &value.member);
    let methods = quote! {
        fn property(&self) -> &::gvas_runtime::Property {
            &self.#value
        }

        fn of_property(#name: ::gvas_runtime::FString, #value: ::gvas_runtime::Property) -> Self {
            Self { #name, #value }
        }
    };
    impl_of(model.input, &quote!(::gvas_runtime::pack::Member), &methods)
}

fn stub(model: &Model) -> TokenStream {
    let never = quote!(::core::unreachable!());
    let marker = marker(model, &quote!(true));
    let tagged = tagged_impl(model.input, [&never; 3], &TokenStream::new());
    quote!(#tagged #marker)
}

fn marker(model: &Model, may_hold_a_payload: &TokenStream) -> TokenStream {
    let name = model.input.ident.unraw().to_string();
    let items = quote! {
        const NAME: &'static str = #name;
        type Payloads = __private::typed::Payloads<{ #may_hold_a_payload }>;
    };
    impl_of(model.input, &quote!(::gvas_runtime::Fields), &items)
}

/// A constant. What lies behind a `Vec` or a `Box` is not asked, since it may be this type again.
fn may_hold_a_payload(model: &Model) -> TokenStream {
    let of_a_field = |field: &Field| {
        let (ty, inner) = (field.wire_type(), innermost(field.wire_type()));
        let is_plain =
            is_a_number(inner) || ["bool", "String", "FString"].iter().any(|name| is_named(inner, name));
        match (is_plain, std::ptr::eq(ty, inner)) {
            _ if field.attributes.with.is_given() || field.shown_in.is_some() => quote!(true),
            (true, _) => quote!(false),
            (_, true) => {
                quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::typed::Shown>::MAY_HOLD_A_PAYLOAD)
            }
            _ => quote!(true),
        }
    };
    let fields = model.field_lists().into_iter().flatten().map(of_a_field);
    if model.input.generics.params.is_empty() { quote!(false #(|| #fields)*) } else { quote!(true) }
}

/// A function of `Shown` for the type of a field.
fn as_shown(field: &Field, function: &str) -> TokenStream {
    let ty = field.wire_type();
    function_of(ty, &quote_spanned!(ty.span()=> <#ty as ::gvas_runtime::__private::typed::Shown>), function)
}

/// The one field of a tuple needs no name, unless it may be absent or is converted.
fn stands_for_its_value(field: &Field) -> bool {
    field.name().is_none() && !field.is_option() && !field.attributes.via.is_given() && !is_unknown(field)
}

/// Whether the field is bytes that the layout only keeps: a fixed array, or all that remain.
fn is_unknown(field: &Field) -> bool {
    let is_bare = field.attributes.rest.is_given() || matches!(field.wire_type(), Type::Array(_));
    is_bare && is_named(innermost(field.wire_type()), "u8")
}

/// `read` takes the fields from `__view`, and `write` adds them to it.
fn as_a_struct(
    model: &Model,
    read: &TokenStream,
    write: &TokenStream,
    declaration: &TokenStream,
) -> TokenStream {
    let may_hold_a_payload = may_hold_a_payload(model);
    let mut more = declaration_method(declaration);
    more.extend(quote!(const MAY_HOLD_A_PAYLOAD: bool = #may_hold_a_payload;));
    let mut reader = quote!(|__view| #read);
    let mut writer = quote!({ #write ::core::result::Result::Ok(()) });
    // A struct that is flattened has its members among those of the outer one, which saves copying them.
    if matches!(model.body, Body::Struct(_)) {
        more.extend(quote! {
            fn from_view(__view: __private::typed::ViewIn<'_>) -> ::gvas_runtime::Result<Self> {
                #read
            }

            fn add_to_a_view(&self, __view: &mut __private::typed::ViewOut<'_>) -> ::gvas_runtime::Result<()> #writer
        });
        writer = quote!(<Self as ::gvas_runtime::Tagged>::add_to_a_view(self, __view));
        reader = quote!(<Self as ::gvas_runtime::Tagged>::from_view);
    }
    let methods = [
        &quote!(__private::typed::read_view(__value, __place, __reading, #reader)),
        &quote!(__private::typed::write_view::<Self>(__place, __writing, &|__view| #writer)),
        &quote!(::core::option::Option::Some(__private::typed::view_type())),
    ];
    let tagged = tagged_impl(model.input, methods, &more);
    let marker = marker(model, &may_hold_a_payload);
    quote!(#tagged #marker)
}

fn name_of(field: &Field) -> String {
    field.name().map_or_else(|| spell(&field.member), |name| name.unraw().to_string())
}

/// The fields but for heads, which the field that is parallel to them shows.
fn shown<'a, 'b>(fields: &'a [Field<'b>]) -> impl Iterator<Item = &'a Field<'b>> {
    fields.iter().filter(|field| field.shown_in.is_none())
}

/// For a field with `parallel_to`, the types of a head and of its own element.
fn parallel_types(field: &Field, fields: &[Field]) -> Option<TokenStream> {
    let (head, element) = (argument_of(heads_of(field, fields)?.ty, "Vec")?, argument_of(field.ty, "Vec")?);
    Some(quote!(#head, #element))
}

fn read_struct(path: &TokenStream, fields: &[Field]) -> TokenStream {
    let has_flattened = fields.iter().any(|field| field.attributes.flatten.is_given());
    let own: Vec<_> =
        shown(fields).filter(|field| !field.attributes.flatten.is_given()).map(name_of).collect();
    let position_of = |field: &Field| own.iter().position(|name| *name == name_of(field));
    let members = fields.iter().map(|field| &field.member);
    let pairs = fields.iter().filter_map(|field| {
        let (heads, local, position) = (&heads_of(field, fields)?.local, &field.local, position_of(field)?);
        let types = parallel_types(field, fields)?;
        Some(quote!(let (#heads, #local) = __fields.parallel::<#types>(#position)?;))
    });
    let values = fields.iter().map(|field| {
        let local = &field.local;
        if field.shown_in.is_some() || field.attributes.parallel_to.is_given() {
            quote!(#local)
        } else {
            read_field(field, position_of(field))
        }
    });
    quote!({
        let __fields = __view.fields(&[#(#own),*], #has_flattened)?;
        #(#pairs)*
        ::core::result::Result::Ok(#path { #(#members: #values),* })
    })
}

/// `position` is that among the fields which have a member. A flattened one has none.
fn read_field(field: &Field, position: Option<usize>) -> TokenStream {
    let name = name_of(field);
    let convert = quote!(|__shown| __private::converted(__shown).map_err(|__error| __error.in_field(#name)));
    let [flattened, required, optional] =
        ["flattened", "required", "optional"].map(|function| as_shown(field, function));
    let Some(position) = position else { return quote!(#flattened(&__fields)?) };
    match (field.is_option(), field.attributes.via.is_given()) {
        (false, false) => quote!(#required(&__fields, #position)?),
        (true, false) => quote!(#optional(&__fields, #position)?),
        (false, true) => quote!(#required(&__fields, #position).and_then(#convert)?),
        (true, true) => quote!(#optional(&__fields, #position)?.map(#convert).transpose()?),
    }
}

fn pattern(path: &TokenStream, fields: &[Field]) -> TokenStream {
    let members = fields.iter().map(|field| &field.member);
    let locals = fields.iter().map(|field| &field.local);
    quote!(#path { #(#members: ref #locals),* })
}

fn write_struct(fields: &[Field]) -> TokenStream {
    let pattern = pattern(&quote!(Self), fields);
    let writes = write_fields(fields);
    quote!(let #pattern = *self; #writes)
}

fn write_fields(fields: &[Field]) -> TokenStream {
    let write = |field: &Field| match heads_of(field, fields).zip(parallel_types(field, fields)) {
        Some((heads, types)) => {
            let (name, heads, local) = (name_of(field), &heads.local, &field.local);
            quote!(__view.add_parallel::<#types>(#name, #heads, #local)?;)
        }
        None => write_field(field),
    };
    shown(fields).map(write).collect()
}

fn write_field(field: &Field) -> TokenStream {
    let name = name_of(field);
    let local = &field.local;
    let shown = match field.attributes.via.is_given() {
        true => quote!(&__private::converted(::core::clone::Clone::clone(#local))?),
        false => quote!(#local),
    };
    let add = if field.attributes.flatten.is_given() {
        let add = as_shown(field, "add_flattened");
        quote!(#add(__view, #shown)?;)
    } else {
        let (add, role) = (as_shown(field, "add"), role_of(field));
        quote!(#add(__view, #name, #role, #shown)?;)
    };
    if field.is_option() {
        quote!(if let ::core::option::Option::Some(#local) = #local { #add })
    } else {
        add
    }
}

fn role_of(field: &Field) -> TokenStream {
    if is_unknown(field) {
        quote!(__private::typed::Role::Unknown)
    } else {
        quote!(__private::typed::Role::Field)
    }
}

fn no_declaration() -> TokenStream {
    quote!(<__private::typed::Declaration as ::core::default::Default>::default())
}

fn declare_struct(fields: &[Field]) -> TokenStream {
    let steps = shown(fields).map(|field| {
        let (name, role) = (name_of(field), role_of(field));
        let [declare, declare_flattened] =
            ["declare", "declare_flattened"].map(|function| as_shown(field, function));
        match parallel_types(field, fields) {
            Some(types) => quote!(__so_far.parallel::<#types>(#name)),
            None if field.attributes.flatten.is_given() => quote!(#declare_flattened(__so_far)),
            None => quote!(#declare(__so_far, #name, #role)),
        }
    });
    let nothing = no_declaration();
    quote!({ let __so_far = #nothing; #(let __so_far = #steps;)* __so_far })
}

fn declare_variants(variants: &[Variant]) -> TokenStream {
    let steps = variants.iter().map(|variant| {
        let name = variant.name.unraw().to_string();
        match &variant.fields[..] {
            [only] if stands_for_its_value(only) => {
                let declare = as_shown(only, "declare");
                quote!(#declare(__so_far, #name, __private::typed::Role::Field))
            }
            fields => {
                let inside = declare_struct(fields);
                quote!(__so_far.variant(#name, || #inside))
            }
        }
    });
    let nothing = no_declaration();
    quote!({ let __so_far = #nothing; #(let __so_far = #steps;)* __so_far })
}

/// The view of an enum has one member, which is named after the variant.
fn read_variant(variants: &[Variant]) -> TokenStream {
    let names: Vec<_> = variants.iter().map(|variant| variant.name.unraw().to_string()).collect();
    let arms = variants.iter().enumerate().map(|(position, variant)| {
        let ident = variant.name;
        let name = &names[position];
        let value = match &variant.fields[..] {
            [only] if stands_for_its_value(only) => {
                let required = as_shown(only, "required");
                quote!(#required(&__view.fields(&[#name], false)?, 0).map(Self::#ident))
            }
            fields => {
                let read = read_struct(&quote!(Self::#ident), fields);
                quote!(__view.inside(|__view| #read))
            }
        };
        quote!(#position => #value,)
    });
    quote!(match __view.variant(&[#(#names),*])? { #(#arms)* _ => ::core::unreachable!() })
}

fn write_variant(variants: &[Variant]) -> TokenStream {
    let arms = variants.iter().map(|variant| {
        let ident = variant.name;
        let name = ident.unraw().to_string();
        let pattern = pattern(&quote!(Self::#ident), &variant.fields);
        match &variant.fields[..] {
            [only] if stands_for_its_value(only) => {
                let (local, add) = (&only.local, as_shown(only, "add"));
                quote!(#pattern => #add(__view, #name, __private::typed::Role::Field, #local)?,)
            }
            fields => {
                let writes = write_fields(fields);
                quote!(#pattern => __view.add_struct(#name, &|__view| { #writes ::core::result::Result::Ok(()) })?,)
            }
        }
    });
    quote!(match *self { #(#arms)* })
}

/// An enum without fields is shown as its variant's name.
fn as_a_name(model: &Model, variants: &[Variant]) -> TokenStream {
    let idents: Vec<_> = variants.iter().map(|variant| variant.name).collect();
    let names: Vec<_> = idents.iter().map(|ident| ident.unraw().to_string()).collect();
    let positions = 0..names.len();
    let read = quote! {
        match __private::typed::read_enum(__value, (&[#(#names),*], false), __place, __reading)? {
            #(::core::result::Result::Ok(#positions) => ::core::result::Result::Ok(Self::#idents {}),)*
            _ => ::core::unreachable!(),
        }
    };
    let write = quote! {
        let __name = match *self { #(Self::#idents {} => #names,)* };
        ::core::result::Result::Ok(__private::typed::write_enum(::core::result::Result::Ok(__name), ::core::option::Option::None, __place, __writing))
    };
    let new_type = quote!(::core::option::Option::Some(__private::typed::variant_type()));
    tagged_impl(model.input, [&read, &write, &new_type], &TokenStream::new())
}
