//! Fragments that several APIs share.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::model::names::located;
use crate::model::parameters::keeps_providers;
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Role, Shape, Slot, Step};
use crate::tokens::{names_in, text};

/// The name of a function in the anonymous constant.
pub fn helper(job: &str, number: usize) -> Ident {
    Ident::new(&format!("__{job}_{number}"), Span::call_site())
}

/// `pre_bin_op`, from `pre`.
pub fn hook(stage: &str, node: &Node) -> Ident {
    located(&format!("{stage}_{}", node.snake), &node.ident)
}

/// The type that stands for the grammar in the runtime's traits.
pub fn marker(grammar: &Grammar) -> TokenStream {
    let arguments = grammar.parameters.angled();
    quote!(__Grammar #arguments)
}

/// An impl for each row, which is a type and a body for each of the `methods`. `header` is all that
/// comes before `for`.
pub fn impls<'a, const N: usize>(
    header: TokenStream,
    bounds: &TokenStream,
    methods: [TokenStream; N],
    rows: impl IntoIterator<Item = (&'a TokenStream, [TokenStream; N])>,
) -> TokenStream {
    let rows = rows.into_iter().map(|(ty, bodies)| quote!(#ty [#({ #bodies })*]));
    quote!(__ast::impls! { [#header for] [where #bounds] [#([#methods])*] #(#rows)* })
}

/// `Expr::Lit(Lit::Num(inner))`, as an expression or a pattern.
pub fn along(grammar: &Grammar, route: &[Step], inner: TokenStream) -> TokenStream {
    route.iter().rev().fold(inner, |inner, (choice, variant)| {
        let choice = &grammar.nodes[*choice];
        let (choice, variant) = (&choice.ident, &choice.members()[*variant].variant);
        // At the user's own span, it would count as a use when looking for the variant's uses.
        let mut variant = variant.clone();
        variant.set_span(Span::call_site());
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

/// `<Spanned<Expr> as Adapter<..>>`, for a shape that is walked through `Container`.
pub fn adapter(shape: &Shape, key: usize, item: &Shape) -> TokenStream {
    let ty = &shape.ty;
    let item = &item.ty;
    let key = Literal::usize_unsuffixed(key);
    quote!(<#ty as __ast::Adapter<__Key<#key>, #item>>)
}

/// Whether `enters` holds for any node of the slot.
pub fn enters(
    grammar: &Grammar,
    slot: &Slot,
    enters: impl Fn(Literal) -> TokenStream,
) -> TokenStream {
    let tests =
        slot.nodes.iter().map(|id| enters(Literal::usize_unsuffixed(grammar.nodes[*id].id)));
    quote!((#(#tests)||*))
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

/// The bounds of the whole grammar, and what copying a shared node adds to them.
pub fn mutation_bounds(grammar: &Grammar) -> TokenStream {
    let shares = grammar
        .slots
        .iter()
        .flat_map(|slot| slot.shape.walk())
        .any(|shape| matches!(shape.form, Form::Held(Holder::Shared(_), _)));
    let cloned: &[Ident] = if shares { &grammar.parameters.types } else { &[] };
    let bounds = &grammar.parameters.bounds;
    quote!(#bounds #(#cloned: __ast::Clone,)*)
}

/// The distinct types of the values in `nodes`, tuples included, that satisfy `wanted`.
pub fn value_types(
    grammar: &Grammar,
    with_meta: bool,
    wanted: impl Fn(&Node, &TokenStream) -> bool,
) -> Vec<&TokenStream> {
    let mut seen = HashSet::new();
    let mut types = Vec::new();
    for node in grammar.productions() {
        for field in node.fields() {
            let own = match field.role {
                Role::Meta { .. } if !with_meta => Vec::new(),
                Role::Meta { .. } | Role::Value { .. } => vec![&field.ty],
                Role::Child(slot) => {
                    let parts = grammar.slots[slot].shape.walk().into_iter();
                    parts.filter(|part| part.is_value()).map(|part| &part.ty).collect()
                }
            };
            types.extend(
                own.into_iter().filter(|ty| wanted(node, ty) && seen.insert(ty.to_string())),
            );
        }
    }
    types
}

/// Whether `ty` uses none of the grammar's parameters but those `declared`.
pub fn is_expressible(grammar: &Grammar, ty: &TokenStream, declared: &Parameters) -> bool {
    grammar.parameters.is_empty() || {
        let used = names_in(ty.clone());
        grammar
            .parameters
            .names
            .iter()
            .all(|name| declared.names.contains(name) || !used.contains(name))
            && keeps_providers(&grammar.parameters.generics, &declared.generics, ty.clone())
    }
}

/// The kinds of slot that are so common that the runtime has their code, for any node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Common {
    One,
    Option,
    Vec,
}

impl Common {
    pub fn of(slot: &Slot) -> Option<Self> {
        match &slot.shape.form {
            Form::Node(_) => Some(Common::One),
            Form::Held(Holder::Option, item) => item.node().map(|_| Common::Option),
            Form::Held(Holder::Vec, item) => item.node().map(|_| Common::Vec),
            _ => None,
        }
    }
}

/// The slots that need helpers of their own, with their numbers.
pub fn uncommon_slots(grammar: &Grammar) -> impl Iterator<Item = (usize, &Slot)> {
    grammar.slots.iter().enumerate().filter(|(_, slot)| Common::of(slot).is_none())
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
/// such a node. A check for each field, or for each choice, would be made for leaves too.
pub fn checks_stack(grammar: &Grammar, node: &Node) -> bool {
    grammar.holding.is_deep[node.id] && !node.is_choice()
}
