//! Where a node's hooks check the stack. Every cycle passes through a field, so it is before the
//! hooks of each node that stands in one.
//!
//! A choice's leaves take a way of their own, which checks only if a `pre` hook returns another kind.
//! Where a pass has no hook on a leaf, that is optimised to nothing in the caller, which spares a call
//! and a jump that is hard to predict.
//!
//! ```text
//! fn hooks(node: Expr, pass: &mut V) -> Expr {
//!     match node { Expr::Num(_) => __leaf_0(node, pass), _ => __inner_0(node, pass) }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::{Pass, Resolved};
use crate::emit::code::{along, node_guard, raise};

/// The method `hooks` of one node.
pub(super) struct Hooks {
    pub inline: TokenStream,
    pub body: TokenStream,
    /// The functions that it calls.
    pub helpers: TokenStream,
}

impl Pass<'_> {
    fn guard(&self, node: &Resolved<'_>, again: &TokenStream) -> TokenStream {
        node_guard(self.grammar, node.node, quote!(#again, __node, __pass))
    }

    /// `work` after a check, if the node needs one.
    pub(super) fn guarded_hooks(&self, node: &Resolved<'_>, work: TokenStream) -> Hooks {
        let step = self.step_trait(node, &quote!(__V));
        let (guard, work) =
            (self.guard(node, &quote!(<Self as #step>::hooks::<__ALL>)), self.succeed(work));
        // Each unit of compilation would get its own copy of a whole cycle that is `inline`.
        let never = (node.node.is_choice() && !guard.is_empty()).then(|| quote!((never)));
        Hooks {
            inline: quote!(#[inline #never]),
            body: quote!(#guard #work),
            helpers: TokenStream::new(),
        }
    }

    /// The same for a choice, which runs `rest` on each result of `pre`.
    pub(super) fn choice_hooks(
        &self,
        choice: &Resolved<'_>,
        pre: TokenStream,
        rest: TokenStream,
    ) -> Hooks {
        let Pass { grammar, generics, bounds, check, .. } = self;
        let members = choice.node.members().iter().enumerate();
        let leaves: Vec<_> = members
            .filter(|(_, member)| grammar.nodes[member.node].is_leaf())
            .map(|(variant, _)| along(grammar, &[(choice.id, variant)], quote!(_)))
            .collect();
        let [leaf, inner] =
            ["leaf", "inner"].map(|stem| self.helper(stem, choice.id, quote!(__ALL)));
        let guard = self.guard(choice, &inner);
        if guard.is_empty() || leaves.is_empty() {
            return self.guarded_hooks(choice, self.after_pre(choice, pre, rest));
        }
        let result = self.returns(&choice.result(), &quote!(__V));
        let header = |stem, flag: TokenStream, ty: &TokenStream| {
            let name = self.helper_name(stem, choice.id);
            quote!(fn #name<#generics #flag>(__node: #ty, __pass: &mut __V) -> #result where #bounds)
        };
        let [leaf_header, inner_header] = ["leaf", "inner"]
            .map(|stem| header(stem, quote!(const __ALL: __ast::bool), &choice.node.ty));
        let (rest_header, rest) = (header("rest", quote!(), &choice.target.ty), self.succeed(rest));
        let function = self.helper("rest", choice.id, quote!());
        let around = |rest| self.succeed(self.after_pre(choice, pre.clone(), quote!(#rest #check)));
        let raised = leaves
            .iter()
            .map(|leaf| raise(grammar, choice.id, choice.context.target, leaf.clone()));
        let of_leaf = around(quote!((match __node {
            #(#raised)|* => #function(__node, __pass),
            _ => __ast::guarded(#function, __node, __pass),
        })));
        let of_inner = around(quote!(#function(__node, __pass)));
        let on_leaves =
            |work| quote!(match __node { #(#leaves)|* => #work, _ => #inner(__node, __pass) });
        // The second test of the variant tells the optimiser which arms it can drop.
        let of_leaf = on_leaves(of_leaf);
        let helpers = quote! {
            #[inline(always)] #rest_header { #rest }
            #[inline] #leaf_header { #of_leaf }
            #[inline(never)] #inner_header { #guard #of_inner }
        };
        Hooks { inline: quote!(#[inline]), body: on_leaves(quote!(#leaf(__node, __pass))), helpers }
    }
}
