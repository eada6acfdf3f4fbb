//! Version gates: `since` and `until`, shared by both derives.

use crate::mistakes::Mistakes;
use crate::syntax::spell;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;
use syn::spanned::Spanned;

/// Open when one gate of every `since` group is reached and no `until` gate is.
#[derive(Default)]
pub struct Range {
    since: Vec<Vec<Expr>>,
    until: Vec<Expr>,
}

impl Range {
    pub fn parse(attributes: &Attributes, mistakes: &mut Mistakes) -> Self {
        let since = attributes.since.0.iter().map(|gate| alternatives(&gate.0, mistakes)).collect();
        let until = attributes.until.0.iter().flat_map(|gate| alternatives(&gate.0, mistakes)).collect();
        Self { since, until }
    }

    pub fn until(gate: &Expr) -> Self {
        Self { since: Vec::new(), until: vec![gate.clone()] }
    }

    pub fn since(gate: &Expr) -> Self {
        Self { since: vec![vec![gate.clone()]], until: Vec::new() }
    }

    pub fn is_gated(&self) -> bool {
        !(self.since.is_empty() && self.until.is_empty())
    }

    /// Whether both are written with the same gates, so that neither is ever open without the other.
    pub fn is_spelt_like(&self, other: &Self) -> bool {
        let spelt = |range: &Self| {
            let since: Vec<Vec<_>> =
                range.since.iter().map(|group| group.iter().map(spell).collect()).collect();
            (since, range.until.iter().map(spell).collect::<Vec<_>>())
        };
        spelt(self) == spelt(other)
    }

    /// A `bool` expression over `__versions`.
    pub fn is_open(&self) -> TokenStream {
        let reached = |gate: &Expr| {
            let gate = constant(gate);
            quote!(__versions.passes(const { #gate }))
        };
        let since = self.since.iter().map(|group| {
            let group = group.iter().map(reached);
            quote!((false #(|| #group)*))
        });
        let until = self.until.iter().map(reached);
        quote!((true #(&& #since)* #(&& !#until)*))
    }

    /// A `&'static Range` for messages and layout descriptions.
    pub fn description(&self) -> TokenStream {
        let since = self.since.iter().map(|group| {
            let group = group.iter().map(constant);
            quote!(&[#(#group),*])
        });
        let until = self.until.iter().map(constant);
        quote!(const { &__private::Range { since: &[#(#since),*], until: &[#(#until),*] } })
    }

    /// Only rustc knows the numbers, so an empty range is caught by a constant.
    pub fn assertions(&self) -> TokenStream {
        let plain = self.since.iter().filter(|group| group.len() == 1).flatten();
        let pairs = plain.flat_map(|since| self.until.iter().map(move |until| (since, until)));
        pairs
            .map(|(since, until)| {
                let message = format!(
                    "this range is empty: `until = {}` must be later than `since = {}`",
                    spell(until),
                    spell(since)
                );
                let first = constant(since);
                let end = constant(until);
                quote_spanned!(until.span()=> const _: () = ::core::assert!(#first.may_precede(#end), #message);)
            })
            .collect()
    }
}

fn constant(gate: &Expr) -> TokenStream {
    let new = quote!(__private::Gate::new);
    quote_spanned!(gate.span()=> #new(#gate, #gate as i32))
}

fn alternatives(gate: &Expr, mistakes: &mut Mistakes) -> Vec<Expr> {
    match gate {
        Expr::Call(call) if spell(&call.func) == "any" && !call.args.is_empty() => {
            call.args.iter().cloned().collect()
        }
        Expr::Call(call) => {
            mistakes.add(call, "a gate is a version such as `MyGame::AddedMana`, or `any(First, Second)`");
            Vec::new()
        }
        _ => vec![gate.clone()],
    }
}

/// `default` and `droppable` say what happens while a gate is closed, so they need one.
pub fn check_needs_gate(keys: &[Option<&syn::Ident>], range: &Range, mistakes: &mut Mistakes) {
    for key in keys.iter().flatten().filter(|_| !range.is_gated()) {
        mistakes.add(
            key,
            format!("`{key}` applies only while a gate is closed; add `since` or `until`, or remove it"),
        );
    }
}
