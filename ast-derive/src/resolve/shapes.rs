//! Finds where the nodes are in each field.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Generics, Member};

use super::classify::Plan;
use super::declare::{Declaration, Declared, Entry};
use super::generics::restrict;
use super::values::Why;
use super::written::{Named, Reader, Syntax, Written};
use crate::errors::Errors;
use crate::model::names::{is_builtin, located};
use crate::model::{Apis, Field, Form, Holder, NodeId, Parameters, Role, Shape, Slot};
use crate::syntax::{self, Body, Item};
use crate::tokens::text;

pub struct Shapes {
    /// By node.
    pub fields: Vec<Vec<Field>>,
    pub slots: Vec<Slot>,
    pub foreign: Vec<(TokenStream, Parameters)>,
}

pub fn of(
    declared: &Declared,
    plan: &Plan,
    reader: &Reader<'_>,
    apis: Apis,
    errors: &mut Errors,
) -> Shapes {
    let mut shaper = Shaper {
        declared,
        plan,
        reader,
        apis,
        ids: declared.nodes.iter().enumerate().map(|(id, node)| (text(&node.ident), id)).collect(),
        slots: Vec::new(),
        slot_ids: HashMap::new(),
        keys: 0,
        foreign: Vec::new(),
        seen_foreign: HashSet::new(),
    };
    let fields = declared.nodes.iter().map(|node| shaper.fields(node, errors)).collect();
    shaper.probe_plain_enums();
    Shapes { fields, slots: shaper.slots, foreign: shaper.foreign }
}

struct Shaper<'a> {
    declared: &'a Declared,
    apis: Apis,
    plan: &'a Plan,
    reader: &'a Reader<'a>,
    ids: HashMap<String, NodeId>,
    slots: Vec<Slot>,
    slot_ids: HashMap<String, usize>,
    keys: usize,
    foreign: Vec<(TokenStream, Parameters)>,
    seen_foreign: HashSet<String>,
}

const OR_SKIP: &str = "or mark the field `#[ast(skip)]` to leave it out of every walk";

