//! Grammars that extend others.

#![deny(warnings)]
// Some grammars are only bases.
#![allow(dead_code)]

mod changes;
mod inheriting;
mod places;
mod restating;

/// The debug form of a tree without metadata, which is the same in any grammar that can hold it.
fn shown(tree: impl std::fmt::Debug) -> String {
    format!("{tree:?}")
}

/// The names of a grammar's nodes, in order.
macro_rules! kinds {
    ($grammar:ident) => {
        Vec::from_iter($grammar::Kind::ALL.iter().map(|kind| format!("{kind:?}"))).join(" ")
    };
}
use kinds;
