//! A grammar, resolved once and whole. It is only data: `resolve` builds it, and `emit` reads it.

mod apis;
mod carrier;
mod check;
mod context;
mod hierarchy;
mod in_place;
mod inheritance;
pub mod lowering;
pub mod names;
mod node;
pub mod parameters;
mod roots;
mod shape;

use proc_macro2::{Ident, Span, TokenStream};

pub use self::apis::Apis;
pub use self::carrier::{Carrier, CarrierId, CarrierVariant, Carriers, Inside, Layer, Position};
pub use self::check::{Check, Claim};
pub use self::context::{Arity, Context};
pub use self::hierarchy::{Descent, Hierarchy, Step};
pub use self::in_place::{
    Derived, DerivedField, DerivedVariant, FieldScope, InPlace, Job, Need, Offer, OpenType, Usage,
};
pub use self::inheritance::{Depth, Handed, Inherited};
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
    /// Set for `#[grammar(in_place)]`, whose nodes are existing types. Only each type's
    /// `#[derive(Node)]` sees its fields.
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
    /// Empty without `api(reflect_mut)`.
    pub carriers: Carriers,
    pub hierarchy: Hierarchy,
    pub holding: Holding,
    /// For each node, the fields of `meta(..)` for which it gets methods. A choice gets those that
    /// every production under it has.
    pub accessors: Vec<Vec<Accessor>>,
    /// For each node, what its transform hooks return. `None` if it cannot be transformed.
    pub contexts: Vec<Option<Context>>,
    /// The metadata that the results of transform hooks get from their arguments.
    pub inherited: Vec<Inherited>,
}

/// An entry of `hooks(..)` or `roles(..)`.
pub struct Hook {
    /// The hook's id at run time. Hooks are numbered after the last node.
    pub id: usize,
    pub ident: Ident,
    pub snake: String,
    pub ty: TokenStream,
    pub is_role: bool,
}

/// The module that the grammar is declared in.
pub struct Module {
    pub ident: Ident,
    /// The tokens before the braces, such as `#[doc = ".."] pub mod lang`.
    pub head: TokenStream,
    pub braces: Span,
    pub inner_attributes: TokenStream,
    /// The user's items as they are emitted, in which each variant of a choice holds a node.
    pub items: TokenStream,
    /// For each struct and enum, its parameters and its fields' types as the user wrote them. They
    /// are emitted first, so that an editor can complete them.
    pub written_types: Vec<(Parameters, Vec<TokenStream>)>,
    /// The path of `ast-core`.
    pub runtime: TokenStream,
    /// Lists of the lints that generated code has to allow.
    pub allowed_lints: Vec<TokenStream>,
    /// False under `#[no_implicit_prelude]`.
    pub has_prelude: bool,
    /// Whether each emitter gets a macro call of its own, as in the largest grammars. Tests set it.
    pub is_spread: bool,
}

/// How nodes hold one another. Each list is indexed by `NodeId`.
#[derive(Default)]
pub struct Holding {
    /// The nodes that hold the node directly, as a member or in a field. After the last node comes
    /// one entry for each hook.
    pub holders: Vec<Vec<NodeId>>,
    /// Whether some walked field names the node in its type.
    pub is_in_field: Vec<bool>,
    /// Whether trees below the node can be deep enough to need the stack guard.
    pub is_deep: Vec<bool>,
    /// Whether the node, or anything that it holds, has fields that `content_eq` ignores.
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
