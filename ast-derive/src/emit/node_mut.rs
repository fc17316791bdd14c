//! `NodeMut`, which `VisitMut` hands to `enter_node` and `leave_node`.

use quote::quote;

use super::Output;
use super::reflect::growing;
use super::structure::report::generic_values;
use crate::model::names::{Names, located};
use crate::model::{Accessor, Grammar, Node, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Names { node_mut, node_ref, kind, tree, .. } = &grammar.names;
    let Parameters { declared, with_defaults, arguments, bounds, .. } = &grammar.parameters;
    let growing = growing(grammar);
    let variants = grammar.productions().map(|Node { ident, ty, .. }| {
        let doc = format!("The production `{ident}`.");
        quote!(#[doc = #doc] #ident(&#tree mut #ty),)
    });
    output.public.push(quote! {
        /// A mutable reference to any production.
        #growing
        pub enum #node_mut<#tree, #with_defaults> where #bounds { #(#variants)* }
    });

    let accessors = grammar.shared.iter().map(|Accessor { ident, name, ty }| {
        let arms = grammar.productions().filter_map(|node| {
            let (ident, member) = (&node.ident, &node.meta(name)?.member);
            Some(quote!(Self::#ident(__node) => &mut __node.#member,))
        });
        let method = located(&format!("{name}_mut"), ident);
        let doc = format!("The metadata `{name}`.");
        quote!(#[doc = #doc] pub fn #method(&mut self) -> &mut #ty { match self { #(#arms)* } })
    });
    let generic = generic_values(grammar);
    let idents = Vec::from_iter(grammar.productions().map(|node| &node.ident));
    output.hidden.extend(quote! {
        impl<#tree, #declared> #node_mut<#tree, #arguments> where #bounds {
            /// This production, to read, search or show.
            #[inline]
            pub fn node_ref(&self) -> #node_ref<'_, #arguments> {
                match self { #(Self::#idents(__node) => #node_ref::#idents(__node),)* }
            }
            /// Which production this is.
            #[inline]
            pub fn kind(&self) -> #kind { __ast::Handle::node_kind(self.node_ref()) }
            #(#accessors)*
        }
        impl<#tree, #declared> __ast::Debug for #node_mut<#tree, #arguments>
        where #bounds #(#generic: __ast::Debug,)* {
            fn fmt(&self, __out: &mut __ast::fmt::Formatter<'_>) -> __ast::fmt::Result {
                __ast::Debug::fmt(&self.node_ref(), __out)
            }
        }
    });
}
