//! Whether a variant names a member or declares a production, and under what name.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;

use super::scope::Scope;
use super::uses::Uses;
use super::written::Reader;
use crate::analysis::graph::back_edges;
use crate::errors::Errors;
use crate::model::Parameters;
use crate::model::names::{is_prelude, prefixed};
use crate::syntax::{Definition, Style, Variant};
use crate::tokens::{names_in, text};

/// What a variant of a choice stands for, with the name of the node.
pub enum Alternative {
    /// `Block(Block)` names a node that is defined elsewhere.
    Member(String),
    /// `Neg(Expr)` declares a new production, `struct Neg(Expr)`.
    Declares(String),
}

/// The two readings of a variant, before it is known which types are nodes.
pub struct Candidate {
    /// The name that the production gets, if the variant declares one.
    pub name: String,
    /// The name and generic arguments of the type that is a member if it proves to be a node.
    /// `None` unless the variant looks like `Lit(Lit)` or `If(ExprIf)`, or is marked `member`.
    pub holds: Option<(String, Vec<String>)>,
}

impl Candidate {
    pub fn new(choice: &Definition, variant: &Variant, prefix: bool, reader: &Reader<'_>) -> Self {
        let own = text(&variant.ident);
        let with_prefix = prefixed(&choice.ident, &variant.ident);
        let holds_namesake = variant
            .fields
            .list
            .iter()
            .any(|field| names_in(quote::ToTokens::to_token_stream(&field.ty)).contains(&own));
        let name = match &variant.marks.name {
            Some(name) => text(name),
            None if prefix
                || choice.marks.prefix.is_some()
                || is_prelude(&own)
                || holds_namesake =>
            {
                with_prefix.clone()
            }
            None => own.clone(),
        };
        let usual_names = [format!("{own}{}", text(&choice.ident)), with_prefix, own];
        let holds = only_type(choice, variant, reader).filter(|(held, _)| {
            variant.marks.member.is_some()
                || (usual_names.contains(held) && variant.marks.name.is_none())
        });
        Candidate { name, holds }
    }

    pub fn member(&self, nodes: &HashSet<String>) -> Option<&String> {
        self.holds.as_ref().map(|(held, _)| held).filter(|held| nodes.contains(*held))
    }
}

/// The `T` of `V(T)` or `V(Box<T>)`.
fn only_type(
    choice: &Definition,
    variant: &Variant,
    reader: &Reader<'_>,
) -> Option<(String, Vec<String>)> {
    let [field] = variant.fields.list.as_slice() else { return None };
    if variant.fields.style != Style::Tuple
        || field.marks.meta.is_some()
        || field.marks.skip.is_some()
    {
        return None;
    }
    let written = reader.read(&field.ty, &choice.generics).ok()?;
    let mut named = written.named()?;
    if let ("Box" | "Subtree", [inner]) = (named.name.as_str(), named.types.as_slice()) {
        named = inner.named()?;
    }
    named.is_local.then(|| (named.name.clone(), named.arguments.clone()))
}

