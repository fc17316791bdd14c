//! Collecting what a wrapper holds by its type, for `Fold` and for patterns.
//!
//! A wrapper may hold itself, so the code cannot be written inline. Each wrapper on the way gets a
//! function:
//!
//! ```text
//! fn __gather_3<'ast>(item: &'ast Spanned<Expr>, found: &mut Found) { found.0.push(&item.node) }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::{contents, each_part};
use crate::emit::code::{guarded, helper, slots_from};
use crate::model::{Form, Grammar, Holder, Shape, Slot, SlotId};

/// Writes the `__gather` functions for one use. Each takes `__item` and `__found`.
pub struct Gatherer<'a> {
    pub grammar: &'a Grammar,
    pub generics: TokenStream,
    pub turbofish: TokenStream,
    pub bounds: &'a TokenStream,
    /// The type of `__found`, which is a `&mut`.
    pub found: TokenStream,
    /// The statements that collect the reference `__item`, or `None` to look inside its shape.
    pub take: &'a dyn Fn(&Shape) -> Option<TokenStream>,
}

pub fn is_same_type(left: &Shape, right: &Shape) -> bool {
    left.ty.to_string() == right.ty.to_string()
}

impl Gatherer<'_> {
    /// The functions, and then a call on `__item` and `__found` for the wrapper `slot`.
    pub fn statements(&self, slot: SlotId) -> TokenStream {
        let Gatherer { grammar, generics, bounds, found, .. } = self;
        let tree = &grammar.names.tree;
        let functions = slots_from(grammar, [slot], Slot::wrappers).map(|(id, own)| {
            let (name, ty) = (helper("gather", id), &own.shape.ty);
            let body = guarded(own, self.inside(&own.shape));
            quote!(#[inline] fn #name<#generics>(__item: &#tree #ty, __found: &mut #found) where #bounds { #body })
        });
        let call = self.call(slot);
        quote!(#(#functions)* #call)
    }

    fn call(&self, slot: SlotId) -> TokenStream {
        let (name, turbofish) = (helper("gather", slot), &self.turbofish);
        quote!(#name::<#turbofish>(__item, __found);)
    }

    fn shape(&self, shape: &Shape) -> TokenStream {
        (self.take)(shape).unwrap_or_else(|| self.inside(shape))
    }

    fn inside(&self, shape: &Shape) -> TokenStream {
        match &shape.form {
            Form::Node(_) | Form::Value(_) | Form::Ignored => TokenStream::new(),
            Form::Hooked(_, inner) => self.shape(inner),
            Form::Wrapped(slot) => self.call(*slot),
            Form::Tuple(elements) => {
                let elements =
                    elements.iter().enumerate().filter(|(_, element)| element.is_walked());
                let steps = elements.map(|(index, element)| {
                    let (index, steps) = (Index::from(index), self.shape(element));
                    quote!({ let __item = &__item.#index; #steps })
                });
                steps.collect()
            }
            Form::Sequence(shapes) => {
                let steps = shapes.iter().map(|shape| self.inside(shape));
                quote!(#({ #steps })*)
            }
            Form::Cases(cases) => each_part(cases, |part| self.shape(part)),
            Form::Held(holder, item) => {
                let steps = self.shape(item);
                match holder {
                    Holder::Option => quote!(if let __ast::Some(__item) = __item { #steps }),
                    Holder::Vec => quote!(for __item in __item { #steps }),
                    Holder::Slice(_) => quote!(for __item in &**__item { #steps }),
                    Holder::Container { .. } => {
                        let contents = contents(&shape.ty, &item.ty);
                        quote!(for __item in #contents::items(__item) { #steps })
                    }
                    _ => quote!(let __item = &**__item; #steps),
                }
            }
        }
    }
}
