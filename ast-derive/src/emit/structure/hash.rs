//! `content_hash`: a hash of exactly what `content_eq` compares. For `Neg(Expr)`, the node of id 1:
//!
//! ```text
//! impl ContentHash for Neg {
//!     fn hash_content<H: Hasher>(&self, state: &mut Digest<H>) {
//!         state.write_usize(1);
//!         __Key::<0>::hash_content(&self.0, state);
//!     }
//! }
//! ```

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Index;
use syn::spanned::Spanned;

use super::compare::{
    comparing_bounds, content_values, is_compared_by_user, is_content, is_wrapper_compared_by_user,
    unproven_values,
};
use super::{contents, destructure, distinct, is_expressible};
use crate::emit::Output;
use crate::emit::code::{arms, guarded, key, node_guard, number, slots_from};
use crate::model::{
    Case, Equality, Field, Form, Grammar, Holder, Node, Parameters, Shape, Slot, SlotId, Value,
};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let starts = grammar.nodes.iter().flat_map(Node::content).map(|field| field.slot);
    let slots: Vec<_> = slots_from(grammar, starts, Slot::compared).collect();
    // Without a bound, the value of a type parameter would count as having no `Hash`.
    let generic = slots.iter().flat_map(|(_, slot)| hashed_whole(&slot.shape));
    let generic = distinct(generic.filter(|ty| grammar.parameters.has_type_in(ty)));
    // Hashing asks whether a value has `PartialEq`. Under the same bounds as in `compare.rs`, it
    // gets the same answers, so equal trees hash alike.
    let unproven = unproven_values(grammar);
    let bounds = |parameters: &Parameters| {
        let own = generic.iter().filter(|ty| is_expressible(grammar, ty, parameters));
        let bounds = comparing_bounds(grammar, &unproven, parameters);
        quote!(#bounds #(#own: __ast::Hash,)*)
    };
    output.hidden.extend(require_hashes(grammar));
    let logged = logged();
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
                fn hash_content<__H: __ast::Hasher>(&self, __state: &mut __ast::Digest<__H>) { #guard #logged #body }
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

/// The types of the values and map keys in a shape that are hashed by their own `Hash`.
fn hashed_whole(shape: &Shape) -> Vec<&TokenStream> {
    let keys = shape.walk().into_iter().filter_map(|shape| match &shape.form {
        Form::Held(Holder::Container { key, .. }, _) => key.as_ref(),
        _ => None,
    });
    let values = content_values(shape).into_iter().flat_map(|value| match &value.form {
        Form::Value(Value { parts: Some(parts), .. }) => hashed_whole(parts),
        _ => vec![&value.ty],
    });
    keys.chain(values).collect()
}

/// Has the compiler report each type of value that cannot be hashed, once. A value is exempt if
/// only the user's own `Hash` reaches it.
fn require_hashes(grammar: &Grammar) -> TokenStream {
    let has_own_hash = |node: &Node| {
        node.equality == Equality::OwnContent
            || is_compared_by_user(grammar, node) && !node.has("Hash")
    };
    // `#[derive(PartialEq)]` on a node proves that the wrappers in its fields have `==`.
    let all_derive = grammar.nodes.iter().all(|node| node.equality == Equality::Derived);
    let is_by_fields = |slot: &Slot| match &slot.shape.form {
        Form::Cases(cases) => !(all_derive && is_wrapper_compared_by_user(grammar, slot, cases)),
        _ => true,
    };
    let nodes = grammar.nodes.iter().filter(|node| !has_own_hash(node));
    let starts = nodes.flat_map(Node::content).map(|field| field.slot);
    let slots = slots_from(grammar, starts, |slot| slot.compared().filter(|_| is_by_fields(slot)));
    let types = slots
        .filter(|(_, slot)| is_by_fields(slot))
        .flat_map(|(_, slot)| hashed_whole(&slot.shape));
    let types = distinct(types.filter(|ty| !grammar.parameters.has_type_in(ty)));
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    quote! {
        const _: () = {
            fn __check<#declared>() where #bounds { #(__ast::is_hashable::<#types, _>();)* }
        };
    }
}

/// The statement by which `repeats` learns the hash of each node. It starts a `hash_content`.
pub fn logged() -> TokenStream {
    quote!(if __state.logs(self) {
        return __state.log(self, __ast::ContentHash::hash_content);
    })
}

/// Hashes `item` by its own `Hash` if it has a `PartialEq`, and tells whether it did. A missing
/// `Hash` is reported at `ty`.
fn by_own_hash(item: &str, ty: &TokenStream) -> TokenStream {
    let item = Ident::new(item, place_of(ty));
    quote_spanned!(place_of(ty)=> __ast::Value(#item).by_own_hash(__state))
}

/// A span at which errors point to `ty`, and names mean what they do in generated code.
fn place_of(ty: &TokenStream) -> Span {
    Span::call_site().located_at(ty.span())
}

fn hash_node(grammar: &Grammar, node: &Node) -> TokenStream {
    // We cannot know which fields the user's `content_eq` compares, so only the node's id is
    // hashed.
    if node.equality == Equality::OwnContent {
        return tag(node.id);
    }
    let own = is_compared_by_user(grammar, node).then(|| {
        let (id, own) = (number(node.id), by_own_hash("self", &node.ty));
        quote!(if __ast::hash_by_user(#id, self, __state, |__state| #own) { return })
    });
    let fields = hash_fields(grammar, node);
    quote!(#own #fields)
}

fn hash_fields(grammar: &Grammar, node: &Node) -> TokenStream {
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
            Form::Held(holder, item) if holder.is_pointer() => self.with(&quote!(&**__item), item),
            Form::Held(holder @ (Holder::Option | Holder::Vec | Holder::Slice(_)), item) => {
                let is_slice = matches!(holder, Holder::Slice(_));
                let items = if is_slice { quote!(&**__item) } else { quote!(__item) };
                let steps = self.shape(item);
                quote!(__ast::hash_items(#items, true, __state, |__item, __state| { #steps });)
            }
            Form::Held(_, item) => {
                let (contents, steps) = (contents(ty, &item.ty), self.shape(item));
                let key = quote_spanned!(place_of(ty)=> __ast::hash_value(__key, __state););
                quote! {
                    let __entries = __ast::Iterator::zip(#contents::map_keys(__item), #contents::items(__item));
                    __ast::hash_items(__entries, #contents::IS_ORDERED, __state, |(__key, __item), __state| {
                        #key
                        #steps
                    });
                }
            }
        }
    }

    fn with(&self, item: &TokenStream, shape: &Shape) -> TokenStream {
        let steps = self.shape(shape);
        quote!({ let __item = #item; #steps })
    }

    fn cases(&self, shape: &Shape, cases: &[Case]) -> TokenStream {
        let arms = cases.iter().enumerate().map(|(position, case)| {
            let (pattern, bound) = destructure(case, "part", is_content);
            let steps = bound.iter().map(|(name, part)| self.with(&quote!(#name), &part.shape));
            let tag = tag(position);
            quote!(#pattern => { #tag #(#steps)* })
        });
        let by_fields = quote!(match __item { #(#arms)* });
        if is_wrapper_compared_by_user(self.grammar, self.slot, cases) {
            let own = by_own_hash("__item", &shape.ty);
            return quote!(if !#own { #by_fields });
        }
        by_fields
    }
}

fn whole() -> TokenStream {
    quote!(__ast::Hashed(__item).hash_if_able(__state);)
}
