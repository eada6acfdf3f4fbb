//! The shape that saves show.
