//! Slots: sizes, counts and offsets that are on the wire only, and the attributes that fill them.

use super::model::Field;
use crate::argument::{Attribute, Binding};
use crate::gate::Range;
use crate::syntax::{integer_literal, spell};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{BinOp, Expr, Ident, Type};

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

    /// The generated variable that says whether the slot is there.
    pub fn is_there(self) -> Ident {
        presence_local(&spell(self.name))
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

    /// The same for an offset, which is not stated where its slot is absent.
    pub fn fill_with_the_offset(self, propagate: &TokenStream) -> TokenStream {
        let (is_there, fill) = (self.is_there(), self.fill(&quote!(__private::offset(__writer)), propagate));
        quote!(if #is_there { #fill })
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

/// A `bool` expression for a slot that is not always there.
fn presence(slot: &Binding) -> Option<TokenStream> {
    let is_open = slot.since.as_ref().map(|gate| Range::since(gate).is_open());
    let conditions = Vec::from_iter(
        is_open.into_iter().chain(slot.condition.as_ref().map(|condition| quote!((#condition)))),
    );
    (!conditions.is_empty()).then(|| quote!(#(#conditions)&&*))
}

/// A `bool` expression that says whether the field's slots are `i32`s in this version.
fn are_narrow(field: &Field) -> Option<TokenStream> {
    field.attributes.i32_until.value().map(|gate| Range::until(&gate.0).is_open())
}

/// A slot of bytes holds a checksum, and any other a number.
pub fn holds_a_checksum(slot: &Binding) -> bool {
    matches!(slot.ty, Type::Array(_))
}

/// The statements that read one of the field's slots.
pub fn read(field: &Field, slot: &Binding) -> TokenStream {
    let (local, is_there, ty) = (slot_local(&slot.name.to_string()), presence_local(&slot.name), &slot.ty);
    let propagate = field.propagate();
    let presence = presence(slot).unwrap_or(quote!(true));
    // The size of a chunk has a name that the derive made up.
    let name = if field.attributes.chunk.is_given() { "size".to_owned() } else { slot.name.to_string() };
    let length = quote!(__private::read_slot::<#ty>(__reader, #name));
    let value = match are_narrow(field) {
        _ if holds_a_checksum(slot) => quote!(__private::Stated::<#ty>::read(__reader)),
        Some(are_narrow) => {
            quote!((if #are_narrow { __private::read_slot::<i32>(__reader, #name) } else { #length }))
        }
        None => length,
    };
    quote! {
        let #is_there = #presence;
        let #local = if #is_there { #value #propagate } else { ::core::default::Default::default() };
    }
}

/// The statements that hold the place of one of the field's slots.
pub fn reserve(field: &Field, slot: &Binding) -> TokenStream {
    let (local, is_there, ty) = (slot_local(&slot.name.to_string()), presence_local(&slot.name), &slot.ty);
    let number = number_local(&slot.name.to_string());
    let any = |ty: TokenStream| quote!(__private::AnyReserved::new::<#ty>(__writer));
    let (wide, narrow) = (any(quote!(#ty)), any(quote!(i32)));
    let place = match (presence(slot), are_narrow(field)) {
        _ if holds_a_checksum(slot) => quote!(#is_there.then(|| __private::Stated::<#ty>::reserve(__writer))),
        (None, None) => quote!(__private::Reserved::<#ty>::new(__writer)),
        (_, None) => quote!(__private::MaybeReserved(#is_there.then(|| #wide))),
        (_, Some(are_narrow)) => {
            quote!(__private::MaybeReserved(#is_there.then(|| if #are_narrow { #narrow } else { #wide })))
        }
    };
    let presence = presence(slot).unwrap_or(quote!(true));
    quote!(let #is_there = #presence; let #local = #place; let mut #number: usize = 0;)
}

/// The generated variable that says whether a slot is there.
pub fn presence_local(name: &impl ToString) -> Ident {
    format_ident!("{}_is_there", slot_local(&name.to_string()))
}

/// The generated variable that holds a slot: its number on reading, and its place on writing.
pub fn slot_local(name: &str) -> Ident {
    format_ident!("__slot_{}", name.replace(|letter: char| !letter.is_alphanumeric(), "_"))
}

/// The generated variable that holds the number which a slot was filled with.
pub fn number_local(name: &str) -> Ident {
    format_ident!("{}_number", slot_local(name))
}
