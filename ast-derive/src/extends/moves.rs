//! Moves nodes between choices. If the base has `enum Expr { Var(String), .. }`, then
//! `enum Atom { Var }` in the extended grammar takes the production `Var` out of `Expr`.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::{ToTokens, quote};

use super::removal::is_removed;
use super::variants::{declared, definitions, hold, member, only_type, type_of};
use crate::resolve::restrict;
use crate::syntax::{Definition, Item, Style, Variant};
use crate::tokens::text;

/// Where the base declares a node.
#[derive(Clone, Copy)]
enum Source<'a> {
    Variant(&'a Definition, &'a Variant),
    Item(&'a Definition),
}

/// A move into a new enum that is not marked `#[ast(node)]`. It may be an accident, which
/// `captures.rs` checks.
pub struct Guess {
    pub taker: String,
    pub node: String,
    /// The choices that the node leaves.
    pub left: Vec<String>,
}

/// Makes the moves that the extended grammar's `changes` ask for, and returns those that may be
/// accidents. `removed` has the entries of `remove(..)`.
pub fn take_productions(
    inherited: &mut [Item],
    changes: &mut [Item],
    removed: &HashSet<String>,
) -> Vec<Guess> {
    let (base, written) = (inherited.to_vec(), changes.to_vec());
    let sources = sources(&base, removed);
    let by_name: HashMap<_, _> = definitions(&base).map(|own| (text(&own.ident), own)).collect();
    let redefined: HashMap<_, _> =
        definitions(&written).map(|own| (text(&own.ident), own)).collect();
    let mut listed_by: HashMap<String, Vec<String>> = HashMap::new();
    for choice in definitions(&base) {
        for held in choice.variants().iter().filter_map(member) {
            listed_by.entry(held).or_default().push(text(&choice.ident));
        }
    }
    // Pairs of a choice and a node that leaves it.
    let mut leaving = HashSet::new();
    let mut moved = HashSet::new();
    let mut guesses = Vec::new();
    for taker in changes.iter_mut().filter_map(Item::definition_mut) {
        let name = text(&taker.ident);
        let patched = by_name.get(&name).filter(|_| !removed.contains(&name));
        if taker.marks.value.is_some() || patched.is_some_and(|own| own.marks.node.is_none()) {
            continue;
        }
        let is_guess = !by_name.contains_key(&name) && taker.marks.node.is_none();
        let before = patched.map_or(&[][..], |own| own.variants());
        let before: HashSet<String> = before.iter().map(|own| text(&own.ident)).collect();
        let (mut takes, outline) =
            (false, patched.map_or_else(|| taker.clone(), |own| (*own).clone()));
        for variant in taker.variants_mut() {
            let word = text(&variant.ident);
            let is_bare = variant.fields.style == Style::Unit && variant.marks.name.is_none();
            let source = sources.get(&word).filter(|_| is_bare && !before.contains(&word));
            let (node, left) = match source.copied().flatten() {
                None => continue,
                Some(Source::Variant(choice, original)) => {
                    let node = declared(original).unwrap_or(word);
                    if moved.insert(node.clone()) {
                        carry(variant, original, choice, &outline);
                    } else {
                        let types = original.fields.list.iter().map(|field| &field.ty);
                        let generics = restrict(&choice.generics, quote!(#(#types)*));
                        hold(
                            variant,
                            type_of(
                                original.marks.name.as_ref().unwrap_or(&original.ident),
                                &generics,
                            ),
                        );
                    }
                    (node, vec![text(&choice.ident)])
                }
                Some(Source::Item(node)) if node.ident == outline.ident => continue,
                Some(Source::Item(node)) => {
                    let choices = listed_by.get(&word).map_or(&[][..], Vec::as_slice);
                    // A member of one choice leaves it. A member of several leaves only those that
                    // have the taking enum as a member, and so still reach it.
                    let lists_taker = |choice: &String| {
                        let all = [by_name.get(choice), redefined.get(choice)];
                        let mut variants = all.into_iter().flatten().flat_map(|own| own.variants());
                        variants.any(|own| only_type(own).as_ref() == Some(&name))
                    };
                    let left = choices.iter().filter(|own| choices.len() == 1 || lists_taker(own));
                    let ty = type_of(&variant.ident, &node.generics);
                    hold(variant, ty);
                    if variant.attrs.is_empty() {
                        let docs = node.attrs.iter().filter(|attr| attr.path().is_ident("doc"));
                        variant.attrs.extend(docs.cloned());
                    }
                    (word, left.cloned().collect())
                }
            };
            leaving.extend(left.iter().map(|choice| (choice.clone(), node.clone())));
            guesses.extend(is_guess.then(|| Guess { taker: name.clone(), node, left }));
            takes = true;
        }
        if takes {
            taker.marks.node = Some(Ident::new("node", taker.ident.span()));
        }
    }
    for choice in inherited.iter_mut().filter_map(Item::definition_mut) {
        let name = text(&choice.ident);
        choice.retain_variants(|variant| {
            let node = declared(variant).or_else(|| member(variant));
            node.is_none_or(|node| !leaving.contains(&(name.clone(), node)))
        });
    }
    guesses
}

/// Where the base declares each node that is not removed. A node is found by its own name, or by
/// its variant's. A variant's name that several choices use gives `None`.
fn sources<'a>(base: &'a [Item], removed: &HashSet<String>) -> HashMap<String, Option<Source<'a>>> {
    let mut sources = HashMap::new();
    let mut by_own_name = Vec::new();
    for node in definitions(base).filter(|own| own.marks.node.is_some()) {
        let owner = text(&node.ident);
        if !removed.contains(&owner) {
            by_own_name.push((owner.clone(), Some(Source::Item(node))));
        }
        for variant in node.variants().iter().filter(|own| !is_removed(removed, &owner, own)) {
            let Some(name) = declared(variant) else { continue };
            let source = Some(Source::Variant(node, variant));
            sources.entry(text(&variant.ident)).and_modify(|own| *own = None).or_insert(source);
            by_own_name.push((name, source));
        }
    }
    sources.extend(by_own_name);
    sources
}

/// Fills in the bare `variant` with the fields, attributes and marks of `original`. It also gets
/// what the choice `from` gave to `original`, such as metadata, unless the choice `to` gives that
/// too.
fn carry(variant: &mut Variant, original: &Variant, from: &Definition, to: &Definition) {
    let written = std::mem::replace(variant, original.clone());
    let (marks, attrs) = (&mut variant.marks, &mut variant.attrs);
    attrs.retain(|attr| !attr.path().is_ident("default"));
    super::patch::add_attributes(attrs, written.attrs);
    let is_lost = |name: &Ident| to.marks.shared.iter().all(|own| own.ident != *name);
    marks.shared.extend(from.marks.shared.iter().cloned());
    marks.shared.retain(|field| is_lost(&field.ident));
    marks.without.extend(from.marks.without.iter().cloned());
    let kept: Vec<_> =
        to.marks.production.iter().map(|own| own.to_token_stream().to_string()).collect();
    let forwarded = from.marks.production.iter();
    marks.production.extend(
        forwarded.filter(|own| !kept.contains(&own.to_token_stream().to_string())).cloned(),
    );
    super::patch::add_marks(marks, written.marks);
    // With the new variant's span, an editor leads there, and a lowering's error points there.
    if let Some(name) = &mut marks.name {
        name.set_span(written.ident.span());
    }
    variant.ident = written.ident;
}
