//! Finds where the nodes and hooks are in each field.

mod aliased;
mod children;
mod containers;
mod floats;
mod holders;
mod hooks;
mod leaves;
mod metadata;
mod roots;
mod unknown;
mod wrappers;

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Generics, Member};

pub(super) use self::holders::{MAPS, holder_called};
use self::hooks::Hooks;
use super::attributes::derives;
use super::classify::Classification;
use super::declare::{Declaration, Declared, Entry};
use super::generics::restrict;
use super::written::{Reader, Written};
use crate::analysis::graph::{on_cycles, reachable, reversed};
use crate::errors::Errors;
use crate::model::names::located;
use crate::model::{
    Carriers, Check, Field, Form, Hook, HookId, NodeId, Parameters, Role, Roots, Shape, Slot,
    SlotId, Value,
};
use crate::syntax::{self, Body, Definition, Item, Options};
use crate::tokens::text;

const OR_SKIP: &str = "or mark the field `#[ast(skip)]` to leave it out of every walk";

pub struct Shapes {
    /// The fields of each node, indexed by `NodeId`.
    pub fields: Vec<Vec<Field>>,
    pub slots: Vec<Slot>,
    pub hooks: Vec<Hook>,
    pub checks: Vec<Check>,
    pub roots: Roots,
    pub carriers: Carriers,
}

pub fn of(
    declared: &Declared,
    classification: &Classification,
    reader: &Reader<'_>,
    options: &Options,
    errors: &mut Errors,
) -> Shapes {
    let values = declared.entries.iter().filter_map(|entry| match entry {
        Entry::Item(Item::Definition(value)) => Some((text(&value.ident), &**value)),
        _ => None,
    });
    let mut shaper = Shaper {
        declared,
        classification,
        reader,
        options,
        ids: declared.nodes.iter().enumerate().map(|(id, node)| (text(&node.ident), id)).collect(),
        values: values.collect(),
        with_parts: HashSet::new(),
        hooks: Hooks::default(),
        slots: Vec::new(),
        slot_ids: HashMap::new(),
        generics: Parameters::union(declared.nodes.iter().map(|node| &node.definition.generics))
            .generics,
    };
    shaper.with_parts = shaper.values_holding(|_, ty| ty.walk().into_iter().any(floats::is_float));
    if options.apis.content_hash {
        let unhashed = shaper.values.iter().filter(|(_, value)| {
            !derives(&value.attrs, "Hash") && !reader.scope.implements(&value.ident, "Hash")
        });
        shaper.with_parts.extend(unhashed.map(|(name, _)| name.clone()));
    }
    shaper.hooks = shaper.read_hooks(errors);
    let fields: Vec<_> = declared.nodes.iter().map(|node| shaper.fields(node, errors)).collect();
    let roots = shaper.roots(&fields);
    close(&mut shaper.slots);
    let carriers = options.apis.reflect_mut.then(|| errors.keep(shaper.carriers(&roots)));
    let hooks = shaper.finish_hooks(&fields, errors);
    shaper.check_roles_of_values(errors);
    shaper.check_plain_enums(errors);
    let checks = [shaper.container_checks(), shaper.unknown_checks(), shaper.alias_checks()];
    Shapes {
        fields,
        hooks,
        roots,
        carriers: carriers.flatten().unwrap_or_default(),
        checks: checks.into_iter().flatten().collect(),
        slots: shaper.slots,
    }
}

/// Builds the shape and the slot of each field. Each file of this folder adds the methods for one
/// kind of type, or for one check.
struct Shaper<'a> {
    declared: &'a Declared,
    classification: &'a Classification,
    reader: &'a Reader<'a>,
    options: &'a Options,
    ids: HashMap<String, NodeId>,
    /// The structs and enums that are not nodes.
    values: HashMap<String, &'a Definition>,
    /// The names of the values that are compared and hashed field by field, because they hold a
    /// float or lack `Hash`.
    with_parts: HashSet<String>,
    hooks: Hooks,
    slots: Vec<Slot>,
    slot_ids: HashMap<String, SlotId>,
    /// The parameters of all nodes together.
    generics: Generics,
}

