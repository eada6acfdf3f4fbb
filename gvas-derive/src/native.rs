//! `#[derive(HasParts)]` and `#[derive(Fingerprint)]`. Their traits are private to `gvas-runtime`, so
//! only that crate can use them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Fields, parse_quote};

/// A struct with named fields is reached by those names. A tuple struct stands for its one value.
pub fn expand_parts(input: &DeriveInput) -> TokenStream {
    let methods = match &input.data {
        Data::Struct(data) if matches!(data.fields, Fields::Named(_)) => by_name(&data.fields),
        Data::Struct(data) if data.fields.len() == 1 => as_its_one_value(),
        _ => {
            let message = "`HasParts` needs a struct with named fields, or a tuple struct of one field";
            return syn::Error::new_spanned(&input.ident, message).into_compile_error();
        }
    };
    let name = quote!(crate::structs::HasParts);
    let fields = implementation(input, &name, &quote!(#name + ::core::default::Default), &methods);
    let fingerprint = expand_fingerprint(input);
    quote!(#fields #fingerprint)
}

fn by_name(fields: &Fields) -> TokenStream {
    let names = fields.members();
    quote! {
        fn parts(&mut self) -> crate::structs::Parts<'_> {
            crate::structs::Parts::Named(::std::vec![#((::core::stringify!(#names), &mut self.#names)),*])
        }
    }
}

fn as_its_one_value() -> TokenStream {
    quote! {
        fn parts(&mut self) -> crate::structs::Parts<'_> {
            crate::structs::HasParts::parts(&mut self.0)
        }

        fn resize(&mut self, length: usize) -> bool {
            crate::structs::HasParts::resize(&mut self.0, length)
        }

        fn element(&mut self, position: usize) -> ::core::option::Option<&mut dyn crate::structs::HasParts> {
            crate::structs::HasParts::element(&mut self.0, position)
        }
    }
}

/// A fingerprint is the position of the variant, then the fingerprint of each field.
pub fn expand_fingerprint(input: &DeriveInput) -> TokenStream {
    let variants: Vec<(TokenStream, &Fields)> = match &input.data {
        Data::Struct(data) => vec![(quote!(Self), &data.fields)],
        Data::Enum(data) => {
            let with_path = |variant: &syn::Variant| {
                let name = &variant.ident;
                quote!(Self::#name)
            };
            data.variants.iter().map(|variant| (with_path(variant), &variant.fields)).collect()
        }
        Data::Union(_) => Vec::new(),
    };
    let name = quote!(crate::structs::Fingerprint);
    let arms = variants.iter().enumerate().map(|(position, (path, fields))| {
        let members = fields.members();
        let locals: Vec<_> = (0..fields.len()).map(|field| format_ident!("field{field}")).collect();
        quote! {
            #path { #(#members: #locals),* } => {
                #name::fingerprint(&#position, bytes);
                #(#name::fingerprint(#locals, bytes);)*
            }
        }
    });
    let method = quote! {
        fn fingerprint(&self, bytes: &mut ::std::vec::Vec<u8>) {
            match self { #(#arms)* }
        }
    };
    implementation(input, &name, &name, &method)
}

fn implementation(
    input: &DeriveInput,
    trait_name: &TokenStream,
    bound: &TokenStream,
    methods: &TokenStream,
) -> TokenStream {
    let mut generics = input.generics.clone();
    for parameter in input.generics.type_params().map(|parameter| &parameter.ident) {
        generics.make_where_clause().predicates.push(parse_quote!(#parameter: #bound));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let name = &input.ident;
    quote!(#[automatically_derived] impl #parameters #trait_name for #name #arguments #bounds { #methods })
}
