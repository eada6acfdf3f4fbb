//! Slots: sizes, counts and offsets that are on the wire only, and the attributes that fill them.

use crate::argument::Attribute;
use crate::syntax::{integer_literal, spell};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{BinOp, Expr, Ident};

/// What an attribute such as `sized_by` says: `size`, `size - 4`, or `total - size`.
#[derive(Clone, Copy)]
pub struct SlotUse<'a> {
    pub name: &'a Expr,
    /// What is added to the slot's number, or taken from it, to give the field's measure.
    pub bias: Option<(Sign, &'a Expr)>,
}

#[derive(Clone, Copy)]
pub enum Sign {
    Plus,
    Minus,
}

impl<'a> SlotUse<'a> {
    pub fn of(attribute: &'a Attribute<Expr>) -> Option<Self> {
        let whole = attribute.value()?;
        let Expr::Binary(sum) = whole else { return Some(Self { name: whole, bias: None }) };
        Some(match sum.op {
            BinOp::Add(_) => Self { name: &sum.left, bias: Some((Sign::Plus, &sum.right)) },
            BinOp::Sub(_) => Self { name: &sum.left, bias: Some((Sign::Minus, &sum.right)) },
            _ => Self { name: whole, bias: None },
        })
    }

    /// The bias, if it is no number and so must name another slot.
    pub fn other_slot(self) -> Option<&'a Expr> {
        self.bias.map(|(_, bias)| bias).filter(|bias| integer_literal(bias).is_none())
    }

    /// The field's measure while reading, as a `Result<usize>`.
    pub fn measure(self) -> TokenStream {
        let slot = slot_local(&spell(self.name));
        match self.bias {
            None => quote!(::gvas_runtime::Result::<usize>::Ok(#slot)),
            Some(_) => {
                let bias = self.signed_bias(slot_local);
                quote!(__private::biased(__reader, #slot, #bias))
            }
        }
    }

    /// The statements that fill the slot from the field's `measure` while writing.
    pub fn fill(self, measure: &TokenStream, propagate: &TokenStream) -> TokenStream {
        let slot = slot_local(&spell(self.name));
        let number = number_local(&spell(self.name));
        let value = match self.bias {
            None => quote!(#measure),
            Some(_) => {
                let bias = self.signed_bias(number_local);
                quote!(__private::unbiased(__writer, #measure, #bias) #propagate)
            }
        };
        quote!(#number = #value; #slot.fill(__writer, #number) #propagate;)
    }

    fn signed_bias(self, local: fn(&str) -> Ident) -> TokenStream {
        let amount = match self.other_slot() {
            Some(other) => {
                let other = local(&spell(other));
                quote!((#other as i128))
            }
            None => self
                .bias
                .and_then(|(_, bias)| integer_literal(bias))
                .map(|number| quote!(#number))
                .unwrap_or_default(),
        };
        if matches!(self.bias, Some((Sign::Minus, _))) { quote!(-#amount) } else { amount }
    }
}

/// The generated variable that holds a slot: its number on reading, and its place on writing.
pub fn slot_local(name: &str) -> Ident {
    format_ident!("__slot_{}", name.replace(|letter: char| !letter.is_alphanumeric(), "_"))
}

/// The generated variable that holds the number which a slot was filled with.
pub fn number_local(name: &str) -> Ident {
    format_ident!("{}_number", slot_local(name))
}