pub fn settle(
    uses: &[Uses<'_>],
    candidates: &HashMap<usize, Vec<Candidate>>,
    nodes: &HashSet<String>,
    scope: &Scope,
    errors: &mut Errors,
) -> HashMap<usize, Vec<Alternative>> {
    let member = |candidate: &Candidate| -> Option<String> {
        let held = candidate.member(nodes)?;
        let arguments: &[String] = &candidate.holds.as_ref()?.1;
        // `Lit(Lit<u8>)` is no member if the node is `Lit<T>`. The variant then declares a
        // production, and the wrong argument is reported at its field.
        let definition = scope.definitions.get(held).and_then(|index| uses[*index].definition);
        definition
            .is_none_or(|own| Parameters::of(&own.generics).names == arguments)
            .then(|| held.clone())
    };
    // In this graph of choices and members, one extra vertex stands for all declared productions.
    // They have no members, and so are on no cycle.
    let target = |candidate: &Candidate| {
        member(candidate)
            .and_then(|held| scope.definitions.get(&held).copied())
            .unwrap_or(uses.len())
    };
    let edges: Vec<Vec<usize>> = (0..=uses.len())
        .map(|index| candidates.get(&index).into_iter().flatten().map(target).collect())
        .collect();
    let closing = back_edges(&edges);

    let mut namer = ProductionNamer { scope, owners: HashMap::new(), nodes };
    let mut choices: HashMap<usize, Vec<Alternative>> = HashMap::new();
    for (index, item) in uses.iter().enumerate() {
        let (Some(choice), Some(candidates)) = (item.definition, candidates.get(&index)) else {
            continue;
        };
        for (position, (variant, candidate)) in choice.variants().iter().zip(candidates).enumerate()
        {
            let alternative = match member(candidate) {
                Some(held) if closing.contains(&(index, position)) => {
                    report_cycle(&choice.ident, &variant.ident, &held, errors);
                    Alternative::Declares(namer.spare(choice, variant))
                }
                Some(held) => Alternative::Member(held),
                None => {
                    check_member_mark(variant, candidate, nodes, scope, errors);
                    Alternative::Declares(namer.claim(choice, variant, &candidate.name, errors))
                }
            };
            choices.entry(index).or_default().push(alternative);
        }
    }
    choices
}

fn report_cycle(choice: &Ident, variant: &Ident, held: &str, errors: &mut Errors) {
    let remedy = match errors.is_in_file(choice) {
        true => "add a rule with this as its only term, and list that here".to_owned(),
        false => format!("write `{variant} {{ inner: {held} }}`"),
    };
    let message = format!(
        "this makes `{held}` a member of `{choice}`, and so of itself; to hold it in a production instead, {remedy}"
    );
    errors.at_part(choice, variant, message);
}

fn check_member_mark(
    variant: &Variant,
    candidate: &Candidate,
    nodes: &HashSet<String>,
    scope: &Scope,
    errors: &mut Errors,
) {
    let Some(mark) = &variant.marks.member else { return };
    match &candidate.holds {
        Some((held, _)) if nodes.contains(held) => {}
        Some((held, _)) if scope.definitions.contains_key(held) => errors.at(
            mark,
            format!("`{held}` is a value, and only a node can be a member; remove `member`, or mark `{held}` with `#[ast(node)]`"),
        ),
        Some((held, _)) => errors.at(
            mark,
            format!("`{held}` is not a node of this grammar, and only a node can be a member; remove `member` to hold it as a value"),
        ),
        None => errors.at(
            mark,
            format!("a member is one node in parentheses: write `{}(Node)`, or remove `member`", variant.ident),
        ),
    }
}

struct ProductionNamer<'a> {
    scope: &'a Scope,
    nodes: &'a HashSet<String>,
    /// For the name of each production so far, the variant that declared it, as `Expr::Add`.
    owners: HashMap<String, String>,
}

impl ProductionNamer<'_> {
    fn claim(
        &mut self,
        choice: &Definition,
        variant: &Variant,
        name: &str,
        errors: &mut Errors,
    ) -> String {
        let path = format!("{}::{}", choice.ident, variant.ident);
        let other = match self.owners.get(name) {
            Some(owner) => format!("`{owner}` declares one already"),
            None if self.scope.declared.contains(name) => {
                format!("the module has another `{name}`")
            }
            None => {
                self.owners.insert(name.to_owned(), path);
                return name.to_owned();
            }
        };
        let spare = self.spare(choice, variant);
        let remedy = if name == text(&variant.ident) && variant.marks.name.is_none() {
            format!(
                "write `#[ast(name = {spare})]` on the variant, `#[ast(prefix)]` on the enum, or `#[grammar(prefix)]`"
            )
        } else {
            "give it another name with `#[ast(name = ..)]` on the variant".to_owned()
        };
        errors.at(
            variant.marks.name.as_ref().unwrap_or(&variant.ident),
            format!("`{path}` declares a production `{name}`, but {other}; {remedy}"),
        );
        spare
    }

    /// A free name for a production that could not have its own.
    fn spare(&mut self, choice: &Definition, variant: &Variant) -> String {
        let mut name = prefixed(&choice.ident, &variant.ident);
        while self.scope.declared.contains(&name)
            || self.nodes.contains(&name)
            || self.owners.contains_key(&name)
        {
            name.push_str("Node");
        }
        self.owners.insert(name.clone(), format!("{}::{}", choice.ident, variant.ident));
        name
    }
}
