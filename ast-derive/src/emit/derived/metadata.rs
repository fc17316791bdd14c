//! How `for_each_meta` goes through a derived type: to its metadata, and into its other fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, binding, pattern};
use crate::emit::metadata::{fields, function, functions};
use crate::model::{DerivedField, DerivedVariant, Job, Usage};

fn is_sought(field: &DerivedField) -> bool {
    field.usage == Usage::Walked || field.carrier.is_some()
}

impl Emitter<'_> {
    pub(super) fn seek(&self, variants: &[DerivedVariant]) -> TokenStream {
        let carriers = &self.derived.carriers;
        let seek = |field: &DerivedField| match field.carrier {
            Some(id) => function(carriers, id),
            None => self.found(field, "seek", &quote!()),
        };
        let arms = variants.iter().map(|variant| {
            let sought = variant.fields.iter().enumerate().filter(|(_, field)| is_sought(field));
            let steps = sought.map(|(position, field)| {
                let (seek, name) = (seek(field), binding("field", position));
                quote!(#seek(__in::Some(#name), __seeker);)
            });
            let pattern = pattern(variant, "field", is_sought);
            quote!(#pattern => { #(#steps)* })
        });
        let values = (!variants.is_empty()).then(|| quote!(match __item { #(#arms)* }));
        let seeks = self.derived.fields().filter(|field| is_sought(field)).map(seek);
        let types = quote!(#(#seeks(__in::None, __seeker);)*);
        let body = fields(&quote!(__this), &values.unwrap_or_default(), &types);
        let (header, functions) = (self.header(Job::Seek), functions(carriers));
        quote! {
            const _: () = {
                use __in::metadata::{self as __meta, fallbacks::*};
                #functions
                #header {
                    fn seek_fields(__this: __in::Option<&mut Self>, __seeker: &mut __meta::Seeker<'_>) { #body }
                }
            };
        }
    }
}
