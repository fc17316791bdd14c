//! What a node's hooks take and return, and how their results fit into a choice or a slot.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::code::{Results, raise};
use crate::model::{Arity, Context, Grammar, Node, NodeId};

/// A node that can be transformed.
pub struct Resolved<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    pub context: &'a Context,
    pub target: &'a Node,
}

impl<'a> Resolved<'a> {
    pub fn of(grammar: &'a Grammar, id: NodeId) -> Option<Self> {
        let node = &grammar.nodes[id];
        let context = grammar.contexts[id].as_ref()?;
        Some(Resolved { id, node, context, target: &grammar.nodes[context.target] })
    }

    /// Whether the node's hooks return its own type. `Add` is not pinned if they return `Expr`.
    pub fn is_pinned(&self) -> bool {
        self.context.target == self.id
    }

    pub fn is_boxed(&self) -> bool {
        !self.is_pinned() && !self.node.is_choice()
    }

    pub fn argument(&self) -> TokenStream {
        let ty = &self.node.ty;
        if self.is_boxed() { quote!(__ast::Box<#ty>) } else { ty.clone() }
    }

    pub fn result(&self) -> TokenStream {
        let target = &self.target.ty;
        match self.context.arity {
            Arity::ONE => target.clone(),
            Arity::OPTIONAL => quote!(__ast::Option<#target>),
            Arity::MANY => quote!(__ast::Splice<#target>),
            Arity::BOTH => quote!(__ast::Splice<__ast::Option<#target>>),
        }
    }

    /// What a hook returns to leave `argument` as it is.
    pub fn identity(&self, grammar: &Grammar, argument: TokenStream) -> TokenStream {
        let held = if self.is_boxed() { quote!(__ast::subtree(#argument)) } else { argument };
        unit(self.context.arity, raise(grammar, self.id, self.context.target, held))
    }

    pub fn implementation(&self) -> TokenStream {
        let ty = &self.node.ty;
        let target = &self.target.ty;
        let header = self.target.parameters.implement(quote!(__ast::Resolved<#target> for #ty));
        let form = if self.is_boxed() { quote!(__ast::InBox) } else { quote!(__ast::Unboxed) };
        let arity = arity_marker(self.context.arity);
        quote! {
            #header {
                type Passing = #form;
                type Arity = #arity;
            }
        }
    }

    /// Joins many `results` into one node with the choice's `pack` function, if `allowed` has no
    /// room for many.
    pub fn packed(&self, results: TokenStream, allowed: Arity) -> Results {
        let arity = arity_marker(self.context.arity);
        let ty = &self.node.ty;
        match allowed {
            _ if allowed.many || !self.context.arity.many => {
                Results { code: results, arity: self.context.arity }
            }
            Arity::ONE => Results { code: quote!(#arity::pack::<#ty>(#results)), arity: allowed },
            _ => Results { code: quote!(#arity::pack_optional::<#ty>(#results)), arity: allowed },
        }
    }
}

pub fn arity_marker(arity: Arity) -> TokenStream {
    match arity {
        Arity::ONE => quote!(__ast::One),
        Arity::OPTIONAL => quote!(__ast::Optional),
        Arity::MANY => quote!(__ast::Many),
        Arity::BOTH => quote!(__ast::Both),
    }
}

pub fn unit(arity: Arity, node: TokenStream) -> TokenStream {
    match arity {
        Arity::ONE => node,
        Arity::OPTIONAL => quote!(__ast::Some(#node)),
        Arity::MANY => quote!(__ast::one(#node)),
        Arity::BOTH => quote!(__ast::one(__ast::Some(#node))),
    }
}

impl Results {
    /// Replaces each node by `value`, in which the node is `__node`.
    pub fn map(self, value: &TokenStream) -> Self {
        let code = &self.code;
        let arity = arity_marker(self.arity);
        let code = match self.arity {
            Arity::ONE => quote!({ let __node = #code; #value }),
            _ => quote!(#arity::map(#code, |__node| #value)),
        };
        Results { code, arity: self.arity }
    }

    /// Converts the results to the arity `wanted`, which allows at least as much: `x` to `Some(x)`,
    /// or to a `Splice`.
    pub fn widen(self, wanted: Arity) -> TokenStream {
        let code = self.code;
        let arity = arity_marker(self.arity);
        match self.arity {
            same if same == wanted => code,
            Arity::ONE => unit(wanted, code),
            _ => quote!(#arity::widen(#code)),
        }
    }
}
