//! How `content_eq` compares a type with `#[derive(Node)]`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, binding, pattern};
use crate::model::{Derived, DerivedField, DerivedVariant, Usage};

impl Emitter<'_> {
    pub(super) fn compare(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, fields } = self;
        let Derived { ty, shared_types, walked, .. } = derived;
        let scope = (!walked.is_empty()).then(|| quote!(__S,));
        let is_content = |field: &DerivedField| field.usage != Usage::Meta;
        let with_content = variants.iter().filter(|variant| variant.fields.iter().any(is_content));
        let arms = with_content.map(|variant| {
            let fields = variant.fields.iter().enumerate().filter(|(_, field)| is_content(field));
            let tests = fields.map(|(position, field)| {
                let [left, right] = ["left", "right"].map(|stem| binding(stem, position));
                if field.usage == Usage::Skipped {
                    return quote!(__in::compared(#left, __ast::Value(#left).try_equals(#right)));
                }
                self.found(field, "same", Some(quote!(#left, #right, __in::Compare::compare)))
            });
            let [left, right] = ["left", "right"].map(|stem| pattern(variant, stem, is_content));
            quote!((#left, #right) => #(#tests)&&*,)
        });
        quote! {
            impl<'__ast, #generics #scope __W: __in::Walker<'__ast, #marker>> __in::Compare<#key, __W> for #ty
            where
                #bounds #(#shared_types: __ast::PartialEq,)* Self: '__ast,
                #(#walked: '__ast, <#walked as #fields>::Leaf<'__ast>: __in::Compare<<#walked as #fields>::Key, __W>,)*
            {
                #[inline]
                fn compare(&self, __other: &Self, _: __ast::PhantomData<fn(&#key, __W)>) -> __ast::bool {
                    match (self, __other) { #(#arms)* _ => __in::is_same_variant(self, __other) }
                }
            }
        }
    }
}
