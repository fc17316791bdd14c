//! Two grammars, and how each node of the source becomes one of the target.

mod plan;
mod types;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proc_macro2::{Ident, TokenStream};
use syn::ItemTrait;

pub use self::plan::{Collection, Plan, Pointer};
pub use self::types::{Home, Type};
use super::{Arity, Grammar, Node, NodeId, Step};

/// What `#[lowering]` was given.
pub struct Request {
    /// The user's trait, with the grammars' parameters and bounds.
    pub declaration: ItemTrait,
    pub source: Side,
    pub target: Side,
    /// Whether nodes are taken by reference.
    pub borrows: bool,
    /// Whether the trait has a `type Error`.
    pub can_fail: bool,
    pub conversions: Vec<Conversion>,
    pub inherited: Vec<Ident>,
    /// The path of `ast-core`.
    pub runtime: TokenStream,
}

/// A grammar, with what it is called where the trait is.
pub struct Side {
    pub grammar: Grammar,
    /// The path of its module, for messages.
    pub name: String,
    /// By node, its path.
    pub paths: Vec<TokenStream>,
    /// By node, its path with its generic arguments.
    pub node_types: Vec<TokenStream>,
    /// By node and field.
    pub types: Vec<Vec<Type>>,
    /// By node and field, the initial value of metadata that has one written.
    pub initials: Vec<Vec<Option<TokenStream>>>,
    /// By name.
    pub enumerations: HashMap<String, Enumeration>,
}

/// A visible value that is an enum without fields.
pub struct Enumeration {
    pub variants: Vec<Ident>,
    pub is_non_exhaustive: bool,
}

impl Side {
    /// A node's members, or the nodes that its fields mention, those of metadata too.
    pub fn held_by(&self, node: &Node) -> Vec<NodeId> {
        let held = self.types[node.id].iter().flat_map(Type::walk).filter_map(|ty| ty.node);
        held.chain(node.members().iter().map(|member| member.node)).collect()
    }
}

/// A method of the user's that turns one type into another.
pub struct Conversion {
    pub ident: Ident,
    pub from: Type,
    pub to: Type,
    /// Whether it returns `to` in a `Result` with the trait's error.
    pub can_fail: bool,
    /// Whether it takes a type that only the target has, or returns one that only the source has.
    pub is_misdirected: bool,
}

pub struct Lowering {
    pub request: Request,
    /// By node of the source. `None` if the target has nothing that it could become.
    pub nodes: Vec<Option<Lowered>>,
    /// The nodes of the source that a `Vec` holds.
    pub lists: BTreeSet<NodeId>,
    pub pairs: Pairs,
    pub inherited: Vec<Inherited>,
    /// By node of the source, whether lowering it may need the stack guard.
    pub is_deep: Vec<bool>,
}

/// Each node of the source that has to become some other node of the target, and the first node
/// of the source in which it does.
pub type Pairs = BTreeMap<(NodeId, NodeId), NodeId>;

/// A node's `lower_n`.
pub struct Lowered {
    pub target: NodeId,
    pub arity: Arity,
    pub rebuild: Rebuild,
}

pub enum Rebuild {
    /// The namesake, and a plan for each field that both have, with its position in each.
    Fields(NodeId, Vec<(usize, usize, Plan)>),
    /// By variant.
    Dispatch(Vec<Arm>),
    /// Why there is no default.
    Missing(String),
}

pub struct Arm {
    pub plan: Plan,
    /// From the result of the choice down to that of the plan.
    pub route: Vec<Step>,
}

/// An entry of `inherit(..)`, where it has one type.
pub struct Inherited {
    pub ty: Type,
    /// By node, its position among the fields.
    pub in_source: Vec<Option<usize>>,
    pub in_target: Vec<Option<usize>>,
    /// By node of the source, whether it or a node under it has the metadata.
    pub is_read: Vec<bool>,
    /// By node of the target, whether it has the metadata or leads to nodes that do.
    pub is_filled: Vec<bool>,
}
