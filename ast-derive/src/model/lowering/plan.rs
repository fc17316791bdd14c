//! How a field of the source becomes its namesake.

use super::Type;
use crate::model::{Arity, NodeId};

pub enum Plan {
    /// Moved or cloned. These are its types in the source and in the target.
    Keep(Type, Type),
    /// By the conversion at `index`, which takes a `from` or `borrows` it, and gives a `to`.
    Convert {
        index: usize,
        borrows: bool,
        from: Type,
        to: Type,
        /// Whether only the compiler can tell that the two differ.
        is_presumed: bool,
    },
    /// Variant by variant, from an enum without fields to the target's of the same name.
    Variants(Type, Type),
    /// By `lower_n`, into a place that allows so many.
    Node(NodeId, Arity),
    /// By `lower_n_list`.
    List(NodeId),
    /// By `lower_a_to_b`.
    Pair(NodeId, NodeId),
    /// With the type of the content.
    Pointer(Pointer, Type, Box<Plan>),
    Optional(Box<Plan>),
    Items(Collection, Box<Plan>),
    Tuple(Vec<Plan>),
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
    /// Such as `Box<[T]>`, with the type of an item.
    Slice(Pointer, Type),
    /// A set or a map, with the type of its keys in the target.
    Sorted(Type),
    Hashed(Type),
    /// Whatever else can be iterated and collected.
    Other,
}

impl Plan {
    /// Whether `test` holds for it or for a plan inside it.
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
