//! Finds the member that names the class of the data beside it, as in `{ Class: "/Game/Door.Door_C", Data: [...] }`.

use crate::property::{Properties, Property, Value};
use crate::typed::support::class_named_by;

/// Whether a member is the properties of some object: a byte array with a list inside, or such a field of a pack's layout.
pub(super) fn is_the_data_of_an_object(member: &Property) -> bool {
    match member.value() {
        Value::Nested(nested) => matches!(nested.content, Value::Struct(_)),
        Value::Struct(_) => member.tag.role.is_some() && matches!(member.name(), "data" | "properties"),
        _ => false,
    }
}

/// The first member that is called like a class, or else the first that holds the path of one.
pub(super) fn member_with_the_class(members: &Properties) -> Option<&Property> {
    let is_called_so = |member: &&Property| {
        let name = member.tag.base_name().to_ascii_lowercase().replace('_', "");
        ["class", "classname", "classpath"].iter().any(|ending| name.ends_with(ending))
    };
    let holds_a_path = |member: &&Property| {
        let is_a_class =
            |path: String| path.starts_with("/Script/") || (path.starts_with('/') && path.ends_with("_C"));
        class_named_by(member.value()).is_some_and(is_a_class)
    };
    let mut texts = members.iter().filter(|member| class_named_by(member.value()).is_some());
    texts.clone().find(is_called_so).or_else(|| texts.find(holds_a_path))
}
