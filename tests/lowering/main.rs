//! `#[lowering]`: which methods a pair of grammars gives, and what their defaults do.

mod awkward;
mod containers;
mod conversions;
mod depth;
mod generics;
mod inheriting;
mod lowered;
mod pairing;
mod passes;
mod results;
mod sources;
mod wrappers;
