//! Fragments that several APIs share.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Member;

use crate::model::names::located;
use crate::model::{
    Arity, Field, Form, Grammar, Hook, Node, NodeId, RootWrapper, Shape, Slot, SlotId, Step,
};
use crate::tokens::text;

/// When a hook runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Pre,
    Children,
    Post,
}

impl Stage {
    pub const ALL: [Stage; 3] = [Stage::Pre, Stage::Children, Stage::Post];

    pub fn word(self) -> &'static str {
        match self {
            Stage::Pre => "pre",
            Stage::Children => "children",
            Stage::Post => "post",
        }
    }

    /// `pre_bin_op`
    pub fn of(self, node: &Node) -> Ident {
        located(&format!("{}_{}", self.word(), node.snake), &node.ident)
    }

    pub fn of_hook(self, hook: &Hook) -> Ident {
        located(&format!("{}_{}", self.word(), hook.snake), &hook.ident)
    }
}

/// The documentation of the `pre` or `post` hook of an entry of `hooks(..)` or `roles(..)`.
pub fn hook_doc(stage: Stage, hook: &Hook) -> String {
    let ty = crate::tokens::spelled(&hook.ty);
    let place = if hook.is_role {
        format!("in a field marked `#[ast(role = {})]`", hook.snake)
    } else {
        "in a field".to_owned()
    };
    let when = if stage == Stage::Pre { "before" } else { "after" };
    format!("Runs on each `{ty}` {place}, {when} the hooks of what it holds.")
}

/// Whether a search can look for the hook's type. It cannot look for a role, or for a bare type
/// parameter, which any node might be.
pub fn is_sought(grammar: &Grammar, hook: &Hook) -> bool {
    !hook.is_role && !grammar.parameters.names.contains(&hook.ty.to_string())
}

/// The id and the type of each hook that a search can look for.
pub fn sought_hooks(grammar: &Grammar) -> impl Iterator<Item = (usize, &TokenStream)> {
    grammar.hooks.iter().filter(|hook| is_sought(grammar, hook)).map(|hook| (hook.id, &hook.ty))
}

/// The variant for the node or hook `id` in the hidden enums of references, `__Other` and `__AnyMut`.
pub fn any_variant(id: usize) -> Ident {
    format_ident!("Id{id}")
}

/// The name of a function in the anonymous constant.
pub fn helper(job: &str, number: usize) -> Ident {
    Ident::new(&format!("__{job}_{number}"), Span::call_site())
}

