//! Ordinary Rust declarations compile as grammars, and are walked completely.

#![deny(warnings)]

mod arguments;
mod attributes;
mod borrowing;
mod comparing;
mod containers;
mod conversions;
mod derives;
mod foreign;
mod fragments;
mod generics;
mod metadata;
mod names;
mod parts;
mod shapes;
mod sharing;
mod wrappers;
