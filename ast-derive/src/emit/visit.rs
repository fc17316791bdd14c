//! `Visit` and `VisitMut`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Index;

use super::Output;
use super::code::{
    adapter, arms, enters, helper, hook, marker, mutation_bounds, on_unimplemented, pruning_methods,
};
use crate::model::names::Names;
use crate::model::{Form, Grammar, Node, NodeId, Parameters, Shape, Slot, Wrapper};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Shared,
    Mutable,
}

struct Visitor<'a> {
    grammar: &'a Grammar,
    access: Access,
    /// `&'ast` or `&mut`.
    reference: TokenStream,
    /// The runtime's trait for a node, and its two methods.
    walk_trait: TokenStream,
    walk: Ident,
    walk_children: Ident,
    /// The generic parameters and bounds of code that walks with some `__V`.
    generics: TokenStream,
    bounds: TokenStream,
    /// The arguments that a helper cannot infer.
    turbofish: TokenStream,
    /// The trait's own parameters and bounds.
    header: TokenStream,
}

pub fn emit(grammar: &Grammar, access: Access, output: &mut Output) {
    let visitor: Visitor<'_> = Visitor::new(grammar, access);
    output.public.push(visitor.hooks());
    output.hidden.extend((0..grammar.nodes.len()).map(|id| visitor.walk_node(id)));
    output.hidden.extend(
        grammar.slots.iter().enumerate().map(|(number, slot)| visitor.walk_slot(number, slot)),
    );
}

