//! What `ast_match!` needs to check that its arms cover a choice. For `enum Expr { Neg(Expr), Nil }`:
//!
//! ```text
//! impl Cases for Expr { type Id = (((),),);      type Members = ((Neg,), (Nil,)); }
//! impl Cases for Neg  { type Id = (((), ()),);   type Members = Production<((),)>; }
//! ```
//!
//! The runtime's `matching/coverage` explains these types.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Member;

use crate::model::{Grammar, Node};

pub fn emit(grammar: &Grammar) -> TokenStream {
    let impls = grammar.nodes.iter().map(|node| {
        let ty = &node.ty;
        let header = node.parameters.implement(quote!(__cases::Cases for #ty));
        let (id, members) = (id(grammar, node), members(grammar, node, node));
        let probe = locality_probe(grammar, node);
        quote!(#header { type Id = #id; type Members = #members; } #probe)
    });
    quote!(use __ast::matching::coverage as __cases; #(#impls)*)
}

fn id(grammar: &Grammar, node: &Node) -> TokenStream {
    let bits = 0..grammar.nodes.len().next_power_of_two().ilog2();
    bits.fold(quote!(()), |lower, bit| match node.id >> bit & 1 {
        0 => quote!((#lower,)),
        _ => quote!((#lower, ())),
    })
}

/// The `Members` of `node`, as the impl for `owner` can spell them.
fn members(grammar: &Grammar, node: &Node, owner: &Node) -> TokenStream {
    let Some(choice) = node.choice() else { return production(node) };
    let mut ids = Vec::from_iter(choice.members.iter().map(|member| member.node));
    ids.sort_unstable();
    let (mut productions, mut choices) = (Vec::new(), Vec::new());
    for variants in ids.chunk_by(PartialEq::eq) {
        let member = &grammar.nodes[variants[0]];
        let ty = spelling(grammar, member, owner);
        let entry =
            if variants.len() > 1 { quote!(__cases::Repeated<#ty>) } else { quote!((#ty,)) };
        if member.is_choice() { &mut choices } else { &mut productions }.push(entry);
    }
    productions.extend(choice.is_non_exhaustive.then(|| quote!(__cases::NonExhaustive)));
    // Nested choices stay near the top, since their depths add up towards rustc's recursion limit.
    choices.insert(0, balanced(&productions));
    balanced(&choices)
}

/// A tuple pattern has to list the fields up to the last one that is not metadata.
fn production(node: &Node) -> TokenStream {
    match node.content().last().map(|field| &field.member) {
        Some(Member::Unnamed(last)) => {
            let required = (0..=last.index).fold(quote!(()), |fewer, _| quote!((#fewer,)));
            quote!(__cases::Production<#required>)
        }
        Some(Member::Named(_)) | None => quote!(__cases::Production),
    }
}

/// rustc refuses an associated type that is more private than the impl, so such a member is
/// described and not named.
fn spelling(grammar: &Grammar, member: &Node, owner: &Node) -> TokenStream {
    let [own, owners] = [member, owner].map(|node| node.visibility.to_string().replace(' ', ""));
    let is_as_visible = own == owners
        || own == "pub"
        || owners.is_empty()
        || own == "pub(crate)" && owners != "pub";
    if is_as_visible {
        return member.ty.clone();
    }
    let (id, members) = (id(grammar, member), members(grammar, member, owner));
    quote!(__cases::Unnamed<#id, #members>)
}

fn balanced(entries: &[TokenStream]) -> TokenStream {
    match entries {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (first, second) = entries.split_at(entries.len() / 2);
            let (first, second) = (balanced(first), balanced(second));
            quote!((#first, #second))
        }
    }
}

/// As in Rust, `#[non_exhaustive]` binds only other crates. They cannot call this method.
fn locality_probe(grammar: &Grammar, node: &Node) -> Option<TokenStream> {
    let mut choices = grammar.under(node).chain([node]).filter_map(Node::choice);
    choices.any(|choice| choice.is_non_exhaustive).then(|| {
        let header = node.parameters.implement(node.ty.clone());
        quote!(#header { #[doc(hidden)] pub(crate) fn __is_local(&self) -> __cases::Yes { __cases::Yes } })
    })
}
