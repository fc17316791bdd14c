//! `From` up to every choice above a node, and `TryFrom` and `Member` back down. For
//! `enum Expr { Num(i64) }`:
//!
//! ```text
//! impl From<Num> for Expr { .. }          // and from `Box<Num>` and `Subtree<Num>`
//! impl TryFrom<Expr> for Num { .. }       // by value
//! impl Member<Expr> for Num { .. }        // by reference, for `as_num` and patterns
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::narrowing::narrowed;
use crate::emit::Output;
use crate::emit::code::{along, raise};
use crate::model::{Grammar, Node, NodeId, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    for (id, node) in grammar.nodes.iter().enumerate() {
        if node.is_choice() || grammar.holding.is_in_field[node.id] {
            output.hidden.extend(unboxing(node));
        }
        if node.is_choice() {
            output.hidden.extend(grammar.under(node).map(|member| upward(grammar, id, member.id)));
            output.hidden.extend([downward(grammar, node), membership(grammar, node)]);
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

/// Impls of one trait for several types. `header` is all that comes before `for`, and `methods` are
/// signatures. Each row is a type, with a body for each of those methods.
fn impls<'a, const N: usize>(
    header: TokenStream,
    bounds: &TokenStream,
    methods: [TokenStream; N],
    rows: impl Iterator<Item = (&'a TokenStream, [TokenStream; N])>,
) -> TokenStream {
    rows.map(|(ty, bodies)| quote!(#header for #ty where #bounds { #(#methods { #bodies })* }))
        .collect()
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
        (quote!(__ast::new_subtree(__node)), quote!(__ast::subtree(__node)))
    };
    // A hook that returns `Option<Expr>` can then end in `node.into()`, like any other.
    let is_optional = grammar.apis.transforms()
        && grammar.contexts[choice].as_ref().is_some_and(|context| context.arity.absence);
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
            impls.extend(from(
                owner,
                String::new(),
                &source,
                &optional,
                quote!(__ast::Some(#raised)),
            ));
        }
        impls.extend(from(owner, spelling, &source, target, raised));
    }
    impls
}

fn downward(grammar: &Grammar, choice: &Node) -> TokenStream {
    let Node { ident, ty, parameters: Parameters { declared, bounds, .. }, .. } = choice;
    let spelling = format!("TryFrom<{ident}>");
    let wanted = grammar.under(choice).filter(|node| node.has("TryFrom") && node.has(&spelling));
    let rows = wanted.map(|node| {
        let mut body = narrowed(grammar, choice.id, node.id);
        if !node.is_choice() {
            body = quote!(__ast::opened(#body));
        }
        (&node.ty, [body])
    });
    let method = quote! {
        type Error = #ty;
        #[inline]
        fn try_from(__node: #ty) -> __ast::Result<Self, #ty>
    };
    impls(quote!(impl<#declared> __ast::TryFrom<#ty>), bounds, [method], rows)
}

fn membership(grammar: &Grammar, choice: &Node) -> TokenStream {
    let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = choice;
    let rows = grammar.under(choice).map(|member| {
        let bodies = [
            find(
                grammar,
                choice,
                member,
                quote!(__found(__node)),
                quote!(narrow(__node, __other, __found)),
                quote!(__other),
            ),
            find(
                grammar,
                choice,
                member,
                quote!(__ast::Some(__node)),
                quote!(get_mut(__node)),
                quote!(__ast::None),
            ),
        ];
        (&member.ty, bodies)
    });
    // Where several routes lead to one node, forced inlining would multiply the copies of `narrow`
    // at each level of choices.
    let always = grammar.hierarchy.is_tree(choice.id).then(|| quote!((always)));
    let methods = [
        quote! {
            #[inline #always]
            fn narrow<'__node, __R>(__node: &'__node #ty, __other: __R, __found: impl __ast::FnOnce(&'__node Self) -> __R) -> __R
            where Self: '__node
        },
        quote! {
            #[inline]
            fn get_mut<'__node>(__node: &'__node mut #ty) -> __ast::Option<&'__node mut Self>
        },
    ];
    impls(quote!(impl<#declared> __ast::Member<#ty>), bounds, methods, rows)
}

/// A `match` that looks for `member` in the choice behind the reference `__node`, and gives `found`
/// or else `other`.
///
/// Where several routes lead to the member, it goes down one variant and calls the method `again`
/// on the nested choice.
fn find(
    grammar: &Grammar,
    choice: &Node,
    member: &Node,
    found: TokenStream,
    again: TokenStream,
    other: TokenStream,
) -> TokenStream {
    let descent = &grammar.hierarchy.under[choice.id][&member.id];
    if descent.is_only_route {
        let pattern = along(grammar, &descent.route, quote!(__node));
        return quote!(match __node { #pattern => #found, _ => #other });
    }
    let variants = choice.members().iter().map(|next| &grammar.nodes[next.node]).enumerate();
    let leading = variants.filter(|(_, next)| grammar.hierarchy.fits(member.id, next.id));
    let arms = leading.map(|(variant, Node { id, ty, .. })| {
        let pattern = along(grammar, &[(choice.id, variant)], quote!(__node));
        if *id == member.id {
            quote!(#pattern => #found,)
        } else {
            quote!(#pattern => <Self as __ast::Member<#ty>>::#again,)
        }
    });
    quote!(match __node { #(#arms)* _ => #other })
}