/// How one field's type is being taken apart.
#[derive(Clone, Copy)]
struct Reading<'a> {
    /// The generic parameters of the node that has the field.
    generics: &'a Generics,
    sought: Sought,
    /// Whether this is inside a wrapper that implements `Container`. Values there become
    /// `Form::Ignored`.
    ignores_values: bool,
    /// How many wrappers enclose the type at hand.
    depth: usize,
}

/// What a type is being taken apart to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sought {
    Nodes,
    /// Nodes and hooked types: the type of the field's `role`, and the types of `hooks(..)` unless
    /// the field is marked `unhooked`.
    Hooks {
        role: Option<HookId>,
        is_unhooked: bool,
    },
    /// The parts of a value that `==` does not compare rightly. See `floats.rs`.
    Floats,
}

impl Sought {
    /// What is sought in a field that has no marks.
    const HOOKS: Sought = Sought::Hooks { role: None, is_unhooked: false };

    /// What is sought inside `field`, where `self` is sought around it. The field's `own` role
    /// replaces an outer one, and `unhooked` holds for all that is inside.
    fn in_field(self, field: &syntax::FieldSyntax, own: Option<HookId>) -> Sought {
        match self {
            Sought::Hooks { role, is_unhooked } => Sought::Hooks {
                role: own.or(role),
                is_unhooked: is_unhooked || field.marks.unhooked.is_some(),
            },
            other => other,
        }
    }
}

impl Shaper<'_> {
    fn fields(&mut self, node: &Declaration, errors: &mut Errors) -> Vec<Field> {
        let Body::Struct(fields) = &node.definition.body else { return Vec::new() };
        let generics = &node.definition.generics;
        let reading = Reading { generics, sought: Sought::Nodes, ignores_values: false, depth: 0 };
        let field = |(index, field): (usize, &syntax::FieldSyntax)| {
            let ty = field.ty.to_token_stream();
            let shape = errors.keep(self.field(field, reading));
            let hooked = shape.as_ref().and_then(|_| self.hooked(field, reading, errors));
            let shape = shape.unwrap_or_else(|| opaque(ty.clone()));
            let (member, name) = member(index, field);
            let role = match &field.marks {
                marks if marks.meta.is_some() => Role::Meta {
                    initial: marks.initial.as_ref().map(ToTokens::to_token_stream),
                    accessor: marks.name.clone(),
                },
                _ if shape.is_walked() => Role::Child,
                _ => Role::Value,
            };
            Field { member, name, ty, role, slot: self.slot(shape, reading), hooked }
        };
        fields.list.iter().enumerate().map(field).collect()
    }

    fn field(&mut self, field: &syntax::FieldSyntax, reading: Reading<'_>) -> syn::Result<Shape> {
        let written = self.reader.read(&field.ty, reading.generics);
        if is_walked(field) {
            return self.shape(&written?, reading);
        }
        Ok(match written {
            Ok(written) => self.unwalked(&written, reading),
            Err(_) => opaque(field.ty.to_token_stream()),
        })
    }

    fn slot(&mut self, shape: Shape, reading: Reading<'_>) -> SlotId {
        if let Some(slot) = shape.wrapped() {
            return slot;
        }
        let is_text = matches!(shape.form, Form::Value(Value { is_text: true, .. }));
        let (slot, is_new) = self.reserve(&shape.ty, (shape.is_walked(), is_text), reading);
        if is_new {
            self.slots[slot].shape = shape;
        }
        slot
    }

    /// Finds or adds the slot of a type, and returns whether it is new. `way` keeps apart two
    /// readings of one type, such as a `Vec<Expr>` that is walked and one that is skipped.
    fn reserve(
        &mut self,
        ty: &TokenStream,
        way: impl std::fmt::Debug,
        reading: Reading<'_>,
    ) -> (SlotId, bool) {
        let parameters = Parameters::of(&restrict(reading.generics, ty.clone()));
        let Parameters { declared, bounds, .. } = &parameters;
        let key = format!("{ty} {declared} {bounds} {way:?} {:?}", reading.sought);
        let slot = *self.slot_ids.entry(key).or_insert(self.slots.len());
        let is_new = slot == self.slots.len();
        if is_new {
            let (nodes, hooks) = (BTreeSet::new(), BTreeSet::new());
            self.slots.push(Slot {
                shape: opaque(ty.clone()),
                parameters,
                wrapper: None,
                nodes,
                hooks,
            });
        }
        (slot, is_new)
    }

    /// The fields of a definition that walks may enter, each with its type.
    fn walked_fields<'d>(
        &self,
        definition: &'d Definition,
    ) -> impl Iterator<Item = (&'d syntax::FieldSyntax, Written)> {
        let read = |field: &'d syntax::FieldSyntax| {
            Some((field, self.reader.read(&field.ty, &definition.generics).ok()?))
        };
        definition.fields().filter(|field| is_walked(field)).filter_map(read)
    }

    /// The names of the module's values that have a field for which `sought` holds, or that hold
    /// such a value.
    fn values_holding(
        &self,
        sought: impl Fn(&syntax::FieldSyntax, &Written) -> bool,
    ) -> HashSet<String> {
        let names: Vec<&String> = self.values.keys().collect();
        let numbers: HashMap<_, _> = names.iter().copied().zip(0..).collect();
        let mut edges = vec![Vec::new(); names.len()];
        let mut starts = Vec::new();
        for (number, value) in names.iter().map(|name| self.values[*name]).enumerate() {
            for field in value.fields() {
                let Ok(written) = self.reader.read(&field.ty, &value.generics) else { continue };
                starts.extend(sought(field, &written).then_some(number));
                edges[number].extend(written.mentions().filter_map(|name| numbers.get(name)));
            }
        }
        let is_holding = reachable(&reversed(&edges), starts, |_| true);
        names
            .into_iter()
            .zip(is_holding)
            .filter(|(_, is)| *is)
            .map(|(name, _)| name.clone())
            .collect()
    }
}

