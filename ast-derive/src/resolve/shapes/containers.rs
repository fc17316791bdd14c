//! Has the compiler confirm which types implement `Container`.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenStream;

use super::Shaper;
use super::unknown::entry_for;
use crate::model::{Check, Claim, Form, Holder, Parameters};
use crate::tokens::spelled;

impl Shaper<'_> {
    /// For each container's name, its uses and their items, such as `ThinVec<Expr>` and `Expr`. The
    /// uses share one check, so a missing `impl` gives one error.
    pub(super) fn container_uses(&self) -> BTreeMap<String, Vec<(TokenStream, TokenStream)>> {
        let mut uses: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for shape in self.slots.iter().flat_map(|slot| slot.shape.walk()) {
            if let Form::Held(Holder::Container { length: None, .. }, item) = &shape.form {
                let own = (shape.ty.clone(), item.ty.clone());
                uses.entry(entry_for(&shape.ty)).or_default().push(own);
            }
        }
        uses
    }

    pub(super) fn container_checks(&self) -> Vec<Check> {
        let check = |claim, ty: &TokenStream, message| {
            let parameters = Parameters::of(&self.generics);
            Check { claim, ty: ty.clone(), parameters, message }
        };
        let mut checks = Vec::new();
        for (name, uses) in self.container_uses() {
            let (ty, item) = uses[0].clone();
            let message = format!(
                "the grammar does not know how to walk `{name}`; implement `ast_core::Container<Item = {}>` for it, \
                 or add `values({name})` to `#[grammar(..)]` if it only refers to its argument, as an index does",
                spelled(item)
            );
            checks.push(check(Claim::IsContainer(uses), &ty, message));
        }

        let mut seen = HashSet::new();
        for slot in &self.slots {
            let Some(wrapper) = &slot.wrapper else { continue };
            let (ty, name) = (&slot.shape.ty, entry_for(&slot.shape.ty));
            if !wrapper.has_container && !wrapper.arguments.is_empty() && seen.insert(name.clone())
            {
                let message = format!(
                    "`{name}` implements `Container` where the grammar cannot see it; \
                     write that `impl` in the grammar's module, and not by a macro"
                );
                checks.push(check(Claim::IsNoContainer, ty, message));
            }
        }
        checks
    }
}
