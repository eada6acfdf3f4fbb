//! Satisfactory, on files that are built by hand for each release, and on real ones.

mod by_hand;
mod real;
