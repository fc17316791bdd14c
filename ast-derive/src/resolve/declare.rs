//! Turns the module's items into its nodes and values, as they will be emitted.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Type, Visibility, parse_quote};

use super::attributes::{self, Derives, is_named, last_name};
use super::checks;
use super::classify::Plan;
use super::scope::Scope;
use super::variants::Alternative;
use super::written::Reader;
use crate::errors::Errors;
use crate::limits::MAX_FIELDS;
use crate::model::names::{located, snake};
use crate::model::parameters::{self, Outlives, Parameters, restrict};
use crate::model::{Entry, Grammar, Node, NodeId};
use crate::syntax::{Body, Definition, Field, Fields, Item, Marks, SharedField, Style, Variant};
use crate::tokens::text;

pub fn all(
    grammar: &mut Grammar,
    items: Vec<Item>,
    plan: &Plan,
    scope: &Scope,
    errors: &mut Errors,
) {
    let outlives = parameters::outlives(&items, &Reader { scope, module: &grammar.header.ident });
    let mut declarer = Declarer { grammar, scope, outlives, errors };
    let mut choices = Vec::new();
    for (index, item) in items.into_iter().enumerate() {
        match (item, plan.choices.get(&index)) {
            (Item::Definition(choice), Some(alternatives)) => {
                choices.push((declarer.choice(*choice, alternatives), alternatives));
            }
            (Item::Definition(value), None) if plan.values.contains_key(&index) => {
                checks::marks_of_value(&value, plan.values[&index], declarer.errors);
                declarer.value(*value);
            }
            (Item::Definition(mut production), None) => {
                let derives = Derives::take(&mut production.attrs);
                declarer.production(*production, derives);
            }
            (item, _) => declarer.grammar.entries.push(Entry::Item(item)),
        }
    }
    let ids: HashMap<String, NodeId> =
        grammar.nodes.iter().enumerate().map(|(id, node)| (text(&node.ident), id)).collect();
    let id_of = |(Alternative::Member(name) | Alternative::Declares(name)): &Alternative| ids[name];
    for (choice, alternatives) in &choices {
        grammar.nodes[*choice].members = alternatives.iter().map(id_of).collect();
    }
    choices.iter().for_each(|(choice, _)| hold_members(grammar, *choice));
}

struct Declarer<'a> {
    grammar: &'a mut Grammar,
    scope: &'a Scope,
    outlives: Vec<Outlives>,
    errors: &'a mut Errors,
}

