//! What a derived type is to the fields that hold it: a value, or a leaf with fields of its own.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, on_self};
use crate::emit::code::number;
use crate::model::{Derived, DerivedVariant, Parameters, Usage};

/// The impl of `Declares` for the value `ty`, after its header.
pub fn declaration(ty: &TokenStream, is_fixed: bool) -> TokenStream {
    quote!({
        const IS_FIXED: __ast::bool = #is_fixed;
        #[inline]
        fn debug<'__value>(__value: &'__value #ty) -> &'__value dyn __ast::Debug { __ast::Value(__value).debug() }
        #[inline]
        fn equals(__left: &#ty, __right: &#ty) -> __ast::Option<__ast::bool> { __ast::Value(__left).try_equals(__right) }
    })
}

impl Emitter<'_> {
    pub(super) fn marked_value(&self) -> TokenStream {
        let Derived { ty, own, all: Parameters { declared, bounds, .. }, is_fixed, .. } =
            self.derived;
        let (marker, body) = (&self.marker, declaration(ty, *is_fixed && own.types.is_empty()));
        quote!(impl<#declared> __in::Declares<#ty, __in::Marked> for #marker where #bounds #body)
    }

    pub(super) fn projections(&self) -> TokenStream {
        let Derived { ty, own, projections, .. } = self.derived;
        let implementations = projections.iter().enumerate().map(|(position, projection)| {
            let position = number(position);
            let header =
                own.implement(quote!(__in::Declares<#projection, __in::Entry<#position>> for #ty));
            let body = declaration(projection, false);
            quote!(#header #body)
        });
        implementations.collect()
    }

    pub(super) fn leaf(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker, key, generics, bounds, arguments } = self;
        let Derived { ty, is_fixed, offer, .. } = derived;
        let scope = derived.walked.is_empty().then(|| quote!(__S));
        let mut positions = HashMap::new();
        let (mut shapes, mut sets) = (Vec::new(), Vec::new());
        for DerivedVariant { path, fields, .. } in variants {
            let mut set = 0_u64;
            for field in fields.iter().filter(|field| field.usage == Usage::Walked) {
                let position = *positions.entry(field.ty.to_string()).or_insert_with(|| {
                    shapes.push(self.found(field, "SHAPE", None));
                    shapes.len() - 1
                });
                set |= 1 << position.min(63);
            }
            sets.push(quote!(#path { .. } => #set,));
        }
        let field_set = (sets.len() > 1 && !shapes.is_empty())
            .then(|| quote!(#[inline(always)] fn field_set(&self) -> __ast::u64 { match self { #(#sets)* } }));
        let arguments = arguments.iter().map(|own| &own.found);
        let is_fixed = (!is_fixed || scope.is_none()).then(
            || quote!(const IS_FIXED: __ast::bool = #is_fixed #(&& #arguments::SHAPE.is_fixed)*;),
        );
        let names = offer.reflects.then(|| {
            let body = on_self(variants.iter().map(|DerivedVariant { path, name, fields }| {
                let fields = fields.iter().map(|field| &field.name);
                Some(quote!(#path { .. } => (#name, &[#(#fields),*]),))
            }));
            quote!(#[inline] fn names(&self) -> __in::Names { #body })
        });
        quote! {
            impl<#generics #scope> __in::Leaf<#marker, __S, #key> for #ty where #bounds {
                type Same = Self;
                const FIELDS: &'static [__in::Shape] = &[#(#shapes),*];
                #is_fixed #field_set
                #names
            }
        }
    }
}
