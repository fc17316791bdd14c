//! `Observe`: the trait, and the walk that runs the hooks of many passes at each node.
//!
//! ```text
//! impl<'ast> __Hooks<'ast, Add> for Add {
//!     fn run<O: Observe<'ast>>(node: &'ast Add, pass: &mut O, at: &At, is_pre: bool) {
//!         if is_pre { pass.pre_add(node, at) } else { pass.post_add(node, at) }
//!     }
//! }
//! impl<'ast, L: __Listeners<'ast>> Walk<'ast, Watching, Watch<NodeRef<'ast>, L>, ()> for Add {
//!     fn walk(&'ast self, watch: &mut Watch<NodeRef<'ast>, L>) {
//!         let has_skips = watch.open(self, ADD_ID, L::hear::<Self, Self>);
//!         if watch.descends(has_skips) { self.walk_children(&mut watch.below(NodeRef::Add(self))) }
//!         watch.close(self, ADD_ID, L::hear::<Self, Self>, has_skips)
//!     }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::visit::dispatch;
use crate::emit::Output;
use crate::emit::code::{
    Stage, checks_stack, hook_doc, hook_key, number, on_unimplemented, pruning_methods,
};
use crate::emit::structure::walk::{Access, Driving, Spelling};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, Node, Parameters};

struct Observer<'a> {
    grammar: &'a Grammar,
    /// The tree's lifetime and the grammar's parameters, as declared and as arguments.
    generics: TokenStream,
    arguments: TokenStream,
    bounds: TokenStream,
    /// `NodeRef`, with its arguments.
    handle: TokenStream,
}

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let observer = observer(grammar);
    observer.public(output);
    output.hidden.extend(observer.listeners());
    output.hidden.extend(grammar.nodes.iter().map(|node| observer.node(node)));
    output.hidden.extend(grammar.hooks.iter().map(|hook| observer.around(hook)));
}

