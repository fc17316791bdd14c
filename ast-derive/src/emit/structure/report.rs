//! Describes a field to reflection, where the runtime has no code for its type. For a field of type
//! `(Expr, u8)`, without the generic parameters:
//!
//! ```text
//! impl Report<&(Expr, u8)> for __Key<2> {
//!     fn report<S: Sink>(item: &(Expr, u8), sink: &mut S) {
//!         sink.open(Layout::Tuple);
//!         sink.node(&item.0);
//!         sink.element(Value(&item.1).debug());
//!         sink.close();
//!     }
//! }
//! ```

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::fields::is_primitive;
use super::{Common, contents, destructure, distinct, is_expressible};
use crate::emit::Output;
use crate::emit::code::{child_slots, enters, guarded, key};
use crate::model::{Case, Form, Grammar, Holder, Node, Parameters, Role, Shape, Slot, SlotId};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let reporter = Reporter { grammar, generic: generic_values(grammar) };
    let uncommon = child_slots(grammar).filter(|(_, slot)| Common::of(slot).is_none());
    output.hidden.extend(uncommon.map(|(id, slot)| reporter.child(id, slot)));
    let values = value_slots(grammar).into_iter().filter(|slot| !is_primitive(grammar, *slot));
    output.hidden.extend(values.map(|slot| reporter.value(slot)));
    let of_fields = grammar.nodes.iter().flat_map(Node::fields).map(|field| field.hooked);
    let of_roots = grammar.roots.wrappers.iter().map(|wrapper| wrapper.hooked);
    let hooked: BTreeSet<SlotId> = of_fields.chain(of_roots).flatten().collect();
    output.hidden.extend(hooked.into_iter().map(|slot| reporter.searched(slot)));
}

fn value_slots(grammar: &Grammar) -> BTreeSet<SlotId> {
    let fields = grammar.nodes.iter().flat_map(Node::fields);
    fields.filter(|field| !matches!(field.role, Role::Child)).map(|field| field.slot).collect()
}

/// The types of the values that mention a type parameter. Only a view needs them to be `Debug`.
pub fn generic_values(grammar: &Grammar) -> Vec<&TokenStream> {
    if let Some(own) = &grammar.in_place {
        return own.type_parameters.iter().collect();
    }
    let values = value_slots(grammar).into_iter().map(|slot| &grammar.slots[slot]);
    let shapes =
        values.chain(child_slots(grammar).map(|(_, slot)| slot)).flat_map(|slot| slot.shape.walk());
    let types = shapes.filter(|shape| matches!(shape.form, Form::Value(_))).map(|shape| &shape.ty);
    distinct(types.filter(|ty| grammar.parameters.has_type_in(ty)))
}

struct Reporter<'a> {
    grammar: &'a Grammar,
    generic: Vec<&'a TokenStream>,
}

