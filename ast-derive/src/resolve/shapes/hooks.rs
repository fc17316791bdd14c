//! Finds the types of `hooks(..)` and `roles(..)` in fields.

use std::collections::HashSet;

use quote::ToTokens;

use super::{Reading, Shaper, Sought};
use crate::errors::{Errors, unknown};
use crate::limits::MAX_NODES;
use crate::model::names::{located, snake};
use crate::model::{Field, Form, Hook, HookId, Parameters, SlotId};
use crate::resolve::written::{Syntax, Written};
use crate::syntax::{self, HookEntry};
use crate::tokens::text;

/// Each list is by hook.
#[derive(Default)]
pub struct Hooks {
    entries: Vec<HookEntry>,
    types: Vec<Written>,
    /// The module's values that hold its type.
    values: Vec<HashSet<String>>,
    /// The names of the roles that were refused, which fields may still use.
    refused: HashSet<String>,
}

impl Shaper<'_> {
    pub(super) fn read_hooks(&self, errors: &mut Errors) -> Hooks {
        let generics = self.declared.nodes.iter().map(|node| &node.definition.generics);
        let generics = Parameters::union(generics).generics;
        let mut hooks = Hooks::default();
        for entry in &self.options.hooks {
            let checked = self.reader.read(&entry.ty, &generics).and_then(|ty| {
                self.check_hook(entry, &ty, &hooks)?;
                Ok(ty)
            });
            let Some(ty) = errors.keep(checked) else {
                hooks.refused.insert(text(&entry.ident));
                continue;
            };
            let mut values = self.values_holding(|part| self.is_same(part, &ty));
            if self.holds_node(&ty) {
                // The others that hold it are walked anyway, or are marked not to be.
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
            others.find(|(other, own)| !is_role && !other.is_role && self.is_same(own, ty))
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

    /// The hooks on exactly this type, the role first.
    pub(super) fn hooks_on(&self, written: &Written, sought: Sought) -> Vec<HookId> {
        self.in_force(sought)
            .filter(|hook| self.is_same(written, &self.hooks.types[*hook]))
            .collect()
    }

    /// Whether a type with hooks is somewhere inside this one.
    pub(super) fn holds_hook(&self, written: &Written, sought: Sought) -> bool {
        self.in_force(sought).any(|hook| {
            written.walk()[1..].iter().any(|part| self.is_same(part, &self.hooks.types[hook]))
                || written.mentions().any(|name| self.hooks.values[hook].contains(name))
        })
    }

    fn in_force(&self, sought: Sought) -> impl Iterator<Item = HookId> {
        let (role, count) = match sought {
            Sought::Hooks(role) => (role, self.hooks.entries.len()),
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

    /// The slot of a production's field with its hooks, if it has any.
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
        let reading = Reading { sought: Sought::Hooks(role), ..reading };
        let shape = errors.keep(self.field(field, reading))?;
        let found = self.hooks_in(&shape);
        if let Some(role) = role.filter(|role| !found.contains(role)) {
            if let Some(mark) = field.marks.meta.as_ref().or(field.marks.skip.as_ref()) {
                let message =
                    format!("no hook runs on a field marked `{mark}`; remove that or the role");
                errors.at(&field.marks.role, message);
                return None;
            }
            let HookEntry { ident, ty, .. } = &self.hooks.entries[role];
            let ty = crate::tokens::spelled(ty);
            errors.at(
                &field.marks.role,
                format!("the role `{ident}` is for a `{ty}`, and this field holds none; remove the mark, or move it to a field that does"),
            );
        }
        (!found.is_empty()).then(|| self.slot(shape, reading))
    }

    fn hooks_in(&self, shape: &crate::model::Shape) -> HashSet<HookId> {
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

    /// The hooks of the model. One that no field has is a mistake, unless another explains it.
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

    /// Whether two spellings are of one type. A path may be left out, since it may be imported.
    pub(super) fn is_same(&self, left: &Written, right: &Written) -> bool {
        let has_same_head = match (&left.syntax, &right.syntax) {
            (Syntax::Path(one), Syntax::Path(other)) => {
                let modules = module_of(left).zip(module_of(right));
                one.name == other.name
                    && self.foreign_name(one) == self.foreign_name(other)
                    && (one.is_local
                        || other.is_local
                        || modules.is_none_or(|(one, other)| one == other))
                    && one.arguments.len() == other.arguments.len()
                    && (one.types.len() == one.arguments.len()
                        || others_of(one) == others_of(other))
            }
            (Syntax::Array(_, one), Syntax::Array(_, other)) => {
                one.to_string() == other.to_string()
            }
            (Syntax::Tuple(_), Syntax::Tuple(_)) | (Syntax::Slice(_), Syntax::Slice(_)) => true,
            (Syntax::Reference(_), Syntax::Reference(_)) => {
                let start = |ty: &Written| {
                    ty.tokens.clone().into_iter().nth(2).map(|name| name.to_string())
                };
                start(left) == start(right)
            }
            _ => return left.tokens.to_string() == right.tokens.to_string(),
        };
        let (left, right) = (left.parts(), right.parts());
        has_same_head
            && left.len() == right.len()
            && left.iter().zip(right).all(|(a, b)| self.is_same(a, b))
    }
}

/// The segment before a path's last, unless it only says where to start.
fn module_of(written: &Written) -> Option<String> {
    let path: syn::Path = syn::parse2(written.tokens.clone()).ok()?;
    let module = text(&path.segments.iter().rev().nth(1)?.ident);
    (!matches!(&*module, "crate" | "super" | "self") && !module.starts_with("__")).then_some(module)
}

/// The lifetimes and constants among a path's arguments.
fn others_of(named: &crate::resolve::written::Named) -> Vec<&String> {
    let is_other = |argument: &&String| !argument.starts_with(char::is_alphabetic);
    named.arguments.iter().filter(is_other).collect()
}
