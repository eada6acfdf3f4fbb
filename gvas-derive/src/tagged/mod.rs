//! `#[derive(Tagged)]`.

mod check;
mod classes;
pub mod emit;
mod model;
mod types;

use crate::pipeline::Pipeline;
use model::Model;
use proc_macro2::TokenStream;
use syn::DeriveInput;

pub fn expand(input: &DeriveInput) -> TokenStream {
    Pipeline { parse: Model::parse, check: check::check, implement: emit::implement, stub: emit::stub }
        .run(input)
}