pub fn driving(grammar: &Grammar) -> Driving {
    let observer = observer(grammar);
    let pass = [quote!(__ast::Watching), observer.watch(&quote!('__walk)), quote!(())];
    let Observer { generics, arguments, bounds, .. } = observer;
    Driving { generics: quote!('__walk, #generics __L: __Listeners<#arguments>), bounds, pass }
}

fn observer(grammar: &Grammar) -> Observer<'_> {
    let Names { tree, node_ref, .. } = &grammar.names;
    let Parameters { declared, arguments, bounds, phantoms, .. } = &grammar.parameters;
    let handle = quote!(#node_ref<#tree, #arguments>);
    Observer {
        grammar,
        generics: quote!(#tree, #declared),
        arguments: quote!(#tree, #arguments),
        bounds: quote!(#bounds (#phantoms): #tree,),
        handle,
    }
}

impl Observer<'_> {
    fn public(&self, output: &mut Output) {
        let Observer { grammar, arguments, handle, .. } = self;
        let Names { observe, at, tree, node: argument, surroundings, .. } = &grammar.names;
        let Parameters { with_defaults, bounds, .. } = &grammar.parameters;
        let signature = |ty: &TokenStream| quote!((&mut self, #argument: #ty, #surroundings: &#at<'_, #arguments>) {});
        let stages = [(Stage::Pre, "before"), (Stage::Post, "after")];
        let of_nodes = grammar.nodes.iter().flat_map(|node| {
            stages.map(|(stage, when)| {
                let Node { ident, ty, .. } = node;
                let doc = format!("Runs on each `{ident}`, {when} its children.");
                let (name, signature) = (stage.of(node), signature(&quote!(&#tree #ty)));
                quote!(#[doc = #doc] fn #name #signature)
            })
        });
        let of_types = grammar.hooks.iter().flat_map(|hook| {
            stages.map(|(stage, _)| {
                let (doc, name, ty) = (hook_doc(stage, hook), stage.of_hook(hook), &hook.ty);
                let signature = signature(&quote!(&#tree #ty));
                quote!(#[doc = #doc] fn #name #signature)
            })
        });
        let (of_any, pruning) = (signature(handle), pruning_methods(grammar));
        let diagnostic = on_unimplemented(grammar, observe);
        output.public.push(quote! {
            /// A pass that reads a tree, knows the ancestors of each node, and can share a walk with
            /// others. Start it with `node.observe(&mut pass)`, or `node.observe(&mut (one, two))`.
            #diagnostic
            pub trait #observe<#tree, #with_defaults> where #bounds {
                /// Runs on every production, before its own `pre` hook.
                #[inline] fn enter_node #of_any
                /// Runs on every production, after its own `post` hook.
                #[inline] fn leave_node #of_any
                #(#of_nodes)* #(#of_types)* #pruning
                #[doc(hidden)]
                fn __has(&self, _: __ast::observe::HookId) -> __ast::bool { true }
            }
        });
        output.public.push(quote! {
            /// Where an observer is in the tree.
            #[allow(type_alias_bounds)]
            pub type #at<'__walk, #tree, #with_defaults> = __ast::At<'__walk, #handle>;
        });
        output.public.push(quote!(
            #[doc(hidden)]
            pub use __ast::Observable as _;
        ));
    }

    /// The traits that take one hook to every observer of a walk, through pairs and lists of them.
    /// They are generated because the runtime cannot name a grammar's `Observe`.
    fn listeners(&self) -> TokenStream {
        let Observer { grammar, generics, arguments, bounds, handle, .. } = self;
        let Names { observe, tree, .. } = &grammar.names;
        let (observer, listeners) =
            (quote!(?__ast::Sized + #observe<#arguments>), quote!(__Listeners<#arguments>));
        let run = self.run_signature(&quote!(__T));
        let hear = quote! {
            fn hear<__H: __Hooks<#arguments __T>, __T>(&mut self, __node: &#tree __T, __round: &mut __ast::Round<'_, #handle>)
        };
        let enters =
            quote!(fn enters(&self, __id: __ast::usize, __are_several: __ast::bool) -> __ast::bool);
        let has = quote!(fn has(&self, __hook: __ast::observe::HookId) -> __ast::bool);
        let (heard, entered) =
            (quote!(hear::<__H, __T>(__node, __round)), quote!(enters(__id, __are_several)));
        quote! {
            pub trait __Hooks<#generics __T> where #bounds { #run; }
            pub trait __Listeners<#generics>: __ast::Listeners where #bounds { #hear; #enters; #has; }
            impl<#generics __P: #observer> __ast::Observes<__P> for #handle where #bounds {}
            impl<#generics __L: #listeners> __ast::Asks<__L> for #handle where #bounds {
                #[inline(always)]
                fn enters(__listeners: &__L, __id: __ast::usize, __are_several: __ast::bool) -> __ast::bool {
                    __listeners.#entered
                }
            }
            impl<#generics __P: #observer> #listeners for __ast::Listener<'_, __P> where #bounds {
                #[inline(always)] #hear { __ast::Listener::hear(self, __node, __round, __H::run::<__P>) }
                #[inline(always)] #enters { __ast::Listener::enters(self, __id, __are_several, #observe::__enters) }
                #has { #observe::__has(__ast::Listener::pass(self), __hook) }
            }
            impl<#generics __A: #listeners, __B: #listeners> #listeners for (__A, __B) where #bounds {
                #[inline(always)] #hear { self.0.#heard; self.1.#heard }
                #[inline(always)] #enters { self.0.#entered || self.1.#entered }
                #has { self.0.has(__hook) || self.1.has(__hook) }
            }
            impl<#generics __L: #listeners> #listeners for __ast::observe::Roster<__L> where #bounds {
                #[inline(always)] #hear { Self::hear(self, __round.hook, __L::has, |__listeners| __listeners.#heard) }
                #[inline] #enters { Self::enters(self, __id, __are_several, __L::enters) }
                #has { Self::any(self, |__listeners| __listeners.has(__hook)) }
            }
        }
    }

    /// The type of the walk's pass, for the listeners `__L`.
    fn watch(&self, lifetime: &TokenStream) -> TokenStream {
        let handle = &self.handle;
        quote!(__ast::Watch<#lifetime, #handle, __L>)
    }

    fn run_signature(&self, ty: &TokenStream) -> TokenStream {
        let Observer { grammar, arguments, handle, .. } = self;
        let Names { observe, tree, .. } = &grammar.names;
        quote! {
            fn run<__O: ?__ast::Sized + #observe<#arguments>>(
                __node: &#tree #ty, __pass: &mut __O, __at: &__ast::At<'_, #handle>, __is_pre: __ast::bool,
            )
        }
    }

    /// Gives two pieces for the type `ty`: the `__Hooks` impl, which runs one observer's `pre` or
    /// `post` hook, and the statements that run every observer's hooks around `inside`.
    fn hooks(
        &self,
        (id, owner): (usize, &TokenStream),
        ty: &TokenStream,
        [pre, post]: [TokenStream; 2],
        inside: &TokenStream,
    ) -> (TokenStream, TokenStream) {
        let Observer { generics, arguments, bounds, .. } = self;
        let run = self.run_signature(ty);
        let implementation = quote! {
            impl<#generics> __Hooks<#arguments #ty> for #owner where #bounds {
                #[inline(always)] #run { if __is_pre { #pre } else { #post } }
            }
        };
        let (id, hear) = (number(id), quote!(__L::hear::<Self, #ty>));
        let inside = (!inside.is_empty())
            .then(|| quote!(if __ast::Watch::descends(__pass, __has_skips) { #inside }));
        let steps = quote! {
            let __has_skips = __ast::Watch::open(__pass, __node, #id, #hear);
            #inside
            __ast::Watch::close(__pass, __node, #id, #hear, __has_skips)
        };
        (implementation, steps)
    }

    fn node(&self, node: &Node) -> TokenStream {
        let Observer { grammar, generics, arguments, bounds, .. } = self;
        let watch = self.watch(&quote!('_));
        let (Names { observe, tree, node_ref, .. }, Node { ident, ty, .. }) =
            (&grammar.names, node);
        let [mut pre, mut post] = [Stage::Pre, Stage::Post].map(|stage| {
            let name = stage.of(node);
            quote!(#observe::#name(__pass, __node, __at);)
        });
        let pass = quote!(__ast::Watching, #watch, ());
        let children =
            Spelling::new(grammar, Access::Shared).children(grammar, &quote!(Self), &pass);
        let inside = if node.is_choice() {
            quote!(#children(__node, __pass))
        } else {
            let handle = quote!(#node_ref::#ident(__node));
            pre = quote!(#observe::enter_node(__pass, #handle, __at); #pre);
            post.extend(quote!(#observe::leave_node(__pass, #handle, __at);));
            let below = quote!(&mut __ast::Watch::below(__pass, #handle));
            match (node.walked().next(), checks_stack(grammar, node)) {
                (None, _) if grammar.in_place.is_none() => TokenStream::new(),
                (_, true) => quote!(__ast::guarded(#children, __node, #below)),
                (_, false) => quote!(#children(__node, #below)),
            }
        };
        let (hooks, steps) = self.hooks((node.id, ty), ty, [pre, post], &inside);
        let id = number(node.id);
        let pruned = grammar.holding.is_in_field[node.id].then(|| {
            quote!(if !<__ast::Watching as __ast::Driver<#watch, ()>>::enters(__pass, #id) { return })
        });
        let watch = self.watch(&quote!('__walk));
        let implement = |name: TokenStream, methods: TokenStream| {
            quote! {
                impl<'__walk, #generics __L: __Listeners<#arguments>> __ast::#name<#tree, __ast::Watching, #watch, ()>
                for #ty where #bounds { #methods }
            }
        };
        let walk = quote!(#[inline] fn walk(&#tree self, __pass: &mut #watch) { let __node = self; #pruned #steps });
        let walk = implement(quote!(Walk), walk);
        let members = node.is_choice().then(|| {
            let (spelling, pass) = (
                Spelling::new(grammar, Access::Shared),
                [quote!(__ast::Watching), watch.clone(), quote!(())],
            );
            implement(quote!(Children), dispatch(grammar, node, &spelling, &pass))
        });
        quote!(#hooks #walk #members)
    }

    fn around(&self, hook: &Hook) -> TokenStream {
        let Observer { grammar, generics, arguments, bounds, .. } = self;
        let (Names { observe, tree, .. }, key, ty) = (&grammar.names, hook_key(hook), &hook.ty);
        let calls = [Stage::Pre, Stage::Post].map(|stage| {
            let name = stage.of_hook(hook);
            quote!(#observe::#name(__pass, __node, __at))
        });
        let (hooks, steps) =
            self.hooks((hook.id, &key), ty, calls, &quote!(__inner(__node, __pass)));
        let watch = self.watch(&quote!('__walk));
        quote! {
            #hooks
            impl<'__walk, #generics __L: __Listeners<#arguments>> __ast::Around<#tree, #ty, __ast::Watching, #watch, ()>
            for #key where #bounds {
                #[inline(always)]
                fn around(__node: &#tree #ty, __pass: &mut #watch, __inner: fn(&#tree #ty, &mut #watch)) { #steps }
            }
        }
    }
}
