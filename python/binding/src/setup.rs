//! What differs between the packages that are made from this crate: the name, and the packs.

use gvas_runtime::Codec;
use pyo3::prelude::*;

const ATTRIBUTE: &str = "of_this_module";

/// Each compiled module has a class of its own for this, which holds its one instance. So several packages can be imported together.
#[pyclass(frozen)]
pub struct Setup {
    package: String,
    codec: Codec,
}

impl Setup {
    pub fn install(module: &Bound<'_, PyModule>, codec: Codec) -> PyResult<()> {
        let name: String = module.name()?.extract()?;
        let package = name.strip_suffix("._core").unwrap_or(&name).to_owned();
        module.py().get_type::<Self>().setattr(ATTRIBUTE, Self { package, codec })
    }

    fn get(py: Python<'_>) -> PyResult<Bound<'_, Self>> {
        Ok(py.get_type::<Self>().getattr(ATTRIBUTE)?.cast_into()?)
    }

    /// The codec that every save is opened with.
    pub fn codec(py: Python<'_>) -> PyResult<Codec> {
        Ok(Self::get(py)?.get().codec.clone())
    }

    /// A class of the package's module `errors`.
    pub fn error_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        py.import(format!("{}.errors", Self::get(py)?.get().package))?.getattr(name)
    }
}
