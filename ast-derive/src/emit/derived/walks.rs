//! The walks of a derived type: through its fields by `&`, by `&mut` and by value, and through their types.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::steps::Steps;
use super::{Emitter, binding, pattern};
use crate::model::{DerivedField, DerivedVariant, Job, Usage};

fn is_walked(field: &DerivedField) -> bool {
    field.usage == Usage::Walked
}

impl Emitter<'_> {
    pub(super) fn explore(&self) -> TokenStream {
        let mut seen = HashSet::new();
        let fields = self.derived.fields().filter(|field| is_walked(field));
        let steps =
            fields.filter(|field| seen.insert((field.ty.to_string(), field.scope))).map(|field| {
                // In a wrapper, whether a role is met can depend on the arguments.
                let has_role = field.scope.role.is_some() && !self.derived.is_wrapper();
                let explore =
                    self.found(field, if has_role { "explore_role" } else { "explore" }, &quote!());
                quote!(#explore(__explorer);)
            });
        let header = self.header(Job::Explore);
        quote!(#header { fn explore_fields(__explorer: &mut __in::Explorer) { #(#steps)* } })
    }

    /// The method that runs the hooks of a listed type. No wrapper is listed.
    fn entry(&self, job: Job, receiver: &TokenStream, result: &TokenStream) -> Option<TokenStream> {
        let (name, marker) = (quote::format_ident!("{}", job.name()), &self.marker);
        (!self.derived.is_wrapper()).then(|| {
            quote! {
                #[inline(always)]
                fn #name(#receiver, __pass: &mut __P) -> #result {
                    <__in::Listing<#marker, Self>>::#name::<__K, __P, __R>(self, __pass)
                }
            }
        })
    }

    pub(super) fn read(&self, variants: &[DerivedVariant]) -> TokenStream {
        let (marker, reflects) = (&self.marker, self.derived.offer.reflects);
        let mut steps = Steps::default();
        let wanted = |field: &DerivedField| reflects || is_walked(field);
        let body = self.each_field(variants, &quote!(&), wanted, |field, place| {
            let sight = quote!(__in::Sight(#place).of_value());
            match field.usage {
                Usage::Skipped => quote!(__reader.value(#place, #sight);),
                Usage::Meta => quote!(__reader.meta(#place, #sight);),
                Usage::Walked if reflects && field.may_be_generic_value => {
                    let step =
                        steps.of(field, || self.found(field, "show", &quote!(__K, __P, __R, _)));
                    quote!(#step(#place, &mut __reader, #sight);)
                }
                Usage::Walked => {
                    let step =
                        steps.of(field, || self.found(field, "read", &quote!(__K, __P, __R)));
                    quote!(#step(#place, &mut __reader);)
                }
            }
        });
        let id = match self.derived.is_wrapper() {
            true => quote!(__in::None),
            false => quote!(<Self as __in::Derives<#marker>>::ID),
        };
        let (header, steps) = (self.header(Job::Read), steps.declarations);
        let entry = self.entry(Job::Read, &quote!(&'__ast self), &quote!(__R));
        quote! {
            #header {
                #[inline]
                fn read_fields(&'__ast self, __pass: &mut __P) -> __R {
                    #steps
                    let mut __reader = __in::reader::<__K, __P, __R>(__pass, #id);
                    #body
                    __reader.flow
                }
                #entry
            }
        }
    }

    pub(super) fn change(&self, variants: &[DerivedVariant]) -> TokenStream {
        let mut steps = Steps::default();
        let body = self.each_field(variants, &quote!(&mut), is_walked, |field, place| {
            let step = steps.of(field, || self.found(field, "change", &quote!(__K, __P, __R)));
            quote!(#step(#place, &mut __changer);)
        });
        let (header, steps) = (self.header(Job::Change), steps.declarations);
        let entry = self.entry(Job::Change, &quote!(&mut self), &quote!(__R));
        quote! {
            #header {
                #[inline]
                fn change_fields(&mut self, __pass: &mut __P) -> __R {
                    #steps
                    let mut __changer = __in::changer::<__K, __P, __R>(__pass);
                    #body
                    __changer.flow
                }
                #entry
            }
        }
    }

    /// Here `__R` is the error of the pass.
    pub(super) fn map(&self, variants: &[DerivedVariant]) -> TokenStream {
        let mut steps = Steps::default();
        let arms = Vec::from_iter(variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().map(|(position, field)| {
                let (member, name) = (&field.member, binding("field", position));
                if !is_walked(field) {
                    return quote!(#member: #name,);
                }
                let step = steps.of(field, || self.found(field, "map", &quote!(__K, __P, __R)));
                quote!(#member: #step(#name, __pass)?,)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __in::Ok(#path { #(#fields)* }),)
        }));
        let (header, steps) = (self.header(Job::Map), steps.declarations);
        let result = quote!(__in::Result<Self, __R>);
        let entry = self.entry(Job::Map, &quote!(self), &result);
        quote! {
            #header {
                #[inline]
                fn map_fields(self, __pass: &mut __P) -> #result { #steps match self { #(#arms)* } }
                #entry
            }
        }
    }
}
