//! `extends` and `remove`. An extended grammar is one with `extends = super::base`, and this joins
//! its items with those of that base.
//!
//! The result is the module that a user would have written out, so nothing later knows of the base.

mod captures;
mod comparisons;
mod location;
mod moves;
mod options;
mod owners;
mod patch;
mod removal;
mod roles;
mod sharing;
mod variants;

use std::collections::HashSet;

use syn::Path;

pub use self::location::{base_path, leads_to};
use self::removal::Mistake;
use crate::errors::Errors;
use crate::resolve;
use crate::syntax::{Invocation, Item};
use crate::tokens::text;
use crate::travel::Received;

pub fn join(base: Received, mut own: Invocation, errors: &mut Errors) -> Invocation {
    let Received { path, source: mut base } = base;
    resolve::pin(&mut base);
    for item in &mut own.items {
        if let Item::Other(other) = item {
            other.is_elsewhere = leads_to(&path, other);
        }
    }
    for item in &mut base.items {
        match item {
            // `pack` is not inherited, since its function builds the base's nodes.
            Item::Definition(definition) => definition.marks.pack = None,
            Item::Other(other) => other.is_elsewhere = other.implementation.is_some(),
            Item::Alias(_) => {}
        }
    }
    let mut entries = own.options.remove.clone();
    drop_mistaken(&removal::unknown(&entries, &base), &mut entries, errors);
    loop {
        let removed: HashSet<String> = entries.iter().map(removal::spelling).collect();
        // A mistaken entry of `remove(..)` is dropped, and the loop runs again. That may cause
        // further mistakes, which are not the user's and are not reported.
        let unreported = &mut Errors::default();
        let is_first = entries.len() == own.options.remove.len();
        let reported = if is_first { &mut *errors } else { unreported };

        let (mut inherited, mut changes) = (base.items.clone(), own.items.clone());
        removal::remove_metadata(&removed, &mut inherited);
        let guesses = moves::take_productions(&mut inherited, &mut changes, &removed);
        let mut changed = removal::remove(&removed, &mut inherited);
        let mut items = patch::apply(inherited, changes, &base.items);
        let gone = removal::sweep(&base.items, &mut items);
        if captures::refuse(&guesses, &items, &mut own, reported) {
            continue;
        }
        let mistakes = removal::still_needed(&entries, &base.items, &items, &gone);
        if !mistakes.is_empty() {
            drop_mistaken(&mistakes, &mut entries, reported);
            continue;
        }
        removal::refuse_emptied(&mut items, &own.header.ident, errors);
        if !(base.options.prefix || own.options.prefix) {
            patch::refuse_restated_members(&mut items, &base.items, errors);
        }
        roles::repeat(&mut items, &base.items, &removed);
        changed.extend(own.items.iter().filter_map(Item::type_name).map(text));
        sharing::share_values(&mut items, &changed, &path);
        let options = options::inherit(&base.options, own.options, &items, &removed, &gone);
        options::drop_lost_roles(&mut items, &base.options, &options);
        comparisons::refuse_lost(
            &base.items,
            (&items, &options),
            &removed,
            &own.header.ident,
            errors,
        );
        return Invocation { options, header: own.header, items };
    }
}

fn drop_mistaken(mistakes: &[Mistake], entries: &mut Vec<Path>, errors: &mut Errors) {
    mistakes.iter().for_each(|Mistake { entry, message }| errors.at(&entries[*entry], message));
    mistakes.iter().rev().for_each(|mistake| drop(entries.remove(mistake.entry)));
}
