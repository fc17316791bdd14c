//! The order of a node's hooks.
//!
//! A hook may return another kind of node, so a choice looks at its variant three times: for the
//! `pre` hooks, for the children, and for the `post` hooks. Each of those functions has a flag
//! that says whether nested choices run their own hooks, which they do unless the node has left
//! the choices that it came through.
//!
//! ```text
//! fn hooks<const ALL: bool>(node: Expr, pass: &mut V) -> Expr {
//!     let node = __pre_0::<true>(pass.pre_expr(node), pass);
//!     if !ALL { return node }
//!     let node = __post_0::<true>(pass.children_expr(node), pass);
//!     pass.post_expr(node)
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::results::{arity_marker, unit};
use super::{Pass, Resolved};
use crate::emit::code::{ARMS_PER_FUNCTION, Results, Stage, along, marker, raise, takes_field};
use crate::emit::in_place::deriving;
use crate::emit::path;
use crate::emit::types::narrowing::narrowed;
use crate::model::{Arity, Grammar, Node, NodeId};

/// Whether the choices inside a choice run their own hooks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nested {
    Run,
    Skip,
}

impl Pass<'_> {
    pub(super) fn steps(&self, node: &Resolved<'_>) -> TokenStream {
        let Pass { generics, bounds, .. } = self;
        let transformer = quote!(__V);
        let ty = &node.node.ty;
        let step = self.step_trait(node, &transformer);
        let argument = node.argument();
        let result = self.returns(&node.result(), &transformer);
        let same = self.returns(&argument, &transformer);
        let [hooks, children] = if node.node.is_choice() {
            self.choice_steps(node)
        } else {
            self.production_steps(node)
        };
        let [hooks, children] = [hooks, children].map(|body| self.succeed(body));
        let dispatch = node.node.is_choice().then(|| self.dispatch(node));
        let [inline_hooks, hooks, helpers] = self.guarded_hooks(node, &step, &hooks);
        let inline = inline_children(self.grammar, node.node);
        quote! {
            impl<#generics> #step for #ty where #bounds {
                #inline_hooks
                fn hooks<const __ALL: __ast::bool>(__node: #argument, __pass: &mut __V) -> #result { #hooks }
                #inline
                fn children<const __ONLY: __ast::u64>(mut __node: #argument, __pass: &mut __V) -> #same { #children }
            }
            #dispatch #helpers
        }
    }

    fn call_hook(&self, stage: Stage, node: &Resolved<'_>, argument: TokenStream) -> TokenStream {
        let (hook, check) = (self.hook_path(stage, node), &self.check);
        if stage != Stage::Children || !self.grammar.apis.path {
            return quote!(#hook(__pass, #argument) #check);
        }
        let trail = self.trail();
        quote!(__ast::path::call_children(__pass, #trail, #argument, #hook) #check)
    }

    /// Calls the function that matches on a choice for `stage`: `__pre_0`, `__children_0` or
    /// `__post_0`.
    fn inside(
        &self,
        stage: Stage,
        choice: NodeId,
        nested: Nested,
        argument: TokenStream,
    ) -> TokenStream {
        let runs_hooks = nested == Nested::Run;
        let function = self.helper(stage.word(), choice, quote!(#runs_hooks));
        let check = &self.check;
        quote!(#function(#argument, __pass) #check)
    }

    /// Replaces each of `results` by the results of `step`, in which it is `__node`.
    pub(super) fn bind(
        &self,
        arity: Arity,
        results: TokenStream,
        step: TokenStream,
    ) -> TokenStream {
        let marker = arity_marker(arity);
        match arity {
            Arity::ONE => quote!({ let __node = #results; #step }),
            _ if self.is_fallible => {
                quote!(#marker::try_bind::<_, _, __V::Error>(#results, |__node| __ast::Ok(#step))?)
            }
            _ => quote!(#marker::bind(#results, |__node| #step)),
        }
    }

    /// Moves the value out of `boxed` into the variable `content`, evaluates `results`, and boxes
    /// each of them. A single result reuses the allocation.
    pub(super) fn in_box(
        &self,
        boxed: TokenStream,
        content: TokenStream,
        results: Results,
    ) -> Results {
        let Results { code, arity } = results;
        let marker = arity_marker(arity);
        let code = match arity {
            Arity::ONE => {
                quote!({ let mut __box = #boxed; let #content = *__box; *__box = #code; __box })
            }
            _ if self.is_fallible => {
                quote!(#marker::try_in_box::<_, __V::Error>(#boxed, |#content| __ast::Ok(#code))?)
            }
            _ => quote!(#marker::in_box(#boxed, |#content| #code)),
        };
        Results { code, arity }
    }

    /// Evaluates `pre`, and then `rest` on each of its results. Only `pre` runs if the const
    /// parameter `__ALL` is false, as in `pre_transform`.
    fn after_pre(&self, node: &Resolved<'_>, pre: TokenStream, rest: TokenStream) -> TokenStream {
        let all = self.bind(node.context.arity, quote!(__results), rest);
        quote!({ let __results = #pre; if __ALL { #all } else { __results } })
    }

    /// The children and `post` hook of the production in `__node`, without the hooks of a choice.
    fn finish_production(&self, choice: NodeId) -> TokenStream {
        self.inside(
            Stage::Post,
            choice,
            Nested::Skip,
            self.inside(Stage::Children, choice, Nested::Skip, quote!(__node)),
        )
    }

    fn production_steps(&self, node: &Resolved<'_>) -> [TokenStream; 2] {
        let pre = self.call_hook(Stage::Pre, node, quote!(__node));
        let fields = node.node.walked().map(|(field, slot)| {
            let member = &field.member;
            let helper = self.helper("slot", slot, quote!());
            let check = &self.check;
            let (is_taken, pass) =
                (takes_field(member), path::in_field(self.grammar, &self.trail(), field));
            quote!(if #is_taken { __node.#member = #helper(__node.#member, #pass) #check; })
        });
        let owner = self.grammar.apis.path.then(|| {
            let kind = path::kind_number(self.grammar, node.node);
            quote!(let __owner = __ast::path::owned(#kind);)
        });
        let hooks = if node.is_pinned() {
            let [children, post] = [Stage::Children, Stage::Post]
                .map(|stage| self.call_hook(stage, node, quote!(__node)));
            self.after_pre(node, pre, quote!({ let __node = #children; #post }))
        } else {
            let (finish, check) =
                (self.helper("finish", node.context.target, quote!(__ALL)), &self.check);
            quote!(#finish(#pre, __pass) #check)
        };
        match self.grammar.in_place {
            Some(_) => [hooks, self.derived_fields()],
            None => [hooks, quote!({ #owner #(#fields)* __node })],
        }
    }

    /// Transforms the fields of `__node` with the code that its `#[derive(Node)]` wrote.
    fn derived_fields(&self) -> TokenStream {
        let marker = marker(self.grammar);
        let (mode, error) = match self.is_fallible {
            true => (quote!(Fallible<__V::Error>), quote!(__V::Error)),
            false => (quote!(Plain), quote!(__ast::Infallible)),
        };
        let (probe, kind) = (
            deriving(self.grammar, &quote!(Self)),
            quote!(__in::Rebuilding<#marker, __ast::#mode>),
        );
        let mapped = quote!(#probe::map::<__ONLY, #kind, __V, #error>(__node, __pass));
        if self.is_fallible { quote!(#mapped?) } else { quote!(__ast::in_place::certain(#mapped)) }
    }

    /// `within` if the result `__node` still fits the choice, and otherwise `outside`. The hook of
    /// a nested choice `Lit` may return an `Expr` that is no `Lit`.
    fn by_fit(
        &self,
        choice: &Resolved<'_>,
        within: TokenStream,
        outside: TokenStream,
    ) -> TokenStream {
        if choice.is_pinned() {
            return within;
        }
        let narrowed = narrowed(self.grammar, choice.context.target, choice.id);
        quote! {
            match #narrowed {
                __ast::Ok(__node) => #within,
                __ast::Err(__node) => #outside,
            }
        }
    }

    /// The `post` hooks of `argument`, which is a `choice`, innermost first.
    fn post_choice(&self, choice: &Resolved<'_>, argument: TokenStream) -> TokenStream {
        let own = self.call_hook(Stage::Post, choice, quote!(__node));
        self.bind(
            choice.context.arity,
            self.inside(Stage::Post, choice.id, Nested::Run, argument),
            self.by_fit(choice, own, unit(choice.context.arity, quote!(__node))),
        )
    }

    fn choice_steps(&self, choice: &Resolved<'_>) -> [TokenStream; 2] {
        let arity = choice.context.arity;
        let target = choice.context.target;
        let inner_pre = self.by_fit(
            choice,
            self.inside(Stage::Pre, choice.id, Nested::Run, quote!(__node)),
            self.inside(Stage::Pre, target, Nested::Skip, quote!(__node)),
        );
        let rest = self.by_fit(
            choice,
            self.post_choice(choice, self.call_hook(Stage::Children, choice, quote!(__node))),
            self.finish_production(target),
        );
        let pre = self.bind(arity, self.call_hook(Stage::Pre, choice, quote!(__node)), inner_pre);
        [
            self.after_pre(choice, pre, rest),
            self.inside(Stage::Children, choice.id, Nested::Run, quote!(__node)),
        ]
    }

    fn dispatch(&self, choice: &Resolved<'_>) -> TokenStream {
        let (grammar, result) = (self.grammar, choice.result());
        TokenStream::from_iter([
            self.matcher(Stage::Pre, choice, &result, |variant, member| {
                self.hook_arm(Stage::Pre, choice, variant, member)
            }),
            self.matcher(Stage::Children, choice, &choice.node.ty, |variant, member| {
                along(grammar, &[(choice.id, variant)], self.children_of_member(member))
            }),
            self.matcher(Stage::Post, choice, &result, |variant, member| {
                self.hook_arm(Stage::Post, choice, variant, member)
            }),
            self.finisher(choice),
        ])
    }

    /// The function for `stage` that matches on a choice, with an `arm` for each variant.
    ///
    /// A wide choice gets a chain of functions, each of which hands the variants that it does not
    /// match to the next. For each owned node with a lifetime, the borrow checker makes a new type
    /// for every production of the choice. One function of 1,000 arms would make millions, and slow
    /// the rest of the crate too. Short functions number their lifetimes alike, and share the types.
    fn matcher(
        &self,
        stage: Stage,
        choice: &Resolved<'_>,
        returns: &TokenStream,
        arm: impl Fn(usize, &Resolved<'_>) -> TokenStream,
    ) -> TokenStream {
        let Pass { grammar, generics, bounds, check, .. } = self;
        let (ty, returns) = (&choice.node.ty, self.returns(returns, &quote!(__V)));
        let inline = match stage {
            Stage::Children => inline_children(grammar, choice.node),
            Stage::Pre | Stage::Post => quote!(#[inline]),
        };
        let job = |link: usize| match link {
            0 => stage.word().to_owned(),
            _ => format!("{}{link}", stage.word()),
        };
        let members = choice.node.members();
        let links = members.len().div_ceil(ARMS_PER_FUNCTION).max(1);
        let functions = (0..links).map(|link| {
            let own = members.iter().enumerate().skip(link * ARMS_PER_FUNCTION);
            let arms = own.take(ARMS_PER_FUNCTION).map(|(variant, member)| {
                let pattern = along(grammar, &[(choice.id, variant)], quote!(__node));
                let body = arm(variant, &self.resolved(member.node));
                quote!(#pattern => #body,)
            });
            let rest = if link + 1 < links {
                let next = self.helper(&job(link + 1), choice.id, quote!(__HOOKS));
                Some(quote!(_ => #next(__node, __pass) #check))
            } else {
                (link > 0).then(|| quote!(_ => __ast::panic!("an earlier function has this variant")))
            };
            let name = self.helper_name(&job(link), choice.id);
            let body = self.succeed(quote!(match __node { #(#arms)* #rest }));
            quote! {
                #inline
                fn #name<#generics const __HOOKS: __ast::bool>(__node: #ty, __pass: &mut __V) -> #returns
                where #bounds { #body }
            }
        });
        functions.collect()
    }

    /// The function that runs the children and `post` hook of whatever a production's `pre` hook
    /// returned. All productions whose hooks return `choice` share it.
    fn finisher(&self, choice: &Resolved<'_>) -> TokenStream {
        if !choice.is_pinned() {
            return TokenStream::new();
        }
        let Pass { generics, bounds, .. } = self;
        let result = choice.result();
        let name = self.helper_name("finish", choice.id);
        let returns = self.returns(&result, &quote!(__V));
        let body =
            self.succeed(self.after_pre(choice, quote!(__node), self.finish_production(choice.id)));
        quote! {
            #[inline]
            fn #name<#generics const __ALL: __ast::bool>(__node: #result, __pass: &mut __V) -> #returns
            where #bounds { #body }
        }
    }

    fn children_of_member(&self, member: &Resolved<'_>) -> TokenStream {
        let children = |argument: TokenStream| self.call_hook(Stage::Children, member, argument);
        if member.node.is_choice() {
            let with = children(quote!(__node));
            let without = self.inside(Stage::Children, member.id, Nested::Skip, quote!(__node));
            quote!(if __HOOKS { #with } else { #without })
        } else if member.is_boxed() {
            let children = children(quote!(__ast::unsubtree(__node)));
            quote!(__ast::subtree(#children))
        } else {
            let children = children(quote!(*__node));
            quote!({ let mut __node = __ast::unsubtree(__node); *__node = #children; __ast::subtree(__node) })
        }
    }

    /// Runs the `pre` or `post` hooks of a member, and makes their results the choice's.
    fn hook_arm(
        &self,
        stage: Stage,
        choice: &Resolved<'_>,
        variant: usize,
        member: &Resolved<'_>,
    ) -> TokenStream {
        let keeps_box = member.is_pinned() && !member.node.is_choice();
        let results = if member.node.is_choice() {
            let with = if stage == Stage::Pre {
                self.step(member, quote!(hooks::<false>), quote!(__node))
            } else {
                self.post_choice(member, quote!(__node))
            };
            let without = self.inside(stage, member.id, Nested::Skip, quote!(__node));
            quote!(if __HOOKS { #with } else { #without })
        } else {
            self.call_hook(
                stage,
                member,
                if keeps_box { quote!(__node) } else { quote!(__ast::unsubtree(__node)) },
            )
        };
        let mut results = self.packed(member, quote!(__node), results, choice.context.arity);
        let from = member.context.target;
        let to = choice.context.target;
        let by_own_route = |held: TokenStream| {
            raise(self.grammar, choice.id, to, along(self.grammar, &[(choice.id, variant)], held))
        };
        let by_any_route = raise(self.grammar, from, to, quote!(__node));
        if keeps_box {
            return self
                .in_box(quote!(__ast::unsubtree(__node)), quote!(__node), results)
                .map(&by_own_route(quote!(__ast::subtree(__node))))
                .widen(choice.context.arity);
        }
        if member.is_pinned() {
            results = results.map(&by_own_route(quote!(__node)));
        } else if !self.grammar.hierarchy.has_one_route(member.id, to) {
            let narrowed = narrowed(self.grammar, from, member.id);
            let by_own_route = by_own_route(quote!(__node));
            results = results.map(&quote!(match #narrowed { __ast::Ok(__node) => #by_own_route, __ast::Err(__node) => #by_any_route }));
        } else if from != to {
            results = results.map(&by_any_route);
        }
        results.widen(choice.context.arity)
    }
}

/// Inlining a choice's `children` step into its walk lets the compiler go straight from each arm to
/// that arm's `post` hook, and so saves a jump that is hard to predict. With several routes to a
/// node, the copies could multiply at each level of choices.
pub(super) fn inline_children(grammar: &Grammar, node: &Node) -> TokenStream {
    if node.is_choice() && grammar.hierarchy.is_tree(node.id) {
        quote!(#[inline(always)])
    } else {
        quote!(#[inline])
    }
}
