//! Values between the library and `gvas_codec._values`, which has them as Python's own types or as `(kind, content)`.

use crate::node::Node;
use gvas_runtime::Guid;
use gvas_runtime::edit::{Scalar, ScriptValue};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// What was read: a single value, or the node of a struct or a container.
pub enum Found {
    Scalar(Scalar),
    Text(String, Whole),
    Node(Node),
}

/// All of a text, of which Python sees only the string.
#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Whole(pub ScriptValue);

impl<'py> IntoPyObject<'py> for Found {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let scalar = match self {
            Self::Node(node) => return node.into_bound_py_any(py),
            Self::Text(string, whole) => return ("whole", (string, whole)).into_bound_py_any(py),
            Self::Scalar(scalar) => scalar,
        };
        match scalar {
            Scalar::Nothing => Ok(py.None().into_bound(py)),
            Scalar::Bool(truth) => truth.into_bound_py_any(py),
            Scalar::Integer(integer) => integer.into_bound_py_any(py),
            Scalar::Float(float) => float.into_bound_py_any(py),
            Scalar::Text(text) => text.into_bound_py_any(py),
            Scalar::Bytes(bytes) => PyBytes::new(py, &bytes).into_bound_py_any(py),
            Scalar::Guid(guid) => ("guid", number_of(guid)).into_bound_py_any(py),
            Scalar::Date(ticks) => ("date", ticks).into_bound_py_any(py),
            Scalar::Duration(ticks) => ("duration", ticks).into_bound_py_any(py),
            Scalar::Opaque(bytes, reason) => {
                ("opaque", (PyBytes::new(py, &bytes), reason)).into_bound_py_any(py)
            }
        }
    }
}

/// The number that `uuid.UUID` spells as the library spells this GUID.
pub fn number_of(guid: Guid) -> u128 {
    guid.words().into_iter().fold(0, |number, word| number << 32 | u128::from(word))
}

fn guid_of(number: u128) -> Guid {
    let [a, b, c, d] = [96, 64, 32, 0].map(|shift| (number >> shift) as u32);
    Guid::new(a, b, c, d)
}

/// A value on its way in. `gvas_codec._values` has limited its depth and its size.
pub struct Incoming(pub ScriptValue);

impl<'py> FromPyObject<'_, 'py> for Incoming {
    type Error = PyErr;

    fn extract(tagged: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (kind, content): (String, Bound<'py, PyAny>) = tagged.extract()?;
        let scalar = |scalar| Ok(Self(ScriptValue::Scalar(scalar)));
        let unsupported = |words: &str| Ok(Self(ScriptValue::Unsupported(words.to_owned())));
        match kind.as_str() {
            "nothing" => scalar(Scalar::Nothing),
            "bool" => scalar(Scalar::Bool(content.extract()?)),
            "integer" => {
                content.extract().map(Scalar::Integer).map_or_else(|_| unsupported("a huge integer"), scalar)
            }
            "float" => scalar(Scalar::Float(content.extract()?)),
            "text" => {
                content.extract().map(Scalar::Text).map_or_else(|_| unsupported("a lone surrogate"), scalar)
            }
            "bytes" => scalar(Scalar::Bytes(content.extract::<&[u8]>()?.to_vec())),
            "guid" => scalar(Scalar::Guid(guid_of(content.extract()?))),
            "date" => scalar(Scalar::Date(content.extract()?)),
            "duration" => content
                .extract()
                .map(Scalar::Duration)
                .map_or_else(|_| unsupported("over 29,000 years"), scalar),
            "list" => Ok(Self(ScriptValue::List(givens(content.extract()?)))),
            "pairs" => {
                let pairs: Vec<(Self, Self)> = content.extract()?;
                Ok(Self(ScriptValue::Pairs(pairs.into_iter().map(|(key, value)| (key.0, value.0)).collect())))
            }
            "view" => Ok(Self(content.cast::<Node>()?.get().copy(tagged.py())?)),
            "whole" => Ok(Self(content.cast::<Whole>()?.get().0.clone())),
            "other" => unsupported(&content.extract::<String>()?),
            _ => Err(PyValueError::new_err(format!("no value is of the kind {kind:?}"))),
        }
    }
}

fn givens(values: Vec<Incoming>) -> Vec<ScriptValue> {
    values.into_iter().map(|value| value.0).collect()
}
