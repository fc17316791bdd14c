//! Calling the hooks in a grammar with `inherit(..)` or `keep(..)`. The steps then go through a
//! hidden trait that every pass has:
//!
//! ```text
//! trait __InheritingTransform: Transform {
//!     fn __post_neg(&mut self, node: Box<Neg>) -> Expr {
//!         let legacy = __Inheritance::NEW.__legacy_1(&node);
//!         let mut results = self.post_neg(node);
//!         __Inheritance::NEW.__settle_0(legacy, HOOK, &mut results);
//!         results
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Outcome, Pass, Resolved, all_resolved};
use crate::emit::Output;
use crate::emit::code::{Results, Stage};
use crate::emit::inherit::grammar::NodeHook;
use crate::model::{Arity, Grammar, Parameters};

pub fn emit(grammar: &Grammar, outcome: Outcome, output: &mut Output) {
    let pass = Pass::new(grammar, outcome);
    let (Pass { name, generics, bounds, .. }, inheriting) = (&pass, pass.inheriting());
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let nodes = all_resolved(grammar);
    let hooks =
        nodes.iter().flat_map(|node| Stage::ALL.map(|stage| NodeHook { grammar, node, stage }));
    let methods = hooks.filter(|hook| hook.has_heirs()).map(|hook| pass.around(hook));
    output.public.push(quote! {
        trait #inheriting<#declared>: #name<#arguments> where #bounds { #(#methods)* }
    });
    output.hidden.extend(quote!(impl<#generics> #inheriting<#arguments> for __V where #bounds {}));
}

impl Pass<'_> {
    fn inheriting(&self) -> Ident {
        format_ident!("__Inheriting{}", self.name)
    }

    /// The path of the function through which the steps call a hook.
    pub(super) fn hook_path(&self, stage: Stage, node: &Resolved<'_>) -> TokenStream {
        let (mut name, mut method) = (self.name.clone(), stage.of(node.node));
        if (NodeHook { grammar: self.grammar, node, stage }).has_heirs() {
            (name, method) = (self.inheriting(), format_ident!("__{method}"));
        }
        quote!(#name::#method)
    }

    /// [`Resolved::packed`], with what the `pack` function builds filled from the variable
    /// `argument`, which `results` consumes.
    pub(super) fn packed(
        &self,
        node: &Resolved<'_>,
        argument: TokenStream,
        results: TokenStream,
        allowed: Arity,
    ) -> Results {
        let Results { code, arity } = node.packed(results, allowed);
        // Like a default `children` hook, packing gives one node of the same type, and edits none.
        let hook = NodeHook { grammar: self.grammar, node, stage: Stage::Children };
        if arity == node.context.arity || !hook.has_heirs() {
            return Results { code, arity };
        }
        let statements = hook.around(argument, hook.by_default(code), arity.absence);
        Results { code: quote!({ #statements __results }), arity }
    }

    fn around(&self, hook @ NodeHook { node, stage, .. }: NodeHook<'_>) -> TokenStream {
        let (Pass { name, check, .. }, method) = (self, stage.of(node.node));
        let body = hook.around(quote!(__node), quote!(#name::#method(self, __node) #check), false);
        let (argument, results) = (node.argument(), self.succeed(quote!(__results)));
        let result = if stage == Stage::Children { argument.clone() } else { node.result() };
        let (method, result) = (format_ident!("__{method}"), self.returns(&result, &quote!(Self)));
        quote!(#[inline] fn #method(&mut self, __node: #argument) -> #result { #body #results })
    }
}
