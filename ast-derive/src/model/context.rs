//! What a node's transform hooks may return.

use super::{Holder, NodeId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arity {
    pub absence: bool,
    pub many: bool,
}

impl Arity {
    pub const ONE: Arity = Arity { absence: false, many: false };
    pub const OPTIONAL: Arity = Arity { absence: true, many: false };
    pub const MANY: Arity = Arity { absence: false, many: true };
    pub const BOTH: Arity = Arity { absence: true, many: true };

    /// What the items of a container allow, when the container stands where `self` is allowed.
    pub fn inside(self, holder: &Holder) -> Arity {
        match holder {
            Holder::Box | Holder::Subtree => self,
            Holder::Option => Arity { absence: true, many: self == Arity::MANY },
            Holder::Vec => Arity::MANY,
            _ => Arity::ONE,
        }
    }
}

#[derive(Clone)]
pub struct Context {
    /// The replacement type.
    pub target: NodeId,
    pub arity: Arity,
    /// Why the result is narrower than some of the node's slots would allow, for its docs.
    pub reasons: Vec<String>,
}
