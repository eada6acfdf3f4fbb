//! The compiled part of the Python package. The classes that users meet are written in Python on top of it, and all
//! knowledge of the format is in the library below it. [`module!`] is its only API.

mod errors;
mod node;
mod palworld;
mod save;
mod setup;
mod shared;
mod values;

use gvas_runtime::Codec;
#[doc(hidden)]
pub use pyo3;
use pyo3::prelude::*;

/// Defines the module `_core` of a package that opens every save with this [`Codec`]. `gvas new --python` writes the
/// rest of such a package.
#[macro_export]
macro_rules! module {
    ($codec:expr) => {
        #[$crate::pyo3::pymodule]
        #[pyo3(crate = "gvas_python::pyo3")]
        fn _core(
            module: &$crate::pyo3::Bound<'_, $crate::pyo3::types::PyModule>,
        ) -> $crate::pyo3::PyResult<()> {
            $crate::fill(module, $codec, env!("CARGO_PKG_VERSION"))
        }
    };
}

#[doc(hidden)]
pub fn fill(module: &Bound<'_, PyModule>, codec: Codec, version: &str) -> PyResult<()> {
    // The Oodle decoder panics on some damaged files, which the library turns into an error. Rust would also print each
    // panic. The hook belongs to this module's own copy of the standard library.
    std::panic::set_hook(Box::new(|_| {}));
    setup::Setup::install(module, codec)?;
    module.add("__version__", version)?;
    module.add_class::<node::Node>()?;
    module.add_class::<values::Whole>()?;
    module.add_class::<save::Document>()?;
    module.add_class::<save::Mappings>()?;
    module.add_class::<save::Output>()?;
    palworld::add_to(module)
}
