//! `Kind`, `NodeRef`, and the impls through which the runtime searches and shows a tree. For
//! `enum Expr { Neg(Expr), Num(i64) }`:
//!
//! ```text
//! pub enum Kind { Neg, Num }
//! pub enum NodeRef<'ast> { Neg(&'ast Neg), Num(&'ast Num) }
//! impl<'ast> Reflect<'ast, NodeRef<'ast>> for Neg {
//!     const ID: usize = 1;
//!     fn production(&'ast self) -> NodeRef<'ast> { NodeRef::Neg(self) }
//!     fn from_any(any: AnyRef<..>) -> Option<&'ast Neg> { .. }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Output;
use super::code::{
    ARMS_PER_FUNCTION, any_variant, arms, helper, hook_key, is_sought, marker, number, sought_hooks,
};
use super::in_place::deriving;
use super::structure::report::generic_values;
use crate::model::names::{Names, unreserved};
use crate::model::{Accessor, Grammar, Hook, Node, Parameters};
use crate::tokens::text;

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Names { node_ref, tree, .. } = &grammar.names;
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let reflector = Reflector {
        grammar,
        handle: quote!(#node_ref<#tree, #arguments>),
        generics: quote!(#tree, #declared),
    };
    reflector.kind(output);
    reflector.node_ref(output);
    reflector.handle(output);
    output.hidden.extend(reflector.others());
    output.hidden.extend(grammar.nodes.iter().map(|node| reflector.node(node)));
    output.hidden.extend(grammar.hooks.iter().map(|hook| reflector.hook(hook)));
}

struct Reflector<'a> {
    grammar: &'a Grammar,
    /// `NodeRef`, with its arguments.
    handle: TokenStream,
    generics: TokenStream,
}

