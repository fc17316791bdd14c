//! Turns the module's items into its nodes and values, as they will be emitted.
//!
//! `enum Expr { Neg(Expr) }` becomes `enum Expr { Neg(Subtree<Neg>) }` and `struct Neg(Expr)`, each
//! with its derives, and the struct with its metadata.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Path, Type, Visibility, parse_quote};

use super::attributes::{self, Derives, is_named, last_name};
use super::checks;
use super::classify::Classification;
use super::generics::{self, Outlives, restrict};
use super::helpers::{DeriveImports, Handover};
use super::scope::Scope;
use super::variants::Alternative;
use super::written::Reader;
use crate::errors::Errors;
use crate::limits::MAX_FIELDS;
use crate::model::names::located;
use crate::model::{self, Choice, Equality, Member, Node, NodeId, Parameters};
use crate::syntax::{
    Body, Definition, FieldSyntax, Fields, Item, Marks, Options, Other, SharedField, Style, Variant,
};
use crate::tokens::text;

/// The module's items, with a struct for each production.
#[derive(Default)]
pub struct Declared {
    /// Everything in the module, in order.
    pub entries: Vec<Entry>,
    pub nodes: Vec<Declaration>,
}

pub enum Entry {
    Node(NodeId),
    Item(Item),
}

impl Entry {
    /// An item that the macro adds to the module.
    pub fn generated(tokens: TokenStream) -> Self {
        Entry::Item(Item::Other(Other {
            function: None,
            is_elsewhere: false,
            attrs: Vec::new(),
            tokens,
            names: Vec::new(),
            is_constant: false,
            opens_scope: false,
            implementation: None,
        }))
    }
}

/// A node whose fields are still syntax.
pub struct Declaration {
    /// The type as it is emitted.
    pub definition: Definition,
    pub ident: Ident,
    /// The name with its generic arguments.
    pub ty: TokenStream,
    pub parameters: Parameters,
    /// For a choice, the node that each variant holds. Empty for a production.
    pub members: Vec<NodeId>,
    default: Option<usize>,
    omitted: HashSet<String>,
}

impl Declared {
    /// The definitions of all structs and enums, both nodes and values.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Node(id) => Some(&self.nodes[*id].definition),
            Entry::Item(Item::Definition(value)) => Some(&**value),
            Entry::Item(_) => None,
        })
    }

    pub fn members(&self) -> Vec<Vec<NodeId>> {
        self.nodes.iter().map(|node| node.members.clone()).collect()
    }

    pub fn into_items(self) -> Vec<Item> {
        // Nodes were numbered in the order of their entries.
        let mut nodes = self.nodes.into_iter();
        let item = |entry| match entry {
            Entry::Node(_) => nodes.next().map(|node| Item::Definition(Box::new(node.definition))),
            Entry::Item(item) => Some(item),
        };
        self.entries.into_iter().filter_map(item).collect()
    }
}

impl Declaration {
    pub fn is_choice(&self) -> bool {
        matches!(self.definition.body, Body::Enum(_))
    }

    /// Builds the model's node from this declaration and its resolved `fields`.
    pub fn with(&self, id: NodeId, snake: String, fields: Vec<model::Field>) -> Node {
        let Definition { attrs, marks, vis, .. } = &self.definition;
        let members = self.definition.variants().iter().zip(&self.members);
        let choice = Choice {
            members: members
                .map(|(variant, node)| Member { variant: variant.ident.clone(), node: *node })
                .collect(),
            default: self.default,
            pack: marks.pack.as_ref().map(ToTokens::to_token_stream),
            is_non_exhaustive: attrs.iter().any(|attr| is_named(attr, &["non_exhaustive"])),
        };
        Node {
            id,
            ident: self.ident.clone(),
            ty: self.ty.clone(),
            snake,
            visibility: vis.to_token_stream(),
            parameters: self.parameters.clone(),
            omitted: self.omitted.clone(),
            equality: if self.omitted.contains("content_eq") {
                Equality::OwnContent
            } else if attributes::derives(attrs, "PartialEq") {
                Equality::Derived
            } else {
                Equality::Written
            },
            body: if self.is_choice() {
                model::Body::Choice(choice)
            } else {
                model::Body::Production(fields)
            },
        }
    }
}

