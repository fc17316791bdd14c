//! How generated code describes a field to the parts of this crate that serve several features.
//!
//! It gives a production's fields as a tuple (`Fields`), and says where the nodes are in each with a
//! marker type: `Items<OnNode>` for a `Vec<Expr>`. It reaches the items of a user's container through
//! `Contents`.
//!
//! Comments throughout `private` speak of *slots*. A slot is a generated type, `__Key<number>`, for
//! one distinct type of field. All fields of that type share the code that is implemented on it.

pub(super) mod contents;
pub(super) mod layout;
pub(super) mod markers;
pub(super) mod tuple;
