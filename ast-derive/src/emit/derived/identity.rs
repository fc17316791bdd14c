//! What a derived type is to the fields that hold it: a value, a wrapper, or a type with fields of its own.

use proc_macro2::TokenStream;
use quote::quote;

use super::header::{pairs, scope_within};
use super::{Emitter, binding, matching};
use crate::emit::code::number;
use crate::model::{Derived, DerivedVariant, FieldScope, Need, Parameters};

/// The method of an impl of `Shows` for the value `ty`. A value without `Debug` is shown as `_`.
pub fn showing(ty: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn show(__value: &#ty, __to: impl __in::FnOnce(&dyn __in::Debug)) {
            __in::Sight(__value).show(__in::Sight(__value).of_value(), __to)
        }
    }
}

impl Emitter<'_> {
    pub(super) fn marked_value(&self) -> TokenStream {
        let Derived { ty, all: Parameters { declared, bounds, .. }, .. } = self.derived;
        let (marker, body) = (&self.marker, showing(ty));
        quote! {
            impl<#declared __S> __in::Holds<#marker, __S, __in::UserValue<__in::Marked<#marker>, 0>> for #ty where #bounds {}
            impl<#declared __K> __in::Shows<#ty, 0, __K> for __in::Marked<#marker> where #bounds { #body }
        }
    }

    pub(super) fn identity(&self, variants: &[DerivedVariant]) -> TokenStream {
        let Emitter { derived, marker } = self;
        let Derived { ty, all: Parameters { declared, bounds, .. }, offer, .. } = derived;
        let names = offer.reflects.then(|| {
            let body = matching(variants.iter().map(|DerivedVariant { path, name, fields }| {
                let fields = fields.iter().map(|field| &field.name);
                Some(quote!(#path { .. } => (#name, &[#(#fields),*]),))
            }));
            quote!(#[inline] fn names(&self) -> __in::Names { #body })
        });
        let projections = self.projections();
        if derived.is_wrapper() {
            let holds = self.wrapper();
            return quote! {
                impl<#declared> __in::Derives<#marker, __in::Wrapper> for #ty where #bounds { #names }
                #holds #projections
            };
        }
        quote! {
            impl<#declared> __in::Derives<#marker> for #ty where #bounds {
                const ID: __in::Option<__in::usize> = <__in::Listing<#marker, Self>>::ID;
                #names
            }
            #projections
        }
    }

    /// Only the derive has the bounds that say whether an associated type has `Debug`.
    fn projections(&self) -> TokenStream {
        let Derived { ty, own: Parameters { declared, bounds, .. }, projections, .. } =
            self.derived;
        let impls = projections.iter().enumerate().map(|(position, projection)| {
            let (position, body) = (number(position), showing(projection));
            quote!(impl<#declared __K> __in::Shows<#projection, #position, __K> for #ty where #bounds { #body })
        });
        impls.collect()
    }

    /// Has the wrapper's user find the open types, in the scope of the field that holds the wrapper.
    fn wrapper(&self) -> TokenStream {
        let Emitter { derived, marker } = self;
        let Derived { ty, all: Parameters { declared, bounds, .. }, open, .. } = derived;
        let has_marks =
            open.iter().any(|open| open.scope != FieldScope { role: None, is_unhooked: false });
        let (mut generics, outer) = match has_marks {
            true => (quote!(__F, __Role, __Hooks,), quote!(__in::In<__F, __Role, __Hooks>)),
            false => (quote!(__S,), quote!(__S)),
        };
        let (mut parts, mut found) = (Vec::new(), TokenStream::new());
        for (position, open) in open.iter().enumerate() {
            let [item, hooks, via] = ["Item", "Hooks", "Via"].map(|stem| binding(stem, position));
            let (ty, scope) = (
                &open.ty,
                match has_marks {
                    true => {
                        scope_within(&quote!(__F), open.scope, &quote!(__Role), &quote!(__Hooks))
                    }
                    false => outer.clone(),
                },
            );
            if open.need == Need::Hooks {
                generics.extend(quote!(#hooks,));
                parts.push(quote!(__in::At<#ty, #hooks, ()>));
                found.extend(quote!(#scope: __in::MarksAt<#marker, #ty, #hooks>,));
            } else {
                generics.extend(quote!(#item, #hooks, #via,));
                parts.push(quote!(__in::At<#item, #hooks, #via>));
                found.extend(quote!(#ty: __in::Is<#item>, #item: __in::Found<#marker, #scope, #hooks, #via>,));
            }
        }
        let parts = pairs(parts.into_iter());
        quote! {
            impl<#declared #generics> __in::Holds<#marker, #outer, __in::Wrapped<#marker, #parts>> for #ty
            where #bounds #found {}
        }
    }
}
