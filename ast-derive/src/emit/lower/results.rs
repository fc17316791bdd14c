//! Expressions that give none, one or many results, and the ways between those forms.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::emit::code::{Results, variant_of};
use crate::model::{Arity, NodeId, Step};

impl Writer<'_> {
    pub(super) fn result_type(&self, target: NodeId, arity: Arity) -> TokenStream {
        self.results_of(self.request.target.node_types[target].clone(), arity)
    }

    pub(super) fn results_of(&self, ty: TokenStream, arity: Arity) -> TokenStream {
        let runtime = &self.request.runtime;
        let item = if arity.absence { quote!(::core::option::Option<#ty>) } else { ty };
        if arity.many { quote!(#runtime::Splice<#item>) } else { item }
    }

    /// The path of the functions of the runtime's `Arity`.
    fn functions(&self, arity: Arity) -> TokenStream {
        let (private, marker) = (&self.private, self.arity_marker(arity));
        quote!(<#marker as #private::Arity>)
    }

    pub(super) fn arity_marker(&self, arity: Arity) -> TokenStream {
        let private = &self.private;
        let marker = match arity {
            Arity::ONE => quote!(One),
            Arity::OPTIONAL => quote!(Optional),
            Arity::MANY => quote!(Many),
            Arity::BOTH => quote!(Both),
        };
        quote!(#private::#marker)
    }

    pub(super) fn map(
        &self,
        results: Results,
        step: impl Fn(TokenStream) -> TokenStream,
    ) -> Results {
        let Results { code, arity } = results;
        if arity == Arity::ONE {
            return Results::one(step(code));
        }
        let (functions, mapped) = (self.functions(arity), step(quote!(__one)));
        Results { code: quote!(#functions::map(#code, |__one| #mapped)), arity }
    }

    /// Joins many results into one node with the choice's `pack` function, if `allowed` has no room
    /// for many.
    pub(super) fn pack(&self, results: Results, allowed: Arity) -> Results {
        if allowed.many || !results.arity.many {
            return results;
        }
        let (functions, code) = (self.functions(results.arity), results.code);
        let pack = if allowed.absence { quote!(pack_optional) } else { quote!(pack) };
        Results { code: quote!(#functions::#pack(#code)), arity: allowed }
    }

    /// Converts results to an arity that allows at least as much: `x` to `Some(x)`, or to a
    /// `Splice`.
    pub(super) fn widen(&self, mut results: Results, arity: Arity) -> TokenStream {
        let private = &self.private;
        if arity.absence && !results.arity.absence {
            results = self.map(results, |one| quote!(#private::Some(#one)));
        }
        let (many, code) = (self.functions(Arity::MANY), results.code);
        if arity.many && !results.arity.many { quote!(#many::unit(#code)) } else { code }
    }

    /// Puts each result in the choices of the target along `route`.
    pub(super) fn raise(&self, results: Results, route: &[Step]) -> Results {
        let (private, target) = (&self.private, &self.request.target);
        let step = |inner: TokenStream, &(choice, variant): &Step| {
            let member = &target.grammar.nodes[choice].members()[variant];
            let (path, variant) = (&target.paths[choice], variant_of(member));
            match target.grammar.nodes[member.node].is_choice() {
                true => quote!(#path::#variant(#inner)),
                false => quote!(#path::#variant(#private::Subtree::new(#inner))),
            }
        };
        if route.is_empty() {
            results
        } else {
            self.map(results, |one| route.iter().rfold(one, step))
        }
    }
}
