//! What users of serde and binrw write out of habit, and what to write instead.

use crate::vocabulary::{Derive, Place};

/// A row is the attributes, and the remedy.
const OF_WIRE: &[(&[&str], &str)] = &[
    (&["if", "cond", "skip_serializing_if"], "make the field an `Option`, and write `when = *kind == 1`"),
    (&["little", "endian", "is_little"], "numbers are always little-endian, so remove it"),
    (&["big", "is_big"], "numbers are always little-endian; for another order, convert with `via` or `with`"),
    (
        &["pad_before", "pad_after", "pad_size_to"],
        "padding must be written back too; declare it as a field such as `[u8; 4]`, or with `magic` if it is always zeros",
    ),
    (&["align_before", "align_after"], "read and write the padding in a module, and name that in `with`"),
    (&["import", "import_raw"], "declare what the type needs as `context(width: u8)`"),
    (&["args", "args_raw"], "give a context as `pass = *width`"),
    (
        &["map", "try_map", "from", "try_from", "into"],
        "name the stored type as `via = u8`, and implement `TryFrom` both ways",
    ),
    (
        &["temp", "calc", "try_calc"],
        "a size or a count that is worked out is no field; declare it as `slot(count: u32)`, and use it in `counted_by` or `sized_by`",
    ),
    (
        &["parse_with", "write_with", "serialize_with", "deserialize_with"],
        "name a module that has both `read` and `write`, as `with = my_module`",
    ),
    (&["until_eof"], "write `rest`"),
    (
        &["seek_before", "offset", "restore_position"],
        "fields are read in the order of the file; to tie one to a stored offset, write `starts_at = slot`",
    ),
    (&["try", "untagged", "return_unexpected_error"], "write `first_fit`"),
    (&["pre_assert"], "give the enum `select = ...`, and each variant `is = ...`"),
    (&["skip", "ignore"], "every field of a layout is in the file; keep this one in a struct of your own"),
    (&["rename", "rename_all"], "a layout stores no names, so remove it"),
];

const OF_TAGGED: &[(&[&str], &str)] = &[
    (&["rename"], "write `name = \"bEquipped\"`, or for a type `type_name`"),
    (&["rename_all"], "a field binds its PascalCase name already, and case is ignored, so remove it"),
    (&["deny_unknown_fields"], "write `deny_unknown`"),
    (&["skip_serializing_if"], "a field that is `None` is not written, so remove it"),
    (&["skip_serializing", "skip_deserializing", "ignore"], "write `skip`"),
    (
        &["serialize_with", "deserialize_with", "from", "try_from", "into", "map"],
        "name a module that has both `read` and `write`, as `with = my_module`",
    ),
    (&["transparent"], "a tuple struct of one field already stands for that field, so remove it"),
    (
        &["tag", "content", "untagged"],
        "an Unreal enum is only a name; for data that differs by class, see `class_in`",
    ),
];

/// What to do instead of an attribute that this derive does not have in this place.
pub fn remedy_for(name: &str, derive: Derive, place: Place) -> Option<&'static str> {
    let table = match (derive, name, place) {
        (Derive::Wire, "repr", Place::Enum) => {
            return Some("give the type of the variant's number as `tag = u8`");
        }
        (Derive::Wire, "magic", Place::Variant) => {
            return Some("give the variant's number as `is = 0`, and the enum `tag = u8`");
        }
        (Derive::Wire, ..) => OF_WIRE,
        (Derive::Tagged, ..) => OF_TAGGED,
        (Derive::CustomVersion, ..) => return None,
    };
    table.iter().find(|(names, _)| names.contains(&name)).map(|(_, remedy)| *remedy)
}

/// What to add to the example of an attribute whose argument is not understood.
pub fn note_on(name: &str) -> &'static str {
    match name {
        "count" => {
            ", for a count in front of the elements; for one that is worked out, write `len = *width * 2`"
        }
        _ => "",
    }
}