pub fn all(
    items: Vec<Item>,
    classification: &Classification,
    reader: &Reader<'_>,
    options: &Options,
    errors: &mut Errors,
) -> Declared {
    let outlives = generics::outlives(&items, reader);
    let imports = DeriveImports::of(&items);
    let mut declarer = Declarer {
        declared: Declared::default(),
        options,
        scope: reader.scope,
        outlives,
        imports,
        errors,
    };
    let mut choices = Vec::new();
    for (index, item) in items.into_iter().enumerate() {
        match (item, classification.choices.get(&index)) {
            (Item::Definition(choice), Some(alternatives)) => {
                choices.push((declarer.choice(*choice, alternatives), alternatives));
            }
            (Item::Definition(value), None) if classification.values.contains_key(&index) => {
                checks::marks_of_value(&value, classification.values[&index], declarer.errors);
                declarer.value(*value);
            }
            (Item::Definition(mut production), None) => {
                let derives = Derives::take(&mut production.attrs);
                declarer.production(*production, derives);
            }
            (item, _) => declarer.declared.entries.push(Entry::Item(item)),
        }
    }
    let mut declared = declarer.declared;
    let ids: HashMap<String, NodeId> =
        declared.nodes.iter().enumerate().map(|(id, node)| (text(&node.ident), id)).collect();
    let id_of = |(Alternative::Member(name) | Alternative::Declares(name)): &Alternative| ids[name];
    for (choice, alternatives) in choices {
        hold_members(&mut declared.nodes, choice, alternatives.iter().map(id_of).collect());
    }
    declared
}

struct Declarer<'a> {
    declared: Declared,
    options: &'a Options,
    scope: &'a Scope,
    outlives: Vec<Outlives>,
    imports: DeriveImports,
    errors: &'a mut Errors,
}