/// The type that stands for the grammar in the runtime's traits.
pub fn marker(grammar: &Grammar) -> TokenStream {
    let arguments = grammar.parameters.angled();
    quote!(__Grammar #arguments)
}

pub fn number(number: usize) -> Literal {
    Literal::usize_unsuffixed(number)
}

/// The type that carries the code of a slot. It names the slot's parameters, which an associated
/// type in the field would leave open.
pub fn key(grammar: &Grammar, slot: SlotId) -> TokenStream {
    let (id, phantoms) = (number(slot), &grammar.slots[slot].parameters.phantoms);
    if phantoms.is_empty() { quote!(__Key<#id>) } else { quote!(__Key<#id, (#phantoms)>) }
}

pub fn hook_key(hook: &Hook) -> TokenStream {
    let id = number(hook.id);
    quote!(__Key<#id>)
}

/// What a field is called as an argument.
pub fn argument(field: &Field) -> Ident {
    match &field.member {
        Member::Named(ident) => ident.clone(),
        Member::Unnamed(index) => format_ident!("field_{}", index.index),
    }
}

/// At the user's own span, it would count as a use when looking for the variant's uses.
pub fn variant_of(member: &crate::model::Member) -> Ident {
    let mut variant = member.variant.clone();
    variant.set_span(Span::call_site());
    variant
}

/// `Expr::Lit(Lit::Num(inner))`, as an expression or a pattern.
pub fn along(grammar: &Grammar, route: &[Step], inner: TokenStream) -> TokenStream {
    route.iter().rev().fold(inner, |inner, (choice, variant)| {
        let choice = &grammar.nodes[*choice];
        let (choice, variant) = (&choice.ident, variant_of(&choice.members()[*variant]));
        quote!(#choice::#variant(#inner))
    })
}

/// Makes a `choice` of `held`, which is a choice or the `Subtree` of a production.
pub fn raise(grammar: &Grammar, node: NodeId, choice: NodeId, held: TokenStream) -> TokenStream {
    match grammar.hierarchy.under[choice].get(&node) {
        Some(descent) => along(grammar, &descent.route, held),
        None => held,
    }
}

/// One arm for each variant, with its member bound to `__node`.
pub fn arms(
    grammar: &Grammar,
    choice: NodeId,
    mut body: impl FnMut(usize, NodeId) -> TokenStream,
) -> TokenStream {
    let members = grammar.nodes[choice].members().iter().enumerate();
    let arms = members.map(|(variant, member)| {
        let pattern = along(grammar, &[(choice, variant)], quote!(__node));
        let body = body(variant, member.node);
        quote!(#pattern => #body,)
    });
    arms.collect()
}

/// Starts a choice's step again on a further stack, if any of its productions has to check.
///
/// The compiler then drops their own checks, and with them a cold path for each production.
pub fn choice_guard(grammar: &Grammar, choice: &Node, again: TokenStream) -> Option<TokenStream> {
    let mut members = choice.members().iter();
    members
        .any(|member| checks_stack(grammar, &grammar.nodes[member.node]))
        .then(|| quote!(if __ast::stack_is_low() { return __ast::grow_and_call(#again) }))
}

/// Whether `enters` holds for any node or hook of the slot.
pub fn enters(
    grammar: &Grammar,
    slot: &Slot,
    enters: impl Fn(Literal) -> TokenStream,
) -> TokenStream {
    let tests = ids_of(grammar, slot).map(|id| enters(number(id)));
    quote!((#(#tests ||)* false))
}

/// The same for one part of a slot, unless the slot's own test has decided it. A walk asks before it
/// copies what is shared, as the `Rc` in a `(Label, Rc<Expr>)`.
pub fn enters_part(
    grammar: &Grammar,
    slot: &Slot,
    part: &Shape,
    enters: impl Fn(Literal) -> TokenStream,
) -> Option<TokenStream> {
    let mut ids = BTreeSet::new();
    for shape in part.walk() {
        match shape.form {
            Form::Node(id) => ids.extend([id]),
            Form::Hooked(hook, _) => ids.extend([grammar.hooks[hook].id]),
            Form::Wrapped(wrapper) => ids.extend(ids_of(grammar, &grammar.slots[wrapper])),
            _ => {}
        }
    }
    let tests = ids.iter().map(|id| enters(number(*id)));
    (ids.len() < ids_of(grammar, slot).count()).then(|| quote!((#(#tests ||)* false)))
}

/// The ids at run time of the nodes and hooks in a slot.
fn ids_of(grammar: &Grammar, slot: &Slot) -> impl Iterator<Item = usize> {
    slot.nodes.iter().copied().chain(slot.hooks.iter().map(|hook| grammar.hooks[*hook].id))
}

/// The slots of `starts`, and all that `next` leads to from those.
pub fn slots_from<'a, I: Iterator<Item = SlotId>>(
    grammar: &'a Grammar,
    starts: impl IntoIterator<Item = SlotId>,
    next: impl Fn(&'a Slot) -> I,
) -> impl Iterator<Item = (SlotId, &'a Slot)> {
    let mut found = BTreeSet::new();
    let mut pending = Vec::from_iter(starts);
    while let Some(slot) = pending.pop() {
        if found.insert(slot) {
            pending.extend(next(&grammar.slots[slot]));
        }
    }
    found.into_iter().map(|slot| (slot, &grammar.slots[slot]))
}

/// The slots that a walk with hooks follows.
pub fn walked_slots(grammar: &Grammar) -> impl Iterator<Item = (SlotId, &Slot)> {
    let starts = grammar.nodes.iter().flat_map(Node::walked).map(|(_, slot)| slot);
    let roots = grammar.roots.wrappers.iter().map(RootWrapper::walked);
    slots_from(grammar, starts.chain(roots), Slot::wrappers)
}

/// The slots that hold nodes, without their hooks.
pub fn child_slots(grammar: &Grammar) -> impl Iterator<Item = (SlotId, &Slot)> {
    let starts = grammar.nodes.iter().flat_map(Node::children).map(|field| field.slot);
    slots_from(grammar, starts, Slot::wrappers)
}

/// The body of a slot's function, on a further stack if it is a wrapper that holds itself.
pub fn guarded(slot: &Slot, body: TokenStream) -> TokenStream {
    if slot.is_recursive() { quote!(__ast::ensure_stack(move || { #body })) } else { body }
}

/// What the compiler says of a pass that does not implement the generated trait `name`.
pub fn on_unimplemented(grammar: &Grammar, name: &Ident) -> TokenStream {
    // The namespace `diagnostic` comes with the prelude.
    if !grammar.module.has_prelude {
        return TokenStream::new();
    }
    let path = format!("{}::{name}", text(&grammar.module.ident));
    let message = format!("`{{Self}}` does not implement `{path}`");
    let note = format!(
        "implement `{path}` for it, or start it with the method of the trait that it has: `visit`, \
         `visit_mut`, `transform`, `try_transform` or `fold`; in a hook, `visit_children`, \
         `visit_children_mut` or `transform_children`"
    );
    quote!(#[diagnostic::on_unimplemented(message = #message, label = "not this kind of pass", note = #note)])
}

/// The hidden methods through which `#[prune]` steers a walk.
pub fn pruning_methods(grammar: &Grammar) -> TokenStream {
    let marker = marker(grammar);
    quote! {
        #[doc(hidden)]
        #[inline(always)]
        fn __enters(&self, _: __ast::usize) -> __ast::bool {
            true
        }
        #[doc(hidden)]
        fn __grammar(&self) -> __ast::PhantomData<#marker> {
            __ast::PhantomData
        }
    }
}

/// Makes a node's function start again on another stack if this one is low. `call` is that function
/// and its two arguments. Every cycle passes through a node that checks.
pub fn node_guard(grammar: &Grammar, node: &Node, call: TokenStream) -> TokenStream {
    if !(grammar.holding.is_deep[node.id] && grammar.holding.is_in_field[node.id]) {
        return TokenStream::new();
    }
    quote!(if __ast::stack_is_low() { return __ast::grow_and_call(#call); })
}

/// Whether a walk checks the stack before it enters the node's children. Every cycle passes through
/// such a node.
pub fn checks_stack(grammar: &Grammar, node: &Node) -> bool {
    grammar.holding.is_deep[node.id] && !node.is_choice()
}

/// The runtime has impls for tuples up to this long.
const LONGEST_TUPLE: usize = 12;

/// The elements, in as many levels of tuples as it takes.
pub fn nested_tuple(mut elements: Vec<TokenStream>) -> TokenStream {
    while elements.len() > LONGEST_TUPLE {
        elements = elements.chunks(LONGEST_TUPLE).map(|chunk| quote!((#(#chunk,)*))).collect();
    }
    quote!((#(#elements,)*))
}

/// An expression of the type `T`, `Option<T>`, `Splice<T>` or `Splice<Option<T>>`.
pub struct Results {
    pub code: TokenStream,
    pub arity: Arity,
}

impl Results {
    pub fn one(code: TokenStream) -> Self {
        Results { code, arity: Arity::ONE }
    }
}
