//! How `reduce_while` goes through a derived type: it tries to replace the whole, and then enters the
//! fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::emit::reduce::enter;
use crate::model::{DerivedVariant, Job, Usage};

impl Emitter<'_> {
    pub(super) fn reduce(&self, variants: &[DerivedVariant]) -> TokenStream {
        let steps = variants.iter().flat_map(|variant| {
            let walked = variant.fields.iter().filter(|field| field.usage == Usage::Walked);
            walked.map(|field| {
                enter(&variant.path, &field.member, &self.found(field, "reduce", &quote!()))
            })
        });
        let marker = &self.marker;
        let promote = (!self.derived.is_wrapper())
            .then(|| quote!(<__in::Listing<#marker, Self>>::promote(__site);));
        let header = self.header(Job::Reduce);
        quote! {
            const _: () = {
                use __in::reducing as __reduce;
                #header {
                    fn reduce_fields(__site: __reduce::Site<'_, Self>) { #promote #(#steps)* }
                }
            };
        }
    }
}