impl Reporter<'_> {
    /// The bounds of a slot's impl that do not concern its nodes.
    fn bounds(&self, parameters: &Parameters) -> TokenStream {
        let seen = self.generic.iter().filter(|ty| is_expressible(self.grammar, ty, parameters));
        let bounds = &parameters.bounds;
        quote!(#bounds #(__D: __ast::Sees<#seen>,)*)
    }

    /// The `&dyn Debug` for the reference `__item`.
    fn debug(&self, ty: &TokenStream) -> TokenStream {
        if self.grammar.parameters.has_type_in(ty) {
            quote!(<__D as __ast::Sees<#ty>>::debug(__item))
        } else {
            quote!(__ast::Value(__item).debug())
        }
    }

    fn value(&self, id: SlotId) -> TokenStream {
        let Slot { shape: Shape { ty, .. }, parameters, .. } = &self.grammar.slots[id];
        let (declared, bounds, key, debug) =
            (&parameters.declared, self.bounds(parameters), key(self.grammar, id), self.debug(ty));
        quote! {
            impl<#declared __D> __ast::Shown<#ty, __D> for #key where #bounds {
                #[inline]
                fn shown<'__item>(__item: &'__item #ty) -> &'__item dyn __ast::Debug { #debug }
            }
        }
    }

    fn child(&self, id: SlotId, slot: &Slot) -> TokenStream {
        let Slot { shape, parameters, .. } = slot;
        let (tree, ty, declared) = (&self.grammar.names.tree, &shape.ty, &parameters.declared);
        let nodes = slot.nodes.iter().map(|node| &self.grammar.nodes[*node].ty);
        let (bounds, key) = (self.bounds(parameters), key(self.grammar, id));
        let enters = enters(self.grammar, slot, |id| quote!(__S::enters(__sink, #id)));
        let report = self.part(shape);
        let body = guarded(slot, quote!(if #enters { #report }));
        quote! {
            impl<#tree, #declared __H: __ast::Handle<#tree>, __D> __ast::Report<#tree, &#tree #ty, __H, __D> for #key
            where #bounds #(#nodes: __ast::Reflect<#tree, __H>,)* {
                #[inline]
                fn report<__S: __ast::Sink<#tree, __H>>(__item: &#tree #ty, __sink: &mut __S) { #body }
            }
        }
    }

    /// The impl through which a search finds the types of `hooks(..)` in a slot. It reuses the
    /// slot's walk, so a search finds exactly what a visitor would.
    fn searched(&self, id: SlotId) -> TokenStream {
        let Reporter { grammar, .. } = self;
        let (tree, node_ref, ty, key) = (
            &grammar.names.tree,
            &grammar.names.node_ref,
            &grammar.slots[id].shape.ty,
            key(self.grammar, id),
        );
        let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
        let handle = quote!(#node_ref<#tree, #arguments>);
        quote! {
            impl<#tree, #declared> __ast::Searched<#tree, &#tree #ty, #handle> for #key where #bounds {
                #[inline]
                fn search<__S: __ast::Sink<#tree, #handle>>(__item: &#tree #ty, __sink: &mut __S) {
                    <#key as __ast::Through<#tree, #ty, __ast::Collecting<#handle>, __S, ()>>::through(__item, __sink)
                }
            }
        }
    }

    /// Statements that report the reference `__item` as one part.
    fn part(&self, shape: &Shape) -> TokenStream {
        match &shape.form {
            Form::Node(_) => quote!(__S::node(__sink, __item);),
            Form::Value(_) => {
                let debug = self.debug(&shape.ty);
                quote!(__S::element(__sink, #debug);)
            }
            Form::Ignored => TokenStream::new(),
            Form::Hooked(_, inner) => self.part(inner),
            Form::Wrapped(slot) => {
                let (key, tree) = (key(self.grammar, *slot), &self.grammar.names.tree);
                quote!(<#key as __ast::Report<#tree, _, __H, __D>>::report(__item, __sink);)
            }
            Form::Tuple(elements) => {
                let parts = elements.iter().enumerate().map(|(index, element)| {
                    let (index, part) = (Index::from(index), self.part(element));
                    quote!({ let __item = &__item.#index; #part })
                });
                group(quote!(__ast::Layout::Tuple), parts.collect())
            }
            Form::Sequence(shapes) => match &shapes[..] {
                [only] => self.part(only),
                _ => {
                    let parts = shapes.iter().map(|shape| self.part(shape));
                    group(quote!(__ast::Layout::Tuple), quote!(#({ #parts })*))
                }
            },
            Form::Cases(cases) => {
                let arms = cases.iter().map(|case| self.case(case));
                quote!(match __item { #(#arms)* })
            }
            Form::Held(holder, item) => self.held(shape, holder, item),
        }
    }

    fn case(&self, case: &Case) -> TokenStream {
        let (pattern, bound) =
            destructure(case, "part", |part| !matches!(part.shape.form, Form::Ignored));
        let fields = bound.iter().map(|(name, part)| {
            let debug = self.debug(&part.shape.ty);
            let report = match (part.shape.is_walked(), part.is_meta) {
                (true, _) => {
                    let part = self.part(&part.shape);
                    quote!(__S::child(__sink); #part)
                }
                (false, true) => quote!(__S::meta(__sink, #debug);),
                (false, false) => quote!(__S::value(__sink, #debug);),
            };
            quote!({ let __item = #name; #report })
        });
        let (name, names) = (&case.name, bound.iter().map(|(_, part)| &part.name));
        let record = group(quote!(__ast::Layout::Record(#name, &[#(#names),*])), fields.collect());
        quote!(#pattern => { #record })
    }

    fn held(&self, shape: &Shape, holder: &Holder, item: &Shape) -> TokenStream {
        let part = self.part(item);
        match holder {
            Holder::Option => group(
                quote!(__ast::Layout::Optional),
                quote!(if let __ast::Some(__item) = __item { #part }),
            ),
            Holder::Vec => {
                group(quote!(__ast::Layout::List), quote!(for __item in __item { #part }))
            }
            Holder::Slice(_) => {
                group(quote!(__ast::Layout::List), quote!(for __item in &**__item { #part }))
            }
            Holder::Container { .. } => {
                let contents = contents(&shape.ty, &item.ty);
                let parts = quote!({
                    let mut __keys = #contents::keys(__item);
                    for __item in #contents::items(__item) { __S::key(__sink, __ast::Iterator::next(&mut __keys)); #part }
                });
                group(quote!(#contents::LAYOUT), parts)
            }
            _ => quote!(let __item = &**__item; #part),
        }
    }
}

fn group(layout: TokenStream, parts: TokenStream) -> TokenStream {
    quote!(__S::open(__sink, #layout); #parts __S::close(__sink);)
}
