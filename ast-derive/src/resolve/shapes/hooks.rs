//! Finds the types of `hooks(..)` and `roles(..)` in fields.

use std::collections::HashSet;

use quote::ToTokens;

use super::{Reading, Shaper, Sought, is_walked};
use crate::errors::{Errors, unknown};
use crate::limits::MAX_NODES;
use crate::model::names::{located, snake};
use crate::model::{Field, Form, Hook, HookId, SlotId};
use crate::resolve::written::{Syntax, Written};
use crate::syntax::{self, HookEntry};
use crate::tokens::text;

/// The valid entries of `hooks(..)` and `roles(..)`. Each list is indexed by `HookId`.
#[derive(Default)]
pub struct Hooks {
    pub entries: Vec<HookEntry>,
    pub types: Vec<Written>,
    /// For each hook, the names of the module's values that hold the hooked type.
    values: Vec<HashSet<String>>,
    /// The module's values that have a field with a role, or hold one that does.
    with_roles: HashSet<String>,
    /// The names of the entries that had a mistake. A field may still name one as its role, without
    /// a second error.
    refused: HashSet<String>,
}

impl Shaper<'_> {
    pub(super) fn read_hooks(&self, errors: &mut Errors) -> Hooks {
        let with_roles = self.values_holding(|field, _| field.marks.role.is_some());
        let mut hooks = Hooks { with_roles, ..Hooks::default() };
        for entry in &self.options.hooks {
            let checked = self.reader.read(&entry.ty, &self.generics).and_then(|ty| {
                self.check_hook(entry, &ty, &hooks)?;
                Ok(ty)
            });
            let Some(ty) = errors.keep(checked) else {
                hooks.refused.insert(text(&entry.ident));
                continue;
            };
            let mut values = self.values_holding(|field, written| {
                let is_hooked =
                    is_walked(field) && (entry.is_role || field.marks.unhooked.is_none());
                is_hooked && written.walk().into_iter().any(|part| self.reader.is_same(part, &ty))
            });
            if self.holds_node(&ty) {
                // The hooked type holds a node. So a value that holds it is walked for that node
                // anyway, or is marked not to be.
                values.clear();
            }
            hooks.values.push(values);
            hooks.entries.push(entry.clone());
            hooks.types.push(ty);
        }
        hooks
    }

    fn check_hook(&self, entry: &HookEntry, ty: &Written, earlier: &Hooks) -> syn::Result<()> {
        let HookEntry { ident, is_role, .. } = entry;
        let name = text(ident);
        let at_name = |message: String| Err(syn::Error::new(ident.span(), message));
        let at_type = |message: String| Err(syn::Error::new_spanned(&entry.ty, message));
        if let Some(node) =
            ty.named().filter(|named| named.is_local && self.ids.contains_key(&named.name))
            && !is_role
        {
            let (node, own) = (&node.name, snake(&node.name));
            return at_type(format!(
                "`{node}` is a node, and has `pre_{own}` and `post_{own}` already; remove this entry, or move it to `roles(..)`"
            ));
        }
        if matches!(ty.syntax, Syntax::Slice(_)) || ty.named().is_some_and(|own| own.name == "str")
        {
            return at_type(
                "a hook takes its type by value, which this one cannot be; write its owner, such as `Box<str>` or `Vec<Stmt>`".into(),
            );
        }
        if let Some(node) = self.ids.keys().filter(|node| snake(node) == name).min() {
            return at_name(format!(
                "the node `{node}` has the hook `pre_{name}` already; choose another name"
            ));
        }
        if earlier.entries.iter().any(|other| text(&other.ident) == name) {
            return at_name(format!("there is already a hook `pre_{name}`; choose another name"));
        }
        let mut others = earlier.entries.iter().zip(&earlier.types);
        if let Some((other, _)) =
            others.find(|(other, own)| !is_role && !other.is_role && self.reader.is_same(own, ty))
        {
            return at_type(format!(
                "this type has the hook `pre_{}` already; remove one of the two, or move one to `roles(..)`",
                other.ident
            ));
        }
        if self.ids.len() + earlier.entries.len() >= MAX_NODES {
            return at_name(format!(
                "a grammar has at most {MAX_NODES} nodes and hooks; split this one"
            ));
        }
        Ok(())
    }

    /// The hooks that run on exactly this type. The field's role comes first.
    pub(super) fn hooks_on(&self, written: &Written, sought: Sought) -> Vec<HookId> {
        self.in_force(sought)
            .filter(|hook| self.reader.is_same(written, &self.hooks.types[*hook]))
            .collect()
    }

    /// Whether a type with hooks is somewhere inside this one.
    pub(super) fn holds_hook(&self, written: &Written, sought: Sought) -> bool {
        let has_role = |name| self.hooks.with_roles.contains(name);
        matches!(sought, Sought::Hooks { .. }) && written.mentions().any(has_role)
            || self.in_force(sought).any(|hook| self.holds_type_of(written, hook))
    }

    fn holds_type_of(&self, written: &Written, hook: HookId) -> bool {
        written.walk()[1..].iter().any(|part| self.reader.is_same(part, &self.hooks.types[hook]))
            || written.mentions().any(|name| self.hooks.values[hook].contains(name))
    }

    pub(super) fn in_force(&self, sought: Sought) -> impl Iterator<Item = HookId> {
        let (role, count) = match sought {
            Sought::Hooks { role, is_unhooked: false } => (role, self.hooks.entries.len()),
            Sought::Hooks { role, is_unhooked: true } => (role, 0),
            Sought::Nodes | Sought::Floats => (None, 0),
        };
        role.into_iter().chain((0..count).filter(|hook| !self.hooks.entries[*hook].is_role))
    }

    pub(super) fn role_of(&self, field: &syntax::FieldSyntax) -> syn::Result<Option<HookId>> {
        let Some(role) =
            field.marks.role.as_ref().filter(|role| !self.hooks.refused.contains(&text(role)))
        else {
            return Ok(None);
        };
        let entries = &self.hooks.entries;
        if let Some(hook) = entries.iter().position(|entry| entry.is_role && entry.ident == *role) {
            return Ok(Some(hook));
        }
        let roles: Vec<String> =
            entries.iter().filter(|entry| entry.is_role).map(|entry| text(&entry.ident)).collect();
        let message = if roles.is_empty() {
            format!("unknown role `{role}`; declare it with `#[grammar(roles({role}: Type))]`")
        } else {
            unknown("role", &text(role), &Vec::from_iter(roles.iter().map(String::as_str)))
        };
        Err(syn::Error::new(role.span(), message))
    }

    /// The slot for a production's field in which the hooked types are marked too. `None` if the
    /// field holds no such type.
    pub(super) fn hooked(
        &mut self,
        field: &syntax::FieldSyntax,
        reading: Reading<'_>,
        errors: &mut Errors,
    ) -> Option<SlotId> {
        let role = errors.keep(self.role_of(field))?;
        if self.hooks.entries.is_empty() {
            return None;
        }
        let reading = Reading { sought: Sought::HOOKS.in_field(field, role), ..reading };
        let shape = errors.keep(self.field(field, reading))?;
        let found = self.hooks_in(&shape);
        if let Some(role) = role.filter(|role| !found.contains(role))
            && field.marks.repeated_role.is_none()
        {
            errors.at(&field.marks.role, self.why_role_is_idle(field, role));
        }
        (!found.is_empty()).then(|| self.slot(shape, reading))
    }

    /// Reports a `#[ast(role = ..)]` in a wrapper or a value, if the field cannot hold the role's
    /// type. A field with a generic parameter passes, since an argument may supply that type.
    pub(super) fn check_roles_of_values(&self, errors: &mut Errors) {
        for value in self.entered(|_| true).into_iter().skip(self.ids.len()) {
            for field in value.fields() {
                let Ok(Some(role)) = self.role_of(field) else { continue };
                let Ok(written) = self.reader.read(&field.ty, &value.generics) else { continue };
                let may_meet = self.reader.is_same(&written, &self.hooks.types[role])
                    || self.holds_type_of(&written, role)
                    || written
                        .mentions()
                        .any(|name| self.classification.holding.contains_key(name))
                    || written.walk().iter().any(|part| matches!(part.syntax, Syntax::Parameter));
                if !(may_meet && is_walked(field)) && field.marks.repeated_role.is_none() {
                    errors.at(&field.marks.role, self.why_role_is_idle(field, role));
                }
            }
        }
    }

    fn why_role_is_idle(&self, field: &syntax::FieldSyntax, role: HookId) -> String {
        if let Some(mark) = field.marks.meta.as_ref().or(field.marks.skip.as_ref()) {
            return format!("no hook runs on a field marked `{mark}`; remove that or the role");
        }
        let HookEntry { ident, ty, .. } = &self.hooks.entries[role];
        let ty = crate::tokens::spelled(ty);
        format!(
            "the role `{ident}` is for a `{ty}`, and this field holds none; remove the mark, or move it to a field that does"
        )
    }

    pub(super) fn hooks_in(&self, shape: &crate::model::Shape) -> HashSet<HookId> {
        let (mut found, mut seen, mut pending) = (HashSet::new(), HashSet::new(), vec![shape]);
        while let Some(shape) = pending.pop() {
            pending.extend(shape.inner());
            match shape.form {
                Form::Hooked(hook, _) => drop(found.insert(hook)),
                Form::Wrapped(slot) if seen.insert(slot) => pending.push(&self.slots[slot].shape),
                _ => {}
            }
        }
        found
    }

    /// Builds the model's hooks, and reports each that no field uses. It keeps quiet if there is an
    /// earlier error, which may be the cause.
    pub(super) fn finish_hooks(&self, fields: &[Vec<Field>], errors: &mut Errors) -> Vec<Hook> {
        let slots = fields.iter().flatten().filter_map(|field| field.hooked);
        let used: HashSet<&HookId> = slots.flat_map(|slot| &self.slots[slot].hooks).collect();
        let is_explained = !errors.is_empty();
        let hook = |(hook, HookEntry { ident, ty, is_role }): (HookId, &HookEntry)| {
            let is_inherited = self.options.inherited_hooks.contains(&text(ident));
            match (used.contains(&hook) || is_explained || is_inherited, is_role) {
                (true, _) => {}
                (false, true) => errors.at(ident, format!(
                    "no field has the role `{ident}`; mark one `#[ast(role = {ident})]`, or remove this entry"
                )),
                (false, false) => errors.at(ty, format!(
                    "no field is or holds a `{}`, outside metadata; spell the type as the fields do, or remove this entry",
                    crate::tokens::spelled(ty)
                )),
            }
            let snake = text(ident);
            let (id, ty) = (self.ids.len() + hook, ty.to_token_stream());
            Hook { id, ident: located(&snake, ident), snake, ty, is_role: *is_role }
        };
        self.hooks.entries.iter().enumerate().map(hook).collect()
    }
}