impl Declarer<'_> {
    fn omitted(&self, definition: &Definition) -> HashSet<String> {
        let without = self.options.without.iter().chain(&definition.marks.without).map(text);
        let implemented = self.scope.implemented.get(&text(&definition.ident));
        without.chain(implemented.into_iter().flatten().cloned()).collect()
    }

    fn value(&mut self, mut value: Definition) {
        let mut derives = Derives::take(&mut value.attrs);
        let is_unit_enum = attributes::is_unit_enum(&value);
        derives.complete(is_unit_enum, &self.options.derives, &self.omitted(&value));
        derives.put_back(&mut value.attrs);
        self.declared.entries.push(Entry::Item(Item::Definition(Box::new(value))));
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
        derives.complete(false, &self.options.derives, &omitted);

        let Body::Enum(mut variants) = std::mem::replace(&mut choice.body, Body::Enum(Vec::new()))
        else {
            unreachable!("only an enum has alternatives");
        };
        // `derive(Default)` needs a unit variant, which a choice never has. So the derive is
        // removed, and an emitter writes the `impl`.
        let is_default = |attr: &Attribute| is_named(attr, &["default"]);
        let default = variants
            .iter()
            .position(|variant| variant.attrs.iter().any(is_default))
            .filter(|_| derives.remove("Default").is_some());
        let written = Definition { body: Body::Enum(variants.clone()), ..choice.clone() };
        let mut productions = Vec::new();
        for (variant, alternative) in variants.iter_mut().zip(alternatives) {
            variant.attrs.retain(|attr| default.is_none() || !is_default(attr));
            checks::variant_of_choice(
                variant,
                matches!(alternative, Alternative::Member(_)),
                self.errors,
            );
            if let Alternative::Declares(name) = alternative {
                let mut production = declared_by(&choice, variant, name);
                let derives = self.hand_over(&inherited, &written, variant, &mut production);
                productions.push((production, derives));
            }
        }
        choice.body = Body::Enum(variants);
        derives.put_back(&mut choice.attrs);
        let id = self.node(choice, omitted);
        self.declared.nodes[id].default = default;
        for (production, derives) in productions {
            self.production(production, derives);
        }
        id
    }

    /// The derives that `production` gets from its choice and from the grammar. Their helper
    /// attributes, such as `#[display(..)]`, are put on `production` too.
    fn hand_over(
        &self,
        inherited: &[Path],
        choice: &Definition,
        variant: &mut Variant,
        production: &mut Definition,
    ) -> Derives {
        let shared = production.marks.shared.iter().chain(&self.options.shared);
        let metadata: Vec<String> = shared.map(|field| text(&field.ident)).collect();
        let has_shared_fields = !metadata.is_empty();
        let omitted = self.omitted(production);
        let own_names = &omitted.iter().cloned().chain(metadata).collect();
        let mut paths = Derives::take(&mut production.attrs).paths;
        let imports = &self.imports;
        let mut handover =
            Handover { choice, variant, production, own_names, has_shared_fields, imports };
        let of_grammar =
            self.options.derives.iter().filter(|path| !omitted.contains(&last_name(path)));
        for path in inherited.iter().filter(|path| !imports.is_for_enums(path)).chain(of_grammar) {
            let is_new = !paths.iter().any(|own| last_name(own) == last_name(path));
            if is_new && handover.follow(path) {
                paths.push(path.clone());
            }
        }
        Derives::new(paths)
    }

    fn production(&mut self, mut production: Definition, mut derives: Derives) {
        let omitted = self.omitted(&production);
        derives.complete(false, &self.options.derives, &omitted);
        derives.put_back(&mut production.attrs);
        let Definition { body: Body::Struct(fields), marks, vis, ident, generics, .. } =
            &mut production
        else {
            unreachable!("a production is a struct");
        };
        if fields.list.len() > MAX_FIELDS {
            self.errors.at_type(
                ident,
                format!(
                    "a production has at most {MAX_FIELDS} fields; move some into one of their own"
                ),
            );
            fields.list.truncate(MAX_FIELDS);
        }
        for shared in marks.shared.iter().chain(&self.options.shared) {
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
        generics::state(&mut definition.generics, &self.outlives);
        let ident = located(&text(&definition.ident), &definition.ident);
        let parameters = Parameters::of(&definition.generics);
        let arguments = parameters.angled();
        let id = self.declared.nodes.len();
        self.declared.entries.push(Entry::Node(id));
        self.declared.nodes.push(Declaration {
            definition,
            ty: quote!(#ident #arguments),
            ident,
            parameters,
            members: Vec::new(),
            default: None,
            omitted,
        });
        id
    }
}

/// The struct that `variant` declares. It gets a `name` mark, by which later steps tell it from a
/// struct that the user wrote.
fn declared_by(choice: &Definition, variant: &mut Variant, name: &str) -> Definition {
    let user = variant.marks.name.as_ref().unwrap_or(&variant.ident);
    let mut ident = located(name, user);
    let keyword = Ident::new("struct", user.span());
    // The name takes the user's own span. With the macro's, an editor would offer `#[grammar]` as a
    // second definition of it.
    ident.set_span(user.span());
    let marks = Marks {
        name: Some(ident.clone()),
        shared: [variant.marks.shared.as_slice(), &choice.marks.shared].concat(),
        without: [variant.marks.without.as_slice(), &choice.marks.without].concat(),
        is_unit_variant: variant.fields.style == Style::Unit,
        ..Marks::default()
    };
    Definition {
        attrs: attributes::for_production(choice, variant),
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
    fields.list.push(FieldSyntax {
        attrs,
        marks,
        vis: Visibility::Inherited,
        ident,
        ty: shared.ty.clone(),
    });
}

/// Makes each variant hold its member: a production in a `Subtree`, and a choice as it is.
fn hold_members(nodes: &mut [Declaration], choice: NodeId, members: Vec<NodeId>) {
    let held = |member: &NodeId| {
        let ty = &nodes[*member].ty;
        if nodes[*member].is_choice() { ty.clone() } else { quote!(__ast::Subtree<#ty>) }
    };
    let types: Vec<TokenStream> = members.iter().map(held).collect();
    // The enum now names each member's type. A deprecated one would warn at code that the user did
    // not write.
    let mut attrs = members.iter().flat_map(|member| &nodes[*member].definition.attrs);
    if attrs.any(|attr| is_named(attr, &["deprecated"])) {
        nodes[choice].definition.attrs.insert(0, parse_quote!(#[allow(deprecated)]));
    }
    nodes[choice].members = members;
    let Body::Enum(variants) = &mut nodes[choice].definition.body else { return };
    for (variant, ty) in variants.iter_mut().zip(types) {
        // The field of a variant such as `Lit(#[serde(borrow)] Lit)` is replaced, but keeps its
        // attributes.
        let attrs = match variant.fields.list.as_slice() {
            [field] if variant.marks.member.is_some() => field.attrs.clone(),
            _ => Vec::new(),
        };
        let field = FieldSyntax {
            attrs,
            marks: Marks::default(),
            vis: Visibility::Inherited,
            ident: None,
            ty: Type::Verbatim(ty),
        };
        variant.fields = Fields { style: Style::Tuple, list: vec![field] };
    }
}
