//! The hidden methods of `inherit(..)`.
//!
//! Default methods do not call `lower_neg` directly. They call a wrapper, which reads the source
//! node's metadata and fills it into each result that has none yet. For `inherit(span)`:
//!
//! ```text
//! fn __inherit_neg(&mut self, node: l0::Neg) -> l1::Expr {
//!     let kept = Some(&node.span).cloned();
//!     let mut results = self.lower_neg(node);
//!     if let Some(value) = &kept { self.__fill_0_0(&mut results, value) }
//!     results
//! }
//! ```
//!
//! A conversion has no such wrapper. The nodes that it builds are filled where it is called.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use super::names::Stem;
use crate::model::lowering::{Inherited, Plan, Type};
use crate::model::{Arity, Node, NodeId};

/// An entry of `inherit(..)` with its index, which is part of the hidden methods' names.
type Metadata<'a> = (usize, &'a Inherited);

fn reader((number, _): Metadata<'_>, choice: NodeId) -> Ident {
    format_ident!("__read_{number}_{choice}")
}

/// The name of the method that fills the metadata into the target's `node`. `None` if there is
/// nothing to fill in such a node.
fn filler((number, inherited): Metadata<'_>, node: NodeId) -> Option<Ident> {
    inherited.is_filled[node].then(|| format_ident!("__fill_{number}_{node}"))
}

