//! A grammar, resolved once. Emitters read it, and never look at syntax.

pub mod names;
pub mod parameters;

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use syn::{Expr, Member};

use self::names::Names;
pub use self::parameters::Parameters;
pub use crate::analysis::contexts::{Arity, Context};
pub use crate::resolve::shapes::{Form, Shape, Wrapper};
use crate::syntax::{Definition, Header, Item, Options};

/// An index into `Grammar::nodes`, which is in declaration order.
pub type NodeId = usize;
/// The choices and variants that lead from a choice down to a node, outermost first.
pub type Route = Vec<(NodeId, usize)>;

pub struct Grammar {
    pub header: Header,
    pub options: Options,
    /// Everything in the module, in order.
    pub entries: Vec<Entry>,
    pub nodes: Vec<Node>,
    pub slots: Vec<Slot>,
    /// The generic parameters of all nodes together.
    pub parameters: Parameters,
    /// Types from outside the module, which must not be nodes of some other grammar.
    pub foreign: Vec<(TokenStream, Parameters)>,
    pub names: Names,
}

pub enum Entry {
    Node(NodeId),
    Item(Item),
}

pub struct Node {
    /// The type as it is emitted.
    pub definition: Definition,
    /// The name, spanned so that an editor leads to the user's token and lints stay quiet.
    pub ident: Ident,
    /// The name with its generic arguments.
    pub ty: TokenStream,
    /// The name in hooks.
    pub snake: String,
    pub parameters: Parameters,
    /// A production's fields.
    pub fields: Vec<Field>,
    /// A choice's members, by variant.
    pub members: Vec<NodeId>,
    /// The variant that `Default` gives.
    pub default: Option<usize>,
    /// Derives, methods and conversions that the user writes or does without.
    pub omitted: HashSet<String>,
    /// Every node under a choice, with its routes: the shortest first, then the first declared.
    pub under: BTreeMap<NodeId, Vec<Route>>,
    /// The choices that hold it directly.
    pub parents: Vec<NodeId>,
    pub is_in_field: bool,
    /// Whether trees below it can be deep enough to need the stack guard.
    pub is_deep: bool,
    /// Its place among the sorted hook names, which is its id at run time.
    pub rank: usize,
    /// `None` if it cannot be transformed.
    pub context: Option<Context>,
}

pub struct Field {
    pub member: Member,
    /// The name in messages and in reflection.
    pub name: String,
    pub ty: TokenStream,
    pub role: Role,
}

pub enum Role {
    /// An index into `Grammar::slots`.
    Child(usize),
    Value {
        is_text: bool,
    },
    Meta {
        initial: Option<Box<Expr>>,
        accessor: Option<Ident>,
    },
}

/// One distinct type of child field.
pub struct Slot {
    pub shape: Shape,
    pub parameters: Parameters,
    pub nodes: Vec<NodeId>,
}

impl Node {
    pub fn is_choice(&self) -> bool {
        !self.members.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.omitted.contains(name)
    }

    /// The fields that are not metadata.
    pub fn content(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !matches!(field.role, Role::Meta { .. }))
    }

    /// The child fields, each with its slot.
    pub fn children(&self) -> impl Iterator<Item = (&Field, usize)> {
        self.fields.iter().filter_map(|field| match field.role {
            Role::Child(slot) => Some((field, slot)),
            _ => None,
        })
    }
}

impl Grammar {
    /// The nodes and the values.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> + Clone {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Node(id) => Some(&self.nodes[*id].definition),
            Entry::Item(Item::Definition(value)) => Some(&**value),
            Entry::Item(_) => None,
        })
    }

    pub fn productions(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| !node.is_choice())
    }

    /// Whether `node` is `choice`, or can stand in it.
    pub fn fits(&self, node: NodeId, choice: NodeId) -> bool {
        node == choice || self.nodes[choice].under.contains_key(&node)
    }

    /// The nodes that `node` holds directly, as members or in fields.
    pub fn held_by<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = NodeId> {
        let in_fields = node.children().flat_map(|(_, slot)| &self.slots[slot].nodes);
        node.members.iter().chain(in_fields).copied()
    }

    /// The shared metadata that every production at or under `node` has, as name and type.
    pub fn shared_of<'a>(&'a self, node: &'a Node) -> Vec<(&'a Ident, &'a Field)> {
        let under = node.under.keys().map(|id| &self.nodes[*id]);
        let productions: Vec<&Node> =
            under.chain([node]).filter(|node| !node.is_choice()).collect();
        let mut shared: Vec<(&Ident, &Field)> = Vec::new();
        for field in productions.iter().flat_map(|production| &production.fields) {
            if let Role::Meta { accessor: Some(ident), .. } = &field.role
                && shared.iter().all(|(_, earlier)| earlier.name != field.name)
            {
                shared.push((ident, field));
            }
        }
        shared.retain(|(_, field)| {
            let ty = field.ty.to_string();
            productions.iter().all(|production| {
                production.meta(&field.name).is_some_and(|own| own.ty.to_string() == ty)
            })
        });
        shared
    }
}

impl Node {
    pub fn meta(&self, name: &str) -> Option<&Field> {
        self.fields
            .iter()
            .find(|field| field.name == name && matches!(field.role, Role::Meta { .. }))
    }
}