impl Declarer<'_> {
    fn omitted(&self, definition: &Definition) -> HashSet<String> {
        let without =
            self.grammar.options.without.iter().chain(&definition.marks.without).map(text);
        let implemented = self.scope.implemented.get(&text(&definition.ident));
        without.chain(implemented.into_iter().flatten().cloned()).collect()
    }

    fn value(&mut self, mut value: Definition) {
        let mut derives = Derives::take(&mut value.attrs);
        let is_unit_enum = attributes::is_unit_enum(&value);
        derives.complete(is_unit_enum, &self.grammar.options.derives, &self.omitted(&value));
        derives.put_back(&mut value.attrs);
        self.grammar.entries.push(Entry::Item(Item::Definition(Box::new(value))));
    }

    fn choice(&mut self, mut choice: Definition, alternatives: &[Alternative]) -> NodeId {
        choice.attrs.iter_mut().for_each(attributes::expect_to_allow);
        let mut derives = Derives::take(&mut choice.attrs);
        if let Some(copy) = derives.remove("Copy") {
            let name = &choice.ident;
            self.errors.at(copy, format!("the choice `{name}` boxes its productions, so it cannot be `Copy`; remove this, or mark the enum `#[ast(value)]`"));
        }
        let omitted = self.omitted(&choice);
        let without: Vec<String> = choice.marks.without.iter().map(text).collect();
        let mut inherited = derives.paths.clone();
        inherited
            .retain(|path| last_name(path) != "Default" && !without.contains(&last_name(path)));
        derives.complete(false, &self.grammar.options.derives, &omitted);

        let Body::Enum(mut variants) = std::mem::replace(&mut choice.body, Body::Enum(Vec::new()))
        else {
            unreachable!("only an enum has alternatives");
        };
        // `derive(Default)` wants a unit variant, which a choice never has.
        let is_default = |attr: &Attribute| is_named(attr, &["default"]);
        let default = variants
            .iter()
            .position(|variant| variant.attrs.iter().any(is_default))
            .filter(|_| derives.remove("Default").is_some());
        let mut productions = Vec::new();
        for (variant, alternative) in variants.iter_mut().zip(alternatives) {
            variant.attrs.retain(|attr| default.is_none() || !is_default(attr));
            checks::variant_of_choice(
                variant,
                matches!(alternative, Alternative::Member(_)),
                self.errors,
            );
            if let Alternative::Declares(name) = alternative {
                productions.push(declared_by(&choice, variant, name));
            }
        }
        choice.body = Body::Enum(variants);
        derives.put_back(&mut choice.attrs);
        let id = self.node(choice, omitted);
        self.grammar.nodes[id].default = default;
        for production in productions {
            self.production(production, Derives::new(inherited.clone()));
        }
        id
    }

    fn production(&mut self, mut production: Definition, mut derives: Derives) {
        let omitted = self.omitted(&production);
        derives.complete(false, &self.grammar.options.derives, &omitted);
        derives.put_back(&mut production.attrs);
        let Definition { body: Body::Struct(fields), marks, vis, ident, generics, .. } =
            &mut production
        else {
            unreachable!("a production is a struct");
        };
        if fields.list.len() > MAX_FIELDS {
            self.errors.at(
                &*ident,
                format!("a production has at most {MAX_FIELDS} fields; group some in a struct"),
            );
            fields.list.truncate(MAX_FIELDS);
        }
        for shared in marks.shared.iter().chain(&self.grammar.options.shared) {
            add_shared(fields, shared, ident, self.errors);
        }
        for field in
            fields.list.iter_mut().filter(|field| matches!(field.vis, Visibility::Inherited))
        {
            field.vis = vis.clone();
        }
        if marks.name.is_some() {
            let types = fields.list.iter().map(|field| &field.ty);
            *generics = restrict(generics, quote!(#(#types)*));
        }
        self.node(production, omitted);
    }

    fn node(&mut self, mut definition: Definition, omitted: HashSet<String>) -> NodeId {
        parameters::state(&mut definition.generics, &self.outlives);
        let ident = located(&text(&definition.ident), &definition.ident);
        let parameters = Parameters::of(&definition.generics);
        let arguments = parameters.angled();
        let id = self.grammar.nodes.len();
        self.grammar.entries.push(Entry::Node(id));
        self.grammar.nodes.push(Node {
            definition,
            ty: quote!(#ident #arguments),
            snake: snake(&text(&ident)),
            ident,
            parameters,
            fields: Vec::new(),
            members: Vec::new(),
            default: None,
            omitted,
            under: BTreeMap::new(),
            parents: Vec::new(),
            is_in_field: false,
            is_deep: false,
            rank: 0,
            context: None,
        });
        id
    }
}

/// The struct that `variant` declares. Its `name` mark tells it from a struct that was written.
fn declared_by(choice: &Definition, variant: &mut Variant, name: &str) -> Definition {
    let user = variant.marks.name.as_ref().unwrap_or(&variant.ident);
    let mut ident = located(name, user);
    let keyword = Ident::new("struct", user.span());
    // In the macro's context, an editor would offer the attribute as a second definition.
    ident.set_span(user.span());
    let marks = Marks {
        name: Some(ident.clone()),
        shared: [variant.marks.shared.as_slice(), &choice.marks.shared].concat(),
        without: [variant.marks.without.as_slice(), &choice.marks.without].concat(),
        is_unit_variant: variant.fields.style == Style::Unit,
        ..Marks::default()
    };
    Definition {
        attrs: attributes::for_production(&choice.attrs, variant),
        marks,
        vis: choice.vis.clone(),
        keyword,
        ident,
        generics: choice.generics.clone(),
        body: Body::Struct(variant.fields.clone()),
    }
}

fn add_shared(fields: &mut Fields, shared: &SharedField, owner: &Ident, errors: &mut Errors) {
    let name = text(&shared.ident);
    fields.list.retain(|field| {
        let clash = field.ident.as_ref().or(field.marks.name.as_ref()).filter(|own| text(own) == name);
        if let Some(own) = clash {
            errors.at(own, format!("`{owner}` gets a field `{name}` from `meta({name}: ..)` too; remove this one, or rename it"));
        }
        clash.is_none()
    });
    if fields.style == Style::Unit {
        fields.style = Style::Named;
    }
    let mut attrs = shared.attrs.clone();
    if !attrs.iter().any(|attr| is_named(attr, &["doc"])) {
        let doc = format!("The metadata `{name}`.");
        attrs.push(parse_quote!(#[doc = #doc]));
    }
    let ident = located(&name, &shared.ident);
    let marks = Marks {
        meta: Some(ident.clone()),
        name: Some(ident.clone()),
        initial: shared.initial.clone(),
        ..Marks::default()
    };
    let ident = (fields.style == Style::Named).then_some(ident);
    fields.list.push(Field {
        attrs,
        marks,
        vis: Visibility::Inherited,
        ident,
        ty: shared.ty.clone(),
    });
}

/// Makes each variant hold its member: a production in a `Subtree`, and a choice as it is.
fn hold_members(grammar: &mut Grammar, choice: NodeId) {
    let held = |member: &NodeId| -> TokenStream {
        let Node { ty, members, .. } = &grammar.nodes[*member];
        if members.is_empty() { quote!(__ast::Subtree<#ty>) } else { ty.to_token_stream() }
    };
    let types: Vec<TokenStream> = grammar.nodes[choice].members.iter().map(held).collect();
    let Body::Enum(variants) = &mut grammar.nodes[choice].definition.body else { return };
    for (variant, ty) in variants.iter_mut().zip(types) {
        // What is left of a member's own field is its attributes, such as `serde(borrow)`.
        let attrs = match variant.fields.list.as_slice() {
            [field] if variant.marks.member.is_some() => field.attrs.clone(),
            _ => Vec::new(),
        };
        let field = Field {
            attrs,
            marks: Marks::default(),
            vis: Visibility::Inherited,
            ident: None,
            ty: Type::Verbatim(ty),
        };
        variant.fields = Fields { style: Style::Tuple, list: vec![field] };
    }
}
