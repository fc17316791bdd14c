//! `content_eq`: equality that ignores metadata.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Index;

use super::Output;
use super::code::{
    Common, adapter, along, helper, is_expressible, node_guard, uncommon_slots, value_types,
};
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Role, Shape, Slot};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    // Where a derive does not prove that a value can be compared, a bound has to.
    let unproven = value_types(grammar, false, |node, ty| {
        !node.has("PartialEq") || node.parameters.has_type_in(ty)
    });
    let bounds = |parameters: &Parameters| {
        let own = unproven.iter().filter(|ty| is_expressible(grammar, ty, parameters));
        let bounds = &parameters.bounds;
        quote!(#bounds #(for<'__any> #own: __ast::PartialEq,)*)
    };
    for (id, node) in grammar.nodes.iter().enumerate() {
        let Node { ty, parameters, .. } = node;
        let body = compare_node(grammar, id);
        let declared = &parameters.declared;
        let bounds = bounds(parameters);
        let guard = node_guard(grammar, node, quote!(<Self as __ContentEq>::same, self, __other));
        output.hidden.extend(quote! {
            impl<#declared> __ContentEq for #ty where #bounds {
                #[inline]
                fn same(&self, __other: &Self) -> __bool { #guard #body }
            }
        });
    }
    for (number, slot) in uncommon_slots(grammar) {
        let Slot { shape, parameters, .. } = slot;
        let name = helper("same", number);
        let declared = &parameters.declared;
        let bounds = bounds(parameters);
        let ty = &shape.ty;
        let body = compare(shape);
        output.hidden.extend(quote! {
            #[inline]
            fn #name<#declared>(__item: &#ty, __other: &#ty) -> __bool where #bounds { #body }
        });
    }
}

fn compare_node(grammar: &Grammar, id: NodeId) -> TokenStream {
    let node = &grammar.nodes[id];
    if node.is_choice() {
        let arms = node.members().iter().enumerate().map(|(variant, member)| {
            let left = along(grammar, &[(id, variant)], quote!(__item));
            let right = along(grammar, &[(id, variant)], quote!(__other));
            let same = match &grammar.nodes[member.node] {
                member if member.is_choice() => same_node(&member.ty),
                _ => quote!(__same_subtrees(__item, __other)),
            };
            quote!((#left, #right) => #same,)
        });
        return quote!(match (self, __other) { #(#arms)* _ => false });
    }
    let mut tests = node.content().map(|field| {
        let member = &field.member;
        if let Role::Child(slot) = field.role {
            let same = match Common::of(&grammar.slots[slot]) {
                Some(Common::One) => quote!(__ContentEq::<__OnNode>::same),
                Some(Common::Option | Common::Vec) => quote!(__same_items),
                None => helper("same", slot).into_token_stream(),
            };
            quote!(#same(&self.#member, &__other.#member))
        } else {
            quote!(__Value(&self.#member).equals(&__other.#member))
        }
    });
    let first = tests.next().unwrap_or_else(|| quote!(true));
    quote!(#first #(&& #tests)*)
}

fn same_node(ty: &TokenStream) -> TokenStream {
    quote!(<#ty as __ContentEq>::same(__item, __other))
}

/// Compares the references `__item` and `__other`.
fn compare(shape: &Shape) -> TokenStream {
    match &shape.form {
        Form::Node(_) => same_node(&shape.ty),
        Form::Value { .. } => quote!(__Value(__item).equals(__other)),
        Form::Tuple(elements) => {
            let tests = elements.iter().enumerate().map(|(index, element)| {
                let index: Index = index.into();
                let test = compare(element);
                quote!(({ let (__item, __other) = (&__item.#index, &__other.#index); #test }))
            });
            quote!(#(#tests)&&*)
        }
        Form::Held(holder, item) => {
            let test = compare(item);
            match holder {
                Holder::Container { key, .. } => {
                    let adapter = adapter(shape, *key, item);
                    quote!(#adapter::eq_by(__item, __other, |__item, __other| #test))
                }
                Holder::Option | Holder::Vec => {
                    quote!(__ast::Container::eq_by(__item, __other, |__item, __other| #test))
                }
                _ => quote!({ let (__item, __other) = (&**__item, &**__other); #test }),
            }
        }
    }
}
