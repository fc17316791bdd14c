//! Makes schemars describe a choice by a private enum that holds the productions directly. schemars
//! has no schema for a `Subtree`, and would give a unit variant data that serde leaves out.

use quote::{format_ident, quote};
use syn::{Attribute, parse_quote};

use super::options::has;
use crate::model::Parameters;
use crate::resolve::attributes::{Derives, is_named};
use crate::resolve::declare::{Declaration, Entry};
use crate::syntax::{Body, Definition};
use crate::tokens::{names_in, text};

/// Points the `JsonSchema` of `choice` at such an enum, and returns that enum. `choice` is the
/// definition of node `id`.
pub fn describe(choice: &mut Definition, id: usize, nodes: &[Declaration]) -> Option<Entry> {
    let derive = Derives::take(&mut choice.attrs.clone()).remove("JsonSchema")?;
    if mentions(&choice.attrs, &["with", "schema_with"]) {
        return None;
    }
    let Declaration { ty, parameters, members, .. } = &nodes[id];
    let Body::Enum(variants) = &choice.body else { return None };
    let variants = variants.iter().zip(members).map(|(variant, member)| {
        let (attrs, ident) = (read_by_schemars(&variant.attrs), &variant.ident);
        let held = &variant.fields.list[0].attrs;
        let (of_field, member) = (read_by_schemars(held), &nodes[*member].ty);
        let data = (!has(held, &["skip"])).then(|| quote!((#(#of_field)* #member)));
        quote!(#(#attrs)* #ident #data,)
    });
    let name = text(&choice.ident);
    let is_renamed = mentions(&choice.attrs, &["rename"]) || has(&choice.attrs, &["rename"]);
    let rename = (!is_renamed).then(|| quote!(#[schemars(rename = #name)]));
    let (attrs, mirror) = (read_by_schemars(&choice.attrs), format_ident!("__Schema{name}"));
    let Parameters { declared, bounds, .. } = parameters;
    let tokens = quote! {
        #[allow(deprecated, dead_code, clippy::all, clippy::pedantic)]
        #[derive(#derive)]
        #rename
        #(#attrs)*
        enum #mirror<#declared> where #bounds {
            #[serde(skip)]
            __Parameters(__ast::PhantomData<#ty>),
            #(#variants)*
        }
    };
    let arguments = parameters.angled();
    let mirror = quote!(#mirror #arguments).to_string();
    choice.attrs.push(parse_quote!(#[schemars(with = #mirror)]));
    Some(Entry::generated(tokens))
}

fn read_by_schemars(attrs: &[Attribute]) -> Vec<&Attribute> {
    let names = ["deprecated", "doc", "schemars", "serde"];
    attrs.iter().filter(|attr| is_named(attr, &names)).collect()
}

fn mentions(attrs: &[Attribute], options: &[&str]) -> bool {
    let own = attrs.iter().filter(|attr| is_named(attr, &["schemars"]));
    let names = names_in(quote!(#(#own)*));
    options.iter().any(|option| names.contains(*option))
}
