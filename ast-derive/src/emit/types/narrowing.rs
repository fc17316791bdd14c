//! Finding a node in a choice that is owned.
//!
//! `Var` may be a member of both `Expr` and `Place`, itself a member of `Expr`. Such routes can
//! double at each level of choices, so we do not list them. Each pair of a choice and a node gets
//! one impl, which goes down one variant:
//!
//! ```text
//! impl Narrow<Subtree<Var>> for Expr {
//!     fn narrow(self) -> Result<Subtree<Var>, Self> {
//!         match self {
//!             Expr::Var(node) => Ok(node),
//!             Expr::Place(node) => Narrow::narrow(node).map_err(Expr::Place),
//!             node => Err(node),
//!         }
//!     }
//! }
//! ```

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::Output;
use crate::emit::code::{along, raise};
use crate::model::{Grammar, NodeId, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let mut pending: Vec<(NodeId, NodeId)> = Vec::new();
    for choice in grammar.choices().filter(|choice| !grammar.hierarchy.is_tree(choice.id)) {
        pending.extend(grammar.under(choice).map(|member| (choice.id, member.id)));
    }
    let mut done = BTreeSet::new();
    while let Some((choice, member)) = pending.pop() {
        if !grammar.hierarchy.has_one_route(member, choice) && done.insert((choice, member)) {
            output.hidden.extend(one_step(grammar, choice, member, &mut pending));
        }
    }
}

/// An expression that takes `member` out of the `choice` in `__node`. It gives `Ok` of the member,
/// in its `Subtree` if it is a production, or `Err` of the unchanged choice.
///
/// Narrowing `Expr::Var(var)` to `Place` gives `Place::Var(var)`: a production fits `member`
/// whichever route it came by.
pub fn narrowed(grammar: &Grammar, choice: NodeId, member: NodeId) -> TokenStream {
    if grammar.hierarchy.has_one_route(member, choice) {
        let pattern = raise(grammar, member, choice, quote!(__node));
        return quote!(match __node { #pattern => __ast::Ok(__node), _ => __ast::Err(__node) });
    }
    let held = held(grammar, member);
    quote!(__ast::Narrow::<#held>::narrow(__node))
}

fn held(grammar: &Grammar, member: NodeId) -> TokenStream {
    let (node, ty) = (&grammar.nodes[member], &grammar.nodes[member].ty);
    if node.is_choice() { ty.clone() } else { quote!(__ast::Subtree<#ty>) }
}

fn one_step(
    grammar: &Grammar,
    choice: NodeId,
    member: NodeId,
    pending: &mut Vec<(NodeId, NodeId)>,
) -> TokenStream {
    let (hierarchy, owner) = (&grammar.hierarchy, &grammar.nodes[choice]);
    let mut arms = TokenStream::new();
    for (variant, next) in owner.members().iter().map(|next| next.node).enumerate() {
        let pattern = along(grammar, &[(choice, variant)], quote!(__node));
        let is_production = !grammar.nodes[next].is_choice();
        if next == member || is_production && hierarchy.fits(next, member) {
            let raised = raise(grammar, next, member, quote!(__node));
            arms.extend(quote!(#pattern => __ast::Ok(#raised),));
        } else if hierarchy.under[next].keys().any(|id| hierarchy.fits(*id, member)) {
            pending.push((next, member));
            let inner = narrowed(grammar, next, member);
            arms.extend(quote!(#pattern => __ast::Result::map_err(#inner, |__node| #pattern),));
        }
    }
    let (ty, held) = (&owner.ty, held(grammar, member));
    let generics = [owner, &grammar.nodes[member]].map(|node| &node.parameters.generics);
    let header = Parameters::union(generics).implement(quote!(__ast::Narrow<#held> for #ty));
    quote! {
        #header {
            #[inline]
            fn narrow(self) -> __ast::Result<#held, Self> { match self { #arms __node => __ast::Err(__node) } }
        }
    }
}
