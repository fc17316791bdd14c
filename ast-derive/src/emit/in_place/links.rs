//! The way from a derive's walk to the hooks of a listed type, for each kind of pass. For `Expr`:
//!
//! ```text
//! trait __Reads<'ast, P, R>: Reading<P, R> { fn node_0(node: &'ast Expr, pass: &mut P) -> R; }
//! impl<'ast, P: Visit<'ast, R>, R> __Reads<'ast, P, R> for Visiting<__Grammar> { .. }
//! impl<'ast, K: __Reads<'ast, P, R>, P, R> Read<'ast, Expr, K, P, R> for Hooked { const READ = K::node_0; }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::scope::implied_bounds;
use crate::emit::code::{hook_key, marker, number};
use crate::emit::structure::walk::{Access, Driving};
use crate::emit::{Output, hooks};
use crate::model::names::Names;
use crate::model::{Grammar, Job, Node, Parameters};

#[derive(Clone, Copy)]
enum Walk {
    Read,
    Change,
    Map,
}

fn walks(grammar: &Grammar) -> impl Iterator<Item = Walk> {
    let all = [(Job::Read, Walk::Read), (Job::Change, Walk::Change), (Job::Map, Walk::Map)];
    all.into_iter().filter(|(job, _)| job.is_needed(grammar.apis)).map(|(_, walk)| walk)
}

impl Walk {
    /// The trait of the kinds of pass that do this walk.
    fn kind(self) -> Ident {
        match self {
            Walk::Read => format_ident!("__Reads"),
            Walk::Change => format_ident!("__Changes"),
            Walk::Map => format_ident!("__Maps"),
        }
    }
}

pub fn kinds(grammar: &Grammar) -> Vec<Ident> {
    walks(grammar).map(Walk::kind).collect()
}

