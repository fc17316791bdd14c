//! Hooks on types and roles, observers, hashing by content, and types from outside.

#![deny(warnings)]

mod hashing;
mod known;
mod language;
mod listening;
mod observing;
mod spellings;
mod types;