impl Shaper<'_> {
    fn fields(&mut self, node: &Declaration, errors: &mut Errors) -> Vec<Field> {
        let Body::Struct(fields) = &node.definition.body else { return Vec::new() };
        let field = |(index, field): (usize, &syntax::FieldSyntax)| Field {
            member: field
                .ident
                .as_ref()
                .map_or(index.into(), |ident| Member::Named(located(&text(ident), ident))),
            name: field
                .ident
                .as_ref()
                .or(field.marks.name.as_ref())
                .map_or(index.to_string(), text),
            ty: field.ty.to_token_stream(),
            role: errors
                .keep(self.role(field, &node.definition.generics))
                .unwrap_or(Role::Value { is_text: false }),
        };
        fields.list.iter().enumerate().map(field).collect()
    }

    fn role(&mut self, field: &syntax::FieldSyntax, generics: &Generics) -> syn::Result<Role> {
        if field.marks.meta.is_some() {
            let initial = field.marks.initial.as_ref().map(ToTokens::to_token_stream);
            return Ok(Role::Meta { initial, accessor: field.marks.name.clone() });
        }
        if field.marks.skip.is_some() {
            return Ok(Role::Value { is_text: false });
        }
        let written = self.reader.read(&field.ty, generics)?;
        let shape = self.shape(&written, generics)?;
        if let Form::Value { is_text } = shape.form {
            return Ok(Role::Value { is_text });
        }
        let parameters = Parameters::of(&restrict(generics, shape.ty.clone()));
        let key = format!("{} {} {}", shape.ty, parameters.declared, parameters.bounds);
        Ok(Role::Child(*self.slot_ids.entry(key).or_insert_with(|| {
            let nodes: Vec<NodeId> = shape.walk().into_iter().filter_map(Shape::node).collect();
            self.slots.push(Slot { shape, parameters, nodes });
            self.slots.len() - 1
        })))
    }

    fn mentions_node(&self, written: &Written) -> bool {
        written.mentions().any(|name| self.ids.contains_key(name))
    }

    fn shape(&mut self, written: &Written, generics: &Generics) -> syn::Result<Shape> {
        let ty = written.tokens.clone();
        let refuse = |message: String| Err(syn::Error::new_spanned(&written.tokens, message));
        if !self.mentions_node(written) {
            self.check_value(written, generics)?;
            return Ok(Shape { ty, form: Form::Value { is_text: is_text(written) } });
        }
        let (holder, item): (Holder, &Written) = match &written.syntax {
            Syntax::Path(named) => match self.ids.get(&named.name).filter(|_| named.is_local) {
                Some(id) => return self.node(*id, named, written),
                None => self.holder(named, written, generics)?,
            },
            Syntax::Tuple(elements) => {
                let elements = elements.iter().map(|element| self.shape(element, generics));
                return Ok(Shape { ty, form: Form::Tuple(elements.collect::<Result<_, _>>()?) });
            }
            Syntax::Array(item, length) => (self.container(true, Some(length.clone())), item),
            Syntax::Reference(_) if self.apis.mutates() => {
                return refuse(format!(
                    "a node behind `&` cannot be changed; own it, keep to `#[grammar(api(visit, patterns, reflect))]`, {OR_SKIP}"
                ));
            }
            Syntax::Reference(item) => (Holder::Reference, item),
            Syntax::Slice(_) => {
                return refuse(format!(
                    "a borrowed slice cannot be walked; use a `Vec`, {OR_SKIP}"
                ));
            }
            Syntax::Parameter | Syntax::Opaque(_) => {
                return refuse(format!(
                    "this type mentions a node, but cannot be walked; use a container of nodes, {OR_SKIP}"
                ));
            }
        };
        Ok(Shape { ty, form: Form::Held(holder, Box::new(self.shape(item, generics)?)) })
    }

    fn node(&self, id: NodeId, named: &Named, written: &Written) -> syn::Result<Shape> {
        let node = &self.declared.nodes[id];
        if named.arguments != node.parameters.names {
            let arguments = match node.parameters.names.join(", ") {
                names if names.is_empty() => names,
                names => format!("<{names}>"),
            };
            let message = format!(
                "the nodes of a grammar share their generic parameters, by name; write `{}{arguments}`, {OR_SKIP}",
                node.ident,
            );
            return Err(syn::Error::new_spanned(&written.tokens, message));
        }
        Ok(Shape { ty: node.ty.clone(), form: Form::Node(id) })
    }

    fn holder<'w>(
        &mut self,
        named: &'w Named,
        written: &Written,
        generics: &Generics,
    ) -> syn::Result<(Holder, &'w Written)> {
        let (holding, others): (Vec<&Written>, Vec<&Written>) =
            named.types.iter().partition(|ty| self.mentions_node(ty));
        others.into_iter().try_for_each(|other| self.check_value(other, generics))?;
        let is_own = named.is_local && self.reader.scope.definitions.contains_key(&named.name);
        let name = if is_own { "" } else { &named.name };
        if matches!(name, "BTreeMap" | "HashMap" | "IndexMap" | "BTreeSet" | "HashSet" | "IndexSet")
            && self.mentions_node(&named.types[0])
        {
            let message = format!(
                "a node cannot be a key or a member of a set, since a walk may change it; use a `Vec`, {OR_SKIP}"
            );
            return Err(syn::Error::new_spanned(&named.types[0].tokens, message));
        }
        let [item] = holding[..] else {
            let message = format!(
                "a container has one type of item, and this has several; use a choice, {OR_SKIP}"
            );
            return Err(syn::Error::new_spanned(&written.tokens, message));
        };
        Ok(match (name, &item.syntax) {
            ("Box" | "Rc" | "Arc", Syntax::Slice(item)) => (self.container(true, None), item),
            ("SmallVec", Syntax::Array(item, _)) => (self.container(false, None), item),
            ("Box", _) => (Holder::Box, item),
            ("Subtree", _) => (Holder::Subtree, item),
            ("Rc" | "Arc", _) => {
                (Holder::Shared(Ident::new(name, proc_macro2::Span::call_site())), item)
            }
            ("Option", _) => (Holder::Option, item),
            ("Vec", _) => (Holder::Vec, item),
            (name, _) => {
                (self.container(matches!(name, "VecDeque" | "BTreeMap" | "HashMap"), None), item)
            }
        })
    }

    fn container(&mut self, is_standard: bool, length: Option<TokenStream>) -> Holder {
        self.keys += 1;
        Holder::Container { key: self.keys, is_standard, length }
    }

    /// A value must hide no node, of this grammar or of another.
    fn check_value(&mut self, written: &Written, generics: &Generics) -> syn::Result<()> {
        for part in written.walk() {
            let Some(named) = part.named() else { continue };
            let name = &named.name;
            if let Some((why, node)) = self.plan.hiding.get(name).filter(|_| named.is_local) {
                let reason = match why {
                    Why::Container => {
                        "it is used with other arguments than the grammar's parameters"
                    }
                    _ => "it is used as metadata",
                };
                let message = format!(
                    "`{name}` is a value because {reason}, so the `{node}` in it would not be walked; \
                     mark `{name}` with `#[ast(node)]` to walk it, or with `#[ast(value)]` not to"
                );
                return Err(syn::Error::new_spanned(&part.tokens, message));
            }
            let is_own = named.is_local
                && (self.reader.scope.definitions.contains_key(name) || is_builtin(name));
            // A container's items are looked at themselves, and would be reported twice.
            let has_items = named
                .types
                .iter()
                .any(|ty| ty.named().map_or(!ty.parts().is_empty(), |item| !item.may_be_constant));
            let is_type = !named.may_be_constant;
            if is_type && !is_own && !has_items && self.seen_foreign.insert(part.tokens.to_string())
            {
                self.foreign.push((part.tokens.clone(), Parameters::of(generics)));
            }
        }
        Ok(())
    }

    /// An enum that mentions only another grammar's nodes looks like a value.
    fn probe_plain_enums(&mut self) {
        for entry in &self.declared.entries {
            let Entry::Item(Item::Definition(value)) = entry else { continue };
            if self.plan.values.get(&self.reader.scope.definitions[&text(&value.ident)])
                != Some(&Why::Plain)
            {
                continue;
            }
            for field in value.fields().filter(|field| field.marks.skip.is_none()) {
                // What it hides of this grammar is reported where the enum is used.
                let _ = self
                    .reader
                    .read(&field.ty, &value.generics)
                    .and_then(|ty| self.check_value(&ty, &value.generics));
            }
        }
    }
}

fn is_text(written: &Written) -> bool {
    let is = |ty: &Written, name: &str| ty.named().is_some_and(|named| named.name == name);
    match written.parts() {
        [] => is(written, "String"),
        [inner] => {
            is(inner, "str")
                && (matches!(written.syntax, Syntax::Reference(_))
                    || ["Box", "Rc", "Arc", "Cow"].iter().any(|owner| is(written, owner)))
        }
        _ => false,
    }
}
