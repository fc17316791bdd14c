//! The walks of a type with `#[derive(Node)]`. For `struct Not(Box<Expr>)`, the one that reads is:
//!
//! ```text
//! impl<'ast, K: Driver<V, R>, V, R> Read<'ast, __Grammar, K, V, R> for Not
//! where __Grammar: __Reads<'ast, K, V, R>
//! {
//!     const ENTER: ReadLeaf<..> = Self::__read;
//!     fn __read(&'ast self, pass: &mut V, place: Place<..>) -> R {
//!         let progress = &mut progress(pass, place.is_node);
//!         match self { Self { 0: field } => { <Box<Expr> as Field<..>>::read(field, progress, Read::ENTER); } }
//!         progress.flow
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, binding, on_self};
use crate::emit::code::number;
use crate::model::{Derived, DerivedField, DerivedVariant, Usage};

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

/// The role of a field: its own, or that of the wrapper's place.
fn role(field: &DerivedField) -> Option<TokenStream> {
    match field.role.map(number) {
        Some(id) => Some(quote!(__ast::Some(#id))),
        None => field.holds_argument.then(|| quote!(__place.role)),
    }
}

impl Emitter<'_> {
    /// The statement that walks a field, bound to `name`, by reference.
    fn step(&self, field: &DerivedField, name: &Ident, [method, walk]: &[&str; 2]) -> TokenStream {
        let (walk, role) = (format_ident!("{walk}"), role(field).into_iter());
        let call =
            self.found(field, method, Some(quote!(#name, &mut __progress, __in::#walk::ENTER)));
        quote!(#(__progress.role = #role;)* #call;)
    }

    pub(super) fn read(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, .. } = self;
        let Derived { ty, grammar, shared, offer, .. } = derived;
        let words = ["read", "Read"];
        let body = on_self(variants.iter().map(|variant| {
            let steps = variant.fields.iter().enumerate().map(|(position, field)| {
                let name = binding("field", position);
                match field.usage {
                    Usage::Walked => self.step(field, &name, &words),
                    _ if !offer.reflects => TokenStream::new(),
                    Usage::Skipped => quote!(__progress.skipped(__ast::Value(#name).debug());),
                    Usage::Meta => quote!(__progress.meta(__ast::Value(#name).debug());),
                }
            });
            let is_read = |field: &DerivedField| offer.reflects || field.usage == Usage::Walked;
            let pattern = pattern(variant, "field", is_read);
            variant.fields.iter().any(is_read).then(|| quote!(#pattern => { #(#steps)* }))
        }));
        let scope = if derived.walked.is_empty() { quote!(()) } else { quote!(__S) };
        let body = match offer.reflects && !variants.is_empty() {
            true => quote! {
                __progress.open(self, <Self as __in::Leaf<#marker, #scope, #key>>::names); #body __progress.close();
            },
            false => body,
        };
        let (pass, body) = (quote!(__K, __V, __R), self.in_progress(variants, body));
        let bounds = self.bounds(|key| quote!(__in::Read<'__ast, #key, #pass>));
        let outlives = (!derived.own.is_empty()).then(|| quote!(#ty: '__ast));
        quote! {
            impl<'__ast, #generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Read<'__ast, #key, #pass> for #ty
            where #bounds #marker: #grammar::__Reads<'__ast, #shared #pass>, #outlives
            {
                const ENTER: __in::ReadLeaf<'__ast, Self, (#key, __K), __V, __R> = Self::__read;
                #[inline]
                fn __read(&'__ast self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R { #body }
            }
        }
    }

    fn in_progress(&self, variants: &[DerivedVariant], body: TokenStream) -> TokenStream {
        let marker = &self.marker;
        if variants.is_empty() {
            return body;
        }
        quote!(let mut __progress = __in::progress::<#marker, __K, __V, __R>(__pass, __place.is_node); #body __progress.flow)
    }

    pub(super) fn change(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, .. } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let words = ["change", "Change"];
        let body = on_self(variants.iter().map(|variant| {
            let is_walked = |field: &DerivedField| field.usage == Usage::Walked;
            let fields = variant.fields.iter().enumerate().filter(|(_, field)| is_walked(field));
            let steps = fields
                .map(|(position, field)| self.step(field, &binding("field", position), &words));
            let pattern = pattern(variant, "field", is_walked);
            variant.fields.iter().any(is_walked).then(|| quote!(#pattern => { #(#steps)* }))
        }));
        let (pass, body) = (quote!(__K, __V, __R), self.in_progress(variants, body));
        let bounds = self.bounds(|key| quote!(__in::Change<#key, #pass>));
        quote! {
            impl<#generics __K: __ast::Driver<__V, __R>, __V: ?__ast::Sized, __R> __in::Change<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Changes<#shared #pass>
            {
                const ENTER: __in::ChangeLeaf<Self, (#key, __K), __V, __R> = Self::__change;
                #[inline]
                fn __change(&mut self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __R { #body }
            }
        }
    }

    pub(super) fn map(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, .. } = self;
        let Derived { ty, grammar, shared, .. } = derived;
        let arms = variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().map(|(position, field)| {
                let (member, name) = (&field.member, binding("field", position));
                if field.usage != Usage::Walked {
                    return quote!(#member: #name,);
                }
                let role = role(field).unwrap_or(quote!(__ast::None));
                let arguments = quote!(#name, __pass, #role, __in::Map::<_, __K, __V, __E>::ENTER);
                let call = self.found(field, "map_hooked", Some(arguments));
                quote!(#member: #call?,)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __ast::Ok(#path { #(#fields)* }),)
        });
        let pass = quote!(__K, __V, __E);
        let bounds = self.bounds(|key| quote!(__in::Map<#key, #pass>));
        quote! {
            impl<#generics __K, __V: ?__ast::Sized, __E> __in::Map<#key, #pass> for #ty
            where #bounds #marker: #grammar::__Maps<#shared #pass>
            {
                const ENTER: __in::MapLeaf<Self, (#key, __K), __V, __E> = Self::__map;
                #[inline]
                fn __map(self, __pass: &mut __V, __place: __in::Place<(#key, __K)>) -> __ast::Result<Self, __E> {
                    match self { #(#arms)* }
                }
            }
        }
    }

    pub(super) fn compare(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, key, generics, .. } = self;
        let bounds = self.bounds(|key| quote!(__in::Compare<#key>));
        let Derived { ty, shared_types, .. } = derived;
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
            impl<#generics> __in::Compare<#key> for #ty
            where #bounds #(#shared_types: __ast::PartialEq,)* {
                #[inline]
                fn compare(&self, __other: &Self, _: __ast::PhantomData<#key>) -> __ast::bool {
                    match (self, __other) { #(#arms)* _ => __in::is_same_variant(self, __other) }
                }
            }
        }
    }
}
