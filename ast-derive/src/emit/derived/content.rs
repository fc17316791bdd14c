//! How a derived type is compared by `content_eq`, and hashed to match.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::steps::Steps;
use super::{Emitter, binding, pattern};
use crate::model::{DerivedField, DerivedVariant, Job, Usage};

fn is_content(field: &DerivedField) -> bool {
    field.usage != Usage::Meta
}

impl Emitter<'_> {
    /// Calls a method of the field's via. The method has a stand-in for a value that lacks a trait, whose
    /// error points at this call, so it has the span of the field's type.
    fn call(
        &self,
        field: &DerivedField,
        method: &str,
        generics: &TokenStream,
        arguments: &TokenStream,
    ) -> TokenStream {
        let ty = &field.ty;
        let span = ty.clone().into_iter().next().map_or(Span::call_site(), |first| first.span());
        let via = match field.usage {
            Usage::Walked => self.found(field, "AT", &quote!()),
            _ => quote!(__in::skipped::<#ty>()),
        };
        let method = proc_macro2::Ident::new(method, span);
        quote_spanned!(span=> #via.#method::<#generics>(#arguments))
    }

    pub(super) fn compare(&self, variants: &[DerivedVariant]) -> TokenStream {
        let mut steps = Steps::default();
        let with_content = variants.iter().filter(|variant| variant.fields.iter().any(is_content));
        let arms = Vec::from_iter(with_content.map(|variant| {
            let fields = variant.fields.iter().enumerate().filter(|(_, field)| is_content(field));
            let tests = fields.map(|(position, field)| {
                let [left, right] = ["left", "right"].map(|stem| binding(stem, position));
                let comparer = || self.call(field, "comparer", &self.marker, &quote!());
                if field.usage == Usage::Skipped {
                    let comparer = comparer();
                    return quote!(#comparer(#left, #right));
                }
                let step = steps.of(field, comparer);
                quote!(#step(#left, #right))
            });
            let [left, right] = ["left", "right"].map(|stem| pattern(variant, stem, is_content));
            quote!((#left, #right) => #(#tests)&&*,)
        }));
        let own = (!self.derived.is_wrapper()).then(|| {
            quote!(
                if let __in::Some(__same) = <__in::Equality<Self>>::compare_by_own(self, __other) {
                    return __same;
                }
            )
        });
        let (header, steps) = (self.header(Job::Compare), steps.declarations);
        quote! {
            #header {
                #[inline]
                fn same_fields(&self, __other: &Self) -> __in::bool {
                    #own
                    #steps
                    match (self, __other) { #(#arms)* _ => __in::is_same_variant(self, __other) }
                }
            }
        }
    }

    pub(super) fn hash(&self, variants: &[DerivedVariant]) -> TokenStream {
        let marker = &self.marker;
        let body = self.each_field(variants, &quote!(&), is_content, |field, place| {
            let call =
                self.call(field, "hash_field", &quote!(#marker, __H), &quote!(#place, __state));
            quote!(#call;)
        });
        let variant = self.derived.is_enum.then(|| quote!(__in::hash_variant(self, __state);));
        // Nothing is known of what a type's own `content_eq` looks at.
        let own = (!self.derived.is_wrapper()).then(|| {
            quote!(if <__in::Equality<Self>>::has_own_eq() {
                return;
            })
        });
        let header = self.header(Job::Hash);
        quote! {
            #header {
                fn hash_fields<__H: __in::Hasher>(&self, __state: &mut __in::Digest<__H>) { #own #variant #body }
            }
        }
    }
}
