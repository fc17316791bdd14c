//! Mistakes that no other step meets. Each is reported once, and mended so that it causes no more.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::attributes::{Derives, last_name};
use super::values::Why;
use crate::analysis::graph::back_edges;
use crate::errors::{Errors, nearest};
use crate::model::{Form, Grammar, Node, NodeId, Role, Shape, Slot, Wrapper};
use crate::syntax::{Body, Definition, Fields, Item, Marks, Options, SharedField, Variant};
use crate::tokens::text;

pub fn drop_duplicates(items: &mut Vec<Item>, options: &mut Options, errors: &mut Errors) {
    fn retain<T>(
        list: &mut Vec<T>,
        what: &str,
        name: impl Fn(&T) -> Option<&Ident>,
        errors: &mut Errors,
    ) {
        let mut seen = HashSet::new();
        list.retain(|element| match name(element) {
            Some(ident) if !seen.insert(text(ident)) => {
                errors.at(
                    ident,
                    format!(
                        "there is already a {what} `{ident}`; remove one of them, or rename it"
                    ),
                );
                false
            }
            _ => true,
        });
    }
    fn shared(list: &mut Vec<SharedField>, errors: &mut Errors) {
        retain(list, "metadata field", |field| Some(&field.ident), errors);
    }
    fn fields(fields: &mut Fields, errors: &mut Errors) {
        retain(&mut fields.list, "field", |field| field.ident.as_ref(), errors);
    }
    fn type_name(item: &Item) -> Option<&Ident> {
        match item {
            Item::Definition(definition) => Some(&definition.ident),
            Item::Alias(alias) => Some(&alias.ident),
            Item::Other(_) => None,
        }
    }
    shared(&mut options.shared, errors);
    retain(items, "type", type_name, errors);
    for item in items {
        let Item::Definition(definition) = item else { continue };
        // With the grammar's own in front, so that a clash is not reported for each production.
        let own = &mut definition.marks.shared;
        own.splice(..0, options.shared.iter().cloned());
        shared(own, errors);
        own.drain(..options.shared.len());
        match &mut definition.body {
            Body::Struct(own) => fields(own, errors),
            Body::Enum(variants) => {
                retain(variants, "variant", |variant| Some(&variant.ident), errors);
                variants.iter_mut().for_each(|variant| fields(&mut variant.fields, errors));
            }
        }
    }
}

/// The first mark that means something only on a node.
fn mark_for_nodes(marks: &Marks) -> Option<TokenStream> {
    let shared = marks.shared.first().map(|field| &field.ident);
    let flags = [&marks.prefix, &marks.member, &marks.meta, &marks.name].into_iter().flatten();
    flags
        .chain(shared)
        .map(ToTokens::to_token_stream)
        .chain(marks.pack.iter().map(ToTokens::to_token_stream))
        .next()
}

pub fn marks_of_value(value: &Definition, why: Why, errors: &mut Errors) {
    let name = &value.ident;
    if let Some(mark) = &value.marks.node {
        return errors
            .at(mark, format!("a choice needs a variant; add one to `{name}`, or remove `node`"));
    }
    let on_variants = value.variants().iter().map(|variant| &variant.marks);
    let on_fields = value.fields().map(|field| &field.marks);
    let Some(mark) =
        [&value.marks].into_iter().chain(on_variants).chain(on_fields).find_map(mark_for_nodes)
    else {
        return;
    };
    let reason = match why {
        Why::Marked => "it is marked so",
        Why::Metadata => "it is used as metadata",
        Why::Container => "it is used as a container",
        Why::Part => "only values hold it",
        Why::Plain => "it mentions no node",
    };
    errors.at(
        mark,
        format!("this has no effect on `{name}`, which is a value because {reason}; remove it, or mark `{name}` with `#[ast(node)]`"),
    );
}

pub fn variant_of_choice(variant: &mut Variant, is_member: bool, errors: &mut Errors) {
    if let Some(discriminant) = variant.discriminant.take() {
        errors.at(
            discriminant,
            "a variant of a choice holds a node, and has no discriminant; remove this one",
        );
    }
    let Marks { name, shared, without, member, .. } = &mut variant.marks;
    // From here on the mark says what the variant is, and not what was written.
    *member = is_member.then(|| variant.ident.clone());
    let mut for_productions =
        name.iter().chain(shared.iter().map(|field| &field.ident)).chain(&*without);
    if let Some(mark) = for_productions.next().filter(|_| is_member) {
        let name = &variant.ident;
        errors.at(mark, format!("`{name}` names a member and declares no production; put this on the member's own type"));
    }
}

pub fn run(grammar: &mut Grammar, errors: &mut Errors) {
    has_nodes(grammar, errors);
    distinct_hooks(grammar, errors);
    distinct_methods(grammar, errors);
    finite_productions(grammar, errors);
    known_omissions(grammar, errors);
}

fn has_nodes(grammar: &Grammar, errors: &mut Errors) {
    if grammar.nodes.is_empty() && errors.is_empty() {
        errors.at(
            &grammar.header.ident,
            "this grammar has no nodes; add a struct or an enum that mentions itself, or mark an enum `#[ast(node)]`",
        );
    }
}

fn distinct_hooks(grammar: &mut Grammar, errors: &mut Errors) {
    let mut owners = HashMap::new();
    for (id, node) in grammar.nodes.iter_mut().enumerate() {
        if let Some(other) = owners.get(&node.snake) {
            let name = &node.ident;
            let snake = &node.snake;
            errors.at(
                &node.definition.ident,
                format!("`{name}` and `{other}` would both have the hook `pre_{snake}`; rename one of them"),
            );
            // No name in snake case has two underscores together.
            node.snake = format!("{snake}__{id}");
        }
        owners.insert(node.snake.clone(), node.ident.clone());
    }
}

