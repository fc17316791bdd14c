//! The trait that users implement.

use proc_macro2::TokenStream;
use quote::quote;

use super::steps::inline_children;
use super::{Pass, Resolved};
use crate::emit::code::{Stage, checks_stack, hook_doc, on_unimplemented, pruning_methods};
use crate::emit::inherit::grammar::NodeHook;
use crate::emit::path;
use crate::emit::signatures::copyable;
use crate::model::Arity;

impl Pass<'_> {
    pub(super) fn hooks(&self, nodes: &[Resolved<'_>]) -> TokenStream {
        let Pass { grammar, name, bounds, .. } = self;
        let parameters = &grammar.parameters.with_defaults;
        let (doc, error) = if self.is_fallible {
            (
                "A pass that rebuilds a tree, and can fail. Start it with `node.try_transform(&mut pass)`.",
                quote!(
                    #[doc = "What ends the pass."]
                    type Error;
                ),
            )
        } else {
            ("A pass that rebuilds a tree. Start it with `node.transform(&mut pass)`.", quote!())
        };
        let hooks = nodes.iter().map(|node| self.hooks_of(node));
        let of_types = grammar.hooks.iter().flat_map(|hook| {
            [Stage::Pre, Stage::Post].map(|stage| {
                let (doc, name, ty, argument) =
                    (hook_doc(stage, hook), stage.of_hook(hook), &hook.ty, &grammar.names.node);
                let result = copyable(&self.returns(ty, &quote!(Self)));
                let same = self.succeed(quote!(#argument));
                quote!(#[doc = #doc] fn #name(&mut self, #argument: #ty) -> #result { #same })
            })
        });
        let (pruning, tracked_path) = (pruning_methods(grammar), path::tracked_path(grammar));
        let diagnostic = on_unimplemented(grammar, name);
        quote! {
            #[doc = #doc]
            ///
            /// What a `pre` or `post` hook returns stands where its node stood, and `node.into()`
            /// leaves the node as it is. Each hook says what the grammar lets it return.
            #diagnostic
            pub trait #name<#parameters> where #bounds { #error #tracked_path #(#hooks)* #(#of_types)* #pruning }
        }
    }

    fn hooks_of(&self, node: &Resolved<'_>) -> TokenStream {
        let name = &self.grammar.names.node;
        let this = quote!(Self);
        let ident = &node.node.ident;
        let ty = &node.node.ty;
        let [pre, children, post] = Stage::ALL.map(|stage| stage.of(node.node));
        let argument = copyable(&node.argument());
        let result = copyable(&self.returns(&node.result(), &this));
        let same = copyable(&self.returns(&argument, &this));
        let identity = self.succeed(node.identity(self.grammar, quote!(#name)));
        let step = self.step_trait(node, &this);

        let may_return = may_return(node);
        let default_body =
            if self.is_fallible { "try_transform_children" } else { "transform_children" };
        let pre_doc = format!("Runs on each `{ident}`, before its children.\n\n{may_return}");
        let children_doc =
            format!("Transforms the children of each `{ident}`: `node.{default_body}(self)`.");
        let post_doc = format!("Runs on each `{ident}`, after its children.\n\n{may_return}");
        let walk = if checks_stack(self.grammar, node.node) {
            quote!(__ast::guarded(<#ty as #step>::children::<0>, #name, self))
        } else {
            quote!(<#ty as #step>::children::<0>(#name, self))
        };
        let inline = inline_children(self.grammar, node.node);
        let by_default =
            |stage, body| NodeHook { grammar: self.grammar, node, stage }.by_default(body);
        let walk = by_default(Stage::Children, walk);
        let [before, after] = [Stage::Pre, Stage::Post].map(|it| by_default(it, identity.clone()));
        quote! {
            #[doc = #pre_doc] fn #pre(&mut self, #name: #argument) -> #result { #before }
            #[doc = #children_doc] #inline fn #children(&mut self, #name: #argument) -> #same {
                #walk
            }
            #[doc = #post_doc] fn #post(&mut self, #name: #argument) -> #result { #after }
        }
    }
}

fn may_return(node: &Resolved<'_>) -> String {
    let target = &node.target.ident;
    let allowed = match node.context.arity {
        Arity::ONE => format!("It returns one `{target}`."),
        Arity::OPTIONAL => format!("It returns one `{target}`, or `None` to remove the node."),
        Arity::MANY => {
            format!("It returns any number of `{target}`: `Splice::empty()` removes the node.")
        }
        Arity::BOTH => {
            format!("It returns any number of `{target}`, and a `None` among them leaves a hole.")
        }
    };
    [allowed]
        .iter()
        .chain(&node.context.reasons)
        .map(String::as_str)
        .collect::<Vec<&str>>()
        .join(" ")
}
