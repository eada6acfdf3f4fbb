//! Collects schema mistakes, so that one build reports them all.

use proc_macro2::TokenStream;
use quote::ToTokens;
use std::fmt::Display;

#[derive(Default)]
pub struct Mistakes(Vec<syn::Error>);

impl Mistakes {
    pub fn add(&mut self, offender: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(offender, message));
    }

    pub fn add_error(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}
