//! The way from a derive's walk to the hooks of a listed type, and from those back to its fields.
//!
//! A derive cannot bound its impls by the types of its fields, which may form a cycle. So one trait
//! for each walk stands for all the listed types:
//!
//! ```text
//! trait __Reads<'ast, K, V, R> { fn __read_0(node: &'ast Expr, pass: &mut V) -> R; }
//! impl Expr { fn __read<..>(&'ast self, pass: &mut V, ..) -> R { __Grammar::__read_0(self, pass) } }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Generics;

use super::each_parameter;
use crate::emit::Output;
use crate::emit::code::{helper, listed, marker, number};
use crate::model::{Grammar, Hook, Node, Parameters};
use crate::tokens::parameter_name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walk {
    Read,
    Change,
    Map,
}

/// One kind of pass.
pub struct Link<'a> {
    pub walk: Walk,
    /// The parameters and bounds of code that runs such a pass.
    pub generics: TokenStream,
    pub bounds: TokenStream,
    /// The key, the type of the pass, and what its hooks return or fail with.
    pub pass: [TokenStream; 3],
    /// Runs the hooks of `__node` on `__pass`.
    pub of_node: &'a dyn Fn(&Node) -> TokenStream,
    /// The same for a hook or a role, around this closure.
    pub of_hook: &'a dyn Fn(&Hook, TokenStream) -> TokenStream,
    /// Whether the pass is told of the values in fields.
    pub sees_values: bool,
    /// The further items of the grammar's impl of the walk's hooks.
    pub items: TokenStream,
}

/// How one walk is spelt.
struct Words {
    stem: &'static str,
    /// The runtime's traits for leaves and for hooks, and the grammar's own.
    leaf: TokenStream,
    hooks: TokenStream,
    all: TokenStream,
    lifetime: TokenStream,
    reference: TokenStream,
}

