//! The derives and the runtime, through the public API. One binary, because linking is slow.

mod generated;
