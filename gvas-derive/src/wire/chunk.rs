//! Chunks: four letters, a `u32` size and that many bytes.
//!
//! `chunk` is a shorthand for other attributes. `other_chunks` keeps the chunks that a struct does not declare.

use super::model::Field;
use crate::argument::Binding;
use crate::mistakes::Mistakes;
use crate::syntax::spell;
use crate::vocabulary::Attributes;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Type, parse_quote};

const IMPLIED: [&str; 10] =
    ["magic", "slot", "sized_by", "ends_at", "leaving", "when", "peek", "flag", "trailing", "first_fit"];

/// Adds the attributes that `chunk` stands for.
pub fn spell_out(attributes: &mut Attributes, position: usize, is_option: bool, mistakes: &mut Mistakes) {
    let Some((key, id)) = attributes.chunk.key().cloned().zip(attributes.chunk.value().cloned()) else {
        return;
    };
    let letters = <[u8; 4]>::try_from(id.value()).unwrap_or_default();
    if !letters.iter().all(u8::is_ascii_alphanumeric) {
        mistakes.add(
            &id,
            "a chunk is known by four letters or digits; for other bytes, use `magic` and `sized_by`",
        );
    }
    for (rival, _) in
        attributes.written.iter().filter(|(key, _)| IMPLIED.iter().any(|implied| key == implied))
    {
        mistakes.add(
            rival,
            format!("`chunk` says where its field starts and ends, and when it is there; remove `{rival}`"),
        );
    }
    let word = |name| Binding { name, ty: parse_quote!(u32), condition: None, since: None };
    let size = format_ident!("chunk_size_{position}");
    attributes.magic.imply(&key, id);
    attributes.sized_by.imply(&key, parse_quote!(#size));
    attributes.slot.imply(&key, vec![word(size)]);
    if is_option {
        let number = u32::from_le_bytes(letters);
        attributes.peek.imply(&key, vec![word(format_ident!("__next_chunk"))]);
        attributes.when.imply(&key, parse_quote!(__next_chunk == #number));
    }
}

/// The field that keeps the undeclared chunks, and a slice of the ids that are declared.
fn keeper<'a, 'b>(fields: &'a [Field<'b>]) -> Option<(&'a Field<'b>, TokenStream)> {
    let keeper = fields.last().filter(|last| last.attributes.other_chunks.is_given())?;
    let ids = fields.iter().filter_map(|field| field.attributes.chunk.value());
    Some((keeper, quote!(&[#(*#ids),*])))
}

/// What the undeclared chunks in front of this field stand before: its id, or `None` for the end of the struct.
fn place_of(field: &Field) -> Option<TokenStream> {
    let at_the_end = field.attributes.other_chunks.is_given().then(|| quote!(::core::option::Option::None));
    field.attributes.chunk.value().map(|id| quote!(::core::option::Option::Some(*#id))).or(at_the_end)
}

/// The variable that gathers the undeclared chunks.
pub fn declare(fields: &[Field]) -> Option<TokenStream> {
    keeper(fields).map(|_| quote!(let mut __other_chunks = ::core::option::Option::None;))
}

/// Reads the undeclared chunks in front of a field.
pub fn read_others(fields: &[Field], field: &Field) -> Option<TokenStream> {
    let ((keeper, declared), place) = keeper(fields).zip(place_of(field))?;
    let propagate = keeper.propagate();
    let required = field.attributes.chunk.value().filter(|_| !field.attributes.when.is_given()).into_iter();
    let mark = super::trace::before_a_field(fields, keeper);
    Some(quote! {
        #mark
        __private::read_other_chunks(__reader, #declared, #place, &mut __other_chunks) #propagate;
        #(__private::require_chunk(__reader, *#required, &__other_chunks) #propagate;)*
    })
}

/// Writes the undeclared chunks in front of a field.
pub fn write_others(fields: &[Field], field: &Field) -> Option<TokenStream> {
    let ((keeper, declared), place) = keeper(fields).zip(place_of(field))?;
    let (chunks, propagate) = (&keeper.local, keeper.propagate());
    Some(quote!(__private::write_other_chunks(__writer, #declared, #place, #chunks) #propagate;))
}

pub fn check(fields: &[Field], position: usize, mistakes: &mut Mistakes) {
    let field = &fields[position];
    let Some(key) = field.attributes.other_chunks.key() else { return };
    if position + 1 < fields.len() {
        mistakes.add(key, "`other_chunks` gathers what the whole struct leaves; move this field to the end");
    } else if !is_a_list_of_chunks(field.ty) {
        mistakes.add(field.ty, "a field with `other_chunks` has the type `Option<Vec<OtherChunk>>`");
    }
    for (other, _) in field.attributes.written.iter().filter(|(other, _)| other != key) {
        mistakes.add(other, format!("a field with `other_chunks` has no other attribute; remove `{other}`"));
    }
}

fn is_a_list_of_chunks(ty: &Type) -> bool {
    let spelt = spell(ty);
    spelt.starts_with("Option<Vec<") && spelt.ends_with("OtherChunk>>")
}
