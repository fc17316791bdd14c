//! What a derived type is to the fields that hold it: a value, or a leaf with fields of its own.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, matching};
use crate::emit::code::number;
use crate::model::{Derived, DerivedVariant, Parameters};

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
        let Emitter { derived, marker, key, generics, bounds, fields } = self;
        let Derived { ty, is_fixed, is_enum, offer, walked, .. } = derived;
        let form = match (walked.is_empty(), is_enum) {
            (true, true) => quote!(<__in::Listing<#marker, Self>>::ENUM),
            (true, false) => quote!(<__in::Listing<#marker, Self>>::STRUCT),
            (false, _) => quote!(__in::Form::WRAPPER),
        };
        let is_fixed = (!is_fixed || !walked.is_empty()).then(
            || quote!(const IS_FIXED: __in::bool = #is_fixed #(&& <#walked as #fields>::SHAPE.is_fixed)*;),
        );
        let names = offer.reflects.then(|| {
            let arms = variants.iter().map(|DerivedVariant { path, name, fields }| {
                let fields = fields.iter().map(|field| &field.name);
                Some(quote!(#path { .. } => (#name, &[#(#fields),*]),))
            });
            let body = matching(&quote!(self), arms);
            quote!(#[inline] fn names(&self) -> __in::Names { #body })
        });
        let (walk, map) = (self.walk(variants), offer.maps.then(|| self.map(variants)));
        quote! {
            impl<#generics __S> __in::Leaf<#marker, __S, #key> for #ty where #bounds {
                const FORM: __in::Form = #form;
                #is_fixed #walk #map #names
            }
        }
    }
}
