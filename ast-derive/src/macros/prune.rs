//! `#[prune]`: tells a walk which hooks an `impl` has, so that it can skip the rest of the tree.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::{ImplItem, ItemImpl, Path, parse_quote};

use crate::fragments::{open_all, open_top};
use crate::tokens::{grouped, is_group, text};

pub fn expand(options: TokenStream, input: TokenStream) -> TokenStream {
    pruned(options, input.clone()).unwrap_or_else(|error| {
        let error = error.into_compile_error();
        quote!(#input #error)
    })
}

fn pruned(options: TokenStream, input: TokenStream) -> syn::Result<TokenStream> {
    let runtime = runtime(open_all(options))?;
    let misplaced = || {
        syn::Error::new(
            proc_macro2::Span::call_site(),
            "`#[prune]` goes on an `impl` of `Visit`, `VisitMut`, `Observe`, `Transform` or `TryTransform`",
        )
    };
    let mut head = Vec::from_iter(open_top(input));
    let Some(TokenTree::Group(body)) = head.pop() else { return Err(misplaced()) };
    let mut items = open_top(body.stream());
    let signatures = items.clone().into_iter().map(without_block);
    let outline = open_all(quote!(#(#head)* { #(#signatures)* }));
    let syn::Item::Impl(implementation) = syn::parse2(outline)? else { return Err(misplaced()) };
    let (hooks, _) = implementation.trait_.clone().ok_or_else(misplaced)?;
    if let Some(nodes) = hooked_nodes(&implementation)? {
        items.extend(quote! {
            #[inline(always)]
            fn __enters(&self, __id: #runtime::__private::usize) -> #runtime::__private::bool {
                #runtime::__private::Reach::contains(
                    const {
                        &#runtime::__private::Reach::of_names(
                            #runtime::__private::graph_of(<Self as #hooks>::__grammar),
                            &[#(#nodes),*],
                        )
                    },
                    __id,
                )
            }
        });
    }
    head.push(grouped(Delimiter::Brace, items, body.span()));
    Ok(head.into_iter().collect())
}

/// Empties a `{ .. }`, so that only the hooks' signatures are parsed. A half-typed body then cannot
/// break the macro.
fn without_block(token: TokenTree) -> TokenTree {
    match is_group(&token, Delimiter::Brace) {
        true => grouped(Delimiter::Brace, TokenStream::new(), token.span()),
        false => token,
    }
}

fn runtime(options: TokenStream) -> syn::Result<Path> {
    let mut runtime: Path = parse_quote!(::ast_core);
    let parser = syn::meta::parser(|option| {
        if !option.path.is_ident("crate") {
            return Err(
                option.error("the only option of `#[prune]` is `crate = path::to::ast_core`")
            );
        }
        runtime = option.value()?.parse()?;
        Ok(())
    });
    parser.parse2(options)?;
    Ok(runtime)
}

/// The names of the nodes that have a hook, or `None` if a hook sees every node.
fn hooked_nodes(implementation: &ItemImpl) -> syn::Result<Option<Vec<String>>> {
    let mut nodes = Vec::new();
    for item in &implementation.items {
        match item {
            ImplItem::Fn(method) => {
                let name = text(&method.sig.ident);
                match name.split_once('_') {
                    Some(("pre" | "children" | "post", node)) => nodes.push(node.to_owned()),
                    Some(("enter" | "leave", "node")) => return Ok(None),
                    _ => {}
                }
            }
            ImplItem::Macro(call) => {
                return Err(syn::Error::new_spanned(
                    &call.mac.path,
                    "`#[prune]` cannot see the hooks that a macro writes; write them out, or remove `#[prune]`",
                ));
            }
            _ => {}
        }
    }
    Ok(Some(nodes))
}
