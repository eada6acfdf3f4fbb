//! The lists and the jobs of a Palworld world.

mod jobs;
mod lists;

use crate::errors::{Failure, Outcome};
use crate::setup::Setup;
use crate::shared::apart;
use crate::values::number_of;
use gvas_runtime::{Codec, Guid};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<jobs::Job>()?;
    module.add_class::<jobs::Plan>()?;
    module.add_function(wrap_pyfunction!(lists::players, module)?)?;
    module.add_function(wrap_pyfunction!(lists::guilds, module)?)?;
    module.add_function(wrap_pyfunction!(lists::bases, module)?)?;
    module.add_function(wrap_pyfunction!(lists::pals, module)?)?;
    module.add_function(wrap_pyfunction!(lists::check, module)?)
}

/// An id that becomes a `uuid.UUID`.
#[derive(Clone, Copy)]
pub struct Uuid(Guid);

impl<'py> IntoPyObject<'py> for Uuid {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        py.import("uuid")?.getattr("UUID")?.call((), Some(&[("int", number_of(self.0))].into_py_dict(py)?))
    }
}

/// Works with the package's codec, while other threads of Python go on.
fn with_the_codec<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Codec) -> gvas_runtime::Result<T> + Send,
) -> Outcome<T> {
    let codec = Setup::codec(py).map_err(Failure::Python)?;
    apart(py, || Ok(work(&codec)?))
}
