//! Hooks on types and roles, observers, hashing by content, and `strict`.

#![deny(warnings)]

mod hashing;
mod language;
mod observing;
mod strict;
mod types;
