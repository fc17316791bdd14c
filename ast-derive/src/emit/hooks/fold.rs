//! `Fold`: a result for each node, from the results of its children. For
//! `enum Expr { Sum(Vec<Expr>), Num(i64) }`:
//!
//! ```text
//! pub trait Fold<'ast> {
//!     type Expr;
//!     fn fold_sum(&mut self, node: &'ast Sum, field_0: Vec<Self::Expr>) -> Self::Expr;
//!     fn fold_num(&mut self, node: &'ast Num) -> Self::Expr;
//! }
//! impl<'ast, F: Fold<'ast>> Folds<'ast, __Grammar, F> for Sum {
//!     fn fold_node(&'ast self, folder: &mut F) -> F::Expr {
//!         let results = (__fold_0(&self.0, folder),);
//!         folder.fold_sum(self, results.0)
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Index;

use crate::emit::Output;
use crate::emit::code::{
    argument, arms, child_slots, helper, marker, node_guard, on_unimplemented,
};
use crate::emit::signatures::{option_of, vec_of};
use crate::emit::structure::contents;
use crate::emit::structure::gather::{Gatherer, is_same_type};
use crate::model::names::{Names, located};
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Shape, SlotId};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Names { fold, tree, .. } = &grammar.names;
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let generics = quote!(#tree, #declared __F: #fold<#tree, #arguments>);
    let marker = marker(grammar);
    let folder = quote!(__F);
    let folds = quote!(__ast::Folds<#tree, #marker, __F>);
    output.public.push(methods(grammar));
    for (id, node) in grammar.nodes.iter().enumerate() {
        let ty = &node.ty;
        let result = &result_owner(grammar, id).ident;
        let body = fold_node(grammar, id);
        let guard = node_guard(grammar, node, quote!(<Self as #folds>::fold_node, self, __folder));
        output.hidden.extend(quote! {
            impl<#generics> #folds for #ty where #bounds {
                type Output = __F::#result;
                #[inline]
                fn fold_node(&#tree self, __folder: &mut __F) -> __F::#result { #guard #body }
            }
        });
    }
    for (number, slot) in child_slots(grammar) {
        let name = helper("fold", number);
        let ty = &slot.shape.ty;
        let result = slot_result(grammar, number, &folder);
        let body = match slot.wrapper {
            Some(_) => fold_wrapper(grammar, number, &generics),
            None => fold_shape(grammar, &slot.shape),
        };
        output.hidden.extend(quote! {
            #[inline]
            fn #name<#generics>(__item: &#tree #ty, __folder: &mut __F) -> #result where #bounds { #body }
        });
    }
}

/// The node that names the result type of `id`. If `Num` stands only in `Expr`, its result is
/// `Self::Expr`, so that an evaluator declares one type for all expressions.
fn result_owner(grammar: &Grammar, id: NodeId) -> &Node {
    let node = &grammar.nodes[id];
    match grammar.hierarchy.parents[node.id][..] {
        [parent] if !grammar.holding.is_in_field[node.id] => result_owner(grammar, parent),
        _ => node,
    }
}

fn method(node: &Node) -> Ident {
    located(&format!("fold_{}", node.snake), &node.ident)
}

fn methods(grammar: &Grammar) -> TokenStream {
    let Names { fold, tree, node: name, .. } = &grammar.names;
    let Parameters { with_defaults, bounds, .. } = &grammar.parameters;
    let mut types = TokenStream::new();
    let mut methods = TokenStream::new();
    for (id, node) in grammar.nodes.iter().enumerate() {
        let Node { ident, ty, .. } = node;
        let result = &result_owner(grammar, id).ident;
        if result == ident {
            let choices = grammar.hierarchy.parents[node.id]
                .iter()
                .map(|parent| &result_owner(grammar, *parent).ident);
            let doc = format!("The result for each `{ident}`.");
            types.extend(quote!(#[doc = #doc] type #ident: #(__ast::Into<Self::#choices>)+*;));
        }
        if !node.is_choice() {
            let children =
                node.children().filter(|field| has_result(grammar, field.slot)).map(|field| {
                    let result = slot_result(grammar, field.slot, &quote!(Self));
                    let child = argument(field);
                    if child == *name { quote!(_: #result) } else { quote!(#child: #result) }
                });
            let method = method(node);
            let doc = format!(
                "The result for each `{ident}`, given the result for each of its child fields."
            );
            methods.extend(quote!(#[doc = #doc] fn #method(&mut self, #name: &#tree #ty, #(#children),*) -> Self::#result;));
        }
    }
    let diagnostic = on_unimplemented(grammar, fold);
    quote! {
        /// A pass that computes a result for each node from those of its children. Start it with
        /// `node.fold(&mut pass)`.
        #diagnostic
        pub trait #fold<#tree, #with_defaults> where #bounds { #types #methods }
    }
}

fn fold_call(grammar: &Grammar, ty: &TokenStream, node: TokenStream) -> TokenStream {
    let tree = &grammar.names.tree;
    let marker = marker(grammar);
    quote!(<#ty as __ast::Folds<#tree, #marker, __F>>::fold_node(#node, __folder))
}

fn fold_node(grammar: &Grammar, id: NodeId) -> TokenStream {
    let node = &grammar.nodes[id];
    if node.is_choice() {
        let arms = arms(grammar, id, |_, member| {
            let result = fold_call(grammar, &grammar.nodes[member].ty, quote!(__node));
            if result_owner(grammar, member).id == result_owner(grammar, id).id {
                result
            } else {
                quote!(__ast::Into::into(#result))
            }
        });
        return quote!(match self { #arms });
    }
    let turbofish = &grammar.parameters.turbofish;
    let children = node.children().map(|field| {
        let helper = helper("fold", field.slot);
        let member = &field.member;
        quote!(#helper::<#turbofish __F>(&self.#member, __folder))
    });
    let passed = node.children().enumerate().filter(|(_, field)| has_result(grammar, field.slot));
    let (method, indices) = (method(node), passed.map(|(index, _)| Index::from(index)));
    quote!(let __results = (#(#children,)*); __F::#method(__folder, self, #(__results.#indices),*))
}

/// A tuple of `each` for the elements that hold nodes. A single one is not put in a tuple, so a
/// `(String, Expr)` folds to a `Self::Expr`.
fn of_nodes(elements: &[Shape], each: impl Fn(Index, &Shape) -> TokenStream) -> TokenStream {
    let elements = elements.iter().enumerate().filter(|(_, element)| element.is_walked());
    let parts: Vec<TokenStream> =
        elements.map(|(index, element)| each(index.into(), element)).collect();
    if let [only] = &parts[..] { only.clone() } else { quote!((#(#parts),*)) }
}

fn result_type(grammar: &Grammar, shape: &Shape, folder: &TokenStream) -> TokenStream {
    match &shape.form {
        Form::Node(id) => {
            let result = &grammar.nodes[*id].ident;
            quote!(#folder::#result)
        }
        Form::Wrapped(slot) => slot_result(grammar, *slot, folder),
        Form::Tuple(elements) => {
            of_nodes(elements, |_, element| result_type(grammar, element, folder))
        }
        Form::Held(holder, item) => {
            let item = result_type(grammar, item, folder);
            match holder {
                Holder::Option => option_of(&shape.ty, &item),
                Holder::Container { length: Some(length), .. } => quote!([#item; #length]),
                Holder::Vec => vec_of(grammar, Some(&shape.ty), &item),
                Holder::Slice(_) | Holder::Container { .. } => vec_of(grammar, None, &item),
                _ => item,
            }
        }
        _ => quote!(()),
    }
}

/// The expression that folds the reference `__item`.
fn fold_shape(grammar: &Grammar, shape: &Shape) -> TokenStream {
    match &shape.form {
        Form::Node(_) => fold_call(grammar, &shape.ty, quote!(__item)),
        Form::Wrapped(slot) => {
            let (helper, turbofish) = (helper("fold", *slot), &grammar.parameters.turbofish);
            quote!(#helper::<#turbofish __F>(__item, __folder))
        }
        Form::Tuple(elements) => of_nodes(elements, |index, element| {
            let result = fold_shape(grammar, element);
            quote!({ let __item = &__item.#index; #result })
        }),
        Form::Held(holder, item) => {
            let result = fold_shape(grammar, item);
            let collect = |items: TokenStream, empty: TokenStream| quote!({ let mut __results = #empty; for __item in #items { __results.push(#result); } __results });
            match holder {
                Holder::Option => {
                    quote!(match __item { __ast::Some(__item) => __ast::Some(#result), __ast::None => __ast::None })
                }
                Holder::Vec => {
                    collect(quote!(__item), quote!(__ast::Vec::with_capacity(__item.len())))
                }
                Holder::Slice(_) => {
                    collect(quote!(&**__item), quote!(__ast::Vec::with_capacity(__item.len())))
                }
                Holder::Container { length: Some(_), .. } => {
                    quote!(__item.each_ref().map(|__item| #result))
                }
                Holder::Container { .. } => {
                    let contents = contents(&shape.ty, &item.ty);
                    collect(quote!(#contents::items(__item)), quote!(__ast::Vec::new()))
                }
                _ => quote!({ let __item = &**__item; #result }),
            }
        }
        _ => quote!(()),
    }
}

/// A wrapper folds to lists of results, one for each shape returned here: first its type arguments
/// that hold nodes, and then any other node in its fields. A wrapper with a `Container` impl has
/// only the first kind.
fn lists_of(grammar: &Grammar, slot: SlotId) -> Vec<Shape> {
    let Some(wrapper) = &grammar.slots[slot].wrapper else { return Vec::new() };
    let mut lists = wrapper.arguments.clone();
    let (mut pending, mut seen) = (
        Vec::from_iter((!wrapper.has_container).then_some(&grammar.slots[slot].shape)),
        vec![slot],
    );
    while let Some(shape) = pending.pop() {
        match shape.form {
            _ if lists.iter().any(|known| is_same_type(known, shape)) => {}
            Form::Node(_) => lists.push(shape.clone()),
            Form::Wrapped(inner) if !seen.contains(&inner) => {
                seen.push(inner);
                pending.push(&grammar.slots[inner].shape);
            }
            _ => pending.extend(shape.inner().into_iter().rev()),
        }
    }
    lists
}

fn has_result(grammar: &Grammar, slot: SlotId) -> bool {
    grammar.slots[slot].wrapper.is_none() || !lists_of(grammar, slot).is_empty()
}

fn slot_result(grammar: &Grammar, slot: SlotId, folder: &TokenStream) -> TokenStream {
    if grammar.slots[slot].wrapper.is_none() {
        return result_type(grammar, &grammar.slots[slot].shape, folder);
    }
    of_nodes(&lists_of(grammar, slot), |_, item| {
        vec_of(grammar, None, &result_type(grammar, item, folder))
    })
}

/// The lists of results for the wrapper `__item`.
fn fold_wrapper(grammar: &Grammar, slot: SlotId, generics: &TokenStream) -> TokenStream {
    let lists = lists_of(grammar, slot);
    let types = lists.iter().map(|item| result_type(grammar, item, &quote!(__F)));
    let take = |shape: &Shape| {
        let list = lists.iter().position(|item| is_same_type(item, shape));
        let result =
            (list.is_some() || shape.node().is_some()).then(|| fold_shape(grammar, shape))?;
        let keep = list.map(|list| Index::from(list + 1)).into_iter();
        Some(
            quote!(let __folder = &mut *__found.0; let __result = #result; #(__found.#keep.push(__result);)*),
        )
    };
    let Parameters { turbofish, bounds, .. } = &grammar.parameters;
    let gatherer = Gatherer {
        grammar,
        generics: generics.clone(),
        turbofish: quote!(#turbofish __F),
        bounds,
        found: quote!((&mut __F, #(__ast::Vec<#types>,)*)),
        take: &take,
    };
    let (empty, statements) =
        (lists.iter().map(|_| quote!(__ast::Vec::new())), gatherer.statements(slot));
    let results = of_nodes(&lists, |list, _| {
        let list = Index::from(list.index as usize + 1);
        quote!(__all.#list)
    });
    quote!(let mut __all = (__folder, #(#empty,)*); let __found = &mut __all; #statements #results)
}
