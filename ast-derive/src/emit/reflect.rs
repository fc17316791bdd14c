//! `Kind`, `NodeRef`, and the impls over which the runtime searches and shows a tree.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Index;

use super::Output;
use super::code::{
    Common, adapter, arms, enters, helper, impls, marker, uncommon_slots, value_types,
};
use crate::model::names::{Names, unreserved};
use crate::model::{Accessor, Field, Form, Grammar, Holder, Node, Parameters, Role, Shape};
use crate::tokens::text;

/// rustc's checks of a function grow faster than its body, so a larger match is split.
const ARMS_PER_FUNCTION: usize = 64;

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
    output.hidden.extend([reflector.productions(), reflector.choices()]);
}

struct Reflector<'a> {
    grammar: &'a Grammar,
    /// `NodeRef`, with its arguments.
    handle: TokenStream,
    generics: TokenStream,
}

impl Reflector<'_> {
    /// A choice that may gain a production takes the enums of all productions with it.
    fn growing(&self) -> Option<TokenStream> {
        let mut choices = self.grammar.nodes.iter().filter_map(Node::choice);
        choices.any(|choice| choice.is_non_exhaustive).then(|| quote!(#[non_exhaustive]))
    }

    fn kind(&self, output: &mut Output) {
        let kind = &self.grammar.names.kind;
        let growing = self.growing();
        let idents: Vec<&Ident> = self.grammar.productions().map(|node| &node.ident).collect();
        let docs = idents.iter().map(|ident| format!("The production `{ident}`."));
        let rows = self.grammar.productions().map(|node| {
            let (name, fields) = (text(&node.ident), node.fields().iter().map(|field| &field.name));
            quote!((#name, &[#(#fields),*]))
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
                /// The names of its fields, metadata included. A tuple's are `"0"`, `"1"` and so on.
                pub fn fields(self) -> &'static [&'static __ast::str] { __NAMES[self as __ast::usize].1 }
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
        let growing = self.growing();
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
        let idents = grammar.productions().map(|node| &node.ident);
        let choices = grammar
            .nodes
            .iter()
            .filter(|node| node.is_choice())
            .map(|Node { ident, ty, .. }| quote!(#ident(&#tree #ty),));
        let marker = marker(grammar);
        let fields = self.fields("report", bounds, output);

        // Only a view needs `Debug` of a type parameter, so a second copy has the bound.
        let generic = value_types(grammar, true, |node, ty| node.parameters.has_type_in(ty));
        let show_bounds = quote!(#bounds #(#generic: __ast::Debug,)*);
        let show = (!generic.is_empty()).then(|| {
            let fields = self.fields("show", &show_bounds, output);
            quote!(fn show #fields)
        });
        output.hidden.extend(quote! {
            pub enum __Choice<#generics> where #bounds { #(#choices)* __Unused(#handle, __ast::Infallible) }
            impl<#generics> __ast::Handle<#tree> for #handle where #bounds {
                type Kind = #kind;
                type Choice = __Choice<#tree, #arguments>;
                const GRAPH: __ast::Graph = <#marker as __ast::Grammar>::GRAPH;
                #[inline]
                fn node_kind(self) -> #kind { match self { #(#node_ref::#idents(_) => #kind::#idents,)* } }
                fn names(self) -> (&'static __ast::str, &'static [&'static __ast::str]) {
                    __NAMES[__ast::Handle::node_kind(self) as __ast::usize]
                }
                #[inline]
                fn fields #fields
            }
            impl<#generics> __ast::Show<#tree> for #handle where #show_bounds { #show }
        });
    }

    /// A method that reports a production's fields, after its name. Its helpers are called `job`.
    fn fields(&self, job: &str, bounds: &TokenStream, output: &mut Output) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let tree = &grammar.names.tree;
        for (number, slot) in uncommon_slots(grammar) {
            let name = helper(job, number);
            let ty = &slot.shape.ty;
            let report = report(&slot.shape);
            let enters = enters(grammar, slot, |id| quote!(__S::enters(__sink, #id)));
            output.hidden.extend(quote! {
                #[inline]
                fn #name<#generics __S: __Sink<#tree, #handle>>(__item: &#tree #ty, __sink: &mut __S, _: #handle)
                where #bounds {
                    __S::child(__sink);
                    if #enters { #report }
                }
            });
        }
        let arms: Vec<TokenStream> =
            grammar.productions().map(|node| self.arm(job, node)).collect();
        let body = if arms.len() <= ARMS_PER_FUNCTION {
            quote!(let __handle = self; match self { #(#arms)* })
        } else {
            let calls = arms.chunks(ARMS_PER_FUNCTION).enumerate().map(|(number, arms)| {
                let name = helper(&format!("{job}_part"), number);
                output.hidden.extend(quote! {
                    fn #name<#generics __S: __Sink<#tree, #handle>>(__handle: #handle, __sink: &mut __S)
                    where #bounds { match __handle { #(#arms)* _ => {} } }
                });
                quote!(#number => #name(self, __sink),)
            });
            quote! {
                match __ast::Handle::node_kind(self) as __ast::usize / #ARMS_PER_FUNCTION { #(#calls)* _ => {} }
            }
        };
        quote!(<__S: __Sink<#tree, Self>>(self, __sink: &mut __S) { #body })
    }

    /// The arm of a match on `__handle` that reports the fields of `production`.
    fn arm(&self, job: &str, production: &Node) -> TokenStream {
        let reports = production.fields().iter().map(|Field { member, role, .. }| {
            let field = quote!(&__node.#member);
            let value = quote!(__Value(&__node.#member).debug());
            match role {
                Role::Child(slot) => match Common::of(&self.grammar.slots[*slot]) {
                    Some(Common::One) => quote!(__Sink::one(__sink, #field);),
                    Some(Common::Option) => quote!(__Sink::option(__sink, #field);),
                    Some(Common::Vec) => quote!(__Sink::list(__sink, #field);),
                    None => {
                        let helper = helper(job, *slot);
                        quote!(#helper(#field, __sink, __handle);)
                    }
                },
                Role::Value { .. } => quote!(__Sink::value(__sink, #value);),
                Role::Meta { .. } => quote!(__Sink::meta(__sink, #value);),
            }
        });
        let node_ref = &self.grammar.names.node_ref;
        let ident = &production.ident;
        quote!(#node_ref::#ident(__node) => { #(#reports)* })
    }

    fn productions(&self) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let Names { node_ref, tree, .. } = &grammar.names;
        let rows = grammar.productions().map(|Node { ident, ty, .. }| {
            (ty, [quote!(#node_ref::#ident(self)), found(quote!(#node_ref::#ident))])
        });
        let methods = [
            quote!(#[inline] fn production(&#tree self) -> #handle),
            quote!(#[inline] fn from_handle(__any: #handle) -> __Option<&#tree Self>),
        ];
        impls(
            quote!(impl<#generics> __Reflect<#tree, #handle>),
            &grammar.parameters.bounds,
            methods,
            rows,
        )
    }

    fn choices(&self) -> TokenStream {
        let Reflector { grammar, handle, generics } = self;
        let Names { node_ref, tree, .. } = &grammar.names;
        let Parameters { arguments, bounds, .. } = &grammar.parameters;
        let choices = grammar.nodes.iter().enumerate().filter(|(_, node)| node.is_choice());
        let rows = choices.map(|(id, Node { ident, ty, .. })| {
            let arms = arms(grammar, id, |_, member| match &grammar.nodes[member] {
                member if member.is_choice() => {
                    quote!(__Reflect::<#handle>::handle(__node, __passed))
                }
                Node { ident, .. } => quote!(#node_ref::#ident(__node)),
            });
            (
                ty,
                [
                    quote!(__passed(__Choice::#ident(self)); match self { #arms }),
                    found(quote!(__Choice::#ident)),
                ],
            )
        });
        let choice = quote!(__Choice<#tree, #arguments>);
        let methods = [
            quote! {
                const IS_CHOICE: __bool = true;
                #[inline]
                fn production(&#tree self) -> #handle { __Reflect::<#handle>::handle(self, &mut |_| ()) }
                #[inline]
                fn handle(&#tree self, __passed: &mut impl __ast::FnMut(#choice)) -> #handle
            },
            quote!(#[inline] fn from_choice(__any: #choice) -> __Option<&#tree Self>),
        ];
        impls(quote!(impl<#generics> __Reflect<#tree, #handle>), bounds, methods, rows)
    }
}

/// The node in `__any`, if that is the `variant`.
fn found(variant: TokenStream) -> TokenStream {
    quote!(if let #variant(__node) = __any { __Some(__node) } else { __None })
}

/// Statements that report the reference `__item` as one part.
fn report(shape: &Shape) -> TokenStream {
    let group = |layout: TokenStream, parts: TokenStream| quote!(__S::open(__sink, #layout); #parts __S::close(__sink););
    match &shape.form {
        Form::Node(_) => quote!(__S::node(__sink, __item);),
        Form::Value { .. } => quote!(__S::element(__sink, __Value(__item).debug());),
        Form::Tuple(elements) => {
            let parts = elements.iter().enumerate().map(|(index, element)| {
                let index: Index = index.into();
                let part = report(element);
                quote!({ let __item = &__item.#index; #part })
            });
            group(quote!(__ast::Layout::Tuple), parts.collect())
        }
        Form::Held(holder, item) => {
            let part = report(item);
            match holder {
                Holder::Option => group(
                    quote!(__ast::Layout::Optional),
                    quote!(if let __Some(__item) = __item { #part }),
                ),
                Holder::Vec => {
                    group(quote!(__ast::Layout::List), quote!(for __item in __item { #part }))
                }
                Holder::Container { key, .. } => {
                    let adapter = adapter(shape, *key, item);
                    let parts = quote!({
                        let mut __keys = #adapter::keys(__item);
                        for __item in #adapter::items(__item) { __S::key(__sink, __ast::Iterator::next(&mut __keys)); #part }
                    });
                    group(quote!(#adapter::LAYOUT), parts)
                }
                _ => quote!(let __item = &**__item; #part),
            }
        }
    }
}
