//! Bounds on what a file may ask for.

/// Bounds on size and nesting. Past one, the error has kind [`Limit`](crate::ErrorKind::Limit).
///
/// ```
/// let mut options = gvas_runtime::ReadOptions::default();
/// options.limits.inflated_bytes = 64 << 20;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Levels of nesting; 256. A struct, a sequence and a boxed value count one each, so a struct
    /// inside a map costs three. A much higher limit needs a thread with a larger stack. The threads that the
    /// library starts for large saves have 16 MiB.
    pub depth: usize,
    /// Elements in one array, set or map; 2<sup>28</sup>. Bytes in a byte array do not count.
    pub elements: usize,
    /// Bytes that one file may inflate to; 2 GiB less one byte, the most that Unreal can address.
    pub inflated_bytes: usize,
    /// Levels of arrays and objects in the JSON form; 800, which holds any tree within `depth`.
    pub json_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: 256, elements: 1 << 28, inflated_bytes: i32::MAX as usize, json_depth: 800 }
    }
}
