//! Reads the uses of a grammar's wrappers, so that a lowering can take them apart.

use std::collections::{HashMap, HashSet, VecDeque};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Member, PathArguments, Visibility};

use super::types::{Reader, Scope};
use crate::limits::{MAX_NESTING, MAX_NODES, MAX_TYPE_PARTS};
use crate::model::Node;
use crate::model::lowering::{WrapperCase, WrapperField};
use crate::syntax::{Body, Definition, FieldSyntax, Fields, inner_types};
use crate::tokens::{count, parameter_name, projected_in, substitute, text};

/// The grammar's private values, such as `Spanned`, and the private fields of the others, such as
/// `Spanned.node`.
pub fn private(reader: &Reader<'_>) -> HashSet<String> {
    let is_private = |vis: &Visibility| matches!(vis, Visibility::Inherited);
    let mut names = HashSet::new();
    for (name, value) in &reader.distant.values {
        names.extend(is_private(&value.vis).then(|| name.clone()));
        let Body::Struct(fields) = &value.body else { continue };
        for (index, field) in fields.list.iter().enumerate().filter(|(_, it)| is_private(&it.vis)) {
            names
                .insert(format!("{name}.{}", field.ident.as_ref().map_or(index.to_string(), text)));
        }
    }
    names
}

/// The cases of each use that code outside the module can take apart and build, by the text of its
/// type.
pub fn uses(reader: &Reader<'_>, private: &HashSet<String>) -> HashMap<String, Vec<WrapperCase>> {
    let mut uses = HashMap::new();
    let closed: HashSet<&str> = private.iter().filter_map(|name| name.split('.').next()).collect();
    let fields = reader.distant.grammar.nodes.iter().flat_map(Node::fields);
    let mut pending: VecDeque<(syn::Type, usize)> =
        fields.filter_map(|field| Some((syn::parse2(field.ty.clone()).ok()?, 0))).collect();
    // The limits end a wrapper that holds itself with ever larger arguments.
    while let Some((mut ty, depth)) = pending.pop_front().filter(|_| uses.len() < MAX_NODES) {
        pending.extend(inner_types(&mut ty).into_iter().map(|inner| (inner.clone(), depth)));
        let Some((value, arguments)) = instance(reader, &ty) else { continue };
        let key = reader.qualify(&ty).to_string();
        let is_within_limits =
            depth < MAX_NESTING && count(ty.to_token_stream()) < 4 * MAX_TYPE_PARTS;
        if uses.contains_key(&key) || closed.contains(&*text(&value.ident)) || !is_within_limits {
            continue;
        }
        let instantiate = |tokens| substitute(tokens, &|name, _| arguments.get(name).cloned());
        let types = value.fields().map(|field| instantiate(field.ty.to_token_stream()));
        pending.extend(types.filter_map(|ty| Some((syn::parse2(ty).ok()?, depth + 1))));
        uses.insert(key, cases(reader, value, &instantiate));
    }
    uses
}

/// The wrapper that `ty` is a use of, with the argument for each of its parameters and for `Self`.
fn instance<'a>(
    reader: &'a Reader<'_>,
    ty: &syn::Type,
) -> Option<(&'a Definition, HashMap<String, TokenStream>)> {
    let syn::Type::Path(path) = ty else { return None };
    let only = path.path.segments.first().filter(|_| path.path.segments.len() == 1)?;
    let value = reader.distant.values.get(&text(&only.ident)).filter(|it| can_rebuild(it))?;
    let mut given = match &only.arguments {
        PathArguments::AngleBracketed(angled) => angled.args.iter().collect(),
        _ => Vec::new(),
    }
    .into_iter();
    let mut arguments = HashMap::from([("Self".to_owned(), ty.to_token_stream())]);
    for parameter in &value.generics.params {
        let default = match parameter {
            GenericParam::Type(own) => own.default.as_ref().map(|(_, ty)| ty.to_token_stream()),
            _ => None,
        };
        let argument = given.next().map(ToTokens::to_token_stream).or(default)?;
        arguments.insert(parameter_name(parameter), argument);
    }
    Some((value, arguments))
}

/// Whether the value is generic, and its fields can be spelled for one use and are all it has.
fn can_rebuild(value: &Definition) -> bool {
    let attrs = value.attrs.iter().chain(value.variants().iter().flat_map(|it| &it.attrs));
    let is_projected = |field: &FieldSyntax| {
        let roots = projected_in(field.ty.to_token_stream());
        value.generics.type_params().any(|parameter| roots.contains(&text(&parameter.ident)))
    };
    value.generics.type_params().next().is_some()
        && value.fields().next().is_some()
        && !value.fields().any(is_projected)
        && attrs.into_iter().all(|attr| !attr.path().is_ident("non_exhaustive"))
}

fn cases(
    reader: &Reader<'_>,
    value: &Definition,
    instantiate: &impl Fn(TokenStream) -> TokenStream,
) -> Vec<WrapperCase> {
    let field = |(index, field): (usize, &FieldSyntax)| WrapperField {
        member: field.ident.clone().map_or(index.into(), Member::Named),
        ty: reader.read_tokens(&instantiate(field.ty.to_token_stream()), Scope::Grammar),
        is_meta: field.marks.meta.is_some(),
        initial: field.marks.initial.as_ref().map(|it| reader.qualify(instantiate(quote!(#it)))),
    };
    let case = |name, path, fields: &Fields| WrapperCase {
        name,
        path,
        fields: fields.list.iter().enumerate().map(field).collect(),
    };
    let owner = reader.qualify(&value.ident);
    match &value.body {
        Body::Struct(fields) => vec![case(String::new(), owner, fields)],
        Body::Enum(variants) => Vec::from_iter(variants.iter().map(|variant| {
            let ident = &variant.ident;
            case(text(ident), quote!(#owner::#ident), &variant.fields)
        })),
    }
}
