//! Decides which types are nodes, and what each variant of a choice stands for.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use syn::Generics;

use super::uses::{self, Uses};
use super::values::{self, Why};
use super::variants::{self, Alternative, Candidate};
use super::written::Reader;
use crate::analysis::graph::on_cycles;
use crate::errors::Errors;
use crate::limits::MAX_NODES;
use crate::syntax::{Item, Options};
use crate::tokens::text;

/// Which of the module's structs and enums are values, and which are choices. The remaining structs
/// are productions.
pub struct Classification {
    /// The structs and enums that are not nodes, each with the reason. The key is an index into the
    /// module's items.
    pub values: HashMap<usize, Why>,
    /// For each choice, what each of its variants stands for. The key is an index into the items.
    pub choices: HashMap<usize, Vec<Alternative>>,
    /// The values that hold a node and are not marked `#[ast(value)]`. It maps the name of each to
    /// the name of one such node.
    pub holding: HashMap<String, String>,
}

pub fn of(
    items: &[Item],
    reader: &Reader<'_>,
    options: &Options,
    errors: &mut Errors,
) -> syn::Result<Classification> {
    let scope = reader.scope;
    check_size(scope.definitions.len().saturating_sub(MAX_NODES), reader.module)?;
    let uses: Vec<Uses<'_>> = items.iter().map(|item| uses::of(item, reader)).collect();
    let shared = options.shared.iter().map(|field| &field.ty);
    let grammar_meta = uses::definitions_in(shared, &Generics::default(), reader);
    let mut values = values::find(&uses, &grammar_meta);

    let mut search = NodeSearch::new(&uses, &values, reader, options.prefix);
    search.run();
    let NodeSearch { nodes, candidates, .. } = search;
    let productions =
        candidates.values().flatten().filter(|one| one.member(&nodes).is_none()).count();
    let defined = scope.definitions.keys().filter(|name| nodes.contains(*name)).count();
    check_size(defined + productions, reader.module)?;

    for (name, index) in &scope.definitions {
        if !candidates.contains_key(index) && (uses[*index].is_enum() || !nodes.contains(name)) {
            values.entry(*index).or_insert(Why::Plain);
        }
    }
    let holding = holding(&uses, &values, &nodes);
    let choices = variants::settle(&uses, &candidates, &nodes, scope, errors);
    Ok(Classification { values, choices, holding })
}

fn check_size(nodes: usize, module: &Ident) -> syn::Result<()> {
    if nodes > MAX_NODES {
        let message = format!("a grammar has at most {MAX_NODES} nodes; split this one");
        return Err(syn::Error::new(module.span(), message));
    }
    Ok(())
}

/// Finds the nodes, starting from the structs and from the enums that are recursive or marked
/// `node`. An enum that mentions a node is a choice. Its productions are nodes too, which may make
/// further enums choices.
struct NodeSearch<'a> {
    uses: &'a [Uses<'a>],
    reader: &'a Reader<'a>,
    prefix: bool,
    /// For each name, the enums that become choices if that name turns out to be a node.
    waiting: HashMap<&'a str, Vec<usize>>,
    pending: Vec<usize>,
    nodes: HashSet<String>,
    candidates: HashMap<usize, Vec<Candidate>>,
}

impl<'a> NodeSearch<'a> {
    fn new(
        uses: &'a [Uses<'a>],
        values: &HashMap<usize, Why>,
        reader: &'a Reader<'a>,
        prefix: bool,
    ) -> Self {
        let open = |index: &usize| !values.contains_key(index);
        let mentioned = |item: &'a Uses<'a>| item.names.iter().chain(&item.referred);
        let index_of = |name: &String| reader.scope.definitions.get(name).copied();
        let edges: Vec<Vec<usize>> = uses
            .iter()
            .map(|item| mentioned(item).filter_map(index_of).filter(open).collect())
            .collect();
        let is_cyclic = on_cycles(&edges);
        let mut waiting: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut pending: Vec<usize> = Vec::new();
        for (index, item) in uses.iter().enumerate().filter(|(index, _)| open(index)) {
            let Some(definition) = item.definition else { continue };
            if !item.is_enum() || is_cyclic[index] || definition.marks.node.is_some() {
                pending.push(index);
            } else {
                mentioned(item).for_each(|name| waiting.entry(name).or_default().push(index));
            }
        }
        NodeSearch {
            uses,
            reader,
            prefix,
            waiting,
            pending,
            nodes: HashSet::new(),
            candidates: HashMap::new(),
        }
    }

    fn run(&mut self) {
        // `Lit(Lit)` names a member if `Lit` is a node, and otherwise declares a production. So it
        // waits until nothing else could make `Lit` a node.
        let mut undecided = Vec::new();
        while !self.pending.is_empty() {
            while let Some(index) = self.pending.pop() {
                self.admit(index, &mut undecided);
            }
            for (index, variant) in std::mem::take(&mut undecided) {
                let candidate = &self.candidates[&index][variant];
                if candidate.member(&self.nodes).is_none() {
                    self.found(candidate.name.clone());
                }
            }
        }
    }

    fn admit(&mut self, index: usize, undecided: &mut Vec<(usize, usize)>) {
        let Some(definition) = self.uses[index].definition else { return };
        let is_empty_enum = self.uses[index].is_enum() && definition.variants().is_empty();
        if is_empty_enum || self.candidates.contains_key(&index) {
            return;
        }
        self.nodes.insert(text(&definition.ident));
        self.wake(&text(&definition.ident));
        if !self.uses[index].is_enum() {
            return;
        }
        let candidates: Vec<Candidate> = definition
            .variants()
            .iter()
            .map(|variant| Candidate::new(definition, variant, self.prefix, self.reader))
            .collect();
        for (variant, candidate) in candidates.iter().enumerate() {
            if candidate.holds.is_some() {
                undecided.push((index, variant));
            } else {
                self.found(candidate.name.clone());
            }
        }
        self.candidates.insert(index, candidates);
    }

    /// Records a production that a variant declares. If the module has that name already, the
    /// existing type is left alone, and `variants::settle` reports the clash.
    fn found(&mut self, production: String) {
        if !self.reader.scope.declared.contains(&production) {
            self.wake(&production);
            self.nodes.insert(production);
        }
    }

    fn wake(&mut self, name: &str) {
        self.pending.extend(self.waiting.remove(name).into_iter().flatten());
    }
}

fn holding(
    uses: &[Uses<'_>],
    values: &HashMap<usize, Why>,
    nodes: &HashSet<String>,
) -> HashMap<String, String> {
    let is_unmarked = |index: usize| values.get(&index).is_some_and(|why| *why != Why::Marked);
    let mut holders = vec![Vec::new(); uses.len()];
    let mut pending = Vec::new();
    for (index, item) in uses.iter().enumerate().filter(|(index, _)| is_unmarked(*index)) {
        item.definitions.iter().for_each(|held| holders[*held].push(index));
        pending
            .extend(item.names.iter().find(|name| nodes.contains(*name)).map(|node| (index, node)));
    }
    let mut holding = HashMap::new();
    while let Some((index, node)) = pending.pop() {
        if let Some(definition) = uses[index].definition
            && holding.insert(text(&definition.ident), node.clone()).is_none()
        {
            pending.extend(holders[index].iter().map(|holder| (*holder, node)));
        }
    }
    holding
}
