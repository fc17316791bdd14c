//! What `api(path)` adds: the method `tracked_path` of each kind of pass, and what tells the runtime
//! which production a node is. The walks call the helpers here to open their scopes.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Output;
use super::code::arms;
use super::signatures::copyable;
use crate::model::{Field, Grammar, Node};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let kind = &grammar.names.kind;
    output.hidden.extend(
        quote!(impl __ast::path::HasPathInItsApi for #kind { const ALL: &'static [Self] = #kind::ALL; }),
    );
    output.hidden.extend(grammar.nodes.iter().map(|node| {
        let body = if node.is_choice() {
            let arms = arms(grammar, node.id, |_, member| {
                let ty = &grammar.nodes[member].ty;
                quote!(<#ty as __ast::path::Identified>::identity(__node))
            });
            quote!(match self { #arms })
        } else {
            let number = kind_number(grammar, node);
            quote!(__ast::path::Identity::borrowed(#number, self))
        };
        let ty = &node.ty;
        let header = node.parameters.implement(quote!(__ast::path::Identified for #ty));
        quote!(#header { #[inline] fn identity(&self) -> __ast::path::Identity { #body } })
    }));
}

pub fn kind_number(grammar: &Grammar, production: &Node) -> TokenStream {
    let (kind, ident) = (&grammar.names.kind, &production.ident);
    quote!(#kind::#ident as __ast::usize)
}

/// The declaration of `tracked_path` in a pass's trait.
pub fn tracked_path(grammar: &Grammar) -> Option<TokenStream> {
    let (kind, runtime) = (&grammar.names.kind, &grammar.module.runtime);
    let result = copyable(&quote!(__ast::Option<&mut #runtime::NodePath<#kind>>));
    grammar.apis.path.then(|| {
        quote! {
            /// The path that the walk should keep up to date. Return a field of the pass, and read that
            /// field in any hook.
            #[inline(always)]
            fn tracked_path(&mut self) -> #result { __ast::None }
        }
    })
}

/// The method of an impl of `Enters` by which the runtime calls `tracked_path` of the trait `name`.
pub fn trail(grammar: &Grammar, name: &Ident) -> Option<TokenStream> {
    grammar.apis.path.then(|| {
        quote! {
            #[inline(always)]
            fn trail(__pass: &mut __V) -> __ast::Option<&mut __ast::path::Trail> {
                __ast::path::trail(#name::tracked_path(__pass))
            }
        }
    })
}

/// The import that `in_field` needs. A short name keeps a large grammar within an editor's limit.
pub fn import(grammar: &Grammar) -> Option<TokenStream> {
    grammar.apis.path.then(|| {
        quote!(
            use __ast::path::in_field as __in_field;
        )
    })
}

/// Evaluates `body` in the scope that the call `open` returns, with its pass as `__pass`.
pub fn scoped(open: &TokenStream, body: &TokenStream) -> TokenStream {
    quote!({ let mut __scope = __ast::path::#open; let __pass = __scope.pass(); #body })
}

/// The argument `__pass`, with `field` on its path until the statement ends. `__owner` identifies the
/// field's production.
pub fn in_field(grammar: &Grammar, trail: &TokenStream, field: &Field) -> TokenStream {
    let name = &field.name;
    match grammar.apis.path {
        true => quote!(__in_field(__pass, #trail, __owner, #name).pass()),
        false => quote!(__pass),
    }
}
