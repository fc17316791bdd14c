//! Ordinary Rust declarations compile as grammars, and are walked completely.

mod containers;
mod generics;
