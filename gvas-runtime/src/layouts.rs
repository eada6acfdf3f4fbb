//! Every derived layout of this crate.

pub fn lock_text() -> String {
    String::new()
}
