//! `#[derive(Tagged)]`.

pub fn expand(_: &syn::DeriveInput) -> proc_macro2::TokenStream {
    Default::default()
}
