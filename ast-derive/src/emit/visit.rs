//! `Visit` and `VisitMut`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Index;

use super::Output;
use super::code::{
    Common, adapter, arms, checks_stack, enters, helper, hook, impls, marker, mutation_bounds,
    on_unimplemented, pruning_methods, uncommon_slots,
};
use crate::model::names::Names;
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Shape, Slot};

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
    name: &'a Ident,
    /// What tells the names for `VisitMut` from those for `Visit`.
    suffix: &'static str,
    /// The runtime's trait for a node, and the paths of its two methods.
    walk_trait: TokenStream,
    walk: TokenStream,
    walk_children: TokenStream,
    /// The generic parameters, without their brackets, and bounds of code that walks with some `__V`.
    generics: TokenStream,
    bounds: TokenStream,
    /// The trait's own parameters and bounds.
    header: TokenStream,
}

pub fn emit(grammar: &Grammar, access: Access, output: &mut Output) {
    let visitor = Visitor::new(grammar, access);
    output.public.push(visitor.hooks());
    output.hidden.extend(visitor.sequencers());
    output.hidden.extend(visitor.walks());
    output
        .hidden
        .extend(uncommon_slots(grammar).map(|(number, slot)| visitor.walk_slot(number, slot)));
}

impl<'a> Visitor<'a> {
    fn new(grammar: &'a Grammar, access: Access) -> Self {
        let Names { flow, tree, .. } = &grammar.names;
        let Parameters { declared, with_defaults, arguments, phantoms, .. } = &grammar.parameters;
        let is_shared = access == Access::Shared;
        let (name, lifetime, suffix) = if is_shared {
            (&grammar.names.visit, quote!(#tree,), "")
        } else {
            (&grammar.names.visit_mut, quote!(), "_mut")
        };
        let mut bounds =
            if is_shared { grammar.parameters.bounds.clone() } else { mutation_bounds(grammar) };
        let mut key = marker(grammar);
        let mut outlives = TokenStream::new();
        let mut outlives_default = TokenStream::new();
        // A `NodeRef` needs every parameter to outlive the tree. A further parameter whose default
        // implies that spares each impl of the trait from saying so.
        if is_shared && grammar.apis.reflect && !phantoms.is_empty() {
            bounds.extend(quote!((#phantoms): #tree,));
            (outlives, outlives_default) = (quote!(__Outlives,), quote!(__Outlives = &#tree #key));
            key = quote!((#key, __Outlives));
        }
        Visitor {
            grammar,
            access,
            reference: if is_shared { quote!(&#tree) } else { quote!(&mut) },
            name,
            suffix,
            walk_trait: if is_shared {
                quote!(__Walk<#tree, #key, __V, #flow>)
            } else {
                quote!(__WalkMut<#key, __V, #flow>)
            },
            walk: if is_shared { quote!(__Walk::walk) } else { quote!(__WalkMut::walk_mut) },
            walk_children: if is_shared {
                quote!(__ast::Walk::walk_children)
            } else {
                quote!(__ast::WalkMut::walk_children_mut)
            },
            generics: quote!(#lifetime #declared __V: ?__Sized + #name<#lifetime #arguments #flow, #outlives>, #flow: __Flow, #outlives),
            header: quote!(#name<#lifetime #with_defaults #flow: __ast::Flow = (), #outlives_default> where #bounds),
            bounds,
        }
    }

    fn sees_every_node(&self) -> bool {
        self.access == Access::Shared && self.grammar.apis.reflect
    }

    fn named(&self, stem: &str) -> Ident {
        format_ident!("{stem}{}", self.suffix)
    }

    fn helper(&self, slot: usize) -> Ident {
        helper(&format!("visit{}", self.suffix), slot)
    }

    fn hooks(&self) -> TokenStream {
        let Visitor { grammar, reference, name, walk_children, header, .. } = self;
        let Names { flow, tree, node: argument, node_ref, .. } = &grammar.names;
        let (doc, default_body) = match self.access {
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
            let [pre, children, post] = ["pre", "children", "post"].map(|stage| hook(stage, node));
            let pre_doc = format!("Runs on each `{ident}`, before its children.");
            let children_doc =
                format!("Walks the children of each `{ident}`: `node.{default_body}(self)`.");
            let post_doc = format!("Runs on each `{ident}`, after its children.");
            let signature = quote!((&mut self, #argument: #reference #ty) -> #flow);
            quote! {
                #[doc = #pre_doc] fn #pre #signature { __ast::Proceed::PROCEED }
                #[doc = #children_doc] #[inline] fn #children #signature {
                    #walk_children(#argument, self)
                }
                #[doc = #post_doc] fn #post #signature { __ast::Proceed::PROCEED }
            }
        });
        let arguments = &grammar.parameters.arguments;
        let for_every_node = self.sees_every_node().then(|| {
            quote! {
                /// Runs on every production, before its own `pre` hook.
                #[inline] fn enter_node(&mut self, #argument: #node_ref<#tree, #arguments>) -> #flow { #flow::PROCEED }
                /// Runs on every production, after its own `post` hook.
                #[inline] fn leave_node(&mut self, #argument: #node_ref<#tree, #arguments>) -> #flow { #flow::PROCEED }
            }
        });
        let pruning = pruning_methods(grammar);
        let diagnostic = on_unimplemented(grammar, name);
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
    fn checked(step: &TokenStream) -> TokenStream {
        quote!(let __flow = #step; if __Proceed::stops(&__flow) { return __flow })
    }

    /// The result of the first step that stops the walk, or else of the last.
    fn sequence(&self, steps: &[TokenStream]) -> TokenStream {
        let flow = &self.grammar.names.flow;
        let Some((last, others)) = steps.split_last() else { return quote!(#flow::PROCEED) };
        others.iter().map(Self::checked).chain([last.clone()]).collect()
    }

    /// The functions that run a node's hooks in order. They take pointers, so that rustc does not
    /// count them among the nested instantiations of a walk, and are always inlined, so that the
    /// calls are direct.
    fn sequencers(&self) -> TokenStream {
        let Visitor { grammar, reference, name, generics, bounds, .. } = self;
        let Names { flow, tree, node_ref, .. } = &grammar.names;
        let arguments = &grammar.parameters.arguments;
        let hook = quote!(fn(&mut __V, #reference __N) -> #flow);
        let sequencer = |function: Ident, handle: TokenStream, steps: &[TokenStream]| {
            let steps = self.sequence(steps);
            quote! {
                #[inline(always)]
                fn #function<#generics __N>(
                    __node: #reference __N, __visitor: &mut __V, __is_guarded: __bool, __pre: #hook, __children: #hook, __post: #hook, #handle
                ) -> #flow where #bounds { #steps }
            }
        };
        let mut steps = vec![
            quote!(__pre(__visitor, __node)),
            quote!(if __is_guarded {
                __ast::guarded(__children, __visitor, __node)
            } else {
                __children(__visitor, __node)
            }),
            quote!(__post(__visitor, __node)),
        ];
        let mut functions = sequencer(self.named("__hooks"), quote!(), &steps);
        if self.sees_every_node() {
            steps.insert(0, quote!(#name::enter_node(__visitor, __handle)));
            steps.push(quote!(#name::leave_node(__visitor, __handle)));
            let handle = quote!(__handle: #node_ref<#tree, #arguments>);
            functions.extend(sequencer(self.named("__all_hooks"), handle, &steps));
        }
        functions
    }

    fn borrow(&self) -> TokenStream {
        if self.access == Access::Shared { quote!(&) } else { quote!(&mut) }
    }

    fn walks(&self) -> TokenStream {
        let Visitor { grammar, reference, walk_trait, generics, bounds, .. } = self;
        let flow = &grammar.names.flow;
        let methods = ["walk", "walk_children"].map(|stem| {
            let name = self.named(stem);
            quote!(#[inline] fn #name(#reference self, __visitor: &mut __V) -> #flow)
        });
        let rows =
            grammar.nodes.iter().enumerate().map(|(id, node)| (&node.ty, self.walk_node(id)));
        impls(quote!(impl<#generics> #walk_trait), bounds, methods, rows)
    }

    /// The bodies that walk a node with its hooks, and its children.
    fn walk_node(&self, id: NodeId) -> [TokenStream; 2] {
        let Visitor { grammar, name, walk, .. } = self;
        let Names { flow, node_ref, .. } = &grammar.names;
        let node = &grammar.nodes[id];
        let ident = &node.ident;
        let rank = Literal::usize_unsuffixed(node.id);
        let hooks = ["pre", "children", "post"].map(|stage| hook(stage, node));
        let (sequencer, handle) = if self.sees_every_node() && !node.is_choice() {
            (self.named("__all_hooks"), quote!(, #node_ref::#ident(self)))
        } else {
            (self.named("__hooks"), quote!())
        };
        let is_guarded = checks_stack(grammar, node);
        let pruning = grammar.holding.is_in_field[node.id]
            .then(|| quote!(if !#name::__enters(__visitor, #rank) { return #flow::PROCEED; }));
        let children = if node.is_choice() {
            let arms = arms(grammar, id, |_, member| {
                let borrow = self.borrow();
                let is_boxed = !grammar.nodes[member].is_choice();
                let member = if is_boxed { quote!(#borrow **__node) } else { quote!(__node) };
                quote!(#walk(#member, __visitor))
            });
            quote!(match self { #arms })
        } else {
            let fields = node.children().map(|(field, slot)| {
                let function = self.walker_of(slot);
                let borrow = self.borrow();
                let member = &field.member;
                quote!(#function(#borrow self.#member, __visitor))
            });
            self.sequence(&Vec::from_iter(fields))
        };
        [
            quote!(#pruning #sequencer(self, __visitor, #is_guarded #(, #name::#hooks)* #handle)),
            children,
        ]
    }

    /// The function that walks a field.
    fn walker_of(&self, slot: usize) -> TokenStream {
        let shared = match Common::of(&self.grammar.slots[slot]) {
            Some(Common::One) => return self.walk.clone(),
            Some(Common::Option) => self.named("__walk_option"),
            Some(Common::Vec) => self.named("__walk_list"),
            None => return self.helper(slot).into_token_stream(),
        };
        shared.into_token_stream()
    }

    fn walk_slot(&self, number: usize, slot: &Slot) -> TokenStream {
        let Visitor { grammar, reference, generics, bounds, .. } = self;
        let flow = &grammar.names.flow;
        let name = self.helper(number);
        let ty = &slot.shape.ty;
        let enters = enters(grammar, slot, |id| quote!(__V::__enters(__visitor, #id)));
        let steps = self.walk_shape(&slot.shape);
        quote! {
            #[inline]
            fn #name<#generics>(__item: #reference #ty, __visitor: &mut __V) -> #flow where #bounds {
                if #enters { #steps }
                #flow::PROCEED
            }
        }
    }

    /// Statements that walk the reference `__item`.
    fn walk_shape(&self, shape: &Shape) -> TokenStream {
        let borrow = self.borrow();
        let is_shared = self.access == Access::Shared;
        match &shape.form {
            Form::Node(_) => {
                let walk = &self.walk;
                Self::checked(&quote!(#walk(__item, __visitor)))
            }
            Form::Value { .. } => TokenStream::new(),
            Form::Tuple(elements) => {
                let elements =
                    elements.iter().enumerate().filter(|(_, element)| !element.is_value());
                let steps = elements.map(|(index, element)| {
                    let index: Index = index.into();
                    let steps = self.walk_shape(element);
                    quote!({ let __item = #borrow __item.#index; #steps })
                });
                steps.collect()
            }
            Form::Held(holder, item) => {
                let steps = self.walk_shape(item);
                match holder {
                    Holder::Option => quote!(if let __ast::Some(__item) = __item { #steps }),
                    Holder::Vec => quote!(for __item in __item { #steps }),
                    Holder::Container { key, .. } => {
                        let adapter = adapter(shape, *key, item);
                        let items = if is_shared { quote!(items) } else { quote!(items_mut) };
                        quote!(for __item in #adapter::#items(__item) { #steps })
                    }
                    Holder::Shared(pointer) if !is_shared => {
                        quote!(let __item = __ast::#pointer::make_mut(__item); #steps)
                    }
                    _ => quote!(let __item = #borrow **__item; #steps),
                }
            }
        }
    }
}