pub fn emit(grammar: &Grammar, output: &mut Output) {
    for walk in walks(grammar) {
        let tree = &grammar.names.tree;
        let lifetime = matches!(walk, Walk::Read).then(|| quote!(#tree,));
        let link = Link { grammar, walk, lifetime };
        output.public.push(link.declaration());
        output.hidden.extend(link.passes().iter().map(|pass| link.implementation(pass)));
        output.hidden.extend(grammar.nodes.iter().map(|node| link.hooked(node)));
    }
}

struct Link<'a> {
    grammar: &'a Grammar,
    walk: Walk,
    /// `'ast,` for a walk that reads.
    lifetime: Option<TokenStream>,
}

fn method(node: &Node) -> Ident {
    format_ident!("node_{}", node.id)
}

impl Link<'_> {
    /// The types of the argument and the result of a walk of `ty`. `flow` is the error of a transform.
    fn ends(&self, ty: &TokenStream, flow: &TokenStream) -> (TokenStream, TokenStream) {
        let tree = &self.grammar.names.tree;
        match self.walk {
            Walk::Read => (quote!(&#tree #ty), flow.clone()),
            Walk::Change => (quote!(&mut #ty), flow.clone()),
            Walk::Map => (ty.clone(), quote!(__ast::Result<#ty, #flow>)),
        }
    }

    fn signature(&self, node: &Node, pass: &TokenStream, flow: &TokenStream) -> TokenStream {
        let (name, (argument, result)) = (method(node), self.ends(&node.ty, flow));
        quote!(fn #name(__node: #argument, __pass: &mut #pass) -> #result)
    }

    fn declaration(&self) -> TokenStream {
        let Link { grammar, walk, lifetime } = self;
        let Parameters { declared, types, .. } = &grammar.parameters;
        let (base, runs) = match walk {
            Walk::Read => (quote!(Reading<__P, __R> #(+ __ast::Sees<#types>)*), quote!(Runs)),
            Walk::Change => (quote!(Driver<__P, __R>), quote!(RunsMut)),
            Walk::Map => (quote!(Mapping<__P, __R>), quote!(RunsOwned)),
        };
        let hooks = grammar.hooks.iter().map(|hook| {
            let (ty, key) = (&hook.ty, hook_key(hook));
            quote!(__ast::in_place::#runs<#lifetime #ty, #key, __P, __R>)
        });
        let (kind, implied) = (walk.kind(), implied_bounds(grammar));
        let methods =
            grammar.nodes.iter().map(|node| self.signature(node, &quote!(__P), &quote!(__R)));
        quote! {
            #[doc(hidden)]
            pub trait #kind<#lifetime #declared __P: ?__ast::Sized, __R>: __ast::in_place::#base #implied #(+ #hooks)* {
                #(#methods;)*
            }
        }
    }

    fn passes(&self) -> Vec<Driving> {
        let (grammar, apis) = (self.grammar, self.grammar.apis);
        let passes = match self.walk {
            Walk::Read => vec![
                apis.visit.then(|| hooks::visit::driving(grammar, Access::Shared)),
                apis.observe.then(|| hooks::observe::driving(grammar)),
                apis.reflect.then(|| sinks(grammar)),
            ],
            Walk::Change => vec![Some(hooks::visit::driving(grammar, Access::Mutable))],
            Walk::Map => return hooks::transform::drivings(grammar),
        };
        passes.into_iter().flatten().collect()
    }

    fn implementation(&self, driving: &Driving) -> TokenStream {
        let Link { grammar, walk, lifetime } = self;
        let Driving { generics, bounds, pass: [key, pass, flow] } = driving;
        let methods = grammar.nodes.iter().map(|node| {
            let ty = &node.ty;
            let body = match walk {
                Walk::Read => {
                    quote!(<#ty as __ast::Walk<#lifetime Self, #pass, #flow>>::walk(__node, __pass))
                }
                Walk::Change => {
                    quote!(<#ty as __ast::WalkMut<Self, #pass, #flow>>::walk_mut(__node, __pass))
                }
                Walk::Map => {
                    let id = number(node.id);
                    quote!(Self::run_hooks(#id, __node, __pass))
                }
            };
            let signature = self.signature(node, pass, flow);
            quote!(#[inline(always)] #signature { #body })
        });
        let (kind, arguments) = (walk.kind(), &grammar.parameters.arguments);
        quote!(impl<#generics> #kind<#lifetime #arguments #pass, #flow> for #key where #bounds { #(#methods)* })
    }

    /// The walk of a listed type with its hooks, for any kind of pass.
    fn hooked(&self, node: &Node) -> TokenStream {
        let Link { grammar, walk, lifetime } = self;
        let Parameters { declared, arguments, .. } = &grammar.parameters;
        let (ty, kind, method, marker) = (&node.ty, walk.kind(), method(node), marker(grammar));
        let (argument, result) = self.ends(ty, &quote!(__R));
        let (job, items) = match walk {
            Walk::Read => (quote!(Read), quote!(const READ)),
            Walk::Change => (quote!(Change), quote!(const CHANGE)),
            Walk::Map => (quote!(Map), quote!(type Arity = __ast::One; const MAP)),
        };
        let (bounds, tree) = (&node.parameters.bounds, &grammar.names.tree);
        let outlives = lifetime.is_some().then(|| quote!(#ty: #tree));
        quote! {
            impl<#lifetime #declared __K: #kind<#lifetime #arguments __P, __R>, __P: ?__ast::Sized, __R>
                __in::#job<#lifetime #ty, __K, __P, __R> for __in::Hooked<#marker> where #bounds #outlives {
                #items: fn(#argument, &mut __P) -> #result = __K::#method;
            }
        }
    }
}

/// Searches and views, which stop at each listed type.
fn sinks(grammar: &Grammar) -> Driving {
    let Names { tree, node_ref, .. } = &grammar.names;
    let Parameters { declared, arguments, bounds, types, .. } = &grammar.parameters;
    let handle = quote!(#node_ref<#tree, #arguments>);
    Driving {
        generics: quote!(#tree, #declared __D, __S: __ast::Sink<#tree, #handle>),
        bounds: quote!(#bounds #(__D: __ast::Sees<#types>,)*),
        pass: [quote!(__in::Reporting<#handle, __D>), quote!(__S), quote!(())],
    }
}
