//! `#[derive(Wire)]`.

mod check;
mod chunk;
mod describe;
mod first_fit;
mod foreign;
mod governing;
mod located;
pub mod model;
pub mod named;
mod read;
mod rest;
mod slot;
mod slot_rules;
mod span;
mod step;
mod trace;
pub mod varied;
mod write;

use crate::pipeline::Pipeline;
use model::Model;
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub fn expand(input: &DeriveInput) -> TokenStream {
    Pipeline { parse: Model::parse, check: check::check, implement, stub }.run(input)
}

fn implement(model: &Model) -> TokenStream {
    let min_size = read::min_size(model);
    let read = read::body(model);
    let write = write::body(model);
    let wire = wire_impl(model, &min_size, [&read, &write, &rest::body(model)], step::body(model));
    let description = describe::implementation(model);
    let assertions = model.ranges().map(crate::gate::Range::assertions);
    quote!(#wire #description #(#assertions)*)
}

fn stub(model: &Model) -> TokenStream {
    let never = quote!(::core::unreachable!());
    let wire = wire_impl(model, &quote!(0), [&never; 3], None);
    let description = describe::with_lines(model, &[]);
    quote!(#wire #description)
}

fn wire_impl(
    model: &Model,
    min_size: &TokenStream,
    [read, write, takes_the_rest]: [&TokenStream; 3],
    step_over: Option<TokenStream>,
) -> TokenStream {
    let name = &model.input.ident;
    let generics = model.bounded_generics();
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let context = model.attributes.context.bindings();
    let (names, types): (Vec<_>, Vec<_>) = context.iter().map(|binding| (&binding.name, &binding.ty)).unzip();
    let pattern = quote!((#(#names),*));
    let context = quote!((#(#types),*));
    // A value returned from a call is copied once more, which costs as much as decoding a small one.
    // Without optimization, inlining would only swell the stack.
    let inline =
        quote!(#[cfg_attr(debug_assertions, inline)] #[cfg_attr(not(debug_assertions), inline(always))]);
    let step_over = step_over.map(|body| {
        quote! {
            const CAN_BE_STEPPED_OVER: bool = true;

            fn step_over(__reader: &mut ::gvas_runtime::wire::Reader<'_>, #pattern: #context) -> ::gvas_runtime::Result<()> {
                let __versions = __reader.versions();
                #body
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl #parameters ::gvas_runtime::wire::Wire<#context> for #name #arguments #bounds {
            const MIN_SIZE: usize = #min_size;

            #inline
            fn read(__reader: &mut ::gvas_runtime::wire::Reader<'_>, #pattern: #context) -> ::gvas_runtime::Result<Self> {
                let __versions = __reader.versions();
                #read
            }

            #[inline]
            fn write(&self, __writer: &mut ::gvas_runtime::wire::Writer<'_>, #pattern: #context) -> ::gvas_runtime::Result<()> {
                let __versions = __writer.versions();
                #write
            }

            #[inline]
            fn takes_the_rest(&self, __versions: &::gvas_runtime::Versions, #pattern: #context) -> bool {
                #takes_the_rest
            }

            #step_over
        }
    }
}
