//! What `#[derive(Fields)]` asks of the type of each field, as one trait with an error of its own.

use super::ViewOut;
use super::read::FieldsIn;
use crate::error::Result;
use crate::property::declaration::Declaration;
use crate::property::tag::Role;
use crate::typed::Tagged;

#[diagnostic::on_unimplemented(
    message = "`{Self}` does not show its fields",
    label = "a field of a type that derives `Fields`",
    note = "add `#[derive(Fields)]` to each `Wire` type inside it"
)]
pub trait Shown: Sized {
    const MAY_HOLD_A_PAYLOAD: bool;

    fn required<const N: usize>(fields: &FieldsIn<'_, N>, position: usize) -> Result<Self>;
    fn optional<const N: usize>(fields: &FieldsIn<'_, N>, position: usize) -> Result<Option<Self>>;
    fn flattened<const N: usize>(fields: &FieldsIn<'_, N>) -> Result<Self>;
    fn add(view: &mut ViewOut<'_>, name: &'static str, role: Role, value: &Self) -> Result<()>;
    fn add_flattened(view: &mut ViewOut<'_>, value: &Self) -> Result<()>;
    fn declare(so_far: Declaration, name: &'static str, role: Role) -> Declaration;
    fn declare_flattened(so_far: Declaration) -> Declaration;
}

#[diagnostic::do_not_recommend]
impl<T: Tagged> Shown for T {
    const MAY_HOLD_A_PAYLOAD: bool = <T as Tagged>::MAY_HOLD_A_PAYLOAD;

    #[inline(always)]
    fn required<const N: usize>(fields: &FieldsIn<'_, N>, position: usize) -> Result<Self> {
        fields.required(position)
    }

    #[inline(always)]
    fn optional<const N: usize>(fields: &FieldsIn<'_, N>, position: usize) -> Result<Option<Self>> {
        fields.optional(position)
    }

    #[inline(always)]
    fn flattened<const N: usize>(fields: &FieldsIn<'_, N>) -> Result<Self> {
        fields.flattened()
    }

    #[inline(always)]
    fn add(view: &mut ViewOut<'_>, name: &'static str, role: Role, value: &Self) -> Result<()> {
        view.add(name, role, value)
    }

    #[inline(always)]
    fn add_flattened(view: &mut ViewOut<'_>, value: &Self) -> Result<()> {
        value.add_to_a_view(view)
    }

    fn declare(so_far: Declaration, name: &'static str, role: Role) -> Declaration {
        so_far.field::<T>(name, role)
    }

    fn declare_flattened(so_far: Declaration) -> Declaration {
        so_far.flatten::<T>()
    }
}

/// Whether a layout may have a payload, as a type, so that a bound can ask.
pub struct Payloads<const MAY_HAVE_ONE: bool>;

#[diagnostic::on_unimplemented(
    message = "this wrapper has no place for the save",
    label = "no field of it is a `Payload`",
    note = "give the field that holds the save the type `Payload`; for a file with no GVAS save inside, use `Pack::file`"
)]
pub trait HoldsAPayload {}

#[diagnostic::do_not_recommend]
impl HoldsAPayload for Payloads<true> {}
