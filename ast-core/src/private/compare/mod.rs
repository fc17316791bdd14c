//! `content_eq` and `ByContent`: equality and hashing that ignore metadata.
//!
//! Generated code implements `ContentEq` and `ContentHash` for each node, with a call into this folder
//! for each field. The two must agree: trees that compare equal have to hash alike.

pub(super) mod equality;
pub(super) mod hashing;
pub(crate) mod repeats;