impl Words {
    fn new(grammar: &Grammar, walk: Walk) -> Self {
        let tree = &grammar.names.tree;
        let (stem, name, lifetime, reference) = match walk {
            Walk::Read => ("read", "Read", quote!(#tree,), quote!(&#tree)),
            Walk::Change => ("change", "Change", quote!(), quote!(&mut)),
            Walk::Map => ("map", "Map", quote!(), quote!()),
        };
        let [leaf, hooks] = [format_ident!("{name}"), format_ident!("{name}Hooks")]
            .map(|name| quote!(__ast::in_place::#name));
        let all = format_ident!("__{name}s");
        Words { stem, leaf, hooks, all: quote!(#all), lifetime, reference }
    }
}

/// The grammar's constant that tells a hook's type from others.
pub fn sought(hook: &Hook) -> Ident {
    format_ident!("__SOUGHT_{}", hook.id)
}

fn returned(walk: Walk, ty: &TokenStream, flow: &TokenStream) -> TokenStream {
    if walk == Walk::Map { quote!(__ast::Result<#ty, #flow>) } else { flow.clone() }
}

/// The trait of a walk, and the inherent function of each listed type.
pub fn declare(grammar: &Grammar, walk: Walk, output: &mut Output) {
    let Words { stem, hooks, all, lifetime, reference, .. } = Words::new(grammar, walk);
    let Parameters { declared, arguments, types, .. } = &grammar.parameters;
    let (marker, entry) = (marker(grammar), format_ident!("__{stem}"));
    let bound = quote!(#all<#lifetime #arguments __K, __V, __R>);
    let place = quote!(__ast::in_place::Place<(#marker, __K)>);
    let mut methods = TokenStream::new();
    for node in &grammar.nodes {
        let Node { ty, parameters: Parameters { bounds, names, .. }, .. } = node;
        let (method, result) = (helper(stem, node.id), returned(walk, ty, &quote!(__R)));
        methods
            .extend(quote!(fn #method(_: #reference #ty, _: &mut __V) -> #result where #bounds;));
        let lacking = each_parameter(grammar).filter(|own| !names.contains(&parameter_name(own)));
        let lacking =
            Parameters::of(&Generics { params: lacking.cloned().collect(), ..Generics::default() })
                .declared;
        let header = node.parameters.implement(ty.clone());
        output.hidden.extend(quote! {
            #header {
                #[inline(always)]
                pub(crate) fn #entry<#lifetime #lacking __K, __V: ?__ast::Sized, __R>(#reference self, __pass: &mut __V, _: #place)
                -> #result where #marker: #bound { <#marker as #bound>::#method(self, __pass) }
            }
        });
    }
    let sight =
        (walk == Walk::Read && !types.is_empty()).then(|| quote!(Sight: #(__ast::Sees<#types>)+*));
    output.public.push(quote! {
        #[doc(hidden)]
        pub trait #all<#lifetime #declared __K, __V: ?__ast::Sized, __R>: #hooks<#lifetime __K, __V, __R, #sight> { #methods }
    });
}

pub fn link(grammar: &Grammar, link: &Link<'_>) -> TokenStream {
    let Link { walk, generics, bounds, pass: [key, pass, flow], items, .. } = link;
    let words = Words::new(grammar, *walk);
    let Words { stem, leaf, hooks, all, lifetime, reference } = &words;
    let (marker, arguments) = (marker(grammar), &grammar.parameters.arguments);
    let entry = format_ident!("__{stem}");
    let methods = grammar.nodes.iter().map(|node| {
        let (ty, method, body) = (&node.ty, helper(stem, node.id), (link.of_node)(node));
        let result = returned(*walk, ty, flow);
        quote!(#[inline(always)] fn #method(__node: #reference #ty, __pass: &mut #pass) -> #result { #body })
    });
    let shortcut = (!link.sees_values && grammar.hooks.is_empty()).then(|| {
        quote!(if __ast::in_place::is_childless::<#marker, _>(__node) { return __ast::Proceed::PROCEED })
    });
    let children = grammar.nodes.iter().filter(|_| *walk != Walk::Map).map(|node| {
        let (name, method, borrow) = match walk {
            Walk::Read => (quote!(Children), quote!(walk_children), quote!(shared)),
            _ => (quote!(ChildrenMut), quote!(walk_children_mut), quote!(mutable)),
        };
        let (ty, listed) = (&node.ty, listed(node, &marker));
        quote! {
            impl<#generics> __ast::#name<#lifetime #key, #pass, #flow> for #ty where #bounds {
                #[inline(always)]
                fn #method(#reference self, __pass: &mut #pass) -> #flow {
                    let __node = #listed::#borrow(self);
                    #shortcut
                    #leaf::<#marker, #key, _, _>::#entry(__node, __pass, __ast::in_place::Place::NODE)
                }
            }
        }
    });
    let hooked = (!grammar.hooks.is_empty()).then(|| hooked(grammar, link, &words));
    quote! {
        impl<#generics> #hooks<#lifetime #key, #pass, #flow> for #marker where #bounds { #items #hooked }
        impl<#generics> #all<#lifetime #arguments #key, #pass, #flow> for #marker where #bounds { #(#methods)* }
        #(#children)*
    }
}

/// Tries each role, and then each type. A role walks its item again without itself.
fn hooked(grammar: &Grammar, link: &Link<'_>, words: &Words) -> TokenStream {
    let Link { walk, pass: [key, pass, flow], .. } = link;
    let Words { stem, leaf, reference, .. } = words;
    let marker = marker(grammar);
    let (roles, types): (Vec<&Hook>, Vec<&Hook>) =
        grammar.hooks.iter().partition(|hook| hook.is_role);
    let around = |hook: &Hook, level: &str, role: TokenStream| {
        let (ty, method) = (&hook.ty, format_ident!("{stem}_{level}"));
        let found = quote!(<#ty as __ast::in_place::Field<#marker, (), _, _, _>>);
        (link.of_hook)(
            hook,
            quote!(|__node, __pass| #found::#method::<#key, #pass, #flow>(__node, __pass, #role, #leaf::ENTER)),
        )
    };
    let (item, getter, result) = match walk {
        Walk::Read => (quote!(#reference __T), quote!(shared), flow.clone()),
        Walk::Change => (quote!(&mut __T), quote!(mutable), flow.clone()),
        Walk::Map => {
            (quote!(&mut __ast::Option<__T>), quote!(owned), quote!(__ast::Result<(), #flow>))
        }
    };
    let attempt = |hook: &Hook, body: TokenStream| {
        let body = match walk {
            Walk::Map => quote!(__ast::in_place::replace(__node, |__node| #body)),
            _ => body,
        };
        let (ty, sought) = (&hook.ty, sought(hook));
        quote! {
            if let __ast::Some(__node) = __item.#getter::<#ty>(<#marker>::#sought) {
                return __ast::Some(#body);
            }
        }
    };
    let of_roles = roles.iter().map(|role| {
        let (id, attempt) =
            (number(role.id), attempt(role, around(role, "hooked", quote!(__ast::None))));
        quote!(if let __ast::Some(#id) = __role { #attempt })
    });
    let of_types = types.iter().map(|hook| {
        let arms = roles.iter().map(|role| {
            let id = number(role.id);
            let body = around(hook, "inside", quote!(__ast::Some(#id)));
            quote!(__ast::Some(#id) => #body,)
        });
        let otherwise = around(hook, "inside", quote!(__ast::None));
        attempt(hook, quote!(match __role { #(#arms)* _ => #otherwise }))
    });
    quote! {
        const HAS_HOOKS: __ast::bool = true;
        #[inline]
        fn hooked<__T>(
            mut __item: __ast::in_place::Candidate<Self, #item>, __pass: &mut #pass, __role: __ast::in_place::Role,
        ) -> __ast::Option<#result> { #(#of_roles)* #(#of_types)* __ast::None }
    }
}
