//! What a node's transform hooks may return.

use super::{Holder, NodeId};

/// How many nodes may take the place of one: exactly one in a field `Expr`, perhaps none in an
/// `Option<Expr>`, and any number in a `Vec<Expr>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arity {
    /// Whether a hook may return `None`.
    pub absence: bool,
    /// Whether a hook may return a list.
    pub many: bool,
}

impl Arity {
    pub const ONE: Arity = Arity { absence: false, many: false };
    pub const OPTIONAL: Arity = Arity { absence: true, many: false };
    pub const MANY: Arity = Arity { absence: false, many: true };
    pub const BOTH: Arity = Arity { absence: true, many: true };

    /// The arity of the items of `holder`, where `self` is the arity of the holder's own place. A
    /// `Box` changes nothing, so the `Expr` of a `Vec<Box<Expr>>` may still become a list.
    pub fn inside(self, holder: &Holder) -> Arity {
        match holder {
            Holder::Box | Holder::Subtree => self,
            Holder::Option => Arity { absence: true, many: self == Arity::MANY },
            Holder::Vec => Arity::MANY,
            _ => Arity::ONE,
        }
    }
}

/// What the transform hooks of one node return.
#[derive(Clone)]
pub struct Context {
    /// The type that replaces the node. For `Add`, a production of `Expr`, it is usually `Expr`.
    pub target: NodeId,
    pub arity: Arity,
    /// Sentences for the hooks' docs, on why they cannot return more, such as "It cannot return a
    /// list, because `While::body` has room for only one in its place."
    pub reasons: Vec<String>,
}
