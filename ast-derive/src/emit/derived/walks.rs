//! The walks of a derived type: through its fields by `&`, by `&mut` and by value, and through their types.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::steps::Steps;
use super::{Emitter, binding, pattern};
use crate::emit::code::takes_field;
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

    /// The id of the type, if it is listed.
    fn id(&self) -> TokenStream {
        let marker = &self.marker;
        match self.derived.is_wrapper() {
            true => quote!(__in::None),
            false => quote!(<Self as __in::Derives<#marker>>::ID),
        }
    }

    /// Declares `__owner`, by which a path knows the value that is walked.
    fn owner(&self, job: Job) -> Option<TokenStream> {
        let id = self.id();
        self.derived.offer.has_paths.then(|| match job {
            Job::Map => quote!(let __owner = __in::Option::map(#id, __in::Identity::owned);),
            _ => quote!(let __owner = __in::Identity::listed(#id, &*self);),
        })
    }

    /// The reference `pass`, lent with `field` on its path. The function `trail` finds that path.
    fn in_field(&self, field: &DerivedField, pass: TokenStream, trail: TokenStream) -> TokenStream {
        let name = &field.name;
        match self.derived.offer.has_paths {
            true => quote!(__in::in_field(#pass, #trail, __owner, #name).pass()),
            false => pass,
        }
    }

    /// Evaluates `step`, or `otherwise` if `walk_field!` has picked another field. That macro cannot
    /// name the fields of an enum or of a wrapper.
    fn if_taken(
        &self,
        field: &DerivedField,
        step: TokenStream,
        otherwise: Option<&Ident>,
    ) -> TokenStream {
        if self.derived.is_enum || self.derived.is_wrapper() {
            return step;
        }
        let (is_taken, otherwise) = (takes_field(&field.member), otherwise.into_iter());
        quote!(if #is_taken { #step } #(else { #otherwise })*)
    }

    pub(super) fn read(&self, variants: &[DerivedVariant]) -> TokenStream {
        let reflects = self.derived.offer.reflects;
        let mut steps = Steps::default();
        let wanted = |field: &DerivedField| reflects || is_walked(field);
        let body = self.each_field(variants, &quote!(&), wanted, |field, place| {
            let sight = quote!(__in::Sight(#place).of_value());
            let reader = self.in_field(field, quote!(&mut __reader), quote!(__in::Reader::trail));
            match field.usage {
                Usage::Skipped => quote!(__reader.value(#place, #sight);),
                Usage::Meta => quote!(__reader.meta(#place, #sight);),
                Usage::Walked if reflects && field.may_be_generic_value => {
                    let step =
                        steps.of(field, || self.found(field, "show", &quote!(__K, __P, __R, _)));
                    self.if_taken(field, quote!(#step(#place, #reader, #sight);), None)
                }
                Usage::Walked => {
                    let step =
                        steps.of(field, || self.found(field, "read", &quote!(__K, __P, __R)));
                    self.if_taken(field, quote!(#step(#place, #reader);), None)
                }
            }
        });
        let (id, owner) = (self.id(), self.owner(Job::Read));
        let (header, steps) = (self.header(Job::Read), steps.declarations);
        let entry = self.entry(Job::Read, &quote!(&'__ast self), &quote!(__R));
        quote! {
            #header {
                #[inline]
                fn read_fields<const __ONLY: __in::u64>(&'__ast self, __pass: &mut __P) -> __R {
                    #steps #owner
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
            let changer =
                self.in_field(field, quote!(&mut __changer), quote!(__in::Changer::trail));
            self.if_taken(field, quote!(#step(#place, #changer);), None)
        });
        let owner = self.owner(Job::Change);
        let (header, steps) = (self.header(Job::Change), steps.declarations);
        let entry = self.entry(Job::Change, &quote!(&mut self), &quote!(__R));
        quote! {
            #header {
                #[inline]
                fn change_fields<const __ONLY: __in::u64>(&mut self, __pass: &mut __P) -> __R {
                    #steps #owner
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
                let pass = self.in_field(field, quote!(__pass), quote!(__K::trail));
                let mut mapped = quote!(#step(#name, #pass)?);
                if self.derived.offer.has_paths {
                    // The statement ends the field's scope before the next one opens.
                    mapped = quote!({ let __mapped = #mapped; __mapped });
                }
                let mapped = self.if_taken(field, mapped, Some(&name));
                quote!(#member: #mapped,)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __in::Ok(#path { #(#fields)* }),)
        }));
        let (header, steps) = (self.header(Job::Map), steps.declarations);
        let (result, owner) = (quote!(__in::Result<Self, __R>), self.owner(Job::Map));
        let entry = self.entry(Job::Map, &quote!(self), &result);
        quote! {
            #header {
                #[inline]
                fn map_fields<const __ONLY: __in::u64>(self, __pass: &mut __P) -> #result {
                    #steps #owner match self { #(#arms)* }
                }
                #entry
            }
        }
    }
}
