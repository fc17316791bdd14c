//! `content_hash`: a hash that follows `compare`, and takes in no more than that looks at.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::compare::{is_compared_by_user, is_content, is_wrapper_compared_by_user};
use super::{contents, destructure, distinct, is_expressible};
use crate::emit::Output;
use crate::emit::code::{arms, guarded, key, node_guard, number, slots_from};
use crate::model::{Case, Field, Form, Grammar, Holder, Node, Parameters, Shape, Slot, SlotId};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let starts = grammar.nodes.iter().flat_map(Node::content).map(|field| field.slot);
    let slots: Vec<_> = slots_from(grammar, starts, Slot::compared).collect();
    // Without a bound, the value of a type parameter would count as having no `Hash`.
    let generic = slots.iter().flat_map(|(_, slot)| {
        let values = slot.shape.walk_with_parts().into_iter();
        values
            .filter(|shape| matches!(&shape.form, Form::Value(value) if value.parts.is_none()))
            .map(|shape| &shape.ty)
            .filter(|ty| slot.parameters.has_type_in(ty))
    });
    let generic = distinct(generic);
    let bounds = |parameters: &Parameters| {
        let own = generic.iter().filter(|ty| is_expressible(grammar, ty, parameters));
        let bounds = &parameters.bounds;
        quote!(#bounds #(#own: __ast::Hash,)*)
    };
    for node in &grammar.nodes {
        let (ty, declared, bounds) =
            (&node.ty, &node.parameters.declared, bounds(&node.parameters));
        let guard =
            node_guard(grammar, node, quote!(__ast::ContentHash::hash_content, self, __state));
        let body = hash_node(grammar, node);
        output.hidden.extend(quote! {
            impl<#declared> __ast::ContentHash for #ty where #bounds {
                type Node = Self;
                #[inline]
                fn node(&self) -> &Self { self }
                fn hash_content<__H: __ast::Hasher>(&self, __state: &mut __ast::Digest<__H>) { #guard #body }
            }
        });
    }
    for (id, slot) in slots {
        let (declared, bounds) = (&slot.parameters.declared, bounds(&slot.parameters));
        let (key, ty) = (key(grammar, id), &slot.shape.ty);
        let body = guarded(slot, Hasher { grammar, slot }.shape(&slot.shape));
        output.hidden.extend(quote! {
            impl<#declared> __ast::Hashes<#ty> for #key where #bounds {
                #[inline]
                fn hash_content<__H: __ast::Hasher>(__item: &#ty, __state: &mut __ast::Digest<__H>) { #body }
            }
        });
    }
}

fn hash_node(grammar: &Grammar, node: &Node) -> TokenStream {
    if is_compared_by_user(grammar, node) {
        return tag(node.id);
    }
    if node.is_choice() {
        let arms = arms(grammar, node.id, |_, member| {
            let ty = &grammar.nodes[member].ty;
            quote!(<#ty as __ast::ContentHash>::hash_content(__node, __state))
        });
        return quote!(match self { #arms });
    }
    let fields = node.content().map(|Field { member, slot, .. }| {
        let function = hash_slot(grammar, *slot);
        quote!(#function(&self.#member, __state);)
    });
    let tag = tag(node.id);
    quote!(#tag #(#fields)*)
}

fn tag(tag: usize) -> TokenStream {
    let tag = number(tag);
    quote!(__ast::Hasher::write_usize(__state, #tag);)
}

fn hash_slot(grammar: &Grammar, slot: SlotId) -> TokenStream {
    let key = key(grammar, slot);
    quote!(<#key as __ast::Hashes<_>>::hash_content)
}

struct Hasher<'a> {
    grammar: &'a Grammar,
    slot: &'a Slot,
}

impl Hasher<'_> {
    /// Statements that hash the reference `__item`.
    fn shape(&self, shape: &Shape) -> TokenStream {
        let ty = &shape.ty;
        match &shape.form {
            Form::Node(_) => quote!(<#ty as __ast::ContentHash>::hash_content(__item, __state);),
            Form::Wrapped(slot) => {
                let function = hash_slot(self.grammar, *slot);
                quote!(#function(__item, __state);)
            }
            Form::Ignored => TokenStream::new(),
            Form::Hooked(_, inner) => self.shape(inner),
            Form::Value(value) => {
                value.parts.as_ref().map_or_else(whole, |parts| self.shape(parts))
            }
            Form::Tuple(elements) => {
                let steps = elements.iter().enumerate().map(|(index, element)| {
                    let index = Index::from(index);
                    self.with(&quote!(&__item.#index), element)
                });
                steps.collect()
            }
            Form::Sequence(shapes) => {
                shapes.iter().map(|shape| self.with(&quote!(__item), shape)).collect()
            }
            Form::Cases(cases) => self.cases(shape, cases),
            Form::Either { item, contained, cases } => {
                let contents = contents(ty, item);
                let (contained, cases) = (self.shape(contained), self.shape(cases));
                quote!(if #contents::EXIST { #contained } else { #cases })
            }
            Form::Held(holder, item) if holder.is_pointer() => self.with(&quote!(&**__item), item),
            Form::Held(holder, item) => {
                let is_standard = !matches!(holder, Holder::Container { is_standard: false, .. });
                let (contents, steps) = (contents(ty, &item.ty), self.shape(item));
                quote! {
                    __ast::hash_items(#contents::items(__item), #contents::LAYOUT, #is_standard, __state, |__item, __state| { #steps });
                }
            }
        }
    }

    fn with(&self, item: &TokenStream, shape: &Shape) -> TokenStream {
        let steps = self.shape(shape);
        quote!({ let __item = #item; #steps })
    }

    fn cases(&self, shape: &Shape, cases: &[Case]) -> TokenStream {
        if is_wrapper_compared_by_user(self.grammar, self.slot, cases) {
            return TokenStream::new();
        }
        let has_arguments = self.slot.wrapper.as_ref().is_some_and(|own| !own.arguments.is_empty());
        let contents = contents(&shape.ty, &quote!(()));
        let arms = cases.iter().enumerate().map(|(position, case)| {
            let (pattern, bound) = destructure(case, "part", is_content);
            let steps = bound.iter().map(|(name, part)| {
                let steps = self.with(&quote!(#name), &part.shape);
                if has_arguments && !part.shape.is_walked() {
                    quote!(if !#contents::OF_ANY_ITEM #steps)
                } else {
                    steps
                }
            });
            let tag = tag(position);
            quote!(#pattern => { #tag #(#steps)* })
        });
        quote!(match __item { #(#arms)* })
    }
}

fn whole() -> TokenStream {
    quote!(__ast::Hashed(__item).hash_value(__state);)
}
