//! Fragments that several APIs share.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Member;

use crate::model::names::{field_hash, located};
use crate::model::{
    Arity, Field, Form, Grammar, Hook, Node, NodeId, RootWrapper, Shape, Slot, SlotId, Step,
};
use crate::tokens::text;

/// rustc's checks of a function grow faster than its body, so a larger match is split.
pub const ARMS_PER_FUNCTION: usize = 64;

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

/// Whether a search, such as `find_all::<Symbol>()`, can look for the hook's type. It cannot look
/// for a role, or for a bare type parameter, which any node might be.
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

/// The name of a helper function in the anonymous constant, such as `__fold_3`.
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

/// The type on which a slot's code is implemented, such as `__Key<3>`.
///
/// A generic slot lists its parameters too. For a field of type `T::Name`, the compiler could not
/// work out `T` from the field's type alone.
pub fn key(grammar: &Grammar, slot: SlotId) -> TokenStream {
    let (id, phantoms) = (number(slot), &grammar.slots[slot].parameters.phantoms);
    if phantoms.is_empty() { quote!(__Key<#id>) } else { quote!(__Key<#id, (#phantoms)>) }
}

pub fn hook_key(hook: &Hook) -> TokenStream {
    let id = number(hook.id);
    quote!(__Key<#id>)
}

/// The name of a field as an argument: `left`, or `field_0` in a tuple.
pub fn argument(field: &Field) -> Ident {
    match &field.member {
        Member::Named(ident) => ident.clone(),
        Member::Unnamed(index) => format_ident!("field_{}", index.index),
    }
}

/// The name of a member's variant, at the macro's span. At the user's span, an editor would list
/// each generated mention among the variant's uses.
pub fn variant_of(member: &crate::model::Member) -> Ident {
    let mut variant = member.variant.clone();
    variant.set_span(Span::call_site());
    variant
}

/// The test of whether a walk of the fields takes this one. Its const parameter `__ONLY` is 0 for all
/// fields, or the hash of the one that `walk_field!` names.
pub fn takes_field(member: &Member) -> TokenStream {
    let hash = field_hash(member);
    quote!(let 0 | #hash = __ONLY)
}

/// `Expr::Lit(Lit::Num(inner))`, as an expression or a pattern.
pub fn along(grammar: &Grammar, route: &[Step], inner: TokenStream) -> TokenStream {
    route.iter().rev().fold(inner, |inner, (choice, variant)| {
        let choice = &grammar.nodes[*choice];
        let (choice, variant) = (&choice.ident, variant_of(&choice.members()[*variant]));
        quote!(#choice::#variant(#inner))
    })
}

/// Wraps `held` in the variants that make it a `choice`: `Expr::Lit(Lit::Num(held))`. `held` is the
/// value of `node`, in its `Subtree` if it is a production.
pub fn raise(grammar: &Grammar, node: NodeId, choice: NodeId, held: TokenStream) -> TokenStream {
    match grammar.hierarchy.under[choice].get(&node) {
        Some(descent) => along(grammar, &descent.route, held),
        None => held,
    }
}

/// A `match` arm for each variant of `choice`, with its member bound to `__node`. `body` is given
/// the variant's index and the member.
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

/// A `match` on the `choice` in the variable `node`, for code that may stand outside the grammar's
/// crate. Each of `arms` sees its member as `node`. `private` is the path of the runtime's hidden
/// module.
pub fn match_node(
    private: &TokenStream,
    path: &TokenStream,
    choice: &Node,
    arms: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let variants = choice.members().iter().map(variant_of);
    let is_open = choice.choice().is_some_and(|it| it.is_non_exhaustive || it.members.is_empty());
    let rest = is_open.then(|| quote!(_ => #private::unlisted(),));
    quote!(match node { #(#path::#variants(node) => #arms,)* #rest })
}

/// A statement that restarts a choice's function on a new stack segment if the stack is low.
/// `again` is that function and its two arguments. `None` if no production of the choice checks the
/// stack.
///
/// After this check the optimiser drops the productions' own checks, so one cold path serves them
/// all.
pub fn choice_guard(grammar: &Grammar, choice: &Node, again: TokenStream) -> Option<TokenStream> {
    let mut members = choice.members().iter();
    members
        .any(|member| checks_stack(grammar, &grammar.nodes[member.node]))
        .then(|| quote!(if __ast::stack_is_low() { return __ast::grow_and_call(#again) }))
}

/// The test of whether a pruned pass goes into a slot: `(enters(2) || enters(5) || false)`, over
/// the ids of the slot's nodes and hooks.
pub fn enters(
    grammar: &Grammar,
    slot: &Slot,
    enters: impl Fn(Literal) -> TokenStream,
) -> TokenStream {
    let tests = ids_of(grammar, slot).map(|id| enters(number(id)));
    quote!((#(#tests ||)* false))
}

/// As [`enters`], for one `part` of a slot. `None` if the part has all the slot's ids, since the
/// slot's own test has then decided.
///
/// In a `(Label, Rc<Expr>)`, this spares a pass that wants only `Label` from copying the shared
/// `Expr`.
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

/// The slots of the fields that hold nodes. Unlike [`walked_slots`], their shapes ignore
/// `hooks(..)`.
pub fn child_slots(grammar: &Grammar) -> impl Iterator<Item = (SlotId, &Slot)> {
    let starts = grammar.nodes.iter().flat_map(Node::children).map(|field| field.slot);
    slots_from(grammar, starts, Slot::wrappers)
}

/// The body of a slot's function, under a stack guard if the slot is a wrapper that holds itself,
/// as `struct Chain<T>(T, Option<Box<Chain<T>>>)` does.
pub fn guarded(slot: &Slot, body: TokenStream) -> TokenStream {
    if slot.is_recursive() { quote!(__ast::ensure_stack(move || { #body })) } else { body }
}

/// The attribute that words the compiler's error for a pass that lacks the generated trait `name`.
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

/// A statement that restarts a node's function on a new stack segment if the stack is low. `call`
/// is that function and its two arguments.
///
/// Only a node that some field holds needs the check, since every cycle passes through a field.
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

/// A tuple of the elements. More than [`LONGEST_TUPLE`] are grouped into tuples of tuples.
pub fn nested_tuple(mut elements: Vec<TokenStream>) -> TokenStream {
    while elements.len() > LONGEST_TUPLE {
        elements = elements.chunks(LONGEST_TUPLE).map(|chunk| quote!((#(#chunk,)*))).collect();
    }
    quote!((#(#elements,)*))
}

/// An expression for what a hook returned. By its `arity`, its type is `T`, `Option<T>`,
/// `Splice<T>` or `Splice<Option<T>>`.
pub struct Results {
    pub code: TokenStream,
    pub arity: Arity,
}

impl Results {
    pub fn one(code: TokenStream) -> Self {
        Results { code, arity: Arity::ONE }
    }
}
