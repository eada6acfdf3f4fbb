//! The stages that `Wire` and `Tagged` both run.

use crate::mistakes::Mistakes;
use proc_macro2::TokenStream;
use quote::quote;

/// What one derive does with its model `M`.
pub struct Pipeline<I, M> {
    pub parse: fn(I, &mut Mistakes) -> M,
    pub check: fn(&M, &mut Mistakes),
    pub implement: fn(&M) -> TokenStream,
    /// Stands in after a mistake, so that no use of the type adds an error of its own.
    pub stub: fn(&M) -> TokenStream,
}

impl<I, M> Pipeline<I, M> {
    pub fn run(self, input: I) -> TokenStream {
        let mut mistakes = Mistakes::default();
        let model = (self.parse)(input, &mut mistakes);
        // An attribute that failed to parse would only be reported again as a missing one.
        if mistakes.is_empty() {
            (self.check)(&model, &mut mistakes);
        }
        let items = if mistakes.is_empty() { (self.implement)(&model) } else { (self.stub)(&model) };
        let mistakes = mistakes.into_tokens();
        quote! {
            #mistakes
            #[allow(unused_parens, unused_variables, unused_mut, unused_assignments, unreachable_patterns, clippy::all, clippy::pedantic)]
            const _: () = {
                use ::gvas_runtime::__private;
                #items
            };
        }
    }
}
