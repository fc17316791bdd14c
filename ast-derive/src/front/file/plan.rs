//! The items that a file stands for, with names and types resolved and mistakes left out.

use proc_macro2::TokenStream;

use super::options::{Metadata, RuleOptions};
use super::syntax::{Count, Term, Word};
use crate::errors::file::Report;

/// An index into the list of definitions.
pub type Id = usize;

pub struct Definition<'a> {
    pub head: Head<'a>,
    pub layout: Layout<'a>,
    pub attributes: Vec<Part<'a>>,
    /// Whether an attribute holds it, and so needs a value to start with.
    pub needs_default: bool,
    /// Whether it holds no node, and has nothing that only a node can have.
    pub may_be_value: bool,
}

impl<'a> Definition<'a> {
    /// Its fields, those of its constructors, and its attributes.
    pub fn parts_mut(&mut self) -> Vec<&mut Part<'a>> {
        let mut parts: Vec<&mut Part<'a>> = self.attributes.iter_mut().collect();
        match &mut self.layout {
            Layout::Production(own) => parts.extend(own),
            Layout::Sum(variants) => {
                parts.extend(variants.iter_mut().flat_map(|one| &mut one.parts))
            }
            Layout::Choice(_) | Layout::Value(_) => {}
        }
        parts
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

pub enum Layout<'a> {
    Choice(Vec<Member<'a>>),
    Production(Vec<Part<'a>>),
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
    pub parts: Vec<Part<'a>>,
}

pub struct Part<'a> {
    /// `None` in a tuple production.
    pub name: Option<String>,
    /// `None` for the value of a token.
    pub field: Option<&'a Term<'a>>,
    pub target: Target,
    pub count: Count,
    /// Whether it holds its rule in a `Subtree`.
    pub boxed: bool,
}

impl Part<'_> {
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

pub fn record_origins(definitions: &[Definition<'_>], report: &mut Report) {
    for Definition { head, layout, attributes, .. } in definitions {
        let mut heads = vec![head];
        match layout {
            Layout::Sum(variants) => heads.extend(variants.iter().map(|variant| &variant.head)),
            Layout::Choice(members) => members.iter().for_each(|member| {
                report.set_origin(&head.name, Some(&definitions[member.id].head.name), member.word);
            }),
            Layout::Production(_) | Layout::Value(_) => {}
        }
        for head in heads {
            report.set_origin(&head.name, None, head.word);
            for (name, term) in
                attributes.iter().filter_map(|part| part.name.as_ref().zip(part.field))
            {
                report.set_origin(&head.name, Some(name), term.origin());
            }
        }
    }
}
