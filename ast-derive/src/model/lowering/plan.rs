//! How a field of the source becomes its namesake.

use super::Type;
use crate::model::{Arity, NodeId};

pub enum Plan {
    /// Moved or cloned. These are its types in the source and in the target.
    Keep(Type, Type),
    /// By the conversion at `index`, which takes a `from` or `borrows` it.
    Convert {
        index: usize,
        borrows: bool,
        from: Type,
    },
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