impl Writer<'_> {
    /// The method through which the defaults lower `node`.
    pub(super) fn entry(&self, node: NodeId, stem: &Stem) -> Ident {
        let mut inherited = self.lowering.inherited.iter();
        if inherited.any(|it| it.is_read[node]) { stem.after("__inherit") } else { stem.lower() }
    }

    pub(super) fn inheriting_methods(&self) -> TokenStream {
        let (source, target) = (&self.request.source.grammar, &self.request.target.grammar);
        let nodes = self.lowering.nodes.iter().enumerate().filter_map(|(node, lowered)| {
            let lowered = lowered.as_ref()?;
            Some((node, &self.names.nodes[node], lowered.target, lowered.arity))
        });
        let pairs = self.names.pairs.iter().map(|(&(from, to), stem)| (from, stem, to, Arity::ONE));
        let mut methods = Vec::from_iter(
            nodes
                .chain(pairs)
                .filter_map(|(node, stem, to, arity)| self.wrap(node, stem, to, arity)),
        );
        for metadata @ (_, inherited) in self.lowering.inherited.iter().enumerate() {
            self.require(&inherited.ty, "Clone");
            self.require(&inherited.ty, "PartialEq");
            let choices = source.choices().filter(|choice| inherited.is_read[choice.id]);
            methods.extend(choices.map(|choice| self.read_method(metadata, choice)));
            methods.extend(target.nodes.iter().filter_map(|node| self.fill_method(metadata, node)));
        }
        quote!(#(#[doc(hidden)] #[inline] #methods)*)
    }

    fn wrap(&self, node: NodeId, stem: &Stem, target: NodeId, arity: Arity) -> Option<TokenStream> {
        let (name, lower) = (self.entry(node, stem), stem.lower());
        let results = self.attempt(quote!(Self::#lower(self, node)));
        let body = self.succeed(self.handed_down(&quote!(self), node, results, |metadata| {
            let fill = filler(metadata, target)?;
            let mut each = quote!(Self::#fill(self, __place, __value););
            for _ in 0..usize::from(arity.absence) + usize::from(arity.many) {
                each = quote!(for __place in __place.iter_mut() { #each });
            }
            Some(each)
        }));
        let (argument, result) =
            (self.argument(node), self.returned(self.result_type(target, arity)));
        (name != lower).then(|| quote!(fn #name(&mut self, node: #argument) -> #result { #body }))
    }

    /// The `call` of a conversion on `value`. If that is a node, the result inherits from it.
    pub(super) fn converted(
        &self,
        pass: &TokenStream,
        (from, to): (&Type, &Type),
        value: TokenStream,
        call: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let Some(node) = from.node.filter(|_| !self.lowering.inherited.is_empty()) else {
            return call(value);
        };
        let fill = |metadata: Metadata<'_>| self.fill(pass, metadata, to);
        let result = self.handed_down(pass, node, call(quote!(node)), fill);
        quote!({ let node = #value; #result })
    }

    /// The `rebuilt` production, with what conversions built in its fields filled from `node`.
    pub(super) fn with_conversions_filled(
        &self,
        (node, namesake): (NodeId, NodeId),
        plans: &[(usize, usize, Plan)],
        rebuilt: TokenStream,
    ) -> TokenStream {
        let converted =
            plans.iter().filter(|(.., plan)| plan.any(|it| matches!(it, Plan::Convert { .. })));
        self.handed_down(&quote!(self), node, rebuilt, |metadata| {
            self.fill_fields(metadata, namesake, &quote!(__place), converted.clone().map(|it| it.1))
        })
    }

    /// Wraps the expression `build` so that its value inherits from the source's `node`.
    ///
    /// The metadata is read first, since `build` may consume the node. `fill` gives the statements
    /// that store one entry, `__value`, in the built value, `__place`.
    fn handed_down(
        &self,
        pass: &TokenStream,
        node: NodeId,
        build: TokenStream,
        fill: impl Fn(Metadata<'_>) -> Option<TokenStream>,
    ) -> TokenStream {
        let private = &self.private;
        let borrowed = if self.request.borrows { quote!(node) } else { quote!(&node) };
        let (mut reads, mut fills) = (TokenStream::new(), TokenStream::new());
        for metadata @ (number, inherited) in self.lowering.inherited.iter().enumerate() {
            let Some(fill) = fill(metadata).filter(|_| inherited.is_read[node]) else { continue };
            let (kept, read) =
                (format_ident!("__kept_{number}"), self.read(pass, metadata, node, &borrowed));
            reads.extend(quote!(let #kept = #read.cloned();));
            fills.extend(quote! {
                if let #private::Some(__value) = &#kept { let __place = &mut __results; #fill }
            });
        }
        if fills.is_empty() {
            return build;
        }
        quote!({ #reads let mut __results = #build; #fills __results })
    }

    /// An `Option` of a reference to the metadata of the source's node behind `reference`.
    fn read(
        &self,
        pass: &TokenStream,
        metadata: Metadata<'_>,
        node: NodeId,
        reference: &TokenStream,
    ) -> TokenStream {
        let (private, (_, inherited)) = (&self.private, metadata);
        match inherited.in_source[node] {
            Some(position) => {
                let member = &self.request.source.grammar.nodes[node].fields()[position].member;
                quote!(#private::Some(&node.#member))
            }
            None if inherited.is_read[node] => {
                let reader = reader(metadata, node);
                quote!(Self::#reader(#pass, #reference))
            }
            None => quote!(#private::None),
        }
    }

    fn read_method(&self, metadata: Metadata<'_>, choice: &Node) -> TokenStream {
        let (private, source, ty) = (&self.private, &self.request.source, &metadata.1.ty.tokens);
        let (name, node) = (reader(metadata, choice.id), &source.node_types[choice.id]);
        let arms = choice
            .members()
            .iter()
            .map(|it| self.read(&quote!(self), metadata, it.node, &quote!(node)));
        let body = self.match_node(&source.paths[choice.id], choice, arms);
        quote!(fn #name<'__node>(&self, node: &'__node #node) -> #private::Option<&'__node #ty> { #body })
    }

    fn fill_method(&self, metadata: Metadata<'_>, node: &Node) -> Option<TokenStream> {
        let (target, ty) = (&self.request.target, &metadata.1.ty.tokens);
        let name = filler(metadata, node.id)?;
        let body = if node.is_choice() {
            let arms = node.members().iter().map(|member| {
                let fill = filler(metadata, member.node).into_iter();
                quote!({ #(Self::#fill(self, node, __value))* })
            });
            self.match_node(&target.paths[node.id], node, arms)
        } else {
            self.fill_production(metadata, node)
        };
        let node = &target.node_types[node.id];
        Some(quote!(fn #name(&self, node: &mut #node, __value: &#ty) { #body }))
    }

    fn fill_production(&self, metadata @ (_, inherited): Metadata<'_>, node: &Node) -> TokenStream {
        let (private, ty) = (&self.private, &inherited.ty.tokens);
        // Filling stops at a node whose metadata is set. An initial value would never count as set,
        // so handing it down would search the same subtree again at every level.
        let own = inherited.in_target[node.id].map(|position| {
            let (member, initial) =
                (&node.fields()[position].member, self.initial(node.id, position));
            quote! {
                let __initial: #ty = #initial;
                if node.#member != __initial || *__value == __initial { return; }
                node.#member = #private::Clone::clone(__value);
            }
        });
        let below = self.fill_fields(metadata, node.id, &quote!(node), 0..node.fields().len());
        let below = below.map(|below| quote!(#private::ensure_stack(|| { #below })));
        quote!(#own #below)
    }

    /// Fills the fields at `positions` of the target's `node`, to which `owner` is a `&mut`.
    fn fill_fields(
        &self,
        metadata: Metadata<'_>,
        node: NodeId,
        owner: &TokenStream,
        positions: impl Iterator<Item = usize>,
    ) -> Option<TokenStream> {
        let target = &self.request.target;
        let fields = target.grammar.nodes[node].fields();
        let fills = positions.filter(|at| !fields[*at].is_meta()).filter_map(|at| {
            let (member, ty) = (&fields[at].member, &target.types[node][at]);
            let fill = self.fill(&quote!(self), metadata, ty)?;
            Some(quote!({ let __place = &mut #owner.#member; #fill }))
        });
        Some(fills.collect::<TokenStream>()).filter(|fills| !fills.is_empty())
    }

    /// Fills the nodes in `__place`, which is a `&mut` of `ty`.
    fn fill(&self, pass: &TokenStream, metadata: Metadata<'_>, ty: &Type) -> Option<TokenStream> {
        let private = &self.private;
        if let Some(node) = ty.node {
            return filler(metadata, node)
                .map(|fill| quote!(Self::#fill(#pass, __place, __value);));
        }
        let inner = |part: usize| self.fill(pass, metadata, ty.parts.get(part)?);
        let each = |items: TokenStream, fill: TokenStream| quote!(for __place in #items { #fill });
        Some(match &*ty.name {
            _ if !ty.may_be_container() => return None,
            Type::TUPLE => {
                let parts = (0..ty.parts.len()).filter_map(|part| {
                    let (fill, index) = (inner(part)?, syn::Index::from(part));
                    Some(quote!({ let __place = &mut __place.#index; #fill }))
                });
                parts.reduce(|before, part| quote!(#before #part))?
            }
            "Box" | "Subtree" => each(quote!([&mut **__place]), inner(0)?),
            // A node that has other owners was not built by this hook alone, so it is left as it
            // is.
            "Rc" | "Arc" => {
                let (pointer, fill) = (format_ident!("{}", ty.name), inner(0)?);
                quote!(if let #private::Some(__place) = #private::#pointer::get_mut(__place) { #fill })
            }
            "BTreeMap" | "HashMap" | "IndexMap" => each(quote!(__place.values_mut()), inner(1)?),
            "SmallVec" => {
                each(quote!(__place), self.fill(pass, metadata, ty.parts.first()?.parts.first()?)?)
            }
            "Option"
            | "Vec"
            | "VecDeque"
            | "LinkedList"
            | "ThinVec"
            | Type::ARRAY
            | Type::SLICE => each(quote!(__place.iter_mut()), inner(0)?),
            _ => return None,
        })
    }
}
