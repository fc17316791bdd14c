//! `ast_match!` and the patterns of `pat`.

// An expansion must be as clean as the `match` that it stands for.
#![deny(unused)]
#![warn(clippy::pedantic)]

mod agreement;
mod bindings;
mod containers;
mod control;
mod costs;
#[path = "../walking/counting.rs"]
mod counting;
mod coverage;
mod forms;
mod generics;
mod guards;
mod lang;
mod names;
mod values;
