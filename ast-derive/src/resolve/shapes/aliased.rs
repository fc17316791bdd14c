//! Checks that no alias from outside the module hides a type that has hooks.
//!
//! With `hooks(text: String)` and an imported `type Name = String`, `pre_text` should run on a
//! field of type `Name`. The macro cannot expand that alias, so it has the compiler refuse the
//! field.

use std::collections::HashSet;

use super::{Shaper, Sought};
use crate::model::{Check, Claim, HookId, Parameters};
use crate::resolve::written::{Syntax, Written};
use crate::syntax::Definition;
use crate::tokens::spelled;

impl Shaper<'_> {
    pub(super) fn alias_checks(&self) -> Vec<Check> {
        let (mut checks, mut seen) = (Vec::new(), HashSet::new());
        let definitions = if self.hooks.types.is_empty() { vec![] } else { self.entered(|_| true) };
        for definition in definitions {
            for (field, written) in self.walked_fields(definition) {
                let sought = Sought::HOOKS.in_field(field, self.role_of(field).ok().flatten());
                for hook in self.in_force(sought) {
                    for part in self.suspects(&written, &self.hooks.types[hook], definition) {
                        if seen.insert((part.tokens.to_string(), hook)) {
                            checks.push(self.lacks(part, hook, definition));
                        }
                    }
                }
            }
        }
        checks
    }

    /// The largest parts of `written` that could be or hold the `hooked` type under another name.
    fn suspects<'w>(
        &self,
        written: &'w Written,
        hooked: &Written,
        owner: &Definition,
    ) -> Vec<&'w Written> {
        let may_be_alias =
            |ty: &Written| ty.walk().into_iter().any(|part| self.is_from_outside(part, owner));
        if self.reader.is_same(written, hooked)
            || matches!(written.syntax, Syntax::Parameter)
            || written.named().is_some_and(|named| named.may_be_constant)
            || !may_be_alias(written) && !may_be_alias(hooked)
        {
            return Vec::new();
        }
        // An alias that hides a node is refused elsewhere. So a part can be the hooked type only if
        // both hold a node, or neither does.
        let (holds_node, needs_node) = (self.holds_node(written), self.holds_node(hooked));
        let parts = written.walk();
        if holds_node && !needs_node || parts.iter().any(|part| self.reader.is_same(part, hooked)) {
            let parts = written.parts().iter();
            return parts.flat_map(|part| self.suspects(part, hooked, owner)).collect();
        }
        Vec::from_iter((holds_node == needs_node).then_some(written))
    }

    fn lacks(&self, written: &Written, hook: HookId, owner: &Definition) -> Check {
        let (entry, hooked) = (&self.hooks.entries[hook], &self.hooks.types[hook].tokens);
        let (name, ty, found) = (&entry.ident, spelled(&entry.ty), spelled(&written.tokens));
        let other_way =
            if entry.is_role { "remove the role" } else { "mark the field `#[ast(unhooked)]`" };
        Check {
            claim: Claim::Lacks(hooked.clone()),
            ty: written.tokens.clone(),
            parameters: Parameters::union([&self.generics, &owner.generics]),
            message: format!(
                "`{found}` is or holds a `{ty}`, but the grammar cannot see that, so `pre_{name}` would not run; \
                 spell it as `{ty}`, move the alias into the grammar's module, or {other_way}"
            ),
        }
    }
}
