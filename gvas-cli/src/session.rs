//! Opening a save to change it, and putting it back safely.
