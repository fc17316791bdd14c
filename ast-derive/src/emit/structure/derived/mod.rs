//! The impls of a type with `#[derive(Node)]`, which find the type of each field by traits.

mod compare;
mod leaf;
mod walks;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

pub use self::leaf::declaration;
use crate::model::{Derived, DerivedField, DerivedVariant, Parameters};

pub fn emit(derived: &Derived) -> TokenStream {
    let Derived { grammar, offer, shared, .. } = derived;
    let emitter = Emitter::new(derived, quote!(__Grammar<#shared>));
    let mut items = TokenStream::new();
    match &derived.variants {
        None => items = emitter.marked_value(),
        Some(variants) => {
            items.extend([emitter.leaf(variants), emitter.projections()]);
            items.extend(offer.reflects.then(|| emitter.compare(variants)));
        }
    }
    // Each import is a cost for every type.
    let has_values =
        offer.reflects || derived.variants.is_none() || !derived.projections.is_empty();
    let for_values = has_values
        .then(|| quote!(use #grammar::__runtime::{self as __ast, in_place::fallbacks::*};));
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #grammar::{__Grammar, __runtime::in_place::{self as __in, Unlisted as _}};
            #for_values #items
        };
    }
}

struct Emitter<'a> {
    derived: &'a Derived,
    marker: TokenStream,
    /// What tells its impls from those of other leaves.
    key: TokenStream,
    /// The impls' parameters and bounds, with those that find a wrapper's arguments.
    generics: TokenStream,
    bounds: TokenStream,
    /// `Field<..>`, for each of a wrapper's arguments.
    fields: Vec<TokenStream>,
}

fn binding(stem: &str, position: usize) -> Ident {
    format_ident!("__{stem}{position}")
}

/// The pattern of a variant, with a binding for each `wanted` field.
fn pattern(
    variant: &DerivedVariant,
    stem: &str,
    wanted: impl Fn(&DerivedField) -> bool,
) -> TokenStream {
    let fields = variant.fields.iter().enumerate().filter(|(_, field)| wanted(field));
    let fields = fields.map(|(position, DerivedField { member, .. })| {
        let name = binding(stem, position);
        quote!(#member: #name,)
    });
    let path = &variant.path;
    quote!(#path { #(#fields)* .. })
}

/// A match on `reference`, which may be to an enum without variants. `None` is an arm that does nothing.
fn matching(
    reference: &TokenStream,
    arms: impl Iterator<Item = Option<TokenStream>>,
) -> TokenStream {
    let arms: Vec<_> = arms.collect();
    let others = arms.iter().any(Option::is_none).then(|| quote!(_ => {}));
    if arms.is_empty() {
        quote!(match *#reference {})
    } else {
        quote!(match #reference { #(#arms)* #others })
    }
}

impl<'a> Emitter<'a> {
    fn new(derived: &'a Derived, marker: TokenStream) -> Self {
        let Derived { all: Parameters { declared, bounds, .. }, walked, .. } = derived;
        let (mut bounds, mut fields, mut vias) = (bounds.clone(), Vec::new(), Vec::new());
        for (position, own) in walked.iter().enumerate() {
            let via = binding("Via", position);
            let is_key =
                derived.fields().flat_map(|field| &field.keys).any(|ty| *own == ty.to_string());
            let of_value = is_key.then(|| quote!(Key: __in::OfValue));
            bounds.extend(quote!(#own: __in::Field<#marker, __S, #via, #of_value>,));
            fields.push(quote!(__in::Field<#marker, __S, #via>));
            vias.push(via);
        }
        let key = match walked.is_empty() {
            true => marker.clone(),
            false => quote!(__in::Composite<#marker, __S, (#(#vias,)*)>),
        };
        Emitter { derived, bounds, marker, key, generics: quote!(#declared #(#vias,)*), fields }
    }

    /// `<Type as Planned<..>>::item(arguments)`. In every function it is spelt alike and has the span of the type, so
    /// that rustc reports it once.
    fn found(
        &self,
        field: &DerivedField,
        item: &str,
        arguments: Option<TokenStream>,
    ) -> TokenStream {
        let scope = match field.holds_argument {
            true => quote!(__S),
            false if self.derived.projections.is_empty() => quote!(()),
            false => quote!(Self),
        };
        let (ty, marker) = (&field.ty, &self.marker);
        let mut spans = ty.clone().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);
        let (open, item) = (quote_spanned!(first=> <), Ident::new(item, last));
        let arguments = arguments.map(|arguments| quote_spanned!(last=> (#arguments)));
        let found = quote!(#open #ty as __in::Planned<#marker, #scope, __W, _>>::#item #arguments);
        field.keys.iter().fold(found, |found, key| {
            let inferred = quote_spanned!(key.span()=> _);
            quote!(({ __in::map_key::<#marker, #scope, #key, #inferred, _>(); #found }))
        })
    }
}
