//! `shape::generate`: from a `gvas.toml` to a module that compiles, and to a program that uses it.

mod corpus;
mod game;
mod gates;
mod mistakes;
mod names;
mod programs;
mod released;
