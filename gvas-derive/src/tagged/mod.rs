//! `#[derive(Tagged)]`.

mod check;
mod emit;
mod model;

use crate::mistakes::Mistakes;
use model::Model;
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub fn expand(input: &DeriveInput) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let model = Model::parse(input, &mut mistakes);
    // An attribute that failed to parse would only be reported again as a missing one.
    if mistakes.is_empty() {
        check::check(&model, &mut mistakes);
    }
    let items = if mistakes.is_empty() { emit::implement(&model) } else { emit::stub(&model) };
    let mistakes = mistakes.into_tokens();
    quote! {
        #mistakes
        #[allow(unused_parens, unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {
            use ::gvas_runtime::__private;
            #items
        };
    }
}
