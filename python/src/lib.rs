//! The compiled part of the Python package, `gvas_codec._core`. It is no API: the classes that users meet are written in
//! Python on top of it, and all knowledge of the format is in the library below it.

mod errors;
mod node;
mod palworld;
mod save;
mod shared;
mod values;

use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // The Oodle decoder panics on some damaged files, which the library turns into an error. Rust would also print each
    // panic. The hook belongs to this module's own copy of the standard library.
    std::panic::set_hook(Box::new(|_| {}));
    module.add_class::<node::Node>()?;
    module.add_class::<values::Whole>()?;
    module.add_class::<save::Document>()?;
    module.add_class::<save::Mappings>()?;
    module.add_class::<save::Output>()?;
    module.add_class::<palworld::Plan>()?;
    module.add_function(wrap_pyfunction!(palworld::players, module)?)
}
