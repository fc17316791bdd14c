//! `api(path)` and `walk_field!`.

#![deny(warnings)]

mod choices;
mod containers;
mod one_field;
