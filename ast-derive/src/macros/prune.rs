//! `#[prune]`: tells a walk which hooks an `impl` has, so that it can skip the rest of the tree.
//! A list of observers also learns which of them to call for each hook.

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
    let graph = quote!(#runtime::__private::graph_of(<Self as #hooks>::__grammar));
    let found = FoundHooks::of(&implementation)?;
    if !found.sees_every_node() {
        let nodes = found.pre.iter().chain(&found.children).chain(&found.post);
        items.extend(quote! {
            #[inline(always)]
            fn __enters(&self, __id: #runtime::__private::usize) -> #runtime::__private::bool {
                #runtime::__private::Reach::contains(
                    const { &#runtime::__private::Reach::of_names(#graph, &[#(#nodes),*]) },
                    __id,
                )
            }
        });
    }
    if is_observer(&hooks, &implementation) {
        let stages = [(found.pre, found.has_enter_node), (found.post, found.has_leave_node)];
        let [pre, post] = stages.map(|(nodes, sees_all)| match sees_all {
            true => quote!(#runtime::__private::None),
            false => quote!(#runtime::__private::Some(&[#(#nodes),*])),
        });
        items.extend(quote! {
            fn __has(&self, __hook: #runtime::__private::observe::HookId) -> #runtime::__private::bool {
                __hook.is_among(#graph, #pre, #post)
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

/// Whether the trait is `Observe`. If it was imported under another name, its hooks still tell, since
/// no other trait's have a second argument.
fn is_observer(hooks: &Path, implementation: &ItemImpl) -> bool {
    let name = hooks.segments.last().map(|last| text(&last.ident)).unwrap_or_default();
    let takes_place =
        |item: &ImplItem| matches!(item, ImplItem::Fn(hook) if hook.sig.inputs.len() == 3);
    let is_other = ["Visit", "VisitMut", "Transform"].iter().any(|other| name.ends_with(other));
    !is_other && implementation.items.iter().any(takes_place)
}

/// The hooks of an `impl`. Each list has the names of nodes, such as `bin_op` for `pre_bin_op`.
#[derive(Default)]
struct FoundHooks {
    pre: Vec<String>,
    children: Vec<String>,
    post: Vec<String>,
    has_enter_node: bool,
    has_leave_node: bool,
}

impl FoundHooks {
    fn of(implementation: &ItemImpl) -> syn::Result<Self> {
        let mut found = Self::default();
        for item in &implementation.items {
            match item {
                ImplItem::Fn(method) => match text(&method.sig.ident).split_once('_') {
                    Some(("pre", node)) => found.pre.push(node.to_owned()),
                    Some(("children", node)) => found.children.push(node.to_owned()),
                    Some(("post", node)) => found.post.push(node.to_owned()),
                    Some(("enter", "node")) => found.has_enter_node = true,
                    Some(("leave", "node")) => found.has_leave_node = true,
                    _ => {}
                },
                ImplItem::Macro(_) if found.sees_every_node() => {
                    // The macro may write any hook.
                    (found.has_enter_node, found.has_leave_node) = (true, true);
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
        Ok(found)
    }

    fn sees_every_node(&self) -> bool {
        self.has_enter_node || self.has_leave_node
    }
}
