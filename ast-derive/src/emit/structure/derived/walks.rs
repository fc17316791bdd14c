//! The walks of a type with `#[derive(Node)]`. For `struct Not(Box<Expr>)`, those by reference are:
//!
//! ```text
//! fn walk<'ast, W: Walker<'ast, __Grammar>>(node: Access<'ast, Self>, walker: &mut W) {
//!     let plan = <Box<Expr> as Planned<__Grammar, (), W, _>>::PLAN;
//!     match node {
//!         Shared(node) => { (plan.1)(&node.0, walker); }
//!         Mutable(node) => { (plan.2)(&mut node.0, walker); }
//!         _ => walker.measure(&[plan.0]),
//!     }
//! }
//! ```

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{Emitter, binding, matching, pattern};
use crate::emit::code::number;
use crate::emit::structure::walk::Access;
use crate::model::{Derived, DerivedField, DerivedVariant, Usage};

/// The statement that gives a field its role: its own, or that of the wrapper's place.
fn role(field: &DerivedField) -> Option<TokenStream> {
    let role = match field.role.map(number) {
        Some(id) => quote!(__in::Some(#id)),
        None => field.holds_argument.then(|| quote!(__in::None))?,
    };
    Some(quote!(__W::role(__walker, #role);))
}

impl Emitter<'_> {
    pub(super) fn walk(&self, variants: &[DerivedVariant]) -> TokenStream {
        let (marker, Derived { offer, primitives, .. }) = (&self.marker, self.derived);
        let (mut names, mut plans, mut values) = (HashMap::new(), Vec::new(), Vec::new());
        let mut plan = |field: &DerivedField| {
            let name = names.entry(field.ty.to_string()).or_insert_with(|| {
                values.push(self.found(field, "PLAN", None));
                plans.push(binding("plan", plans.len()));
                plans.len() - 1
            });
            plans[*name].clone()
        };
        let planned: Vec<Vec<Option<Ident>>> = Vec::from_iter(variants.iter().map(|variant| {
            variant
                .fields
                .iter()
                .map(|field| (field.usage == Usage::Walked).then(|| plan(field)))
                .collect()
        }));
        let shared = self.steps(variants, &planned, Access::Shared);
        let mutable =
            offer.changes.then(|| self.steps(variants, &planned, Access::Mutable)).into_iter();
        quote! {
            #[inline(always)]
            fn walk<'__ast, __W: __in::Walker<'__ast, #marker>>(__node: __in::Access<'__ast, Self>, __walker: &mut __W) {
                #(<#primitives as __in::Primitive>::CHECKED;)*
                #(let #plans = #values;)*
                match __node {
                    __in::Shared(__node) => { #shared }
                    #(__in::Mutable(__node) => { #mutable })*
                    _ => __W::measure(__walker, &[#(#plans.0),*]),
                }
            }
        }
    }

    /// Hands the fields of the reference `__node` to the walker. Each walked one has a plan.
    fn steps(
        &self,
        variants: &[DerivedVariant],
        plans: &[Vec<Option<Ident>>],
        access: Access,
    ) -> TokenStream {
        let shows = access == Access::Shared && self.derived.offer.reflects;
        let is_wanted = |field: &DerivedField| shows || field.usage == Usage::Walked;
        let (function, borrow) = match access {
            Access::Shared => (number(1), quote!(&)),
            Access::Mutable => (number(2), quote!(&mut)),
        };
        let steps = |variant: &DerivedVariant, plans: &[Option<Ident>]| {
            let fields = variant.fields.iter().zip(plans).enumerate();
            let steps = fields.filter(|(_, (field, _))| is_wanted(field)).map(
                |(position, (field, plan))| {
                    let member = &field.member;
                    let place = match self.derived.is_enum {
                        true => binding("field", position).into_token_stream(),
                        false => quote!(#borrow __node.#member),
                    };
                    let role = role(field);
                    match field.usage {
                        Usage::Walked => quote!(#role #plan.#function(#place, __walker);),
                        Usage::Skipped => {
                            quote!(__W::skipped(__walker, __ast::Value(#place).debug());)
                        }
                        Usage::Meta => quote!(__W::meta(__walker, __ast::Value(#place).debug());),
                    }
                },
            );
            TokenStream::from_iter(steps)
        };
        if !self.derived.is_enum {
            return steps(&variants[0], &plans[0]);
        }
        let arms = variants.iter().zip(plans).map(|(variant, plans)| {
            variant.fields.iter().any(is_wanted).then(|| {
                let (pattern, steps) =
                    (pattern(variant, "field", is_wanted), steps(variant, plans));
                quote!(#pattern => { #steps })
            })
        });
        matching(&quote!(__node), arms)
    }

    pub(super) fn map(&self, variants: &[DerivedVariant]) -> TokenStream {
        let marker = &self.marker;
        let arms = variants.iter().map(|variant| {
            let fields = variant.fields.iter().enumerate().map(|(position, field)| {
                let (member, name) = (&field.member, binding("field", position));
                if field.usage != Usage::Walked {
                    return quote!(#member: #name,);
                }
                let (role, plan) = (role(field), self.found(field, "MAP", None));
                quote!(#member: { #role #plan.1(#name, __walker)? },)
            });
            let (pattern, path) = (pattern(variant, "field", |_| true), &variant.path);
            quote!(#pattern => __in::Some(#path { #(#fields)* }),)
        });
        quote! {
            #[inline]
            fn rebuild<'__ast, __W: __in::Walker<'__ast, #marker>>(self, __walker: &mut __W) -> __in::Option<Self>
            where Self: '__ast { match self { #(#arms)* } }
        }
    }
}
