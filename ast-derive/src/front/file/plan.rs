//! The items that a file stands for, with names and types resolved and mistakes left out.

use proc_macro2::TokenStream;

use super::options::{Metadata, RuleOptions};
use super::syntax::{Count, Field, Word};
use crate::model::names::snake;

/// An index into the list of definitions.
pub type Id = usize;

pub struct Definition<'a> {
    pub head: Head<'a>,
    pub shape: Shape<'a>,
    pub attributes: Vec<Slot<'a>>,
    /// Whether an attribute holds it, and so needs a value to start with.
    pub needs_default: bool,
    /// Whether it holds no node, and has nothing that only a node can have.
    pub may_be_value: bool,
    /// The methods that two names would both give it.
    pub without: Vec<String>,
}

impl<'a> Definition<'a> {
    /// Its fields, those of its constructors, and its attributes.
    pub fn slots_mut(&mut self) -> Vec<&mut Slot<'a>> {
        let mut slots: Vec<&mut Slot<'a>> = self.attributes.iter_mut().collect();
        match &mut self.shape {
            Shape::Production(own) => slots.extend(own),
            Shape::Sum(variants) => {
                slots.extend(variants.iter_mut().flat_map(|one| &mut one.slots))
            }
            Shape::Choice(_) | Shape::Value(_) => {}
        }
        slots
    }
}

/// What a rule and a constructor have in common.
pub struct Head<'a> {
    pub word: Word<'a>,
    /// The name of its Rust type.
    pub name: String,
    /// The rule or constructor as the format writes it.
    pub spelling: String,
    pub options: Option<&'a RuleOptions>,
    /// Its own metadata from `rules(..)`, and that of the choices above it.
    pub meta: Vec<&'a Metadata>,
}

impl Head<'_> {
    /// Its name in hooks and methods.
    pub fn snake(&self) -> String {
        snake(self.name.trim_start_matches("r#"))
    }
}

pub enum Shape<'a> {
    Choice(Vec<Member<'a>>),
    Production(Vec<Slot<'a>>),
    /// A choice that declares its productions.
    Sum(Vec<Variant<'a>>),
    /// A sum that is a plain enum.
    Value(Vec<Variant<'a>>),
}

pub struct Member<'a> {
    pub word: Word<'a>,
    pub id: Id,
}

pub struct Variant<'a> {
    pub name: String,
    pub head: Head<'a>,
    pub slots: Vec<Slot<'a>>,
}

pub struct Slot<'a> {
    /// `None` in a tuple production.
    pub name: Option<String>,
    /// `None` for the value of a token.
    pub field: Option<&'a Field<'a>>,
    pub target: Target,
    pub count: Count,
    /// Whether it holds its rule in a `Subtree`.
    pub boxed: bool,
}

impl Slot<'_> {
    pub fn rule(&self) -> Option<Id> {
        match self.target {
            Target::Rule(id) => Some(id),
            Target::Value(_) => None,
        }
    }
}

pub enum Target {
    Rule(Id),
    Value(TokenStream),
}