/// `#[non_exhaustive]` for `Kind`, `NodeRef` and `NodeMut`, if any choice has it: a new production in
/// that choice adds a variant to each.
pub fn growing(grammar: &Grammar) -> Option<TokenStream> {
    let mut choices = grammar.nodes.iter().filter_map(Node::choice);
    choices.any(|choice| choice.is_non_exhaustive).then(|| quote!(#[non_exhaustive]))
}

impl Reflector<'_> {
    fn kind(&self, output: &mut Output) {
        let kind = &self.grammar.names.kind;
        let growing = growing(self.grammar);
        let idents: Vec<&Ident> = self.grammar.productions().map(|node| &node.ident).collect();
        let docs = idents.iter().map(|ident| format!("The production `{ident}`."));
        let rows = self.grammar.productions().map(|node| {
            let (name, fields) = (text(&node.ident), node.fields().iter().map(|field| &field.name));
            quote!((#name, &[#(#fields),*]))
        });
        // In place, a kind may be an enum, whose fields depend on the variant.
        let fields = self.grammar.in_place.is_none().then(|| quote! {
            /// The names of its fields, metadata included. A tuple's are `"0"`, `"1"` and so on.
            pub fn fields(self) -> &'static [&'static __ast::str] { __NAMES[self as __ast::usize].1 }
        });
        output.public.push(quote! {
            /// Which production a node is.
            #growing
            #[derive(__ast::Clone, __ast::Copy, __ast::PartialEq, __ast::Eq, __ast::PartialOrd, __ast::Ord, __ast::Hash)]
            pub enum #kind { #(#[doc = #docs] #idents,)* }
        });
        output.hidden.extend(quote! {
            static __NAMES: &[(&__ast::str, &[&__ast::str])] = &[#(#rows),*];
            impl #kind {
                /// Every kind, in declaration order.
                pub const ALL: &'static [Self] = &[#(#kind::#idents),*];
                /// The name of the production.
                pub fn name(self) -> &'static __ast::str { __NAMES[self as __ast::usize].0 }
                #fields
            }
            impl __ast::Debug for #kind {
                fn fmt(&self, __out: &mut __ast::fmt::Formatter<'_>) -> __ast::fmt::Result { __out.pad(self.name()) }
            }
        });
    }

    fn node_ref(&self, output: &mut Output) {
        let Reflector { grammar, handle, generics } = self;
        let Names { node_ref, tree, .. } = &grammar.names;
        let Parameters { with_defaults, bounds, .. } = &grammar.parameters;
        let growing = growing(self.grammar);
        let variants = grammar.productions().map(|Node { ident, ty, .. }| {
            let doc = format!("The production `{ident}`.");
            quote!(#[doc = #doc] #ident(&#tree #ty),)
        });
        output.public.push(quote! {
            /// A reference to any production.
            #growing
            pub enum #node_ref<#tree, #with_defaults> where #bounds { #(#variants)* }
        });
        let accessors = grammar.shared.iter().map(|Accessor { ident, name, ty }| {
            let arms = grammar.productions().filter_map(|node| {
                let ident = &node.ident;
                let member = &node.meta(name)?.member;
                Some(quote!(Self::#ident(__node) => &__node.#member,))
            });
            let method = unreserved(name, ident);
            let doc = format!("The metadata `{name}`.");
            quote!(#[doc = #doc] pub fn #method(self) -> &#tree #ty { match self { #(#arms)* } })
        });
        output.hidden.extend(quote! {
            impl<#generics> #handle where #bounds { #(#accessors)* }
            impl<#generics> __ast::Copy for #handle where #bounds {}
            impl<#generics> __ast::Clone for #handle where #bounds {
                #[inline]
                fn clone(&self) -> Self { *self }
            }
            impl<#generics> __ast::Debug for #handle where #bounds Self: __ast::Show<#tree> {
                fn fmt(&self, __out: &mut __ast::fmt::Formatter<'_>) -> __ast::fmt::Result { __ast::debug_handle(*self, __out) }
            }
        });
    }

    fn handle(&self, output: &mut Output) {
        let Reflector { grammar, handle, generics } = self;
        let Names { kind, node_ref, tree, .. } = &grammar.names;
        let Parameters { arguments, bounds, .. } = &grammar.parameters;
        let marker = marker(grammar);
        let idents: Vec<&Ident> = grammar.productions().map(|node| &node.ident).collect();
        let generic = generic_values(grammar);
        let header = quote! {
            <#generics __D, __S: __ast::Sink<#tree, #handle>>(__handle: #handle, __sink: &mut __S)
            where #bounds #(__D: __ast::Sees<#generic>,)*
        };
        let turbofish = &grammar.parameters.turbofish;
        let productions = Vec::from_iter(grammar.productions());
        let report = |node: &Node| match grammar.in_place {
            Some(_) => {
                let probe = deriving(grammar, &node.ty);
                quote!(#probe::read::<__in::Reporting<#handle, __D>, __S, ()>)
            }
            None => quote!(__ast::report::<#handle, __D, _, _, _, _>),
        };
        let names = match grammar.in_place {
            Some(_) => {
                let probes = productions.iter().map(|node| deriving(grammar, &node.ty));
                quote!(match self { #(#node_ref::#idents(__node) => #probes::names(__node),)* })
            }
            None => quote!(__NAMES[__ast::Handle::node_kind(self) as __ast::usize]),
        };
        let arms = |nodes: &[&Node]| {
            let (idents, reports) =
                (nodes.iter().map(|node| &node.ident), nodes.iter().copied().map(report));
            quote!(#(#node_ref::#idents(__node) => #reports(__node, __sink),)*)
        };
        let body = if idents.len() <= ARMS_PER_FUNCTION {
            let arms = arms(&productions);
            quote!(match __handle { #arms })
        } else {
            let calls = productions.chunks(ARMS_PER_FUNCTION).enumerate().map(|(number, nodes)| {
                let (name, arms) = (helper("report", number), arms(nodes));
                output.hidden.extend(quote!(fn #name #header { match __handle { #arms _ => {} } }));
                quote!(#number => #name::<#turbofish __D, __S>(__handle, __sink),)
            });
            quote!(match __ast::Handle::node_kind(__handle) as __ast::usize / #ARMS_PER_FUNCTION { #(#calls)* _ => {} })
        };
        let signature = quote!(<__S: __ast::Sink<#tree, Self>>(self, __sink: &mut __S));
        output.hidden.extend(quote! {
            #[inline]
            fn __report #header { #body }
            impl<#generics> __ast::Handle<#tree> for #handle where #bounds {
                type Kind = #kind;
                type Other = __Other<#tree, #arguments>;
                const GRAPH: __ast::Graph = <#marker as __ast::Grammar>::GRAPH;
                #[inline]
                fn node_kind(self) -> #kind { match self { #(#node_ref::#idents(_) => #kind::#idents,)* } }
                fn names(self) -> (&'static __ast::str, &'static [&'static __ast::str]) { #names }
                #[inline]
                fn fields #signature { __report::<#turbofish __ast::Blind, __S>(self, __sink) }
            }
            impl<#generics> __ast::Show<#tree> for #handle where #bounds #(#generic: __ast::Debug,)* {
                fn show #signature { __report::<#turbofish __ast::Sighted, __S>(self, __sink) }
            }
        });
    }

    /// `__Other`, the enum of references to what a search can find besides productions: choices,
    /// and the types in `hooks(..)`.
    fn others(&self) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let (tree, bounds) = (&grammar.names.tree, &grammar.parameters.bounds);
        let choices = grammar.nodes.iter().filter(|node| node.is_choice());
        let others = choices.map(|node| (node.id, &node.ty)).chain(sought_hooks(grammar));
        let variants = others.map(|(id, ty)| {
            let variant = any_variant(id);
            quote!(#variant(&#tree #ty))
        });
        quote!(pub enum __Other<#generics> where #bounds { #(#variants,)* Unused(#handle) })
    }

    /// `from_any` for a type that `pattern` binds to `__node`.
    fn pick(&self, pattern: TokenStream) -> TokenStream {
        let (tree, any) = (&self.grammar.names.tree, self.any());
        quote! {
            #[inline]
            fn from_any(__any: #any) -> __ast::Option<&#tree Self> {
                match __any { #pattern => __ast::Some(__node), _ => __ast::None }
            }
        }
    }

    /// `to_any` and `from_any` for a type with a variant in `__Other`.
    fn as_other(&self, id: usize) -> TokenStream {
        let (tree, any, variant) = (&self.grammar.names.tree, self.any(), any_variant(id));
        let from_any = self.pick(quote!(__ast::AnyRef::Other(__Other::#variant(__node))));
        quote!(#from_any #[inline] fn to_any(&#tree self) -> #any { __ast::AnyRef::Other(__Other::#variant(self)) })
    }

    fn any(&self) -> TokenStream {
        let Reflector { grammar, handle, .. } = self;
        let (tree, arguments) = (&grammar.names.tree, &grammar.parameters.arguments);
        quote!(__ast::AnyRef<#handle, __Other<#tree, #arguments>>)
    }

    fn implementation(&self, id: usize, ty: &TokenStream, items: TokenStream) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let (tree, bounds, id) = (&grammar.names.tree, &grammar.parameters.bounds, number(id));
        quote! {
            impl<#generics> __ast::Reflect<#tree, #handle> for #ty where #bounds {
                const ID: __ast::usize = #id;
                #items
            }
        }
    }

    fn node(&self, node: &Node) -> TokenStream {
        let Reflector { grammar, handle, .. } = self;
        let (Names { node_ref, tree, .. }, ident) = (&grammar.names, &node.ident);
        let items = if node.is_choice() {
            let arms =
                arms(grammar, node.id, |_, member| match grammar.nodes[member].is_choice() {
                    true => quote!(__ast::Reflect::<#handle>::handle(__node, __passed)),
                    false => quote!(__ast::member_handle(__node, __passed)),
                });
            let as_other = self.as_other(node.id);
            quote! {
                const IS_CHOICE: __ast::bool = true;
                #as_other
                #[inline]
                fn handle(&#tree self, __passed: &mut impl __ast::Passed<#tree, #handle>) -> #handle {
                    __ast::Passed::pass(__passed, self);
                    match self { #arms }
                }
            }
        } else {
            let from_any = self.pick(quote!(__ast::AnyRef::Production(#node_ref::#ident(__node))));
            quote!(#from_any #[inline] fn production(&#tree self) -> #handle { #node_ref::#ident(self) })
        };
        self.implementation(node.id, &node.ty, items)
    }

    /// Hands a hooked item to a search, if searches can look for it, and then goes inside the item.
    fn hook(&self, hook: &Hook) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let (tree, bounds, ty, key) =
            (&grammar.names.tree, &grammar.parameters.bounds, &hook.ty, hook_key(hook));
        let is_sought = is_sought(grammar, hook);
        let reflect = is_sought.then(|| self.implementation(hook.id, ty, self.as_other(hook.id)));
        let found = is_sought.then(|| quote!(__S::hooked(__sink, __item);));
        quote! {
            #reflect
            impl<#generics __S: __ast::Sink<#tree, #handle>> __ast::Around<#tree, #ty, __ast::Collecting<#handle>, __S, ()>
            for #key where #bounds {
                #[inline]
                fn around(__item: &#tree #ty, __sink: &mut __S, __inner: fn(&#tree #ty, &mut __S)) {
                    #found
                    __inner(__item, __sink)
                }
            }
        }
    }
}
