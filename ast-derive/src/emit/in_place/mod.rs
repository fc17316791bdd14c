//! What joins the hooks of a grammar in place to the walks that its derives write.

mod links;
mod passes;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::GenericParam;
use syn::spanned::Spanned;

use self::links::sought;
use super::code::{marker, number};
use super::structure::derived::declaration;
use super::structure::walk::Access;
use super::{Output, hooks, reflect};
use crate::model::names::OFFER_MACRO;
use crate::model::{Grammar, InPlace, Module, Node, Parameters};
use crate::tokens::{names_in, parameter_name};

pub(super) fn emit(grammar: &Grammar, own: &InPlace, output: &mut Output) {
    let Parameters { declared, phantoms, .. } = &grammar.parameters;
    let apis = grammar.apis;
    // The marker has no bounds, since a derive need not know them.
    output.public.push(quote! {
        #[doc(hidden)]
        pub struct __Grammar<#declared __Outlives = ()>(__ast::PhantomData<(#phantoms __Outlives,)>);
    });
    output.public.push(quote!(
        #[doc(hidden)]
        pub struct __Key<const __N: __ast::usize>;
    ));
    output.hidden.extend(quote!(
        use __ast::in_place::Incomparable as _;
    ));
    output.hidden.extend([graph(grammar), values(grammar, own)]);
    output.hidden.extend(grammar.nodes.iter().map(|node| node_traits(grammar, node)));
    for (is_wanted, access) in [(apis.visit, Access::Shared), (apis.visit_mut, Access::Mutable)] {
        if is_wanted {
            hooks::visit::emit(grammar, access, output);
            output.hidden.extend(passes::by_reference(
                grammar,
                access,
                hooks::visit::driving(grammar, access),
            ));
        }
    }
    if apis.observe {
        hooks::observe::emit(grammar, output);
        output.hidden.extend(passes::by_reference(
            grammar,
            Access::Shared,
            hooks::observe::driving(grammar),
        ));
    }
    if apis.transforms() {
        hooks::transform::emit_all(grammar, output);
    }
    output.hidden.extend(apis.transform.then(|| passes::transform(grammar, false)));
    output.hidden.extend(apis.try_transform.then(|| passes::transform(grammar, true)));
    if apis.reflect {
        reflect::emit(grammar, output);
        output.hidden.extend(passes::sink(grammar));
        hooks::seekers::emit(grammar, output);
    }
}

