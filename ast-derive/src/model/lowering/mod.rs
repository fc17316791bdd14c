//! Two grammars, and how each node of the source becomes one of the target.

mod plan;
mod types;
mod wrappers;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use syn::{ItemTrait, Member};

pub use self::plan::{Collection, Plan, Pointer};
pub use self::types::{Home, Type};
pub use self::wrappers::{CasePlan, WrapperCase, WrapperField, WrapperPlan};
use super::{Arity, Grammar, Handed, Inherited, Node, NodeId, Step};

/// What `#[lowering]` was given.
pub struct Request {
    /// The user's trait, with the grammars' parameters and bounds.
    pub declaration: ItemTrait,
    pub source: Side,
    pub target: Side,
    /// Whether the trait's methods take the source's nodes by reference.
    pub borrows: bool,
    /// Whether the trait has a `type Error`.
    pub can_fail: bool,
    pub conversions: Vec<Conversion>,
    pub handed: Vec<Handed>,
    pub renames: Vec<Rename>,
    /// The names in `unreachable(..)`.
    pub unreachable: Vec<Ident>,
    /// The path of `ast-core`.
    pub runtime: TokenStream,
}

/// An entry of `rename(..)`.
pub enum Rename {
    /// `Dec = Stmt`
    Node { from: Ident, to: Ident },
    /// `If.expr = test`
    Field { node: Ident, from: Member, to: Member },
}

/// The source or the target grammar, with its types spelled for the place where the trait stands.
pub struct Side {
    /// The shapes of its slots and its initial values are spelled for that place too.
    pub grammar: Grammar,
    /// The path of the grammar's module, for messages.
    pub name: String,
    /// The path of each node, such as `source::Expr`, indexed by `NodeId`.
    pub paths: Vec<TokenStream>,
    /// Each node's path with its generic arguments, such as `source::Expr<'a>`.
    pub node_types: Vec<TokenStream>,
    /// The type of each field, as `types[node][field]`.
    pub types: Vec<Vec<Type>>,
    /// The cases of each use of a wrapper, by the text of its type. It lacks those that cannot be
    /// rebuilt outside the module.
    pub wrappers: HashMap<String, Vec<WrapperCase>>,
    /// The private values, such as `Spanned`, and fields of values, such as `Spanned.node`.
    pub private: HashSet<String>,
    /// The grammar's enums without fields, by name.
    pub enumerations: HashMap<String, Enumeration>,
}

/// A value such as `pub enum Op { Add, Sub }`: an enum without fields that is not private. A
/// lowering can convert it variant by variant.
pub struct Enumeration {
    pub variants: Vec<Ident>,
    pub is_non_exhaustive: bool,
}

impl Side {
    /// The members of a choice, or the nodes in the fields of a production, metadata included.
    pub fn held_by(&self, node: &Node) -> Vec<NodeId> {
        let held = self.types[node.id].iter().flat_map(|ty| self.nodes_in(ty));
        held.chain(node.members().iter().map(|member| member.node)).collect()
    }

    pub fn wrapper(&self, ty: &Type) -> Option<&[WrapperCase]> {
        let is_declared = matches!(ty.home, Home::Grammar(_));
        is_declared.then(|| self.wrappers.get(&ty.tokens.to_string()))?.map(Vec::as_slice)
    }

    /// The nodes in a type, and in the fields of its wrappers.
    pub fn nodes_in(&self, ty: &Type) -> Vec<NodeId> {
        let (mut nodes, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![ty]);
        while let Some(ty) = pending.pop() {
            nodes.extend(ty.node);
            pending.extend(&ty.parts);
            if let Some(cases) = self.wrapper(ty).filter(|cases| seen.insert(cases.as_ptr())) {
                pending.extend(cases.iter().flat_map(|case| &case.fields).map(|field| &field.ty));
            }
        }
        nodes
    }
}

/// A method in the user's trait that turns one type of field into another, such as
/// `fn intern(&mut self, name: String) -> Symbol`.
pub struct Conversion {
    pub ident: Ident,
    pub from: Type,
    pub to: Type,
    /// Whether the method returns `Result<To, Self::Error>`, and not a plain `To`.
    pub can_fail: bool,
    /// Whether the method points the wrong way: it takes a type that only the target has, or
    /// returns one that only the source has.
    pub is_misdirected: bool,
}

/// All that is needed to write the methods of a `#[lowering]` trait.
pub struct Lowering {
    pub request: Request,
    /// How each node of the source is lowered. `None` if the target has nothing that it could
    /// become.
    pub nodes: Vec<Option<Lowered>>,
    /// The nodes of the source that a `Vec` holds. Each gets a `lower_n_list`.
    pub lists: BTreeSet<NodeId>,
    pub pairs: Pairs,
    /// The plan for each `Plan::Wrapper`, by its index.
    pub wrappers: BTreeMap<usize, WrapperPlan>,
    /// For each node of the source, why no tree should hold it, if none should.
    pub absences: Vec<Option<Absence>>,
    /// Whether an option has a mistake. No method is then required, since the mistake may be why it
    /// lacks a default.
    pub is_mended: bool,
    pub inherited: Vec<Inherited>,
    /// For each node of the source, whether lowering it can recurse far enough to need the stack
    /// guard.
    pub is_deep: Vec<bool>,
}

/// The methods `lower_a_to_b`. If a field was an `Expr` and is now an `Atom`, the key is
/// `(Expr, Atom)`. The value is the first node of the source that needs the method.
pub type Pairs = BTreeMap<(NodeId, NodeId), NodeId>;

/// The method `lower_n` of one node of the source: what it returns, and its default body.
pub struct Lowered {
    pub target: NodeId,
    pub arity: Arity,
    pub rebuild: Rebuild,
}

/// The default body of a `lower_n`.
pub enum Rebuild {
    /// Builds the target's production of the same name. Each entry is a field that both have: its
    /// index in the source, its index in the target, and how it is converted.
    Fields(NodeId, Vec<(usize, usize, Plan)>),
    /// Matches on a choice, with one arm for each variant.
    Dispatch(Vec<Arm>),
    /// There is no default, so the user has to write the method. The text says why.
    Missing(String),
}

/// How one member of a choice is lowered.
pub struct Arm {
    pub plan: Plan,
    /// The variants in which to wrap what `plan` gives, so that it has the type that the choice's
    /// method returns. The outermost comes first.
    pub route: Vec<Step>,
}

/// Why the methods of a node default to a panic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absence {
    /// `unreachable(..)` names the node, or all the choices that are the only ways to it.
    Declared,
    /// The target lacks the node, which has a method only as a member of a choice that no field
    /// holds.
    OnlyGrouped,
}
