//! `named_by`: a value with no tag, which an earlier field names. Its struct is shown as one member.

use super::model::Field;
use crate::mistakes::Mistakes;
use crate::syntax::is_named;
use crate::vocabulary::Attributes;
use syn::parse_quote;

/// Adds the context that `named_by` stands for.
pub fn spell_out(attributes: &mut Attributes, mistakes: &mut Mistakes) {
    attributes.at_most_one_of(&[attributes.named_by.key(), attributes.pass.key()], mistakes);
    if let Some((key, name)) = attributes.named_by.key().cloned().zip(attributes.named_by.value().cloned()) {
        let untagged: syn::Path = parse_quote!(::gvas_runtime::pack::Untagged);
        attributes.pass.imply(&key, parse_quote!(#untagged::guessed(#name, #untagged::ANY_TYPE)));
    }
}

/// The name and the value, if the struct stands for one member.
pub fn name_and_value<'a, 'b>(fields: &'a [Field<'b>]) -> Option<[&'a Field<'b>; 2]> {
    let [name, value] = fields else { return None };
    (name.name().is_some() && value.attributes.named_by.value() == name.name()).then_some([name, value])
}

pub fn check(fields: &[Field], field: &Field, mistakes: &mut Mistakes) {
    let Some(key) = field.attributes.named_by.key() else { return };
    if !name_and_value(fields)
        .is_some_and(|[name, value]| is_named(name.ty, "FString") && is_named(value.ty, "Property"))
    {
        let message =
            "with `named_by` a struct has two fields: the name, which is an `FString`, and then a `Property`";
        mistakes.add(key, message);
    }
}
