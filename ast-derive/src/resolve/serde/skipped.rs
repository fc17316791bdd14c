//! Metadata that serde skips leaves no trace in the data, and starts as it does in `new`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, ExprPath, LitStr, parse_quote};

use super::options::{add, find, has, take, value};
use crate::model::Parameters;
use crate::resolve::attributes::is_named;
use crate::resolve::declare::{Declaration, Entry};
use crate::syntax::{Body, Definition, FieldSyntax, Item, Other, Style, Variant};

fn is_skipped_meta(field: &FieldSyntax) -> bool {
    field.marks.meta.is_some() && has(&field.attrs, &["skip"])
}

/// The function that `default = "path"` names.
fn default_function(field: &FieldSyntax) -> Option<ExprPath> {
    let path = value(value(find(&field.attrs, &["default"]).pop()?));
    syn::parse2::<LitStr>(path).ok()?.parse().ok()
}

/// The option `default`, naming a function of `node`.
fn default_option(node: &Declaration, function: &Ident) -> TokenStream {
    let ident = &node.ident;
    let arguments = &node.parameters.turbofish;
    let path = quote!(#ident::<#arguments>::#function).to_string();
    quote!(default = #path)
}

fn implementation(node: &Declaration, functions: TokenStream) -> Entry {
    let Declaration { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let attrs = node.definition.fields().flat_map(|field| &field.attrs);
    let is_deprecated =
        attrs.chain(&node.definition.attrs).any(|attr| is_named(attr, &["deprecated"]));
    Entry::Item(Item::Other(Other {
        attrs: is_deprecated.then(|| parse_quote!(#[allow(deprecated)])).into_iter().collect(),
        tokens: quote!(impl<#declared> #ty where #bounds { #functions }),
        names: Vec::new(),
        is_constant: false,
        opens_scope: false,
        implementation: None,
    }))
}

/// Where serde would use `Default` for metadata, makes it use the value that was written.
pub fn start_as_written(node: &mut Declaration) -> Option<Entry> {
    let mut body = node.definition.body.clone();
    let Body::Struct(fields) = &mut body else { return None };
    let mut functions = TokenStream::new();
    for (position, field) in fields.list.iter_mut().enumerate() {
        if let Some(initial) = &field.marks.initial
            && has(&field.attrs, &["skip", "skip_deserializing", "default"])
            && default_function(field).is_none()
        {
            let function = format_ident!("__initial_{position}");
            let ty = &field.ty;
            functions.extend(quote!(fn #function() -> #ty { #initial }));
            take(&mut field.attrs, "default");
            add(&mut field.attrs, default_option(node, &function));
        }
    }
    node.definition.body = body;
    (!functions.is_empty()).then(|| implementation(node, functions))
}

/// Keeps `Num(i64)` a `3`, where serde would write `[3]` for a tuple with skipped fields.
pub fn unwrap_lone_field(production: &mut Definition) {
    let Body::Struct(fields) = &mut production.body else { return };
    let style = fields.style;
    let count = fields.list.len();
    let mut written: Vec<&mut FieldSyntax> =
        fields.list.iter_mut().filter(|field| !is_skipped_meta(field)).collect();
    // Serde refuses `transparent` beside any of these, and beside a `default` that has no use here.
    if let ([lone], Style::Tuple, 2..) = (&mut written[..], style, count)
        && !has(&lone.attrs, &["skip", "skip_serializing", "skip_deserializing"])
        && !lone.ty.to_token_stream().into_iter().any(|token| token.to_string() == "PhantomData")
        && !has(&production.attrs, &["transparent", "from", "try_from", "into"])
    {
        take(&mut lone.attrs, "default");
        add(&mut production.attrs, quote!(transparent));
    }
}

/// Whether the variant was written like `Native(#[serde(skip)] Handle)`.
pub fn is_skipped_newtype(node: &Declaration) -> bool {
    matches!(&node.definition.body, Body::Struct(fields) if fields.style == Style::Tuple)
        && node.definition.fields().filter(|field| field.marks.meta.is_none()).count() == 1
        && node.definition.fields().all(|field| has(&field.attrs, &["skip"]))
}

/// Keeps `Break` a `"Break"`: serde takes a variant whose one field is skipped for a unit variant.
pub fn keep_unit(choice: &[Attribute], variant: &mut Variant, node: &Declaration) -> Option<Entry> {
    // Serde cannot read such a variant back if the choice has `content`, and refuses it `with`.
    let is_unit =
        node.definition.marks.is_unit_variant && node.definition.fields().all(is_skipped_meta);
    if !(is_unit || is_skipped_newtype(node))
        || has(choice, &["content"])
        || has(&variant.attrs, &["with", "serialize_with", "deserialize_with"])
    {
        return None;
    }
    let mut bounds = TokenStream::new();
    let mut values = TokenStream::new();
    for (position, field) in node.definition.fields().enumerate() {
        let member = field.ident.clone().map_or(position.into(), syn::Member::Named);
        let ty = &field.ty;
        let function = default_function(field).map_or_else(
            || {
                bounds.extend(quote!(for<'__any> #ty: __ast::Default,));
                quote!(__ast::Default::default)
            },
            ToTokens::into_token_stream,
        );
        values.extend(quote!(#member: #function(),));
    }
    let function = format_ident!("__unit");
    let held = variant.fields.list.first_mut()?;
    let default = default_option(node, &function);
    add(&mut held.attrs, quote!(skip, #default));
    let function = quote! {
        fn #function() -> __ast::Subtree<Self> where #bounds { __ast::Subtree::new(Self { #values }) }
    };
    Some(implementation(node, function))
}
