//! `#[derive(CustomVersion)]`.

use crate::mistakes::Mistakes;
use crate::syntax::{guid_words, integer_literal};
use crate::vocabulary::{Attributes, Derive, Place};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Ident, LitStr};

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let ty = &input.ident;
    let attributes = Attributes::parse(&input.attrs, Derive::CustomVersion, Place::Enum, &mut mistakes);
    let members = members(input, &mut mistakes);
    let (variants, numbers): (Vec<_>, Vec<_>) =
        members.iter().map(|member| (member.name, member.number)).unzip();
    let engines = members.iter().filter_map(|Member { number, attributes, .. }| {
        attributes.engine.value().map(|release| quote!((#number, #release)))
    });
    let unverified =
        members.iter().filter(|member| member.attributes.unverified.is_given()).map(|member| member.number);
    let is_complete = attributes.complete.is_given();
    let names = variants.iter().map(ToString::to_string);
    let friendly = attributes.name.value().map_or_else(|| ty.to_string(), LitStr::value);
    let releases = attributes.releases.value().map_or_else(|| quote!([]), |releases| quote!(#releases));

    attributes.at_most_one_of(&[attributes.guid.key(), attributes.changelist.key()], &mut mistakes);
    let (axis, custom) = match attributes.__axis.value() {
        Some(axis) => (quote!(#axis), None),
        None if attributes.changelist.is_given() => (quote!(Changelist), None),
        None => {
            let words = guid(ty, &attributes, &mut mistakes);
            let custom = quote! {
                impl ::gvas_runtime::version::CustomVersion for #ty {
                    const GUID: ::gvas_runtime::Guid = ::gvas_runtime::Guid::new(#(#words),*);
                }
            };
            (quote!(Custom(<Self as ::gvas_runtime::version::CustomVersion>::GUID)), Some(custom))
        }
    };
    let mistakes = mistakes.into_tokens();
    quote! {
        #mistakes
        #custom
        #[automatically_derived]
        impl ::gvas_runtime::version::Version for #ty {
            const AXIS: ::gvas_runtime::version::Axis = ::gvas_runtime::version::Axis::#axis;
            const NAME: &'static str = #friendly;
            const MEMBERS: &'static [(i32, &'static str)] = &[#((#numbers, #names)),*];
            const RELEASES: &'static [(::gvas_runtime::version::EngineRelease, i32)] = &#releases;
            const ENGINES: &'static [(i32, ::gvas_runtime::version::EngineRelease)] = &[#(#engines),*];
            const IS_COMPLETE: bool = #is_complete;
            const UNVERIFIED: &'static [i32] = &[#(#unverified),*];

            fn number(&self) -> i32 {
                #[allow(unreachable_patterns)]
                match self { #(Self::#variants { .. } => #numbers,)* _ => -1 }
            }

            fn from_number(number: i32) -> ::core::option::Option<Self> {
                #[allow(unreachable_patterns)]
                match number {
                    #(#numbers => ::core::option::Option::Some(Self::#variants),)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    }
}

fn guid(ty: &Ident, attributes: &Attributes, mistakes: &mut Mistakes) -> [u32; 4] {
    match attributes.guid.value().map(guid_words) {
        Some(Ok(words)) => return words,
        Some(Err(error)) => mistakes.add_error(error),
        None if mistakes.is_empty() => {
            mistakes.add(ty, "a custom version needs its GUID; add `#[gvas(guid = \"...\")]`");
        }
        None => {}
    }
    [0; 4]
}

struct Member<'a> {
    name: &'a Ident,
    number: i32,
    attributes: Attributes,
}

fn members<'a>(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Vec<Member<'a>> {
    let Data::Enum(data) = &input.data else {
        mistakes.add(&input.ident, "a custom version is a list of numbers; make this an enum");
        return Vec::new();
    };
    let mut members = Vec::new();
    let mut previous = -1;
    for variant in &data.variants {
        let attributes = Attributes::parse(&variant.attrs, Derive::CustomVersion, Place::Variant, mistakes);
        if !variant.fields.is_empty() {
            mistakes.add(&variant.fields, "a version is only a number; remove the fields");
            continue;
        }
        let written = variant.discriminant.as_ref().map(|(_, number)| number);
        match written.map_or(Some(i128::from(previous) + 1), integer_literal).map(i32::try_from) {
            Some(Ok(number)) if number > previous => {
                members.push(Member { name: &variant.ident, number, attributes });
                previous = number;
            }
            Some(Ok(..0)) => {
                mistakes.add(written, "a negative number means that a save lacks the version; use 0 or more")
            }
            Some(Ok(_)) => {
                mistakes.add(written, format!("version numbers must increase; use one above {previous}"))
            }
            _ => mistakes.add(
                written.map_or_else(|| quote!(#variant), |number| quote!(#number)),
                "write the version as a whole number that fits an `i32`",
            ),
        }
    }
    let later_engine = members.iter().find_map(|member| member.attributes.engine.key());
    if let Some(key) = later_engine.filter(|_| !members[0].attributes.engine.is_given()) {
        mistakes
            .add(key, "the versions before this one have no engine; give the first variant an `engine` too");
    }
    members
}
