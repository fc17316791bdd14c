//! Keeps skipped metadata out of the data. With `meta(#[serde(skip)] line: u32 = 1)`, a tree is
//! written as if it had no `line`, and is read back with `line` set to 1.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, ExprPath, LitStr, Type};

use super::options::{Tagging, add, find, has, take, value};
use crate::model::Parameters;
use crate::resolve::attributes::{is_named, last_name};
use crate::resolve::declare::{Declaration, Entry};
use crate::syntax::{Body, Definition, FieldSyntax, Style, Variant};

fn is_skipped_meta(field: &FieldSyntax) -> bool {
    field.marks.meta.is_some() && has(&field.attrs, &["skip"])
}

/// The function that `default = "path"` names.
fn default_function(field: &FieldSyntax) -> Option<ExprPath> {
    let path = value(value(find(&field.attrs, &["default"]).pop()?));
    syn::parse2::<LitStr>(path).ok()?.parse().ok()
}

/// The option `default = "Node::function"`.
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
    let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    Entry::generated(quote!(#allow impl<#declared> #ty where #bounds { #functions }))
}

/// Makes serde fill missing metadata with the `1` of `line: u32 = 1`, and not with `Default`.
/// Returns the `impl` with the functions that give those values.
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

/// Keeps `Num(3)` written as `3`. Once the struct has a second field of skipped metadata, serde
/// would write `[3]`.
pub fn unwrap_lone_field(production: &mut Definition) {
    let Body::Struct(fields) = &mut production.body else { return };
    let style = fields.style;
    let count = fields.list.len();
    let mut written: Vec<&mut FieldSyntax> =
        fields.list.iter_mut().filter(|field| !is_skipped_meta(field)).collect();
    // Serde refuses `transparent` in each case that is ruled out here. It also refuses a `default`
    // on the one field, which has no use there and is removed.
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

/// Keeps `Break` written as `"Break"`, though the variant now holds a struct. The struct is marked
/// `skip`, since serde takes a variant whose one field is skipped for a unit variant.
pub fn keep_unit(choice: &[Attribute], variant: &mut Variant, node: &Declaration) -> Option<Entry> {
    // Serde cannot read such a variant back if the choice has `content`, and refuses it `with`.
    if !(is_unit(node) || is_skipped_newtype(node))
        || has(choice, &["content"])
        || has(&variant.attrs, &["with", "serialize_with", "deserialize_with"])
    {
        return None;
    }
    let function = format_ident!("__unit");
    let default = default_option(node, &function);
    add(&mut variant.fields.list.first_mut()?.attrs, quote!(skip, #default));
    Some(from_defaults(node, &function).0)
}

/// Whether the variant was written without fields, and all metadata added to it is skipped.
pub fn is_unit(node: &Declaration) -> bool {
    node.definition.marks.is_unit_variant && node.definition.fields().all(is_skipped_meta)
}

/// The field of a variant written like `Num(i64)`, if all metadata added to it is skipped.
fn lone_field(node: &Declaration) -> Option<&FieldSyntax> {
    let mut fields = node.definition.fields().filter(|field| !is_skipped_meta(field));
    fields.next().filter(|field| field.ident.is_none() && fields.next().is_none())
}

/// Whether the variant has one field, which can be read back without having been written.
pub fn needs_no_data(node: &Declaration) -> bool {
    lone_field(node).is_some_and(|field| {
        has(&field.attrs, &["skip", "skip_deserializing"])
            || (has(&field.attrs, &["skip_serializing"]) && has(&field.attrs, &["default"]))
    })
}

/// Whether the variant's one field is an `Option` with `with` or `deserialize_with`. Serde does not
/// call such a function when the data is missing.
pub fn is_option_read_by_hand(node: &Declaration) -> bool {
    lone_field(node).is_some_and(|field| {
        has(&field.attrs, &["with", "deserialize_with"])
            && matches!(&field.ty, Type::Path(ty) if last_name(&ty.path) == "Option")
    })
}

/// Writes `Secret(#[serde(skip_serializing)] String)` as a unit variant. A struct of one field
/// would write that field regardless.
pub fn leave_unwritten(choice: &[Attribute], variant: &mut Variant, node: &Declaration) {
    let Some(field) = lone_field(node) else { return };
    // A format without field names could not tell this variant from the stored one, which has data.
    let is_stored_with_data = Tagging::of(choice, &variant.attrs) == Tagging::External
        && has(&field.attrs, &["skip_deserializing"])
        && node.definition.fields().count() == 1;
    if let [held] = &mut variant.fields.list[..]
        && has(&field.attrs, &["skip", "skip_serializing"])
        && !is_stored_with_data
        && !has(&held.attrs, &["skip"])
        && !has(&variant.attrs, &["with", "serialize_with"])
    {
        add(&mut held.attrs, quote!(skip_serializing));
    }
}

/// An `impl` with a `function` that builds `node` from the defaults of its fields, and the bounds
/// that this needs.
pub fn from_defaults(node: &Declaration, function: &Ident) -> (Entry, TokenStream) {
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
    let function = quote! {
        fn #function() -> __ast::Subtree<Self> where #bounds { __ast::Subtree::new(Self { #values }) }
    };
    (implementation(node, function), bounds)
}