/// The macro that each derive calls. For a module that was refused, it adds nothing to the error.
pub fn offer(module: &Module, grammar: Option<&Grammar>) -> TokenStream {
    let runtime = &module.runtime;
    let body = grammar.map(|grammar| {
        let declared = &grammar.parameters.declared;
        let hooks = (!grammar.hooks.is_empty()).then(|| quote!(hooks));
        let changes = grammar.apis.visit_mut.then(|| quote!(changes));
        let maps = grammar.apis.transforms().then(|| quote!(maps));
        let reflects = grammar.apis.reflect.then(|| quote!(reflects));
        let roles = grammar.hooks.iter().filter(|hook| hook.is_role).map(|hook| {
            let (ident, id) = (&hook.ident, number(hook.id));
            quote!(#ident #id)
        });
        quote!($($path)*::__runtime::expand_node! { <#declared> [#hooks #changes #maps #reflects] [#(#roles)*] ($($path)*) $($item)* })
    });
    let name = Ident::new(OFFER_MACRO, Span::call_site());
    quote! {
        #[doc(hidden)]
        pub(crate) use #runtime::__private as __runtime;
        macro_rules! __offer { (($($path:tt)*) $($item:tt)*) => { #body }; }
        #[doc(hidden)]
        pub(crate) use __offer as #name;
    }
}

fn graph(grammar: &Grammar) -> TokenStream {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let (marker, names) = (marker(grammar), super::types::sorted_names(grammar));
    let count = number(grammar.nodes.len() + grammar.hooks.len());
    let types = grammar.nodes.iter().map(|node| &node.ty);
    let shapes: Vec<_> = grammar
        .hooks
        .iter()
        .map(|hook| {
            let ty = &hook.ty;
            quote!(<#ty as __ast::in_place::Field<#marker, (), _>>::SHAPE)
        })
        .collect();
    let sought = grammar.hooks.iter().zip(&shapes).map(|(hook, shape)| {
        let name = sought(hook);
        let value = quote_spanned!(hook.ty.span()=> __ast::in_place::sought(&#shape));
        // With parameters, rustc evaluates it only when it builds a pass.
        let check = grammar.parameters.is_empty().then(|| quote!(const _: __ast::in_place::Sought = <#marker>::#name;));
        quote!(impl<#declared> #marker where #bounds { const #name: __ast::in_place::Sought = #value; } #check)
    });
    quote! {
        static __TABLE: __ast::in_place::Table<#count, { __ast::in_place::table_words(#count) }> = __ast::in_place::Table::new();
        impl<#declared> __ast::Grammar for #marker where #bounds {
            const GRAPH: __ast::Graph = __ast::Graph {
                names: &[#names],
                holders: &[],
                leads: __ast::Some(|__id, __sought| __TABLE.leads(__id, __sought, || const {
                    &[#(<#types as __ast::in_place::Listed<#marker>>::SHAPE,)* #(#shapes,)*]
                })),
            };
        }
        #(#sought)*
    }
}

fn values(grammar: &Grammar, own: &InPlace) -> TokenStream {
    let Parameters { declared, arguments, bounds, types, .. } = &grammar.parameters;
    let marker = marker(grammar);
    let positions = (0..types.len()).map(number);
    let sight = types.iter().map(|ty| quote!(fn(&#ty) -> &dyn __ast::Debug));
    let entries = own.values.iter().enumerate().map(|(position, ty)| {
        let is_generic = grammar.parameters.has_type_in(ty);
        let has_own_lifetime = names_in(ty.clone()).contains("'_") || ty.to_string().contains('&');
        let (position, bounds) = (number(position), is_generic.then_some(bounds));
        let body = declaration(&quote!(#ty), !is_generic && !has_own_lifetime);
        quote!(impl<#declared> __ast::in_place::Declares<#ty, __ast::in_place::Entry<#position>> for #marker where #bounds #body)
    });
    quote! {
        impl<#declared __Outlives> __ast::in_place::Parameters for __Grammar<#arguments __Outlives> {
            type Grammar = #marker;
            type Sight = (#(#sight,)*);
        }
        #(impl<#declared> __ast::in_place::HasParameter<#types, __ast::in_place::Parameter<#positions>> for #marker {
            fn debug<'__value>(__value: &'__value #types, __sight: &Self::Sight) -> &'__value dyn __ast::Debug {
                __sight.#positions(__value)
            }
        })*
        #(#entries)*
    }
}

fn node_traits(grammar: &Grammar, node: &Node) -> TokenStream {
    let Node { ty, parameters, .. } = node;
    let [node_impl, held_impl] = [quote!(__ast::Node), quote!(__ast::Held)]
        .map(|name| parameters.implement(quote!(#name for #ty)));
    let content_eq = grammar.apis.reflect.then(|| {
        let Parameters { declared, bounds, types, .. } = parameters;
        let arguments = any_arguments(grammar, node);
        let compare = quote!(__ast::in_place::Compare<__Grammar<#(#arguments),*>, __ast::in_place::Idle>);
        // With `for`, a type without the derive is not reported again here.
        quote! {
            impl<#declared> __ast::ContentEq for #ty where #bounds #(#types: __ast::PartialEq,)* for<'__any> Self: #compare {
                fn same(&self, __other: &Self) -> __ast::bool { <Self as #compare>::compare(self, __other, __ast::PhantomData) }
            }
        }
    });
    let (marker, id, declared) = (marker(grammar), number(node.id), &grammar.parameters.declared);
    // The error spans from the first token of the type to its last.
    let (ident, Parameters { arguments, bounds, .. }) = (&node.ident, parameters);
    let spanned = quote_spanned!(ident.span()=> #ident<#arguments>);
    quote! {
        #node_impl {} #held_impl { type Content = Self; type Origin = __ast::in_place::Existing; } #content_eq
        impl<#declared> __ast::in_place::Listed<#marker> for #ty where #bounds {
            type Derived = #spanned;
            const ID: __ast::usize = #id;
        }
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
