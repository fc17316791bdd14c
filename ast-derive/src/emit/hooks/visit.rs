//! `Visit` and `VisitMut`: the traits, and the order of each node's hooks.
//!
//! ```text
//! impl<'ast, V: Visit<'ast, R>, R> Walk<'ast, Visiting<__Grammar>, V, R> for Add {
//!     fn walk(&'ast self, pass: &mut V) -> R {
//!         __hooks(self, pass, Visit::pre_add, Visit::children_add, Visit::post_add)
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::emit::code::{
    Stage, along, any_variant, checks_stack, choice_guard, hook_doc, hook_key, is_sought, marker,
    number, on_unimplemented, pruning_methods,
};
use crate::emit::structure::walk::{Access, Driving, Spelling};
use crate::emit::{Output, path};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, Node, Parameters};

struct Visitor<'a> {
    grammar: &'a Grammar,
    spelling: Spelling,
    name: &'a Ident,
    /// The type that stands for the grammar.
    marker: TokenStream,
    /// The type that stands for this kind of pass, such as `Visiting<__Grammar>`.
    key: TokenStream,
    /// The generic parameters, without their brackets, and bounds of code that walks with some `__V`.
    generics: TokenStream,
    bounds: TokenStream,
    /// The trait's own parameters and bounds.
    header: TokenStream,
}

