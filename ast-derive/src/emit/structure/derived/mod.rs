//! The impls of a type with `#[derive(Node)]`, which find the type of each field by traits.

mod leaf;
mod walks;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

pub use self::leaf::declaration;
use crate::model::{Derived, DerivedField, Parameters};

pub fn emit(derived: &Derived) -> TokenStream {
    let Derived { grammar, offer, shared, .. } = derived;
    let emitter = Emitter::new(derived, quote!(__Grammar<#shared>));
    let mut items = TokenStream::new();
    match &derived.variants {
        None => items = emitter.marked_value(),
        Some(variants) => {
            items.extend([emitter.leaf(variants), emitter.projections()]);
            items.extend(offer.reads.then(|| emitter.read(variants)));
            items.extend(offer.changes.then(|| emitter.change(variants)));
            items.extend(offer.maps.then(|| emitter.map(variants)));
            items.extend(offer.reflects.then(|| emitter.compare(variants)));
        }
    }
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #grammar::{__Grammar, __runtime::{self as __ast, in_place::{self as __in, fallbacks::*}}};
            #items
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
    arguments: Vec<Argument>,
}

/// How a wrapper's argument is found.
struct Argument {
    /// `<T as Field<..>>`
    found: TokenStream,
    leaf: Ident,
    key: Ident,
}

fn binding(stem: &str, position: usize) -> Ident {
    format_ident!("__{stem}{position}")
}

/// A match on the reference `self`, which may be to an enum without variants. `None` is an arm that
/// does nothing.
fn on_self(arms: impl Iterator<Item = Option<TokenStream>>) -> TokenStream {
    let arms: Vec<_> = arms.collect();
    let others = arms.iter().any(Option::is_none).then(|| quote!(_ => {}));
    if arms.is_empty() { quote!(match *self {}) } else { quote!(match self { #(#arms)* #others }) }
}

impl<'a> Emitter<'a> {
    fn new(derived: &'a Derived, marker: TokenStream) -> Self {
        let Derived { all: Parameters { declared, bounds, .. }, walked, .. } = derived;
        let (mut bounds, mut arguments) = (bounds.clone(), Vec::new());
        let mut inferred = Vec::new();
        for (position, own) in walked.iter().enumerate() {
            let [leaf, key, via] = ["Leaf", "Key", "Via"].map(|stem| binding(stem, position));
            let field = quote!(__in::Field<#marker, __S, #leaf, #key, #via>);
            bounds.extend(quote!(#own: #field,));
            if derived.fields().flat_map(|field| &field.keys).any(|ty| *own == ty.to_string()) {
                bounds.extend(quote!(#key: __in::OfValue,));
            }
            inferred.push(quote!(#leaf, #key, #via));
            arguments.push(Argument { found: quote!(<#own as #field>), leaf, key });
        }
        let (key, generics) = match walked.is_empty() {
            true => (marker.clone(), declared.clone()),
            false => (
                quote!(__in::Composite<#marker, __S, (#((#inferred),)*)>),
                quote!(#declared __S, #(#inferred,)*),
            ),
        };
        Emitter { derived, bounds, marker, key, generics, arguments }
    }

    /// The bounds of an impl, in which the leaf of each argument has the trait of its key.
    fn bounds(&self, of_key: impl Fn(&Ident) -> TokenStream) -> TokenStream {
        let mut bounds = self.bounds.clone();
        for Argument { leaf, key, .. } in &self.arguments {
            let bound = of_key(key);
            bounds.extend(quote!(#leaf: #bound,));
        }
        bounds
    }

    /// `<Type as Field<..>>::item(arguments)`. In every walk it is spelt alike and has the span of the type, so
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
        let found = quote!(#open #ty as __in::Field<#marker, #scope, _, _, _>>::#item #arguments);
        field.keys.iter().fold(found, |found, key| {
            let inferred = quote_spanned!(key.span()=> _);
            quote!(({ __in::map_key::<#marker, #scope, #key, _, #inferred, _>(); #found }))
        })
    }
}
