//! `From` up to every choice above a node, and `TryFrom` and `Member` back down.

use proc_macro2::TokenStream;
use quote::quote;

use super::Output;
use super::code::{along, impls, raise};
use crate::model::{Grammar, Node, NodeId, Parameters, Route};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    for (id, node) in grammar.nodes.iter().enumerate() {
        if node.is_choice() || node.is_in_field {
            output.hidden.extend(unboxing(node));
        }
        if node.is_choice() {
            output.hidden.extend(node.under.keys().map(|member| upward(grammar, id, *member)));
            output.hidden.extend([downward(grammar, id), membership(grammar, node)]);
        }
    }
}

/// `impl From<source> for target`, unless the user has written it or does without.
fn from(
    owner: &Node,
    spelling: String,
    source: &TokenStream,
    target: &TokenStream,
    body: TokenStream,
) -> TokenStream {
    if !owner.has("From") || !owner.has(&format!("From<{spelling}>")) {
        return TokenStream::new();
    }
    let header = owner.parameters.implement(quote!(__ast::From<#source> for #target));
    quote! {
        #header {
            #[inline]
            fn from(__node: #source) -> Self { #body }
        }
    }
}

fn unboxing(node: &Node) -> TokenStream {
    let Node { ident, ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let mut impls =
        from(node, format!("Box<{ident}>"), &quote!(__ast::Box<#ty>), ty, quote!(*__node));
    impls.extend(node.has("From").then(|| {
        quote! {
            impl<#declared __N> __ast::From<__ast::Subtree<__N>> for #ty
            where #bounds __ast::Box<__N>: __ast::Into<Self>
            {
                #[inline]
                fn from(__node: __ast::Subtree<__N>) -> Self { __ast::Into::into(__node.into_box()) }
            }
        }
    }));
    impls
}

fn upward(grammar: &Grammar, choice: NodeId, member: NodeId) -> TokenStream {
    let owner = &grammar.nodes[choice];
    let Node { ident, ty, .. } = &grammar.nodes[member];
    let (plain, boxed) = if grammar.nodes[member].is_choice() {
        (quote!(__node), quote!(*__node))
    } else {
        (quote!(__new_subtree(__node)), quote!(__subtree(__node)))
    };
    // So that `node.into()` serves a hook that returns `Option<Choice>`.
    let is_optional = grammar.options.apis.transforms()
        && owner.context.as_ref().is_some_and(|context| context.arity.absence);
    let sources = [
        (ident.to_string(), ty.clone(), plain),
        (format!("Box<{ident}>"), quote!(__ast::Box<#ty>), boxed),
    ];
    let mut impls = TokenStream::new();
    for (spelling, source, held) in sources {
        let target = &owner.ty;
        let raised = raise(grammar, member, choice, held);
        if is_optional {
            let optional = quote!(__ast::Option<#target>);
            impls.extend(from(owner, String::new(), &source, &optional, quote!(__Some(#raised))));
        }
        impls.extend(from(owner, spelling, &source, target, raised));
    }
    impls
}

/// The arms that find a `member` in a `choice`, given what to do with it once it is found. It is
/// found as a choice, or as the `Subtree` of a production.
///
/// A production that reaches `choice` by another route still fits `member`, and is moved into it.
pub fn narrowing(
    grammar: &Grammar,
    choice: NodeId,
    member: NodeId,
    found: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let arm = |routes: Vec<&Route>, held: TokenStream| {
        let patterns = routes.iter().map(|route| along(grammar, route, quote!(__node)));
        let body = found(held);
        (!routes.is_empty()).then(|| quote!(#(#patterns)|* => #body,))
    };
    let routes_to = |id: &NodeId| grammar.nodes[choice].under[id].iter();
    let productions =
        grammar.nodes[member].under.keys().filter(|id| !grammar.nodes[**id].is_choice());
    let moved = productions.filter_map(|id| {
        let around =
            routes_to(id).filter(|route| route.iter().all(|(passed, _)| *passed != member));
        arm(around.collect(), raise(grammar, *id, member, quote!(__node)))
    });
    arm(routes_to(&member).collect(), quote!(__node)).into_iter().chain(moved).collect()
}

fn downward(grammar: &Grammar, choice: NodeId) -> TokenStream {
    let Node { ident, ty, parameters: Parameters { declared, bounds, .. }, under, .. } =
        &grammar.nodes[choice];
    let spelling = format!("TryFrom<{ident}>");
    let rows = under.keys().filter_map(|member| {
        let node = &grammar.nodes[*member];
        let open = (!node.is_choice()).then(|| quote!(__into_inner));
        let arms = narrowing(grammar, choice, *member, |held| quote!(__Ok(#open(#held))));
        (node.has("TryFrom") && node.has(&spelling))
            .then(|| (&node.ty, [quote!(match __node { #arms __other => __Err(__other) })]))
    });
    let method = quote! {
        type Error = #ty;
        #[inline]
        fn try_from(__node: #ty) -> __ast::Result<Self, #ty>
    };
    impls(quote!(impl<#declared> __ast::TryFrom<#ty>), bounds, [method], rows)
}

fn membership(grammar: &Grammar, choice: &Node) -> TokenStream {
    let Node { ty, parameters: Parameters { declared, bounds, .. }, under, .. } = choice;
    let rows = under.iter().map(|(member, routes)| {
        let patterns = routes.iter().map(|route| along(grammar, route, quote!(__node)));
        let pattern = quote!(#(#patterns)|*);
        let bodies = [
            quote!(match __node { #pattern => __found(__node), _ => __other }),
            quote!(match __node { #pattern => __Some(__node), _ => __None }),
        ];
        (&grammar.nodes[*member].ty, bodies)
    });
    let methods = [
        quote! {
            #[inline(always)]
            fn narrow<'__node, __R>(__node: &'__node #ty, __other: __R, __found: impl __FnOnce(&'__node Self) -> __R) -> __R
            where Self: '__node
        },
        quote! {
            #[inline]
            fn get_mut<'__node>(__node: &'__node mut #ty) -> __Option<&'__node mut Self>
        },
    ];
    impls(quote!(impl<#declared> __Member<#ty>), bounds, methods, rows)
}
