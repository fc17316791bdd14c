//! An outline of the Rust types that a file stands for, with names and types resolved and mistakes
//! left out. `items.rs` turns it into tokens.

use proc_macro2::TokenStream;

use super::options::{RuleMetadata, RuleOptions};
use super::syntax::{Count, Term, Word};
use crate::errors::file::Report;

/// An index into the list of definitions.
pub type Id = usize;

/// The Rust type that one rule becomes.
pub struct RuleType<'a> {
    pub head: Head<'a>,
    pub layout: Layout<'a>,
    pub attributes: Vec<RuleField<'a>>,
    /// Whether the type has to derive `Default`, because an ASDL attribute holds it.
    pub needs_default: bool,
    /// Whether the rule holds no node, and has nothing that only a node can have.
    pub may_be_value: bool,
}

impl<'a> RuleType<'a> {
    /// The rule's attributes, its fields, and the fields of its constructors.
    pub fn parts_mut(&mut self) -> Vec<&mut RuleField<'a>> {
        let mut parts: Vec<&mut RuleField<'a>> = self.attributes.iter_mut().collect();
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
    /// The name of the Rust type.
    pub name: String,
    /// The rule or constructor as the format writes it.
    pub spelling: String,
    pub options: Option<&'a RuleOptions>,
    /// The metadata that `rules(..)` gives to it, or to a choice above it.
    pub meta: Vec<&'a RuleMetadata>,
}

pub enum Layout<'a> {
    Choice(Vec<ListedRule<'a>>),
    Production(Vec<RuleField<'a>>),
    /// An ASDL sum such as `expr = Neg(expr) | Nil`, whose constructors declare productions.
    Sum(Vec<SumVariant<'a>>),
    /// An ASDL sum without fields, such as `op = Add | Sub`, which becomes a plain enum.
    Value(Vec<SumVariant<'a>>),
}

pub struct ListedRule<'a> {
    pub word: Word<'a>,
    pub id: Id,
}

pub struct SumVariant<'a> {
    pub name: String,
    pub head: Head<'a>,
    pub parts: Vec<RuleField<'a>>,
}

pub struct RuleField<'a> {
    /// The field's name in Rust. `None` in a tuple production, and until `fields.rs` has run.
    pub name: Option<String>,
    /// The field as the file has it. `None` for the `value` of a token, which the file does not
    /// write.
    pub field: Option<&'a Term<'a>>,
    pub target: Target,
    pub count: Count,
    /// Whether the field holds its rule in a `Subtree`.
    pub boxed: bool,
}

impl RuleField<'_> {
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

/// Tells `report` where the file has each type, member and attribute, so that an error from a later
/// stage can show that line.
pub fn record_origins(definitions: &[RuleType<'_>], report: &mut Report) {
    for RuleType { head, layout, attributes, .. } in definitions {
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
