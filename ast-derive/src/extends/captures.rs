//! Refuses a move that may be an accident. A new `enum Type { Int }` would take the production
//! `Int` out of the base's `Expr`, though the user probably meant a plain value.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::ToTokens;

use super::moves::Guess;
use super::owners::owners;
use super::variants::{declared, definitions, member};
use crate::errors::Errors;
use crate::resolve;
use crate::syntax::{Definition, Invocation, Item, Style};
use crate::tokens::{names_in, text};

/// Reports each doubtful enum of `own`, and marks it `value` or `node`, whichever is likelier.
/// Returns whether there was one, in which case the join is repeated. `items` is the joined
/// grammar, after the moves.
pub fn refuse(
    guesses: &[Guess],
    items: &[Item],
    own: &mut Invocation,
    errors: &mut Errors,
) -> bool {
    if guesses.is_empty() {
        return false;
    }
    let mut joined = Invocation { items: items.to_vec(), ..own.clone() };
    resolve::pin(&mut joined);
    let metadata = names_in_metadata(&joined);
    let by_name: HashMap<_, _> =
        definitions(&joined.items).map(|it| (text(&it.ident), it)).collect();
    let members: HashSet<_> =
        by_name.values().flat_map(|it| it.variants()).filter_map(member).collect();

    let mut is_refused = false;
    for taker in own.items.iter_mut().filter_map(Item::definition_mut) {
        let name = text(&taker.ident);
        let mut taken = guesses.iter().filter(|it| it.taker == name && !members.contains(&name));
        let doubt = taken.find_map(|Guess { node, left, .. }| {
            let is_cut_off = |it: &&String| by_name.contains_key(*it) && !offers(&by_name, it, node);
            match left.iter().find(is_cut_off) {
                _ if metadata.contains(&name) => Some(format!(
                    "`{name}` is metadata, but would take the base's node `{node}`; write `#[ast(value)]` \
                     on it, or `#[ast(node)]` if it is a choice"
                )),
                Some(choice) => Some(format!(
                    "`{name}` would take the node `{node}` out of `{choice}`; write `#[ast(value)]` on it if \
                     it is a value, and otherwise add `{name}({name})` to `{choice}`, or write `#[ast(node)]`"
                )),
                None => None,
            }
        });
        let Some(message) = doubt else { continue };
        errors.at(&taker.ident, message);
        is_refused = true;
        let span = taker.ident.span();
        if taker.variants().iter().all(|variant| variant.fields.style == Style::Unit) {
            taker.marks.value = Some(Ident::new("value", span));
        } else {
            taker.marks.node = Some(Ident::new("node", span));
        }
    }
    is_refused
}

/// Whether a route leads from `choice` to `node`.
fn offers(by_name: &HashMap<String, &Definition>, choice: &str, node: &str) -> bool {
    let (mut pending, mut seen) = (vec![choice.to_owned()], HashSet::new());
    while let Some(name) = pending.pop() {
        let variants = by_name.get(&name).map_or(&[][..], |own| own.variants());
        let held =
            variants.iter().filter_map(|variant| declared(variant).or_else(|| member(variant)));
        pending.extend(held.filter(|held| seen.insert(held.clone())));
    }
    seen.contains(node)
}

fn names_in_metadata(grammar: &Invocation) -> HashSet<String> {
    let mut types = Vec::from_iter(grammar.options.shared.iter().map(|field| &field.ty));
    for owner in definitions(&grammar.items).flat_map(owners) {
        types.extend(owner.marks.shared.iter().map(|field| &field.ty));
        types.extend(owner.fields.iter().filter(|it| it.marks.meta.is_some()).map(|it| &it.ty));
    }
    types.iter().flat_map(|ty| names_in(ty.to_token_stream())).collect()
}
