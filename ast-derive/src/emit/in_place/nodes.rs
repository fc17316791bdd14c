//! The traits of a listed type.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::GenericParam;

use crate::emit::code::{marker, number};
use crate::emit::structure::hash::logged;
use crate::model::{Grammar, Job, Node, Parameters};
use crate::tokens::parameter_name;

pub fn traits(grammar: &Grammar, node: &Node) -> TokenStream {
    let Node { ident, ty, parameters, .. } = node;
    let [node_impl, held_impl] = [quote!(__ast::Node), quote!(__ast::Held)]
        .map(|name| parameters.implement(quote!(#name for #ty)));
    let (marker, id, declared) = (marker(grammar), number(node.id), &grammar.parameters.declared);
    let content = Job::Compare.is_needed(grammar.apis).then(|| content(grammar, node));

    // The error spans from the first token of the type to its last.
    let Parameters { arguments, bounds, .. } = parameters;
    let spanned = quote_spanned!(ident.span()=> #ident<#arguments>);
    quote! {
        #node_impl {} #held_impl { type Content = Self; type Origin = __in::Existing; } #content
        impl<#declared> __in::Listed<#marker> for #ty where #bounds {
            const ID: __ast::usize = { __in::assert_derived::<#marker, #spanned>(); #id };
        }
    }
}

/// The impls that `content_eq` and `ByContent` start from.
///
/// `Self::content_eq` is the type's own method if it has one, and otherwise that of `Comparable`.
fn content(grammar: &Grammar, node: &Node) -> TokenStream {
    let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let (arguments, id) = (any_arguments(grammar, node), number(node.id));
    let [compare, hash] = [quote!(CompareFields), quote!(HashFields)]
        .map(|name| quote!(__in::#name<__Grammar<#(#arguments),*>, __in::Given, ()>));
    // With `for`, a type without the derive is not reported again here.
    let hashing = grammar.apis.content_hash.then(|| {
        let logged = logged();
        quote! {
            impl<#declared> __ast::ContentHash for #ty where #bounds for<'__any> Self: #hash {
                type Node = Self;
                #[inline]
                fn node(&self) -> &Self { self }
                fn hash_content<__H: __ast::Hasher>(&self, __state: &mut __ast::Digest<__H>) {
                    #logged
                    <Self as #hash>::hash_fields(self, __state)
                }
            }
        }
    });
    quote! {
        impl<#declared> __ast::ContentEq for #ty where #bounds for<'__any> Self: #compare {
            #[inline]
            fn same(&self, __other: &Self) -> __ast::bool { <Self as #compare>::same_fields(self, __other) }
        }
        impl<#declared> __in::OwnEq for #ty where #bounds for<'__any> Self: #compare {
            #[inline]
            fn has_own_eq() -> __ast::bool {
                __in::is_other_function(Self::content_eq, <Self as __ast::Comparable<__ast::AsNode>>::content_eq)
            }
            #[inline]
            fn compare_by_own(&self, __other: &Self) -> __ast::Option<__ast::bool> {
                if !<Self as __in::OwnEq>::has_own_eq() { return __ast::None }
                __ast::by_user(#id, self, __other, || __ast::Own(Self::content_eq, __ast::PhantomData::<Self>).by_own(self, __other))
            }
        }
        #hashing
    }
}

/// The grammar's parameters, each once and lifetimes first.
fn each_parameter(grammar: &Grammar) -> impl Iterator<Item = &GenericParam> {
    let Parameters { names, generics, .. } = &grammar.parameters;
    names.iter().filter_map(|name| generics.params.iter().find(|own| parameter_name(own) == *name))
}

/// Arguments for the grammar: those of the node, and anything for the parameters that it lacks.
fn any_arguments(grammar: &Grammar, node: &Node) -> Vec<TokenStream> {
    let argument = |parameter: &GenericParam| match (
        parameter,
        node.parameters.names.contains(&parameter_name(parameter)),
    ) {
        (GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }), true) => quote!(#lifetime),
        (
            GenericParam::Type(syn::TypeParam { ident, .. })
            | GenericParam::Const(syn::ConstParam { ident, .. }),
            true,
        ) => quote!(#ident),
        (GenericParam::Lifetime(_), false) => quote!('static),
        (GenericParam::Type(_), false) => quote!(()),
        (GenericParam::Const(syn::ConstParam { ty, .. }), false) => {
            match quote!(#ty).to_string() == "bool" {
                true => quote!(false),
                false => quote!({ <#ty>::MIN }),
            }
        }
    };
    each_parameter(grammar).map(argument).collect()
}