/// The inherent methods of `node`, each with the token that gives rise to it.
fn methods(grammar: &Grammar, node: &Node) -> Vec<(String, Ident)> {
    let mut methods = Vec::new();
    methods.push((
        if node.is_choice() { "KINDS" } else { "new" }.to_owned(),
        node.definition.ident.clone(),
    ));
    for member in node.under.keys().map(|id| &grammar.nodes[*id]) {
        let name = &member.snake;
        let names = [format!("as_{name}"), format!("as_{name}_mut"), format!("is_{name}")];
        methods.extend(names.map(|method| (method, member.definition.ident.clone())));
    }
    for (ident, field) in grammar.shared_of(node) {
        let name = &field.name;
        let names = [name.to_owned(), format!("{name}_mut"), format!("with_{name}")];
        methods.extend(names.map(|method| (method, ident.clone())));
    }
    methods
}

fn distinct_methods(grammar: &mut Grammar, errors: &mut Errors) {
    let mut reported = HashSet::new();
    for id in 0..grammar.nodes.len() {
        let mut owners = HashMap::new();
        for (method, cause) in methods(grammar, &grammar.nodes[id]) {
            let node = &mut grammar.nodes[id];
            if let Some(other) = owners.insert(method.clone(), cause.clone())
                && node.omitted.insert(method.clone())
                && reported.insert(method.clone())
            {
                errors.at(
                    &cause,
                    format!(
                        "`{cause}` and `{other}` would both give `{}` a method `{method}`; rename one of them, or write `#[grammar(without({method}))]`",
                        node.ident,
                    ),
                );
            }
        }
    }
}

/// The productions that a shape holds without a pointer or a list between.
fn held_inline(grammar: &Grammar, shape: &Shape) -> Vec<NodeId> {
    match &shape.form {
        Form::Node(id) if !grammar.nodes[*id].is_choice() => vec![*id],
        Form::Wrapped(Wrapper::Option | Wrapper::Container { length: Some(_), .. }, item) => {
            held_inline(grammar, item)
        }
        Form::Tuple(elements) => {
            elements.iter().flat_map(|element| held_inline(grammar, element)).collect()
        }
        _ => Vec::new(),
    }
}

fn finite_productions(grammar: &mut Grammar, errors: &mut Errors) {
    let inline = |node: &Node| -> Vec<(usize, NodeId)> {
        let slots = node.fields.iter().enumerate().filter_map(|(index, field)| match field.role {
            Role::Child(slot) => Some((index, &grammar.slots[slot].shape)),
            _ => None,
        });
        slots
            .flat_map(|(index, shape)| {
                held_inline(grammar, shape).into_iter().map(move |id| (index, id))
            })
            .collect()
    };
    let held: Vec<Vec<(usize, NodeId)>> = grammar.nodes.iter().map(inline).collect();
    let edges: Vec<Vec<NodeId>> =
        held.iter().map(|list| list.iter().map(|(_, id)| *id).collect()).collect();
    let mut closing: Vec<(NodeId, (usize, NodeId))> =
        back_edges(&edges).into_iter().map(|(id, position)| (id, held[id][position])).collect();
    closing.sort_unstable();
    closing.dedup_by_key(|(id, (index, _))| (*id, *index));
    for (id, (index, inner)) in closing {
        let name = &grammar.nodes[inner].ident;
        errors.at(
            &grammar.nodes[id].fields[index].ty,
            format!("through this field, `{name}` contains itself and has no finite size; write `ast_core::Subtree<{name}>` for `{name}`"),
        );
        box_field(grammar, id, index);
    }
}

fn box_field(grammar: &mut Grammar, id: NodeId, index: usize) {
    let Node { fields, definition: Definition { body: Body::Struct(written), .. }, .. } =
        &mut grammar.nodes[id]
    else {
        return;
    };
    let Role::Child(slot) = fields[index].role else { return };
    let Slot { shape, parameters, nodes } = &grammar.slots[slot];
    let inner = &shape.ty;
    let ty = quote!(__ast::Subtree<#inner>);
    written.list[index].ty = Type::Verbatim(ty.clone());
    (fields[index].ty, fields[index].role) = (ty.clone(), Role::Child(grammar.slots.len()));
    let shape = Shape { ty, form: Form::Wrapped(Wrapper::Subtree, Box::new(shape.clone())) };
    grammar.slots.push(Slot { shape, parameters: parameters.clone(), nodes: nodes.clone() });
}

fn known_omissions(grammar: &Grammar, errors: &mut Errors) {
    let on_items = grammar.definitions().flat_map(|definition| &definition.marks.without);
    let written: Vec<&Ident> = grammar.options.without.iter().chain(on_items).collect();
    if written.is_empty() {
        return;
    }
    let standard = ["Clone", "Copy", "Debug", "Eq", "Hash", "PartialEq", "From", "TryFrom"];
    let mut known: HashSet<String> = standard.map(String::from).into();
    known.extend(grammar.options.derives.iter().map(last_name));
    for definition in grammar.definitions() {
        known.extend(Derives::take(&mut definition.attrs.clone()).paths.iter().map(last_name));
    }
    known
        .extend(grammar.nodes.iter().flat_map(|node| methods(grammar, node)).map(|(name, _)| name));
    let mut reported = HashSet::new();
    for ident in written
        .into_iter()
        .filter(|ident| !known.contains(&text(ident)) && reported.insert(text(ident)))
    {
        let remedy = match nearest(&text(ident), known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name a derive such as `Clone`, or a method such as `new`".to_owned(),
        };
        errors.at(ident, format!("nothing called `{ident}` is generated; {remedy}"));
    }
}
