//! `content_eq`: equality that ignores metadata. For
//! `Call { callee: Expr, labels: Vec<(u8, Expr)> }` with `meta(span: Span)`:
//!
//! ```text
//! impl ContentEq for Call {
//!     fn same(&self, other: &Self) -> bool {
//!         Expr::same(&self.callee, &other.callee) && __Key::<1>::same(&self.labels, &other.labels)
//!     }
//! }
//! impl Same<Vec<(u8, Expr)>> for __Key<1> { .. }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::fields::is_primitive;
use super::markers::parts_marker;
use super::{Common, contents, destructure, distinct, is_expressible};
use crate::emit::Output;
use crate::emit::code::{along, guarded, key, nested_tuple, node_guard, number, slots_from};
use crate::model::{
    Case, Equality, Field, Form, Grammar, Holder, Node, Parameters, Part, Shape, Slot, SlotId,
};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let unproven = unproven_values(grammar);
    let bounds = |parameters: &Parameters| comparing_bounds(grammar, &unproven, parameters);
    for node in &grammar.nodes {
        let (ty, declared, bounds) =
            (&node.ty, &node.parameters.declared, bounds(&node.parameters));
        let guard =
            node_guard(grammar, node, quote!(<Self as __ast::ContentEq>::same, self, __other));
        let (own, mut body) = (by_user(grammar, node), compare_node(grammar, node));
        if node.equality == Equality::OwnContent {
            // The user may have written `content_eq` because a field has no `==`, so the comparison
            // by fields must compile without one.
            let values =
                nested_tuple(values_of(grammar, node).map(|(_, ty)| quote!(&#ty)).collect());
            body = quote!(<__ast::Probe<#values>>::if_comparable(|| #body));
        }
        output.hidden.extend(quote! {
            impl<#declared> __ast::ContentEq for #ty where #bounds {
                #[inline]
                fn same(&self, __other: &Self) -> __ast::bool { #guard #own #body }
            }
        });
    }
    let starts = grammar.nodes.iter().flat_map(Node::content).map(|field| field.slot);
    for (id, slot) in slots_from(grammar, starts, Slot::compared) {
        if Common::of(slot).is_some() || is_primitive(grammar, id) {
            continue;
        }
        let (declared, bounds) = (&slot.parameters.declared, bounds(&slot.parameters));
        let (key, ty) = (key(grammar, id), &slot.shape.ty);
        let body = guarded(slot, Comparer { grammar, slot }.shape(&slot.shape));
        output.hidden.extend(quote! {
            impl<#declared> __ast::Same<#ty> for #key where #bounds {
                #[inline]
                fn same(__item: &#ty, __other: &#ty) -> __ast::bool { #body }
            }
        });
    }
}

/// The bounds of `parameters`, and `PartialEq` for each of the `unproven` types that they can name.
pub fn comparing_bounds(
    grammar: &Grammar,
    unproven: &[&TokenStream],
    parameters: &Parameters,
) -> TokenStream {
    let own = unproven.iter().filter(|ty| is_expressible(grammar, ty, parameters));
    let bounds = &parameters.bounds;
    quote!(#bounds #(for<'__any> #own: __ast::PartialEq,)*)
}

/// The types of values that need a `PartialEq` bound. A node with `#[derive(PartialEq)]` and no
/// type parameters needs none, since the derive proves that its values have `==`.
pub fn unproven_values(grammar: &Grammar) -> Vec<&TokenStream> {
    let mut types = Vec::new();
    for node in grammar.productions().filter(|node| node.equality != Equality::OwnContent) {
        if node.has("PartialEq") && node.parameters.types.is_empty() {
            continue;
        }
        // A wrapper's hand-written `==` may skip a value that has none. Such a value gets no bound,
        // and is an error only if it is really compared.
        let values = values_of(grammar, node).filter(|(slot, ty)| {
            node.parameters.has_type_in(ty) || !node.has("PartialEq") && slot.wrapper.is_none()
        });
        types.extend(values.map(|(_, ty)| ty));
    }
    distinct(types.into_iter())
}

/// The types of the values that are compared in a node's fields, each with the slot that has it.
fn values_of<'a>(
    grammar: &'a Grammar,
    node: &'a Node,
) -> impl Iterator<Item = (&'a Slot, &'a TokenStream)> {
    let slots = slots_from(grammar, node.content().map(|field| field.slot), Slot::compared);
    slots.flat_map(|(_, slot)| {
        content_values(&slot.shape).into_iter().map(move |own| (slot, &own.ty))
    })
}

/// The values in a shape that are not metadata. A value counts as a whole: `Vec<f64>` is listed,
/// and its `f64` is not.
pub fn content_values(shape: &Shape) -> Vec<&Shape> {
    match &shape.form {
        Form::Value(_) => vec![shape],
        Form::Cases(cases) => {
            let parts = cases.iter().flat_map(|case| &case.parts).filter(|part| is_content(part));
            parts.flat_map(|part| content_values(&part.shape)).collect()
        }
        _ => shape.inner().into_iter().flat_map(content_values).collect(),
    }
}

pub fn is_compared_by_user(grammar: &Grammar, node: &Node) -> bool {
    node.equality == Equality::OwnContent
        || node.equality == Equality::Written && !grammar.holding.has_metadata[node.id]
}

pub fn is_wrapper_compared_by_user(grammar: &Grammar, slot: &Slot, cases: &[Case]) -> bool {
    let has_metadata = slot.nodes.iter().any(|node| grammar.holding.has_metadata[*node])
        || cases.iter().flat_map(|case| &case.parts).any(|part| part.is_meta);
    slot.wrapper.as_ref().is_some_and(|own| !own.is_eq_derived && !own.has_container)
        && !has_metadata
}

pub fn is_content(part: &Part) -> bool {
    !part.is_meta && !matches!(part.shape.form, Form::Ignored)
}

/// A statement that returns the answer of the user's own `content_eq` or `==`. `None` if the node
/// is compared by its fields alone.
fn by_user(grammar: &Grammar, node: &Node) -> Option<TokenStream> {
    let own = is_compared_by_user(grammar, node).then(|| match node.equality {
        Equality::OwnContent => {
            quote!(__ast::Own(Self::content_eq, __ast::PhantomData::<Self>).by_own(self, __other))
        }
        _ => quote!(__ast::Value(self).by_partial_eq(__other)),
    })?;
    let id = number(node.id);
    Some(
        quote!(if let __ast::Some(__same) = __ast::by_user(#id, self, __other, || #own) { return __same }),
    )
}

fn compare_node(grammar: &Grammar, node: &Node) -> TokenStream {
    if node.is_choice() {
        let arms = node.members().iter().enumerate().map(|(variant, member)| {
            let left = along(grammar, &[(node.id, variant)], quote!(__item));
            let right = along(grammar, &[(node.id, variant)], quote!(__other));
            let same = match &grammar.nodes[member.node] {
                member if member.is_choice() => same_node(&member.ty),
                _ => quote!(__ast::same_subtrees),
            };
            quote!((#left, #right) => #same(__item, __other),)
        });
        return quote!(match (self, __other) { #(#arms)* _ => false });
    }
    all(node.content().map(|Field { member, slot, ty, .. }| {
        let same = match Common::of(&grammar.slots[*slot]) {
            Some(Common::Node) => same_node(ty),
            Some(Common::Option | Common::Vec) => quote!(__ast::same_items),
            None if is_primitive(grammar, *slot) => quote!(__ast::same_primitives),
            None => same_slot(grammar, *slot),
        };
        quote!(#same(&self.#member, &__other.#member))
    }))
}

fn same_node(ty: &TokenStream) -> TokenStream {
    quote!(<#ty as __ast::ContentEq>::same)
}

fn same_slot(grammar: &Grammar, slot: SlotId) -> TokenStream {
    let key = key(grammar, slot);
    quote!(<#key as __ast::Same<_>>::same)
}

fn all(mut tests: impl Iterator<Item = TokenStream>) -> TokenStream {
    let first = tests.next().unwrap_or_else(|| quote!(true));
    quote!(#first #(&& #tests)*)
}

struct Comparer<'a> {
    grammar: &'a Grammar,
    slot: &'a Slot,
}

impl Comparer<'_> {
    /// Compares the references `__item` and `__other`.
    fn shape(&self, shape: &Shape) -> TokenStream {
        let call = |same: TokenStream| quote!(#same(__item, __other));
        match &shape.form {
            Form::Node(_) => call(same_node(&shape.ty)),
            Form::Wrapped(slot) => call(same_slot(self.grammar, *slot)),
            Form::Ignored => quote!(true),
            Form::Hooked(_, inner) => self.shape(inner),
            Form::Value(value) => {
                let whole = quote!(__ast::Value(__item).equals(__other));
                let Some(parts) = &value.parts else { return whole };
                let marker = parts_marker(self.grammar, parts);
                quote!(__ast::Parts(__item, __ast::PhantomData::<#marker>).by_parts(__other).unwrap_or_else(|| #whole))
            }
            Form::Tuple(elements) => all(elements.iter().enumerate().map(|(index, element)| {
                let index = Index::from(index);
                self.with(quote!(&__item.#index), quote!(&__other.#index), element)
            })),
            Form::Sequence(shapes) => {
                all(shapes.iter().map(|shape| self.with(quote!(__item), quote!(__other), shape)))
            }
            Form::Cases(cases) => self.cases(cases),
            Form::Held(holder, item) => {
                let test = self.shape(item);
                match holder {
                    Holder::Container { .. } => {
                        let contents = contents(&shape.ty, &item.ty);
                        quote!(#contents::eq_by(__item, __other, |__item, __other| #test))
                    }
                    Holder::Slice(_) => {
                        quote!(__ast::same_slices(__item, __other, |__item, __other| #test))
                    }
                    Holder::Option | Holder::Vec => {
                        quote!(__ast::Container::eq_by(__item, __other, |__item, __other| #test))
                    }
                    _ => {
                        let test = self.with(quote!(&**__item), quote!(&**__other), item);
                        quote!(__ast::is_shared(__item, __other) || #test)
                    }
                }
            }
        }
    }

    fn with(&self, left: TokenStream, right: TokenStream, shape: &Shape) -> TokenStream {
        let test = self.shape(shape);
        quote!(({ let (__item, __other) = (#left, #right); #test }))
    }

    fn cases(&self, cases: &[Case]) -> TokenStream {
        let arms = cases.iter().map(|case| {
            let (left, bound) = destructure(case, "left", is_content);
            let (right, others) = destructure(case, "right", is_content);
            let tests = all(bound.iter().zip(others).map(|((left, part), (right, _))| {
                self.with(quote!(#left), quote!(#right), &part.shape)
            }));
            quote!((#left, #right) => #tests,)
        });
        let by_fields = quote!(match (__item, __other) { #(#arms)* _ => false });
        if is_wrapper_compared_by_user(self.grammar, self.slot, cases) {
            return quote!(__ast::Value(__item).equals_or(__other, || #by_fields));
        }
        by_fields
    }
}