fn is_walked(field: &syntax::FieldSyntax) -> bool {
    field.marks.meta.is_none() && field.marks.skip.is_none()
}

fn opaque(ty: TokenStream) -> Shape {
    Shape { ty, form: Form::Value(Value::default()) }
}

/// How code names a field, and how messages and reflection do. They differ for metadata added to a
/// tuple: code says `1`, and messages say `span`.
fn member(index: usize, field: &syntax::FieldSyntax) -> (Member, String) {
    let named = |ident| Member::Named(located(&text(ident), ident));
    let name = field.ident.as_ref().or(field.marks.name.as_ref());
    (field.ident.as_ref().map_or(index.into(), named), name.map_or(index.to_string(), text))
}

/// Fills in each slot's `nodes` and `hooks`, including those inside its wrappers, and marks the
/// wrappers that hold themselves.
fn close(slots: &mut [Slot]) {
    let edges: Vec<Vec<SlotId>> = slots.iter().map(|slot| slot.compared().collect()).collect();
    for (id, is_recursive) in on_cycles(&edges).into_iter().enumerate() {
        let (mut nodes, mut hooks) = (BTreeSet::new(), BTreeSet::new());
        let (mut seen, mut pending) = (HashSet::from([id]), vec![id]);
        while let Some(slot) = pending.pop() {
            pending.extend(edges[slot].iter().filter(|held| seen.insert(**held)));
            for shape in slots[slot].shape.walk() {
                nodes.extend(shape.node());
                if let Form::Hooked(hook, _) = shape.form {
                    hooks.insert(hook);
                }
            }
        }
        (slots[id].nodes, slots[id].hooks) = (nodes, hooks);
        if let Some(wrapper) = &mut slots[id].wrapper {
            wrapper.is_recursive = is_recursive;
        }
    }
}
