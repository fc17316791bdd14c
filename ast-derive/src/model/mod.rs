//! A grammar, resolved once and whole. It is only data: `resolve` builds it, and `emit` reads it.

mod apis;
mod check;
mod context;
mod hierarchy;
mod in_place;
pub mod lowering;
pub mod names;
mod node;
pub mod parameters;
mod roots;
mod shape;

use proc_macro2::{Ident, Span, TokenStream};

pub use self::apis::Apis;
pub use self::check::{Check, Claim};
pub use self::context::{Arity, Context};
pub use self::hierarchy::{Descent, Hierarchy, Step};
pub use self::in_place::{
    Derived, DerivedField, DerivedVariant, FieldScope, InPlace, Job, Need, Offer,
    OpenType, Usage,
};
use self::names::Names;
pub use self::node::{Accessor, Body, Choice, Equality, Field, Member, Node, Role};
pub use self::parameters::Parameters;
pub use self::roots::{ListedValue, RootWrapper, Roots};
pub use self::shape::{Case, Form, Holder, Part, Shape, Slot, Value, Wrapper};

/// An index into `Grammar::nodes`, which is in declaration order. It is the node's id at run time.
pub type NodeId = usize;
/// An index into `Grammar::slots`.
pub type SlotId = usize;
/// An index into `Grammar::hooks`.
pub type HookId = usize;

pub struct Grammar {
    pub module: Module,
    /// If the nodes are existing types, whose fields only their derives know.
    pub in_place: Option<InPlace>,
    pub apis: Apis,
    pub names: Names,
    /// The generic parameters of all nodes together.
    pub parameters: Parameters,
    /// The metadata of `#[grammar(meta(..))]`.
    pub shared: Vec<Accessor>,
    pub nodes: Vec<Node>,
    pub slots: Vec<Slot>,
    pub hooks: Vec<Hook>,
    pub checks: Vec<Check>,
    pub roots: Roots,
    pub hierarchy: Hierarchy,
    pub holding: Holding,
    /// By node, the shared metadata that every production at or under it has.
    pub accessors: Vec<Vec<Accessor>>,
    /// By node. `None` if it cannot be transformed.
    pub contexts: Vec<Option<Context>>,
}

/// An entry of `hooks(..)` or `roles(..)`.
pub struct Hook {
    /// Its id at run time, which follows those of the nodes.
    pub id: usize,
    pub ident: Ident,
    pub snake: String,
    pub ty: TokenStream,
    pub is_role: bool,
}

/// The module that the grammar is declared in.
pub struct Module {
    pub ident: Ident,
    /// All that comes before the braces.
    pub head: TokenStream,
    pub braces: Span,
    pub inner_attributes: TokenStream,
    /// The user's items, with the nodes as they are laid out.
    pub items: TokenStream,
    /// The types of the fields of each struct and enum, as they were written.
    pub written_types: Vec<(Parameters, Vec<TokenStream>)>,
    /// The path of `ast-core`.
    pub runtime: TokenStream,
    /// Lists of the lints that generated code has to allow.
    pub allowed_lints: Vec<TokenStream>,
    pub has_prelude: bool,
    /// Whether each emitter gets an expansion of its own, as in the largest grammars.
    pub is_spread: bool,
}

/// How nodes hold one another. Each list is by node.
#[derive(Default)]
pub struct Holding {
    /// The nodes that hold it directly, as a member or in a field. The hooks follow the nodes.
    pub holders: Vec<Vec<NodeId>>,
    pub is_in_field: Vec<bool>,
    /// Whether trees below it can be deep enough to need the stack guard.
    pub is_deep: Vec<bool>,
    /// Whether it or anything under it has fields that `content_eq` ignores.
    pub has_metadata: Vec<bool>,
}

impl Grammar {
    pub fn productions(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| !node.is_choice())
    }

    pub fn choices(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_choice())
    }

    /// Every node under a choice, in declaration order.
    pub fn under(&self, choice: &Node) -> impl Iterator<Item = &Node> {
        self.hierarchy.under[choice.id].keys().map(|id| &self.nodes[*id])
    }
}
