//! What the variants of a base grammar stand for, read from the marks that `resolve::pin` wrote.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Type, Visibility};

use crate::model::Parameters;
use crate::model::names::located;
use crate::syntax::{Definition, FieldSyntax, Fields, Item, Marks, Style, Variant, inner_types};
use crate::tokens::text;

/// The name of the production that `variant` declares, if it declares one.
pub fn declared(variant: &Variant) -> Option<String> {
    variant.marks.name.as_ref().map(text)
}

/// The name of the node that `variant` has as a member, if it has one.
pub fn member(variant: &Variant) -> Option<String> {
    only_type(variant).filter(|_| variant.marks.member.is_some())
}

/// The `T` of `V(T)` or `V(Box<T>)`.
pub fn only_type(variant: &Variant) -> Option<String> {
    let ([field], Style::Tuple) = (&variant.fields.list[..], variant.fields.style) else {
        return None;
    };
    let name = |ty: &Type| match ty {
        Type::Path(path) => path.path.segments.last().map(|last| text(&last.ident)),
        _ => None,
    };
    let outer = name(&field.ty)?;
    match inner_types(&mut field.ty.clone()).first() {
        Some(inner) if matches!(&*outer, "Box" | "Subtree") => name(inner),
        _ => Some(outer),
    }
}

/// The type `name` with its parameters as arguments, such as `Expr<'a, T>`.
pub fn type_of(name: &Ident, generics: &syn::Generics) -> TokenStream {
    let arguments = Parameters::of(generics).angled();
    quote!(#name #arguments)
}

/// Makes `variant` name a member of type `ty`.
pub fn hold(variant: &mut Variant, ty: impl ToTokens) {
    let field = FieldSyntax {
        attrs: Vec::new(),
        marks: Marks::default(),
        vis: Visibility::Inherited,
        ident: None,
        ty: syn::parse_quote!(#ty),
    };
    variant.fields = Fields { style: Style::Tuple, list: vec![field] };
    variant.marks = Marks { member: Some(located("member", &variant.ident)), ..Marks::default() };
}

pub fn definitions(items: &[Item]) -> impl Iterator<Item = &Definition> {
    items.iter().filter_map(Item::definition)
}

/// The names of all types, including the productions that variants declare.
pub fn type_names(items: &[Item]) -> HashSet<String> {
    let productions = definitions(items).flat_map(Definition::variants).filter_map(declared);
    items.iter().filter_map(Item::type_name).map(text).chain(productions).collect()
}

pub fn node_names(items: &[Item]) -> HashSet<String> {
    let nodes = definitions(items).filter(|definition| definition.marks.node.is_some());
    let productions = definitions(items).flat_map(Definition::variants).filter_map(declared);
    nodes.map(|node| text(&node.ident)).chain(productions).collect()
}
