//! `gvas_codec._core`, which knows the built-in packs.

gvas_python::module!(gvas_runtime::Codec::built_in());
