//! The model of one type with `#[derive(Node)]`.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Generics, Index, Lifetime, Member, QSelf, Type, TypePath};

use crate::errors::{Errors, unknown};
use crate::model::names::is_primitive;
use crate::model::{Derived, DerivedField, DerivedVariant, Offer, Parameters, Usage};
use crate::syntax::{Body, Derive, FieldSyntax, Fields, inner_types};
use crate::tokens::{names_in, parameter_name, text};

const MAPS: [&str; 3] = ["BTreeMap", "HashMap", "IndexMap"];

pub fn of(mut derive: Derive, errors: &mut Errors) -> Derived {
    let Sharing { arguments, types, lacking } = sharing(&derive, errors);
    let names: HashSet<String> = arguments.iter().map(ToString::to_string).collect();
    let mut projections = Vec::new();
    let mut mentioned = HashSet::new();
    let mut primitives = BTreeSet::new();
    for field in derive.definition.fields_mut() {
        // Finding a type by traits is most of a field's cost, and only a hook could want such a one.
        if let Some(name) = primitive(field).filter(|_| !derive.offer.hooks) {
            field.marks.skip = Some(name.clone());
            primitives.insert(name);
        }
        if usage(field) == Usage::Walked {
            mentions(&mut field.ty, &names, &mut mentioned, &mut projections);
        }
    }
    let Derive { grammar, offer, definition, .. } = derive;
    let own = Parameters::of(&definition.generics);
    let is_walked = |name: &String| !names.contains(name) && mentioned.contains(name);
    let walked: Vec<Ident> =
        own.types.iter().filter(|ident| is_walked(&text(ident))).cloned().collect();
    let (ident, angled) = (&definition.ident, own.angled());
    let mut variant = |path: TokenStream, name: String, fields: &Fields| {
        let fields = fields.list.iter().enumerate();
        let fields =
            fields.map(|(index, own)| field(index, own, &walked, &offer, errors)).collect();
        DerivedVariant { path, name, fields }
    };
    let variants = definition.marks.value.is_none().then(|| match &definition.body {
        Body::Struct(fields) => vec![variant(quote!(Self), text(ident), fields)],
        Body::Enum(variants) => Vec::from_iter(variants.iter().map(|own| {
            let name = &own.ident;
            variant(quote!(Self::#name), format!("{}::{}", text(ident), text(name)), &own.fields)
        })),
    });
    let is_fixed = own
        .names
        .iter()
        .all(|name| names.contains(name) || walked.iter().any(|own| text(own) == *name));
    Derived {
        ty: quote!(#ident #angled),
        all: Parameters::union([&definition.generics, &lacking]),
        shared: quote!(#(#arguments,)*),
        shared_types: types,
        projections: distinct_projections(&projections),
        grammar,
        offer,
        own,
        walked,
        primitives: Vec::from_iter(primitives),
        is_fixed,
        is_enum: matches!(definition.body, Body::Enum(_)),
        variants,
    }
}

/// What stands for each of the grammar's parameters.
#[derive(Default)]
struct Sharing {
    arguments: Vec<TokenStream>,
    types: Vec<TokenStream>,
    /// Those that the type has no parameter for, under names that it cannot have used.
    lacking: Generics,
}

fn sharing(derive: &Derive, errors: &mut Errors) -> Sharing {
    let (own, offered) = (&derive.definition.generics.params, &derive.offer.parameters);
    let own_names: Vec<String> = own.iter().map(parameter_name).collect();
    let mut renames = HashMap::new();
    for rename in &derive.renames {
        let sides = [
            (&rename.own, &own_names, "parameter"),
            (&rename.shared, &offered.names, "parameter of the grammar"),
        ];
        for (side, known, what) in
            sides.into_iter().filter(|(side, known, _)| !known.contains(&side.to_string()))
        {
            match known.is_empty() {
                true => errors.at(side, format!("there is no {what}; remove this entry")),
                false => errors.at(
                    side,
                    unknown(
                        what,
                        &side.to_string(),
                        &Vec::from_iter(known.iter().map(String::as_str)),
                    ),
                ),
            }
        }
        renames.insert(rename.own.to_string(), rename.shared.to_string());
    }
    let mut sharing = Sharing::default();
    for (position, shared) in offered.generics.params.iter().enumerate() {
        let namesake = own.iter().zip(&own_names).find(|(own, name)| {
            let is_wrapped = derive.is_wrapper && matches!(own, GenericParam::Type(_));
            let name = renames.get(*name).or((!is_wrapped).then_some(*name));
            name == Some(&parameter_name(shared))
                && std::mem::discriminant(*own) == std::mem::discriminant(shared)
        });
        let parameter = namesake.map(|(own, _)| own.clone()).unwrap_or_else(|| {
            let fresh = renamed(shared, position);
            sharing.lacking.params.push(fresh.clone());
            fresh
        });
        let argument = match &parameter {
            GenericParam::Lifetime(own) => own.lifetime.to_token_stream(),
            GenericParam::Type(own) => own.ident.to_token_stream(),
            GenericParam::Const(own) => own.ident.to_token_stream(),
        };
        if matches!(parameter, GenericParam::Type(_)) {
            sharing.types.push(argument.clone());
        }
        sharing.arguments.push(argument);
    }
    sharing
}

fn renamed(parameter: &GenericParam, position: usize) -> GenericParam {
    let mut fresh = parameter.clone();
    match &mut fresh {
        GenericParam::Lifetime(own) => {
            own.lifetime = Lifetime::new(&format!("'__g{position}"), Span::call_site())
        }
        GenericParam::Type(own) => own.ident = format_ident!("__G{position}"),
        GenericParam::Const(own) => own.ident = format_ident!("__G{position}"),
    }
    fresh
}

/// Collects the names that a walk of `ty` could reach, and the associated types of `shared` ones.
fn mentions(
    ty: &mut Type,
    shared: &HashSet<String>,
    mentioned: &mut HashSet<String>,
    projections: &mut Vec<TypePath>,
) {
    if let Type::Path(path) = ty {
        let segments = &path.path.segments;
        let first = segments.first().map(|first| text(&first.ident)).unwrap_or_default();
        let owner = match &path.qself {
            Some(own) => Some(own.ty.to_token_stream().to_string()),
            None => (segments.len() > 1).then(|| first.clone()),
        };
        if owner.is_some_and(|owner| shared.contains(&owner)) {
            projections.push(path.clone());
            return;
        }
        if segments.last().is_some_and(|last| last.ident == "PhantomData") {
            return;
        }
        mentioned.insert(first);
    } else if let Type::Macro(call) = ty {
        mentioned.extend(names_in(call.mac.tokens.clone()));
    }
    for inner in inner_types(ty) {
        mentions(inner, shared, mentioned, projections);
    }
}

/// Each type once. `P::Id` is left out beside `<P as Phase>::Id`, which it can only stand for.
fn distinct_projections(all: &[TypePath]) -> Vec<TokenStream> {
    let short = |ty: &TypePath| {
        let QSelf { ty: owner, position, .. } = ty.qself.as_ref()?;
        let rest = ty.path.segments.iter().skip(*position);
        Some(quote!(#owner #(::#rest)*).to_string().replace(' ', ""))
    };
    let mut seen: HashSet<String> = all.iter().filter_map(short).collect();
    let spelt = all.iter().map(ToTokens::to_token_stream);
    spelt.filter(|ty| seen.insert(ty.to_string().replace(' ', ""))).collect()
}

/// Collects the types in the keys of the maps in `ty`, which is itself in one if `is_key`.
fn map_keys(ty: &mut Type, is_key: bool, keys: &mut Vec<TokenStream>) {
    if is_key && !matches!(ty, Type::Tuple(_)) {
        return keys.push(ty.to_token_stream());
    }
    let name = if let Type::Path(own) = ty { own.path.segments.last() } else { None };
    let is_map = name.is_some_and(|last| MAPS.iter().any(|map| last.ident == map));
    for (position, inner) in inner_types(ty).into_iter().enumerate() {
        map_keys(inner, is_key || is_map && position == 0, keys);
    }
}

/// The type of a walked field, if it is written like a primitive.
fn primitive(field: &FieldSyntax) -> Option<Ident> {
    let Type::Path(TypePath { qself: None, path, .. }) = &field.ty else { return None };
    let is_walked = usage(field) == Usage::Walked && field.marks.role.is_none();
    path.get_ident().filter(|name| is_walked && is_primitive(&text(name))).cloned()
}

fn usage(field: &FieldSyntax) -> Usage {
    match (&field.marks.meta, &field.marks.skip) {
        (Some(_), _) => Usage::Meta,
        (_, Some(_)) => Usage::Skipped,
        _ => Usage::Walked,
    }
}

fn field(
    index: usize,
    field: &FieldSyntax,
    walked: &[Ident],
    offer: &Offer,
    errors: &mut Errors,
) -> DerivedField {
    let ty = field.ty.to_token_stream();
    let holds_argument = !walked.is_empty() && {
        let used = names_in(ty.clone());
        used.contains("Self") || walked.iter().any(|parameter| used.contains(&text(parameter)))
    };
    let mut keys = Vec::new();
    if usage(field) == Usage::Walked {
        map_keys(&mut field.ty.clone(), false, &mut keys);
    }
    DerivedField {
        member: field
            .ident
            .clone()
            .map_or_else(|| Member::Unnamed(Index::from(index)), Member::Named),
        name: field.ident.as_ref().map_or_else(|| index.to_string(), text),
        usage: usage(field),
        role: field.marks.role.as_ref().and_then(|name| errors.keep(role(name, offer))),
        holds_argument,
        keys,
        ty,
    }
}

fn role(name: &Ident, offer: &Offer) -> syn::Result<usize> {
    let found = offer.roles.iter().find(|(known, _)| text(known) == text(name));
    found.map(|(_, id)| *id).ok_or_else(|| {
        let known: Vec<String> = offer.roles.iter().map(|(known, _)| text(known)).collect();
        let message = match known.is_empty() {
            true => {
                format!("the grammar has no roles; add `roles({name}: Type)` to `#[grammar(..)]`")
            }
            false => {
                unknown("role", &text(name), &Vec::from_iter(known.iter().map(String::as_str)))
            }
        };
        syn::Error::new(name.span(), message)
    })
}
