//! The expressions that find a field's type, each named once for all the fields of that type.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::header::scope;
use super::{Emitter, binding};
use crate::model::{DerivedField, FieldScope, Need};

impl Emitter<'_> {
    /// `<Type as Found<..>>::item`, with these generic `arguments`.
    ///
    /// rustc reports an unknown type at the span of the type, which is moved to the grammar: a hundred
    /// fields then give the same error, and it is shown once. What `item` asks of a known type is reported
    /// at a `_`, which has the span of the field.
    pub(super) fn found(
        &self,
        field: &DerivedField,
        item: &str,
        arguments: &TokenStream,
    ) -> TokenStream {
        let (ty, marker) = (&field.ty, &self.marker);
        let mut spans = ty.clone().into_iter().map(|token| token.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let last = spans.last().unwrap_or(first);

        let open = self.derived.open.iter().position(|open| {
            open.need != Need::Hooks
                && open.scope == field.scope
                && open.ty.to_string() == ty.to_string()
        });
        let inferred = open.map_or(quote_spanned!(first=> _, _), |position| {
            let [hooks, via] = ["Hooks", "Via"].map(|stem| binding(stem, position));
            quote!(#hooks, #via)
        });
        let at_grammar = first.located_at(self.derived.offer.anchor.span());
        let (start, ty) =
            (quote_spanned!(first=> <), quote_spanned!(at_grammar=> __in::Field<#ty>));
        let (scope, item) = (scope(&quote!(__F), field.scope), Ident::new(item, last));
        let arguments = (!arguments.is_empty()).then(|| quote_spanned!(last=> ::<#arguments>));
        quote!(#start #ty as __in::Found<#marker, #scope, #inferred>>::#item #arguments)
    }
}

/// The `let`s of one function. Finding a type is most of what a derive costs the compiler.
#[derive(Default)]
pub struct Steps {
    names: HashMap<(String, FieldScope), Ident>,
    pub declarations: TokenStream,
}

impl Steps {
    /// The name of the step for the type of `field`, which is `value` the first time.
    pub fn of(&mut self, field: &DerivedField, value: impl FnOnce() -> TokenStream) -> Ident {
        let count = self.names.len();
        let name = self.names.entry((field.ty.to_string(), field.scope)).or_insert_with(|| {
            let (name, value) = (binding("step", count), value());
            self.declarations.extend(quote!(let #name = #value;));
            name
        });
        name.clone()
    }
}
