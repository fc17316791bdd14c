//! What the functions of a grammar's `pat` module call.
//!
//! `pat::add(left, right)` passes its arguments to `production` as a tuple. The matching is written here
//! once, so that a grammar needs no pattern type for each production. For `ast_match!`, see `matching`.

pub(super) mod production;
