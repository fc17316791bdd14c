//! The way from a derive's walk to the hooks of a grammar, and from those back to the fields.
//!
//! ```text
//! impl<'ast, V: Visit<'ast, R>, R> ReadHooks<'ast, Visiting<__Grammar>, V, R> for __Grammar {
//!     fn listed<N: Numbered>(call: Call<..>) -> R { run(PhantomData::<(Expr, Stmt)>, PhantomData::<N>, call) }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::emit::code::{marker, nested_tuple, number};
use crate::model::{Grammar, Hook};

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
    /// Runs the hooks of a type or a role on `__node` and `__pass`, around this closure.
    pub of_hook: &'a dyn Fn(&Hook, TokenStream) -> TokenStream,
    /// The further items of the grammar's impl of the walk's hooks.
    pub items: TokenStream,
}

/// The grammar's constant that tells a hook's type from others.
pub fn sought(hook: &Hook) -> Ident {
    format_ident!("__SOUGHT_{}", hook.id)
}

pub fn link(grammar: &Grammar, link: &Link<'_>) -> TokenStream {
    let Link { walk, generics, bounds, pass: [key, pass, flow], items, .. } = link;
    let (marker, tree) = (marker(grammar), &grammar.names.tree);
    let (hooks, call, result) = match walk {
        Walk::Read => (
            quote!(ReadHooks<#tree, #key, #pass, #flow>),
            quote!(__ast::Erased<#tree, Self>, &mut #pass, #key),
            flow.clone(),
        ),
        Walk::Change => (
            quote!(ChangeHooks<#key, #pass, #flow>),
            quote!(__ast::ErasedMut<'_, Self>, &mut #pass, #key),
            flow.clone(),
        ),
        Walk::Map => (
            quote!(MapHooks<#key, #pass, #flow>),
            quote!(__ast::ErasedMut<'_, Self>, &mut #pass, __ast::in_place::Owned<#key>),
            quote!(__ast::Result<(), #flow>),
        ),
    };
    let list = nested_tuple(grammar.nodes.iter().map(|node| node.ty.clone()).collect());
    let hooked = (!grammar.hooks.is_empty()).then(|| hooked(grammar, link));
    quote! {
        impl<#generics> __ast::in_place::#hooks for #marker where #bounds {
            #items #hooked
            #[inline(always)]
            fn listed<__N: __ast::in_place::Numbered>(__call: __ast::in_place::Call<#call>) -> #result {
                __ast::in_place::run(__ast::PhantomData::<#list>, __ast::PhantomData::<__N>, __call)
            }
        }
    }
}

/// Tries each role, and then each type. A role walks its item again without itself.
fn hooked(grammar: &Grammar, link: &Link<'_>) -> TokenStream {
    let Link { walk, pass: [key, pass, flow], .. } = link;
    let tree = &grammar.names.tree;
    let (stem, item, getter, result) = match walk {
        Walk::Read => ("read", quote!(&#tree __T), quote!(shared), flow.clone()),
        Walk::Change => ("change", quote!(&mut __T), quote!(mutable), flow.clone()),
        Walk::Map => (
            "map",
            quote!(&mut __ast::Option<__T>),
            quote!(owned),
            quote!(__ast::Result<(), #flow>),
        ),
    };
    let marker = marker(grammar);
    let (roles, types): (Vec<&Hook>, Vec<&Hook>) =
        grammar.hooks.iter().partition(|hook| hook.is_role);
    let around = |hook: &Hook, level: &str, role: TokenStream| {
        let (ty, method) = (&hook.ty, format_ident!("{stem}_{level}"));
        let found = quote!(<#ty as __ast::in_place::Field<#marker, (), _>>);
        (link.of_hook)(
            hook,
            quote!(|__node, __pass| #found::#method::<#key, #pass, #flow>(__node, __pass, #role)),
        )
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
