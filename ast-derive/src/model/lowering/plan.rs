//! How a field of the source becomes the target's field of the same name.

use super::Type;
use crate::model::{Arity, NodeId};

/// How one type is converted. Plans nest as types do: an `Option<Expr>` gets `Optional(Node(..))`.
pub enum Plan {
    /// The value is moved or cloned. The types are those in the source and in the target.
    Keep(Type, Type),
    /// Calls `Request::conversions[index]` to turn a `from` into a `to`. If it `borrows`, the
    /// method is passed a reference.
    Convert {
        index: usize,
        borrows: bool,
        from: Type,
        to: Type,
        /// Whether the two types look alike to the macro, as two imports called `Name` do. Only the
        /// conversion's signature says that they differ.
        is_presumed: bool,
    },
    /// Maps each variant of an enum without fields to the target's variant of the same name.
    Variants(Type, Type),
    /// Calls the node's `lower_n`. The arity is what the place in the target allows.
    Node(NodeId, Arity),
    /// Calls `lower_n_list` on a `Vec` of the node.
    List(NodeId),
    /// Calls `lower_a_to_b`, since the source's node has to become a node of another name.
    Pair(NodeId, NodeId),
    /// Converts what a pointer holds. The type is that content's, in the source.
    Pointer(Pointer, Type, Box<Plan>),
    Optional(Box<Plan>),
    Items(Collection, Box<Plan>),
    Tuple(Vec<Plan>),
    /// Rebuilds a wrapper by the plan with this index in `Lowering::wrappers`.
    Wrapper(usize),
}

#[derive(Clone, Copy)]
pub enum Pointer {
    Box,
    Subtree,
    Rc,
    Arc,
}

pub enum Collection {
    Vec,
    Array,
    /// A slice behind a pointer, such as `Box<[T]>`. The type is the source's `T`.
    Slice(Pointer, Type),
    /// A collection whose keys need `Ord`, such as a `BTreeMap`. The type is the target's key.
    Sorted(Type),
    /// A collection whose keys need `Hash`, such as a `HashSet`. The type is the target's key.
    Hashed(Type),
    /// Whatever else can be iterated and collected.
    Other,
}

impl Plan {
    /// Whether `test` holds for this plan or for any plan inside it.
    pub fn any(&self, test: fn(&Plan) -> bool) -> bool {
        test(self) || self.inner().iter().any(|inner| inner.any(test))
    }

    pub fn inner(&self) -> &[Plan] {
        match self {
            Plan::Pointer(.., inner) | Plan::Optional(inner) | Plan::Items(_, inner) => {
                std::slice::from_ref(inner)
            }
            Plan::Tuple(plans) => plans,
            _ => &[],
        }
    }
}

impl Pointer {
    pub fn is_shared(self) -> bool {
        matches!(self, Pointer::Rc | Pointer::Arc)
    }
}
