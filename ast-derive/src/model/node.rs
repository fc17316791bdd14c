//! Productions and choices.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};

use super::{NodeId, Parameters, SlotId};

pub struct Node {
    pub id: NodeId,
    /// The name, spanned so that an editor leads to the user's token and lints stay quiet.
    pub ident: Ident,
    /// The name with its generic arguments.
    pub ty: TokenStream,
    /// The name in methods: the `bin_op` of `pre_bin_op`.
    pub snake: String,
    pub visibility: TokenStream,
    pub parameters: Parameters,
    /// The derives, methods and conversions not to generate, such as `Clone` or `new`. The user has
    /// listed them in `without(..)`, or written them in the module.
    pub omitted: HashSet<String>,
    pub equality: Equality,
    pub body: Body,
}

/// Which comparison the user has given the node. `content_eq` has to respect it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equality {
    /// The node has `#[derive(PartialEq)]`.
    Derived,
    /// `PartialEq` is not derived. The user has written it, or the node has none.
    Written,
    /// The user has written an inherent `content_eq`.
    OwnContent,
}

pub enum Body {
    Production(Vec<Field>),
    Choice(Choice),
}

pub struct Choice {
    pub members: Vec<Member>,
    /// The index of the variant that is marked `#[default]`.
    pub default: Option<usize>,
    /// The function of `#[ast(pack = ..)]`.
    pub pack: Option<TokenStream>,
    pub is_non_exhaustive: bool,
}

/// A variant of a choice, and the node that it holds.
pub struct Member {
    pub variant: Ident,
    pub node: NodeId,
}

pub struct Field {
    /// How code names the field: `left`, or `0` in a tuple.
    pub member: syn::Member,
    /// The name in messages and in reflection.
    pub name: String,
    pub ty: TokenStream,
    pub role: Role,
    pub slot: SlotId,
    /// A second slot for the field's type, whose shape also marks the types of `hooks(..)` and
    /// `roles(..)`. `None` if the field holds no such type.
    pub hooked: Option<SlotId>,
}

/// What a field is to a walk. This has nothing to do with `roles(..)`, whose entries are `Hook`s.
pub enum Role {
    /// The field holds nodes.
    Child,
    /// The field holds no node, or is marked `#[ast(skip)]`.
    Value,
    /// The field is metadata. `accessor` is its name if it comes from `meta(..)`, and so has
    /// methods.
    Meta { initial: Option<TokenStream>, accessor: Option<Ident> },
}

/// A field of `meta(..)`, which has methods.
#[derive(Clone)]
pub struct Accessor {
    pub ident: Ident,
    pub name: String,
    pub ty: TokenStream,
}

impl Node {
    pub fn choice(&self) -> Option<&Choice> {
        match &self.body {
            Body::Choice(choice) => Some(choice),
            Body::Production(_) => None,
        }
    }

    pub fn is_leaf(&self) -> bool {
        !self.is_choice() && self.walked().next().is_none()
    }

    pub fn is_choice(&self) -> bool {
        self.choice().is_some()
    }

    pub fn members(&self) -> &[Member] {
        self.choice().map_or(&[], |choice| &choice.members)
    }

    pub fn packs(&self) -> bool {
        self.choice().is_some_and(|choice| choice.pack.is_some())
    }

    pub fn fields(&self) -> &[Field] {
        match &self.body {
            Body::Production(fields) => fields,
            Body::Choice(_) => &[],
        }
    }

    /// Whether the derive, method or conversion called `name` is to be generated.
    pub fn has(&self, name: &str) -> bool {
        !self.omitted.contains(name)
    }

    /// The fields that are not metadata.
    pub fn content(&self) -> impl Iterator<Item = &Field> {
        self.fields().iter().filter(|field| !field.is_meta())
    }

    /// The fields that hold nodes.
    pub fn children(&self) -> impl Iterator<Item = &Field> {
        self.fields().iter().filter(|field| matches!(field.role, Role::Child))
    }

    /// The fields that hold nodes or hooks, each with the slot that a walk follows.
    pub fn walked(&self) -> impl Iterator<Item = (&Field, SlotId)> {
        self.fields().iter().filter_map(|field| {
            let own = matches!(field.role, Role::Child).then_some(field.slot);
            Some((field, field.hooked.or(own)?))
        })
    }

    pub fn meta(&self, name: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.name == name && field.is_meta())
    }
}

impl Field {
    /// The `1` of `meta(line: u32 = 1)`.
    pub fn initial(&self) -> Option<&TokenStream> {
        match &self.role {
            Role::Meta { initial, .. } => initial.as_ref(),
            Role::Child | Role::Value => None,
        }
    }

    pub fn is_meta(&self) -> bool {
        matches!(self.role, Role::Meta { .. })
    }
}