pub fn emit(grammar: &Grammar, access: Access, output: &mut Output) {
    let visitor = Visitor::new(grammar, access);
    let Visitor { spelling, name, marker, key, generics, bounds, .. } = &visitor;
    let flow = &grammar.names.flow;
    output.public.push(visitor.hooks());
    output.hidden.extend(visitor.sequencers());
    let trail = path::trail(grammar, name);
    output.hidden.extend(quote! {
        impl<#generics> __ast::Enters<#key, __V, #flow> for #marker where #bounds {
            #[inline(always)]
            fn enters(__pass: &__V, __id: __ast::usize) -> __ast::bool { #name::__enters(__pass, __id) }
            #trail
        }
    });
    let parts = [key.clone(), quote!(__V), quote!(#flow)];
    let pass = quote!(#(#parts),*);
    let implement = |stem| {
        let bound = spelling.bound(stem, &pass);
        quote!(impl<#generics> #bound for)
    };
    let (walk, children, reference) =
        (implement("Walk"), implement("Children"), &spelling.reference);
    let method = spelling.name("walk");
    let signature = quote!(#[inline] fn #method(#reference self, __pass: &mut __V) -> #flow);
    for node in &grammar.nodes {
        let (ty, body) = (&node.ty, visitor.in_order(node));
        output.hidden.extend(quote!(#walk #ty where #bounds { #signature { #body } }));
        if node.is_choice() {
            let methods = dispatch(grammar, node, spelling, &parts);
            output.hidden.extend(quote!(#children #ty where #bounds { #methods }));
        }
    }
    output.hidden.extend(grammar.hooks.iter().map(|hook| visitor.around(hook)));
}

pub fn driving(grammar: &Grammar, access: Access) -> Driving {
    let (Visitor { key, generics, bounds, .. }, flow) =
        (Visitor::new(grammar, access), &grammar.names.flow);
    Driving { generics, bounds, pass: [key, quote!(__V), quote!(#flow)] }
}

/// The methods of a choice's `Children` impl, which walk its member. `pass` is the kind of pass,
/// its type, and what its hooks return.
///
/// In a recursive choice such as `Expr`, a leaf such as `Num` is walked inline, and the other
/// members in a function that checks the stack. A leaf is thus spared a call, the check, and a jump
/// that is hard to predict.
pub fn dispatch(
    grammar: &Grammar,
    choice: &Node,
    spelling: &Spelling,
    pass: &[TokenStream; 3],
) -> TokenStream {
    let (Spelling { reference, .. }, [_, visitor, flow]) = (spelling, pass);
    let pass = quote!(#(#pass),*);
    let walk = spelling.bound("Walk", &pass);
    let [method, outer, inner] =
        ["walk", "walk_children", "walk_inner"].map(|stem| spelling.name(stem));
    let children = spelling.bound("Children", &pass);
    let arms = |wanted: &dyn Fn(&Node) -> bool| {
        let members = choice.members().iter().map(|member| &grammar.nodes[member.node]).enumerate();
        let arms = members.filter(|(_, node)| wanted(node)).map(|(variant, node)| {
            let (pattern, ty) = (along(grammar, &[(choice.id, variant)], quote!(__node)), &node.ty);
            quote!(#pattern => <#ty as #walk>::#method(__node, __pass),)
        });
        TokenStream::from_iter(arms)
    };
    let signature = quote!((#reference self, __pass: &mut #visitor) -> #flow);
    let only = quote!(<const __ONLY: __ast::u64>);
    let again = quote!(<Self as #children>::#inner);
    let (leaves, guard) =
        (arms(&Node::is_leaf), choice_guard(grammar, choice, quote!(#again, self, __pass)));
    if leaves.is_empty() || guard.is_none() {
        let guard =
            choice_guard(grammar, choice, quote!(<Self as #children>::#outer::<0>, self, __pass));
        let arms = arms(&|_| true);
        return quote!(#[inline] fn #outer #only #signature { #guard match self { #arms } });
    }
    let others = arms(&|node| !node.is_leaf());
    quote! {
        #[inline] fn #outer #only #signature { match self { #leaves _ => #again(self, __pass) } }
        #[inline(never)] fn #inner #signature { #guard match self { #others _ => __ast::Proceed::PROCEED } }
    }
}

impl<'a> Visitor<'a> {
    fn new(grammar: &'a Grammar, access: Access) -> Self {
        let Names { flow, tree, .. } = &grammar.names;
        let Parameters { declared, with_defaults, arguments, phantoms, .. } = &grammar.parameters;
        let spelling = Spelling::new(grammar, access);
        let (name, kind) = match access {
            Access::Shared => (&grammar.names.visit, quote!(Visiting)),
            Access::Mutable => (&grammar.names.visit_mut, quote!(Changing)),
        };
        let mut bounds = spelling.bounds(grammar, &grammar.parameters);
        let mut marker = marker(grammar);
        let (mut outlives, mut outlives_default) = (TokenStream::new(), TokenStream::new());
        // `NodeRef<'ast, T>` needs `T: 'ast`. The trait gets a hidden parameter whose default,
        // `&'ast __Grammar<T>`, implies that bound, so that the user's impls need not state it.
        if access == Access::Shared && grammar.apis.reflect && !phantoms.is_empty() {
            bounds.extend(quote!((#phantoms): #tree,));
            (outlives, outlives_default) =
                (quote!(__Outlives,), quote!(__Outlives = &#tree #marker));
            marker = quote!(__Grammar<#arguments __Outlives>);
        }
        let lifetime = &spelling.lifetime;
        Visitor {
            grammar,
            name,
            key: quote!(__ast::#kind<#marker>),
            marker,
            generics: quote!(#lifetime #declared __V: ?__ast::Sized + #name<#lifetime #arguments #flow, #outlives>, #flow: __ast::Flow, #outlives),
            header: quote!(#name<#lifetime #with_defaults #flow: __ast::Flow = (), #outlives_default> where #bounds),
            bounds,
            spelling,
        }
    }

    /// Whether the trait has `enter_node` and `leave_node`.
    fn sees_every_production(&self) -> bool {
        match self.spelling.access {
            Access::Shared => self.grammar.apis.reflect,
            Access::Mutable => self.grammar.apis.reflect_mut,
        }
    }

    /// Whether `for_each_mut` runs through the trait, and so has to be offered each node.
    fn offers_nodes(&self) -> bool {
        self.spelling.access == Access::Mutable && self.grammar.apis.reflect
    }

    fn hooks(&self) -> TokenStream {
        let Visitor { grammar, spelling, name, key, header, .. } = self;
        let Names { flow, tree, node: argument, node_ref, node_mut, .. } = &grammar.names;
        let doc = match spelling.access {
            Access::Shared => "A pass that reads a tree. Start it with `node.visit(&mut pass)`.",
            Access::Mutable => {
                "A pass that changes a tree in place. Start it with `node.visit_mut(&mut pass)`."
            }
        };
        let (default_body, pass) = (spelling.name("visit_children"), quote!(#key, Self, #flow));
        let reference = &spelling.reference;
        let signature = |ty: &TokenStream| quote!((&mut self, #argument: #reference #ty) -> #flow);
        let proceed = quote!({ __ast::Proceed::PROCEED });
        let of_nodes = grammar.nodes.iter().map(|node| {
            let Node { ident, ty, .. } = node;
            let [pre, children, post] = Stage::ALL.map(|stage| stage.of(node));
            let pre_doc = format!("Runs on each `{ident}`, before its children.");
            let children_doc =
                format!("Walks the children of each `{ident}`: `node.{default_body}(self)`.");
            let post_doc = format!("Runs on each `{ident}`, after its children.");
            let (signature, function) = (signature(ty), spelling.children(grammar, ty, &pass));
            let walk = if checks_stack(grammar, node) {
                quote!(__ast::guarded(#function, #argument, self))
            } else {
                quote!(#function(#argument, self))
            };
            quote! {
                #[doc = #pre_doc] fn #pre #signature #proceed
                #[doc = #children_doc] #[inline] fn #children #signature { #walk }
                #[doc = #post_doc] fn #post #signature #proceed
            }
        });
        let of_types = grammar.hooks.iter().flat_map(|hook| {
            [Stage::Pre, Stage::Post].map(|stage| {
                let (doc, name, signature) =
                    (hook_doc(stage, hook), stage.of_hook(hook), signature(&hook.ty));
                quote!(#[doc = #doc] fn #name #signature #proceed)
            })
        });
        let arguments = &grammar.parameters.arguments;
        let for_every_node = self.sees_every_production().then(|| {
            let handle = match spelling.access {
                Access::Shared => quote!(#node_ref<#tree, #arguments>),
                Access::Mutable => quote!(#node_mut<'_, #arguments>),
            };
            quote! {
                /// Runs on every production, before its own `pre` hook.
                #[inline] fn enter_node(&mut self, #argument: #handle) -> #flow #proceed
                /// Runs on every production, after its own `post` hook.
                #[inline] fn leave_node(&mut self, #argument: #handle) -> #flow #proceed
            }
        });
        let offer = self.offers_nodes().then(|| {
            quote!(#[doc(hidden)] #[inline(always)] fn __offer(&mut self, _: __AnyMut<'_, #arguments>) {})
        });
        let (pruning, tracked_path) = (pruning_methods(grammar), path::tracked_path(grammar));
        let diagnostic = on_unimplemented(grammar, name);
        quote! {
            #[doc = #doc]
            ///
            /// Each node runs its `pre`, `children` and `post` hooks, inside those of its choices.
            /// Hooks that return `ControlFlow<B>` or `Result<(), E>` can end the walk.
            #diagnostic
            pub trait #header { #tracked_path #for_every_node #(#of_nodes)* #(#of_types)* #pruning #offer }
        }
    }

    /// `__hooks` and `__all_hooks`, which run a node's hooks in order.
    ///
    /// They take the hooks as function pointers, so that rustc does not count them among the nested
    /// instantiations of a walk. They are always inlined, so the calls are still direct.
    fn sequencers(&self) -> TokenStream {
        let Visitor { grammar, spelling, name, key, generics, bounds, .. } = self;
        let Names { flow, tree, node_ref, .. } = &grammar.names;
        let (arguments, reference) = (&grammar.parameters.arguments, &spelling.reference);
        let hook = quote!(fn(&mut __V, #reference __N) -> #flow);
        let identified = grammar.apis.path.then(|| quote!(: __ast::path::Identified));
        let scoped = |scope: TokenStream, body: TokenStream| {
            let trail = quote!(<#key as __ast::Driver<__V, #flow>>::trail);
            match grammar.apis.path {
                true => path::scoped(&quote!(#scope(__pass, #trail, &*__node)), &body),
                false => body,
            }
        };
        let sequencer = |function: Ident, handle: TokenStream, steps: &[TokenStream]| {
            let steps = scoped(quote!(at_node), sequence(steps));
            quote! {
                #[inline(always)]
                fn #function<#generics __N #identified>(
                    __node: #reference __N, __pass: &mut __V, __id: __ast::usize, __is_in_field: __ast::bool,
                    __pre: #hook, __children: #hook, __post: #hook, #handle
                ) -> #flow where #bounds {
                    if __is_in_field && !#name::__enters(__pass, __id) { return __ast::Proceed::PROCEED }
                    #steps
                }
            }
        };
        let mut steps = vec![
            quote!(__pre(__pass, __node)),
            scoped(quote!(in_children), quote!(__children(__pass, __node))),
            quote!(__post(__pass, __node)),
        ];
        let mut functions = sequencer(spelling.name("__hooks"), quote!(), &steps);
        if self.sees_every_production() {
            // A `NodeMut` cannot be kept while the other hooks run, so a function makes one each time.
            // Its second argument tells rustc that the grammar's parameters outlive the borrow.
            let (handle, given) = match spelling.access {
                Access::Shared => {
                    (quote!(__handle: #node_ref<#tree, #arguments>), quote!(__handle))
                }
                Access::Mutable => {
                    let (node_mut, marker) = (&grammar.names.node_mut, marker(grammar));
                    let make = quote! {
                        for<'__node> fn(&'__node mut __N, __ast::PhantomData<&'__node #marker>) -> #node_mut<'__node, #arguments>
                    };
                    (quote!(__handle: #make), quote!(__handle(__node, __ast::PhantomData)))
                }
            };
            steps.insert(0, quote!(#name::enter_node(__pass, #given)));
            steps.push(quote!(#name::leave_node(__pass, #given)));
            functions.extend(sequencer(spelling.name("__all_hooks"), handle, &steps));
        }
        functions
    }

    /// Offers `node`, of the node type or hook `id`, to the closure of a `for_each_mut`.
    fn offer(&self, id: usize, node: TokenStream) -> Option<TokenStream> {
        let (name, variant) = (self.name, any_variant(id));
        self.offers_nodes().then(|| quote!(#name::__offer(__pass, __AnyMut::#variant(#node));))
    }

    fn in_order(&self, node: &Node) -> TokenStream {
        let Visitor { grammar, spelling, name, .. } = self;
        let (Names { node_ref, node_mut, .. }, ident) = (&grammar.names, &node.ident);
        let (sequencer, handle) = if self.sees_every_production() && !node.is_choice() {
            let handle = match spelling.access {
                Access::Shared => quote!(, #node_ref::#ident(self)),
                Access::Mutable => quote!(, |__node, _| #node_mut::#ident(__node)),
            };
            (spelling.name("__all_hooks"), handle)
        } else {
            (spelling.name("__hooks"), quote!())
        };
        let (id, is_in_field) = (number(node.id), grammar.holding.is_in_field[node.id]);
        let hooks = Stage::ALL.map(|stage| stage.of(node));
        let offer = self.offer(node.id, quote!(self));
        quote!(#offer #sequencer(self, __pass, #id, #is_in_field #(, #name::#hooks)* #handle))
    }

    fn around(&self, hook: &Hook) -> TokenStream {
        let Visitor { grammar, spelling, name, key: kind, generics, bounds, .. } = self;
        let (flow, reference, ty) = (&grammar.names.flow, &spelling.reference, &hook.ty);
        let key = hook_key(hook);
        let around = spelling.bound("Around", &quote!(#ty, #kind, __V, #flow));
        let [pre, post] = [Stage::Pre, Stage::Post].map(|stage| stage.of_hook(hook));
        let steps = [
            quote!(#name::#pre(__pass, __node)),
            quote!(__inner(__node, __pass)),
            quote!(#name::#post(__pass, __node)),
        ];
        let offer = self.offer(hook.id, quote!(__node)).filter(|_| is_sought(grammar, hook));
        let steps = sequence(&steps);
        quote! {
            impl<#generics> #around for #key where #bounds {
                #[inline(always)]
                fn around(__node: #reference #ty, __pass: &mut __V, __inner: fn(#reference #ty, &mut __V) -> #flow) -> #flow { #offer #steps }
            }
        }
    }
}

/// Runs `steps` until one stops the walk, and gives the result of the last that ran.
fn sequence(steps: &[TokenStream]) -> TokenStream {
    let (others, last) = steps.split_at(steps.len() - 1);
    quote!(#(let __flow = #others; if __ast::Proceed::stops(&__flow) { return __flow })* #(#last)*)
}
