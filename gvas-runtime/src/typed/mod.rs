//! Rust structs for tagged properties. See [`Tagged`].

mod binary;
mod binding;
mod classes;
mod collections;
mod containers;
mod context;
mod decoded;
#[doc(hidden)]
mod enums;
mod leaves;
mod misplaced;
mod natives;
#[doc(hidden)]
mod read;
mod rest;
#[doc(hidden)]
mod schema;
mod seen;
mod unread;
pub(crate) mod view;
pub(crate) mod wire_types;
#[doc(hidden)]
mod write;

pub use collections::{Map, Set};
pub use decoded::Decoded;
pub use rest::Rest;
pub use view::Fields;

pub(crate) use binding::Bindings;
pub(crate) use context::{Place, Reading, Writing};
pub(crate) use seen::Seen;
pub(crate) use unread::{ShallowList, TakeChild, Unread};

use crate::error::Result;
use crate::property::declaration::Declaration;
use crate::property::tag::Role;
use crate::property::{Array, Properties, PropertyType, Value};

/// A Rust type that a property can be read as and written from. Derive it for a struct, whose
/// fields then bind properties by name, or for an enum.
///
/// ```
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Property, Rest, Save, Tagged};
///
/// #[derive(Tagged)]
/// struct Player {
///     money: i32,
///     #[gvas(rest)]
///     rest: Rest,
/// }
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// save.properties_mut().extend([Property::new("Money", 20)?, Property::new("Level", 3)?]);
///
/// let mut player: Player = save.typed()?;
/// player.money += 100;
/// save.set_typed(&player)?;
/// assert_eq!(save.get("Money")?.as_i64(), Some(120));
/// assert_eq!(save.get("Level")?.as_i64(), Some(3));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the value of a property",
    label = "not a property type",
    note = "add `#[derive(Tagged)]` to the type; if it derives `Wire`, add `#[derive(Fields)]` to it or `#[gvas(binary)]` to the field",
    note = "for a type of another crate, convert it in a module, and name that in `with`"
)]
pub trait Tagged: Sized {
    /// Whether a save that was read lazily must be decoded before it is read as this type.
    #[doc(hidden)]
    const EXPANDS: bool = false;

    /// The class of the saves that it is the root of, if that is known.
    #[doc(hidden)]
    const CLASS: Option<&'static str> = None;

    /// Whether it is read from a list of members, which no empty array is.
    #[doc(hidden)]
    const IS_A_STRUCT: bool = false;

    /// Whether it takes a large value in parts, where the reading offers that.
    #[doc(hidden)]
    const TAKES_PARTS: bool = Self::IS_A_STRUCT;

    /// It is `false` only where it is certain that no [`Payload`](crate::pack::Payload) is inside.
    #[doc(hidden)]
    const MAY_HOLD_A_PAYLOAD: bool = true;

    /// What any field of this type is, if that is not an ordinary one.
    #[doc(hidden)]
    const ROLE: Option<Role> = None;

    #[doc(hidden)]
    fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self>;

    #[doc(hidden)]
    fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value>;

    /// The type of a new tag; `None` if only a value shows it.
    #[doc(hidden)]
    fn new_type() -> Option<PropertyType>;

    /// The fields that a view of this type can have.
    #[doc(hidden)]
    fn declaration() -> Declaration {
        Declaration::default()
    }

    /// Reads the root, which is a list and not a value.
    #[doc(hidden)]
    fn from_members(members: &Properties, reading: &mut Reading<'_>) -> Result<Self> {
        Self::from_value(&Value::Struct(members.clone()), Place::ROOT, reading)
    }

    /// The same for a list that the caller has no more use for.
    #[doc(hidden)]
    fn from_list(members: Properties, reading: &mut Reading<'_>) -> Result<Self> {
        Self::from_value(&Value::Struct(members), Place::ROOT, reading)
    }

    /// Reads a flattened field from the members of a view.
    #[doc(hidden)]
    fn from_view(view: view::ViewIn<'_>) -> Result<Self> {
        view.into_list()
    }

    /// Adds the members of a flattened field to a view.
    #[doc(hidden)]
    fn add_to_a_view(&self, view: &mut view::ViewOut<'_>) -> Result<()> {
        view.add_members_of(self)
    }

    /// Whether a view has a member for this field. If not, [`when_not_shown`](Self::when_not_shown) gives it back.
    #[doc(hidden)]
    fn is_shown(&self) -> bool {
        true
    }

    #[doc(hidden)]
    fn when_not_shown() -> Option<Self> {
        None
    }

    #[doc(hidden)]
    fn from_elements(array: &Array, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Vec<Self>> {
        containers::read_each(array, place, reading)
    }

    #[doc(hidden)]
    fn to_elements(elements: &[Self], place: Place<'_>, writing: &mut Writing<'_>) -> Result<Array> {
        containers::write_each(elements, place, writing)
    }
}

/// What the derive's output calls.
#[doc(hidden)]
pub mod support {
    pub use super::classes::{class_named_by, variant_of_the_class};
    pub use super::context::{Place, Reading, Writing};
    pub use super::enums::{enum_type, read_enum, require_another_name, write_enum};
    pub use super::read::{Members, each, read_members, read_struct};
    pub use super::schema::{
        Converter, Field, Record, Schema, binary, converting, plain, read_with, type_with, write_with,
    };
    pub use super::view::shown::{HoldsAPayload, Payloads, Shown};
    pub use super::view::{
        AsList, ViewIn, ViewOut, read_as_list, read_view, variant_type, view_type, write_as_list, write_view,
    };
    pub use super::write::{Output, write_struct};
    pub use crate::property::declaration::Declaration;
    pub use crate::property::tag::Role;
}
