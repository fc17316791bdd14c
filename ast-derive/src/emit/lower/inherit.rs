//! The hidden methods of `inherit(..)`.
//!
//! The defaults call a hook through its `__inherit_n`, which reads the metadata of the node, runs
//! the hook, and has `__fill` hand it to each result.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use super::names::Stem;
use crate::model::lowering::{Inherited, Type};
use crate::model::{Arity, Node, NodeId};

fn reader(metadata: &Inherited, choice: NodeId) -> Ident {
    format_ident!("__read_{}_{choice}", metadata.name)
}

fn filler(metadata: &Inherited, node: NodeId) -> Ident {
    format_ident!("__fill_{}_{node}", metadata.name)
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
        for metadata in &self.lowering.inherited {
            self.require(&metadata.ty, "Clone");
            self.require(&metadata.ty, "PartialEq");
            let choices = source.choices().filter(|choice| metadata.is_read[choice.id]);
            methods.extend(choices.map(|choice| self.read_method(metadata, choice)));
            let filled = target.nodes.iter().filter(|node| metadata.is_filled[node.id]);
            methods.extend(filled.map(|node| self.fill_method(metadata, node)));
        }
        quote!(#(#[doc(hidden)] #[inline] #methods)*)
    }

    fn wrap(&self, node: NodeId, stem: &Stem, target: NodeId, arity: Arity) -> Option<TokenStream> {
        let private = &self.private;
        let (name, lower) = (self.entry(node, stem), stem.lower());
        let borrowed = if self.request.borrows { quote!(node) } else { quote!(&node) };
        let (mut reads, mut fills) = (TokenStream::new(), TokenStream::new());
        let inherited = self.lowering.inherited.iter();
        for metadata in inherited.filter(|it| it.is_read[node] && it.is_filled[target]) {
            let (kept, fill) =
                (format_ident!("__kept_{}", metadata.name), filler(metadata, target));
            let read = self.read(metadata, node, &borrowed);
            reads.extend(quote!(let #kept = #read.cloned();));
            let mut each = quote!(Self::#fill(self, __result, __value););
            for _ in 0..usize::from(arity.absence) + usize::from(arity.many) {
                each = quote!(for __result in __result.iter_mut() { #each });
            }
            fills.extend(quote! {
                if let #private::Some(__value) = &#kept { let __result = &mut __results; #each }
            });
        }
        let (argument, result) =
            (self.argument(node), self.returned(self.result_type(target, arity)));
        let results = self.attempt(quote!(Self::#lower(self, node)));
        let done = self.succeed(quote!(__results));
        (name != lower).then(|| {
            quote! {
                fn #name(&mut self, node: #argument) -> #result {
                    #reads
                    let mut __results = #results;
                    #fills
                    #done
                }
            }
        })
    }

    /// An `Option` of a reference to the metadata of the source's node behind `reference`.
    fn read(&self, metadata: &Inherited, node: NodeId, reference: &TokenStream) -> TokenStream {
        let private = &self.private;
        match self.request.source.grammar.nodes[node].meta(&metadata.name) {
            Some(field) => {
                let member = &field.member;
                quote!(#private::Some(&node.#member))
            }
            None if metadata.is_read[node] => {
                let reader = reader(metadata, node);
                quote!(Self::#reader(self, #reference))
            }
            None => quote!({ let _ = node; #private::None }),
        }
    }

    fn read_method(&self, metadata: &Inherited, choice: &Node) -> TokenStream {
        let (private, source, ty) = (&self.private, &self.request.source, &metadata.ty.tokens);
        let (name, node) = (reader(metadata, choice.id), &source.node_types[choice.id]);
        let arms = choice.members().iter().map(|it| self.read(metadata, it.node, &quote!(node)));
        let body = self.match_node(&source.paths[choice.id], choice, arms);
        quote!(fn #name<'__node>(&self, node: &'__node #node) -> #private::Option<&'__node #ty> { #body })
    }

    fn fill_method(&self, metadata: &Inherited, node: &Node) -> TokenStream {
        let (private, target, ty) = (&self.private, &self.request.target, &metadata.ty.tokens);
        let name = filler(metadata, node.id);
        let body = if node.is_choice() {
            let arms = node.members().iter().map(|member| match metadata.is_filled[member.node] {
                true => {
                    let fill = filler(metadata, member.node);
                    quote!(Self::#fill(self, node, __value))
                }
                false => quote!({
                    let _ = node;
                }),
            });
            self.match_node(&target.paths[node.id], node, arms)
        } else {
            let fields = || node.fields().iter().zip(&target.types[node.id]).enumerate();
            let own =
                fields().find(|(_, (field, _))| field.is_meta() && field.name == metadata.name);
            // An initial value is not handed down, since it would stop no later search.
            let own = own.map(|(position, (field, _))| {
                let (member, initial) = (&field.member, self.initial(node.id, position));
                quote! {
                    let __initial: #ty = #initial;
                    if node.#member != __initial || *__value == __initial { return; }
                    node.#member = #private::Clone::clone(__value);
                }
            });
            let children = fields().filter(|(_, (field, _))| !field.is_meta());
            let below: TokenStream = (children.filter_map(|(_, (field, ty))| {
                let member = &field.member;
                let fill = self.fill(metadata, ty)?;
                Some(quote!({ let __place = &mut node.#member; #fill }))
            }))
            .collect();
            let below = (!below.is_empty()).then(|| quote!(#private::ensure_stack(|| { #below })));
            quote!(#own #below)
        };
        let node = &target.node_types[node.id];
        quote!(fn #name(&self, node: &mut #node, __value: &#ty) { #body })
    }

    /// Fills the nodes in `__place`, which is a `&mut` of `ty`.
    fn fill(&self, metadata: &Inherited, ty: &Type) -> Option<TokenStream> {
        let private = &self.private;
        if let Some(node) = ty.node {
            let fill = filler(metadata, node);
            return metadata.is_filled[node].then(|| quote!(Self::#fill(self, __place, __value);));
        }
        let inner = |part: usize| self.fill(metadata, ty.parts.get(part)?);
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
            // What others share was not built by this hook alone.
            "Rc" | "Arc" => {
                let (pointer, fill) = (format_ident!("{}", ty.name), inner(0)?);
                quote!(if let #private::Some(__place) = #private::#pointer::get_mut(__place) { #fill })
            }
            "BTreeMap" | "HashMap" | "IndexMap" => each(quote!(__place.values_mut()), inner(1)?),
            "SmallVec" => {
                each(quote!(__place), self.fill(metadata, ty.parts.first()?.parts.first()?)?)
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