impl<'a> Visitor<'a> {
    fn new(grammar: &'a Grammar, access: Access) -> Self {
        let Names { flow, tree, .. } = &grammar.names;
        let Parameters { declared, with_defaults, arguments, turbofish, phantoms, .. } =
            &grammar.parameters;
        let is_shared: bool = access == Access::Shared;
        let (name, lifetime, suffix): (&Ident, TokenStream, &str) = if is_shared {
            (&grammar.names.visit, quote!(#tree,), "")
        } else {
            (&grammar.names.visit_mut, quote!(), "_mut")
        };
        let mut bounds: TokenStream =
            if is_shared { grammar.parameters.bounds.clone() } else { mutation_bounds(grammar) };
        let mut key: TokenStream = marker(grammar);
        let (mut outlives, mut outlives_default): (TokenStream, TokenStream) = Default::default();
        // A `NodeRef` needs every parameter to outlive the tree. A further parameter whose default
        // implies that spares each impl of the trait from saying so.
        if is_shared && grammar.options.apis.reflect && !phantoms.is_empty() {
            bounds.extend(quote!((#phantoms): #tree,));
            (outlives, outlives_default) = (quote!(__Outlives), quote!(__Outlives = &#tree #key));
            key = quote!((#key, __Outlives));
        }
        Visitor {
            grammar,
            access,
            reference: if is_shared { quote!(&#tree) } else { quote!(&mut) },
            walk_trait: if is_shared {
                quote!(__ast::Walk<#tree, #key,)
            } else {
                quote!(__ast::WalkMut<#key,)
            },
            walk: format_ident!("walk{suffix}"),
            walk_children: format_ident!("walk_children{suffix}"),
            generics: quote!(<#lifetime #declared __V: ?__ast::Sized + #name<#lifetime #arguments #flow, #outlives>, #flow: __ast::Flow, #outlives>),
            turbofish: if grammar.parameters.is_empty() {
                quote!()
            } else {
                quote!(::<#turbofish __V, #flow, #outlives>)
            },
            header: quote!(#name<#lifetime #with_defaults #flow: __ast::Flow = (), #outlives_default> where #bounds),
            bounds,
        }
    }

    fn sees_every_node(&self) -> bool {
        self.access == Access::Shared && self.grammar.options.apis.reflect
    }

    fn helper(&self, slot: usize) -> TokenStream {
        let name: Ident =
            helper(if self.access == Access::Shared { "visit" } else { "visit_mut" }, slot);
        quote!(#name)
    }

    fn hooks(&self) -> TokenStream {
        let Visitor { grammar, reference, walk_trait, walk_children, header, .. } = self;
        let Names { flow, tree, node: argument, node_ref, .. } = &grammar.names;
        let (doc, default_body): (&str, &str) = match self.access {
            Access::Shared => (
                "A pass that reads a tree. Start it with `node.visit(&mut pass)`.",
                "visit_children",
            ),
            Access::Mutable => (
                "A pass that changes a tree in place. Start it with `node.visit_mut(&mut pass)`.",
                "visit_children_mut",
            ),
        };
        let hooks = grammar.nodes.iter().map(|node| {
            let Node { ident, ty, .. } = node;
            let [pre, children, post]: [Ident; 3] =
                ["pre", "children", "post"].map(|stage| hook(stage, node));
            let pre_doc: String = format!("Runs on each `{ident}`, before its children.");
            let children_doc: String =
                format!("Walks the children of a `{ident}`: `node.{default_body}(self)`.");
            let post_doc: String = format!("Runs on each `{ident}`, after its children.");
            let signature: TokenStream = quote!((&mut self, #argument: #reference #ty) -> #flow);
            quote! {
                #[doc = #pre_doc] #[inline] fn #pre #signature { #flow::PROCEED }
                #[doc = #children_doc] #[inline] fn #children #signature {
                    <#ty as #walk_trait Self, #flow>>::#walk_children(#argument, self)
                }
                #[doc = #post_doc] #[inline] fn #post #signature { #flow::PROCEED }
            }
        });
        let arguments: &TokenStream = &grammar.parameters.arguments;
        let for_every_node: Option<TokenStream> = self.sees_every_node().then(|| {
            quote! {
                /// Runs on every production, before its own `pre` hook.
                #[inline] fn enter_node(&mut self, #argument: #node_ref<#tree, #arguments>) -> #flow { #flow::PROCEED }
                /// Runs on every production, after its own `post` hook.
                #[inline] fn leave_node(&mut self, #argument: #node_ref<#tree, #arguments>) -> #flow { #flow::PROCEED }
            }
        });
        let pruning: TokenStream = pruning_methods(grammar);
        let name: &Ident = if self.access == Access::Shared {
            &grammar.names.visit
        } else {
            &grammar.names.visit_mut
        };
        let diagnostic: TokenStream = on_unimplemented(grammar, name);
        quote! {
            #[doc = #doc]
            ///
            /// Each node runs its `pre`, `children` and `post` hooks, inside those of its choices.
            /// Hooks that return `ControlFlow<B>` or `Result<(), E>` can end the walk.
            #diagnostic
            pub trait #header { #for_every_node #(#hooks)* #pruning }
        }
    }

    /// Runs `step`, and returns from the function if it stops the walk.
    fn checked(&self, step: &TokenStream) -> TokenStream {
        let flow: &Ident = &self.grammar.names.flow;
        quote!(let __flow = #step; if #flow::stops(&__flow) { return __flow; })
    }

    /// The result of the first step that stops the walk, or else of the last.
    fn sequence(&self, steps: &[TokenStream]) -> TokenStream {
        let flow: &Ident = &self.grammar.names.flow;
        let Some((last, others)) = steps.split_last() else { return quote!(#flow::PROCEED) };
        others.iter().map(|step| self.checked(step)).chain([last.clone()]).collect()
    }

    fn walk_call(&self, ty: &TokenStream, node: TokenStream) -> TokenStream {
        let (Visitor { walk_trait, walk, .. }, flow): (&Self, &Ident) =
            (self, &self.grammar.names.flow);
        quote!(<#ty as #walk_trait __V, #flow>>::#walk(#node, __visitor))
    }

    fn borrow(&self) -> TokenStream {
        if self.access == Access::Shared { quote!(&) } else { quote!(&mut) }
    }

    fn walk_node(&self, id: NodeId) -> TokenStream {
        let Visitor {
            grammar,
            reference,
            walk_trait,
            walk,
            walk_children,
            generics,
            bounds,
            turbofish,
            ..
        } = self;
        let Names { flow, node_ref, .. } = &grammar.names;
        let node: &Node = &grammar.nodes[id];
        let Node { ident, ty, .. } = node;
        let hooks = ["pre", "children", "post"].map(|stage| hook(stage, node));
        let mut steps: Vec<TokenStream> =
            hooks.iter().map(|hook| quote!(__V::#hook(__visitor, self))).collect();
        if self.sees_every_node() && !node.is_choice() {
            steps.insert(0, quote!(__V::enter_node(__visitor, #node_ref::#ident(self))));
            steps.push(quote!(__V::leave_node(__visitor, #node_ref::#ident(self))));
        }
        let children: TokenStream = if node.is_choice() {
            let arms: TokenStream = arms(grammar, id, |_, member| {
                self.walk_call(&grammar.nodes[member].ty, quote!(__node))
            });
            quote!(match self { #arms })
        } else {
            let fields = node.children().map(|(field, slot)| {
                let (helper, borrow, member) = (self.helper(slot), self.borrow(), &field.member);
                quote!(#helper #turbofish(#borrow self.#member, __visitor))
            });
            self.sequence(&Vec::from_iter(fields))
        };
        let hooks: TokenStream = self.sequence(&steps);
        // Every cycle passes through a node that stands in a field.
        let guard: Option<TokenStream> = (node.is_deep && node.is_in_field).then(|| {
            quote! {
                if __ast::stack_is_low() {
                    return __ast::grow_and_call(<Self as #walk_trait __V, #flow>>::#walk, self, __visitor);
                }
            }
        });
        quote! {
            impl #generics #walk_trait __V, #flow> for #ty where #bounds {
                #[inline]
                fn #walk(#reference self, __visitor: &mut __V) -> #flow { #guard #hooks }
                #[inline]
                fn #walk_children(#reference self, __visitor: &mut __V) -> #flow { #children }
            }
        }
    }

    fn walk_slot(&self, number: usize, slot: &Slot) -> TokenStream {
        let Visitor { grammar, reference, generics, bounds, .. } = self;
        let (flow, name, ty) = (&grammar.names.flow, self.helper(number), &slot.shape.ty);
        let enters: TokenStream = enters(grammar, slot, |id| quote!(__V::__enters(__visitor, #id)));
        let body: TokenStream = if slot.shape.node().is_some() {
            self.walk_call(ty, quote!(__item))
        } else {
            let steps: TokenStream = self.walk_shape(&slot.shape);
            quote!(#steps #flow::PROCEED)
        };
        quote! {
            #[inline]
            fn #name #generics(__item: #reference #ty, __visitor: &mut __V) -> #flow where #bounds {
                if !#enters { return #flow::PROCEED; }
                #body
            }
        }
    }

    /// Statements that walk the reference `__item`.
    fn walk_shape(&self, shape: &Shape) -> TokenStream {
        let (borrow, is_shared): (TokenStream, bool) =
            (self.borrow(), self.access == Access::Shared);
        match &shape.form {
            Form::Node(_) => self.checked(&self.walk_call(&shape.ty, quote!(__item))),
            Form::Value { .. } => TokenStream::new(),
            Form::Tuple(elements) => {
                let elements =
                    elements.iter().enumerate().filter(|(_, element)| !element.is_value());
                let steps = elements.map(|(index, element)| {
                    let (index, steps): (Index, TokenStream) =
                        (index.into(), self.walk_shape(element));
                    quote!({ let __item = #borrow __item.#index; #steps })
                });
                steps.collect()
            }
            Form::Wrapped(wrapper, item) => {
                let steps: TokenStream = self.walk_shape(item);
                match wrapper {
                    Wrapper::Option => quote!(if let __ast::Some(__item) = __item { #steps }),
                    Wrapper::Vec => quote!(for __item in __item { #steps }),
                    Wrapper::Container { key, .. } => {
                        let adapter: TokenStream = adapter(shape, *key, item);
                        let items: TokenStream =
                            if is_shared { quote!(items) } else { quote!(items_mut) };
                        quote!(for __item in #adapter::#items(__item) { #steps })
                    }
                    Wrapper::Shared(pointer) if !is_shared => {
                        quote!(let __item = __ast::#pointer::make_mut(__item); #steps)
                    }
                    _ => quote!(let __item = #borrow **__item; #steps),
                }
            }
        }
    }
}
