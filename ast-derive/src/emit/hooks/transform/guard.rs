//! Where a choice's hooks check the stack.
//!
//! A leaf such as `Num` goes to a function of its own, which does not check. Where a pass has no
//! hook on that leaf, the optimiser removes the call, and with it a jump that is hard to predict.
//!
//! ```text
//! fn hooks(node: Expr, pass: &mut V) -> Expr {
//!     match node { Expr::Num(_) => __leaf_0(node, pass), _ => __inner_0(node, pass) }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::{Pass, Resolved};
use crate::emit::code::{along, choice_guard};

impl Pass<'_> {
    /// Gives three pieces for the method `hooks` of the trait `step`: its `#[inline]` attribute,
    /// its body, and the functions that the body calls. `work` is the body without any check.
    pub(super) fn guarded_hooks(
        &self,
        node: &Resolved<'_>,
        step: &TokenStream,
        work: &TokenStream,
    ) -> [TokenStream; 3] {
        let Pass { grammar, generics, bounds, .. } = self;
        let guard =
            |again: &TokenStream| choice_guard(grammar, node.node, quote!(#again, __node, __pass));
        let members = node.node.members().iter().enumerate();
        let leaves: Vec<_> = members
            .filter(|(_, member)| grammar.nodes[member.node].is_leaf())
            .map(|(variant, _)| along(grammar, &[(node.id, variant)], quote!(_)))
            .collect();
        let plain = guard(&quote!(<Self as #step>::hooks::<__ALL>));
        if plain.is_none() || leaves.is_empty() {
            // If a whole cycle of functions were `#[inline]`, each codegen unit would get a copy.
            let never = plain.is_some().then(|| quote!((never)));
            return [quote!(#[inline #never]), quote!(#plain #work), TokenStream::new()];
        }
        let (ty, result) = (&node.node.ty, self.returns(&node.result(), &quote!(__V)));
        let [(any_header, any), (leaf_header, leaf), (inner_header, inner)] = ["any", "leaf", "inner"].map(|stem| {
            let name = self.helper_name(stem, node.id);
            let header = quote! {
                fn #name<#generics const __ALL: __ast::bool>(__node: #ty, __pass: &mut __V) -> #result where #bounds
            };
            (header, self.helper(stem, node.id, quote!(__ALL)))
        });
        let on_leaves = |function: &TokenStream| quote!(match __node { #(#leaves)|* => #function(__node, __pass), _ => #inner(__node, __pass) });
        // The second test of the variant tells the optimiser which arms of `work` it can drop.
        let (known_leaf, guard) = (on_leaves(&any), guard(&inner));
        let helpers = quote! {
            #[inline(always)] #any_header { #work }
            #[inline] #leaf_header { #known_leaf }
            #[inline(never)] #inner_header { #guard #any(__node, __pass) }
        };
        [quote!(#[inline]), on_leaves(&leaf), helpers]
    }
}
