//! The model of one type with `#[derive(Node)]`.

mod open;
mod sharing;

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Index, Member, QSelf, Type, TypePath};

use self::open::Wrapper;
pub use self::open::{is_std_generic, last_name};
use self::sharing::Sharing;
use super::carriers::CarrierList;
use super::scope::Scope;
use super::written::Reader;
use crate::errors::{Errors, unknown};
use crate::model::{
    Derived, DerivedField, DerivedVariant, FieldScope, Job, Offer, Parameters, Usage,
};
use crate::syntax::{Body, Derive, FieldSyntax, Fields, inner_types};
use crate::tokens::{names_in, text};

pub fn of(mut derive: Derive, errors: &mut Errors) -> Derived {
    let Sharing { arguments, types, lacking } = sharing::of(&derive, errors);
    let names: HashSet<String> = arguments.iter().map(ToString::to_string).collect();
    let (mut projections, mut mentioned) = (Vec::new(), HashSet::new());
    for field in derive.definition.fields_mut() {
        if usage(field) == Usage::Walked {
            mentions(&mut field.ty, &names, &mut mentioned, &mut projections);
        }
    }

    let Derive { grammar, offer, definition, .. } = derive;
    let own = Parameters::of(&definition.generics);
    let is_walked = |name: &String| !names.contains(name) && mentioned.contains(name);
    let walked: Vec<&Ident> = own.types.iter().filter(|ident| is_walked(&text(ident))).collect();
    let (ident, angled) = (&definition.ident, own.angled());
    let wrapper = Wrapper { ident, walked: &walked, shared: &names, has_hooks: offer.has_hooks };

    let (mut open, mut carriers) = (Vec::new(), CarrierList::default());
    // A derive sees no imports or aliases, so it reads types in an empty scope.
    let reader = Reader { scope: &Scope::default(), module: ident, listed: Vec::new() };
    let mut variant = |path: TokenStream, name: String, fields: &Fields| {
        let fields = fields.list.iter().enumerate().map(|(index, written)| {
            let mut field = field(index, written, &wrapper, &offer, errors);
            if field.usage == Usage::Meta && offer.jobs.contains(&Job::Seek) {
                let ty = errors.keep(reader.read(&written.ty, &definition.generics));
                field.carrier = ty.map(|ty| carriers.metadata(&ty, &reader, &definition.generics));
            }
            wrapper.add_open_types(&written.ty, &field, &mut open);
            field
        });
        DerivedVariant { path, name, fields: fields.collect() }
    };
    let variants = definition.marks.value.is_none().then(|| match &definition.body {
        Body::Struct(fields) => vec![variant(quote!(Self), text(ident), fields)],
        Body::Enum(variants) => Vec::from_iter(variants.iter().map(|own| {
            let name = &own.ident;
            variant(quote!(Self::#name), format!("{}::{}", text(ident), text(name)), &own.fields)
        })),
    });

    Derived {
        ty: quote!(#ident #angled),
        all: Parameters::union([&definition.generics, &lacking]),
        shared: quote!(#(#arguments,)*),
        shared_types: types,
        projections: distinct_projections(&projections),
        is_enum: matches!(definition.body, Body::Enum(_)),
        carriers: carriers.all,
        grammar,
        offer,
        own,
        open,
        variants,
    }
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
    wrapper: &Wrapper<'_>,
    offer: &Offer,
    errors: &mut Errors,
) -> DerivedField {
    let role = field.marks.role.as_ref().and_then(|name| errors.keep(role(name, offer)));
    DerivedField {
        member: field.ident.clone().map_or(Member::Unnamed(Index::from(index)), Member::Named),
        name: field.ident.as_ref().map_or_else(|| index.to_string(), text),
        ty: field.ty.to_token_stream(),
        usage: usage(field),
        scope: FieldScope { role, is_unhooked: field.marks.unhooked.is_some() },
        carrier: None,
        holds_argument: wrapper.holds_argument(&field.ty),
        may_be_generic_value: open::may_be_generic_value(&field.ty),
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
