//! Where a lowering hands down the metadata of `inherit(..)` and `keep(..)`.
//!
//! Default methods do not call `lower_neg` directly. They call `__inherit_neg`, which stands around
//! it. A conversion has no such method, and the nodes that it builds are filled where it is called.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Writer;
use super::names::Stem;
use crate::emit::code::{Results, child_slots, number};
use crate::emit::inherit::{Entry, Inheritance, Spelled};
use crate::model::lowering::{Lowering, Plan, Side, Type};
use crate::model::{Arity, Depth, Form, NodeId, Shape};
use crate::tokens::spelled;

pub(super) fn inheritance<'a>(lowering: &'a Lowering, private: &TokenStream) -> Inheritance<'a> {
    let Lowering { request, inherited, .. } = lowering;
    let spelled = |side: &'a Side| Spelled {
        grammar: &side.grammar,
        paths: side.paths.clone(),
        types: side.node_types.clone(),
    };
    Inheritance {
        entries: inherited,
        source: spelled(&request.source),
        target: spelled(&request.target),
        private: private.clone(),
        owner: &request.declaration.ident,
    }
}

impl Writer<'_> {
    fn is_read(&self, node: NodeId) -> bool {
        self.lowering.inherited.iter().any(|inherited| inherited.is_read[node])
    }

    /// The method through which the defaults lower `node`.
    pub(super) fn entry(&self, node: NodeId, stem: &Stem) -> Ident {
        if self.is_read(node) { stem.after("__inherit") } else { stem.lower() }
    }

    /// The default `body` of the `lower_n` of `node`, made known as that.
    pub(super) fn by_default(&self, node: NodeId, body: TokenStream) -> TokenStream {
        if self.is_read(node) { self.inheritance.by_default(node, body) } else { body }
    }

    pub(super) fn inheriting_methods(&self) -> TokenStream {
        let nodes = self.lowering.nodes.iter().enumerate().filter_map(|(node, lowered)| {
            let lowered = lowered.as_ref()?;
            Some((node, &self.names.nodes[node], (lowered.target, lowered.arity)))
        });
        let pairs = self.names.pairs.iter();
        let pairs = pairs.map(|(&(from, to), stem)| (from, stem, (to, Arity::ONE)));
        let read = nodes.chain(pairs).filter(|(node, ..)| self.is_read(*node));
        let mut methods = Vec::from_iter(read.map(|(node, stem, to)| self.wrap(node, stem, to)));
        methods.extend(self.inheritance.methods());
        for inherited in &self.lowering.inherited {
            let nodes = self.request.target.grammar.nodes.iter().zip(&inherited.in_target);
            let mut fields = nodes.filter_map(|(node, position)| node.fields().get((*position)?));
            if fields.any(|field| field.initial().is_none()) {
                self.require_of(&inherited.ty, "Default");
            }
            self.require_of(&inherited.ty, "Clone");
            self.require_of(&inherited.ty, "PartialEq");
        }
        quote!(#(#[doc(hidden)] #[inline] #methods)*)
    }

    fn wrap(&self, node: NodeId, stem: &Stem, (target, arity): (NodeId, Arity)) -> TokenStream {
        let (name, lower, this) = (self.entry(node, stem), stem.lower(), quote!(self));
        let results = self.attempt(quote!(Self::#lower(self, node)));
        let body =
            self.succeed(self.handed_down(&this, (node, quote!(OwnNode)), results, |entry| {
                self.inheritance.fill_results(&this, entry, (target, arity))
            }));
        let (argument, result) =
            (self.argument(node), self.returned(self.result_type(target, arity)));
        quote!(fn #name(&mut self, node: #argument) -> #result { #body })
    }

    /// The `call` of a conversion on `value`. If that is a node, the result inherits from it.
    pub(super) fn converted(
        &self,
        pass: &TokenStream,
        (from, to): (&Type, &Type),
        value: TokenStream,
        call: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let Some(node) = from.node.filter(|node| self.is_read(*node)) else { return call(value) };
        let shape = self.shape_of(to);
        let fill = |entry: Entry<'_>| self.inheritance.fill(pass, entry, shape.as_ref()?);
        let result = self.handed_down(pass, (node, quote!(Unset)), call(quote!(node)), fill);
        quote!({ let node = #value; #result })
    }

    /// What `packed` makes of `value`, which is a `node`. If that calls a `pack` function, what it
    /// builds inherits from the node.
    pub(super) fn with_pack_filled(
        &self,
        pass: &TokenStream,
        node: NodeId,
        value: TokenStream,
        packed: impl Fn(TokenStream) -> Results,
    ) -> Results {
        let (Results { code, arity }, lowered) = (packed(quote!(node)), self.lowered(node));
        if arity == lowered.arity || !self.is_read(node) {
            return packed(value);
        }
        let fill =
            |entry: Entry<'_>| self.inheritance.fill_results(pass, entry, (lowered.target, arity));
        let results = self.handed_down(pass, (node, quote!(Unset)), code, fill);
        Results { code: quote!({ let node = #value; #results }), arity }
    }

    /// Where the nodes are in `ty`, which is part of a field of the target.
    fn shape_of(&self, ty: &Type) -> Option<Shape> {
        if let Some(node) = ty.node {
            return Some(Shape { ty: ty.tokens.clone(), form: Form::Node(node) });
        }
        let spelling = spelled(&ty.tokens);
        child_slots(&self.request.target.grammar).find_map(|(id, slot)| {
            let shape = slot.shape.walk().into_iter().find(|it| spelled(&it.ty) == spelling)?;
            let is_wrapper = slot.wrapper.is_some() && std::ptr::eq(shape, &slot.shape);
            let form = if is_wrapper { Form::Wrapped(id) } else { shape.form.clone() };
            Some(Shape { ty: shape.ty.clone(), form })
        })
    }

    /// The `rebuilt` production, with what conversions built in its fields filled from `node`.
    pub(super) fn with_conversions_filled(
        &self,
        (node, namesake): (NodeId, NodeId),
        plans: &[(usize, usize, Plan)],
        rebuilt: TokenStream,
    ) -> TokenStream {
        let converts = |plan: &Plan| {
            plan.any(|it| matches!(it, Plan::Convert { .. } | Plan::Wrapper(_)))
                && !self.request.conversions.is_empty()
        };
        let fields = self.request.target.grammar.nodes[namesake].fields();
        let converted = plans.iter().filter(|(.., plan)| converts(plan)).map(|it| &fields[it.1]);
        self.handed_down(&quote!(self), (node, quote!(Unset)), rebuilt, |entry| {
            self.inheritance.fill_fields(entry, &quote!(__place), converted.clone())
        })
    }

    /// Wraps the expression `build` so that its value inherits from the source's `node`, which is
    /// in the variable `node`. `extent` and `fill` are as in [`Inheritance::settle`].
    fn handed_down(
        &self,
        pass: &TokenStream,
        (node, extent): (NodeId, TokenStream),
        build: TokenStream,
        fill: impl Fn(Entry<'_>) -> Option<TokenStream>,
    ) -> TokenStream {
        // An entry of `inherit(..)` that this node lacks may still be due in a sweep.
        let is_due = |(_, it): Entry<'_>| it.is_read[node] || it.depth == Depth::AllNewNodes;
        let hook = number(node);
        let settle =
            self.inheritance.settle(&quote!(&mut __results), (quote!(#hook), extent), |entry| {
                (self.is_read(node) && is_due(entry)).then(|| fill(entry))?
            });
        if settle.is_empty() {
            return build;
        }
        let borrowed = if self.request.borrows { quote!(node) } else { quote!(&node) };
        let legacy = self.inheritance.legacy(pass, node, &borrowed);
        quote!({ let __legacy = #legacy; let mut __results = #build; #settle __results })
    }
}
