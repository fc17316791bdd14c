//! `inherit(..)` and `keep(..)`: the code around each call of a hook, in a transform or a lowering.
//! For `inherit(span)` and a hook on `Neg` that returns an `Expr`:
//!
//! ```text
//! let legacy = { let value = Some(&node.span).cloned(); (HookCall::start(..), value) };
//! let mut results = pass.post_neg(node);
//! let search = &mut legacy.0.search(HOOK, Extent::All);
//! if let Some(offer) = search.offer(&legacy.1) { Self::__fill_0_0(self, &mut results, offer, search) }
//! results
//! ```
//!
//! A node's *legacy* is its metadata, read before the hook consumes the node. To *settle* it is to
//! fill it into the results. The runtime's `inheritance` decides how far a search goes.

mod fill;
pub mod grammar;

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Index;

use crate::emit::code::{match_node, number};
use crate::model::{Arity, Depth, Grammar, Inherited, Node, NodeId};

/// An entry of `inherit(..)` or `keep(..)` with its index, which is part of the methods' names.
pub type Entry<'a> = (usize, &'a Inherited);

/// A grammar, with its nodes as they are named where the code will stand.
pub struct Spelled<'a> {
    pub grammar: &'a Grammar,
    pub paths: Vec<TokenStream>,
    pub types: Vec<TokenStream>,
}

/// Writes methods that take `&self`, and calls of them in which `pass` stands for that `self`.
pub struct Inheritance<'a> {
    pub entries: &'a [Inherited],
    pub source: Spelled<'a>,
    pub target: Spelled<'a>,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
    /// The lowering's trait, or the grammar's module.
    pub owner: &'a Ident,
}

impl Inheritance<'_> {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.entries.iter().enumerate()
    }

    /// Whether any entry is of `inherit(..)`. `keep(..)` alone needs no `HookCall`.
    fn searches(&self) -> bool {
        self.entries.iter().any(|entry| entry.depth == Depth::AllNewNodes)
    }

    /// The `body` of the default of the hook with the number `hook`, made known as that.
    pub fn by_default(&self, hook: usize, body: TokenStream) -> TokenStream {
        let (private, hook) = (&self.private, number(hook));
        if self.searches() { quote!(#private::by_default(#hook, #body)) } else { body }
    }

    /// The methods that [`Self::legacy`] and [`Self::fill`] call.
    pub fn methods(&self) -> Vec<TokenStream> {
        let mut methods = Vec::new();
        for entry @ (_, inherited) in self.entries() {
            let choices = self.source.grammar.choices().filter(|it| inherited.is_read[it.id]);
            methods.extend(choices.map(|choice| self.read_method(entry, choice)));
            methods.extend(self.fill_methods(entry));
        }
        methods
    }

    pub fn legacy_type(&self) -> TokenStream {
        let (private, types) = (&self.private, self.entries.iter().map(|entry| &entry.ty));
        let call = if self.searches() { quote!(#private::HookCall) } else { quote!(()) };
        quote!((#call, #(#private::Option<#types>,)*))
    }

    /// The legacy of the source's node behind `reference`.
    pub fn legacy(&self, pass: &TokenStream, node: NodeId, reference: &TokenStream) -> TokenStream {
        let private = &self.private;
        let (mut reads, mut values, mut tests) = (TokenStream::new(), Vec::new(), Vec::new());
        for entry @ (index, inherited) in self.entries() {
            let ty = &inherited.ty;
            if !inherited.is_read[node] {
                values.push(quote!(#private::None::<#ty>));
                continue;
            }
            let (value, mut read) =
                (format_ident!("__value_{index}"), self.read(pass, entry, node, reference));
            if inherited.depth == Depth::AllNewNodes {
                // An initial value would fill nothing, so no search has to start for it.
                let first = (0..inherited.in_target.len()).find_map(|id| self.initial(entry, id));
                read = quote!(#read.filter(|__value| #private::is_set::<#ty>(__value, #first)));
                tests.push(quote!(#value.is_some()));
            }
            reads.extend(quote!(let #value = #read.cloned();));
            values.push(quote!(#value));
        }
        if tests.is_empty() {
            tests.push(quote!(false));
        }
        let owner = self.owner_number();
        let call = match self.searches() {
            true => quote!(#private::HookCall::start(#owner, #(#tests)||*)),
            false => quote!(()),
        };
        quote!({ #reads (#call, #(#values,)*) })
    }

    fn owner_number(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.owner.to_string().hash(&mut hasher);
        self.target.grammar.nodes.iter().for_each(|node| node.snake.hash(&mut hasher));
        hasher.finish()
    }

    /// The statements that settle `__legacy` in the results of `hook`, to which `results` is a
    /// `&mut`. `extent` names a variant of the runtime's `Extent`, and `fill` gives the statements
    /// that fill one entry into `__place`.
    pub fn settle(
        &self,
        results: &TokenStream,
        (hook, extent): (TokenStream, TokenStream),
        fill: impl Fn(Entry<'_>) -> Option<TokenStream>,
    ) -> TokenStream {
        let private = &self.private;
        let searches = [
            (Depth::Top, quote!(#private::FillSearch::of_tops())),
            (Depth::AllNewNodes, quote!(__legacy.0.search(#hook, #private::Extent::#extent))),
        ];
        let blocks = searches.into_iter().filter_map(|(depth, search)| {
            let entries = self.entries().filter(|(_, inherited)| inherited.depth == depth);
            let fills = entries.filter_map(|entry @ (index, _)| {
                let (fill, index) = (fill(entry)?, Index::from(index + 1));
                Some(quote! {
                    if let #private::Some(__offer) = __search.offer(&__legacy.#index) {
                        let __place = #results;
                        #fill
                    }
                })
            });
            joined(fills).map(|fills| quote!({ let __search = &mut #search; #fills }))
        });
        blocks.collect()
    }

    /// The statements that fill each result of a hook that returns `arity` of `node`.
    pub fn fill_results(
        &self,
        pass: &TokenStream,
        entry: Entry<'_>,
        (node, arity): (NodeId, Arity),
    ) -> Option<TokenStream> {
        let levels = usize::from(arity.absence) + usize::from(arity.many);
        let each = |fill, _| fill::each(quote!(__place.iter_mut()), fill);
        Some((0..levels).fold(self.fill_node(pass, entry, node)?, each))
    }

    /// An `Option` of a reference to the metadata of the source's node behind `reference`.
    fn read(
        &self,
        pass: &TokenStream,
        (index, inherited): Entry<'_>,
        node: NodeId,
        reference: &TokenStream,
    ) -> TokenStream {
        let private = &self.private;
        match inherited.in_source[node] {
            Some(position) => {
                let member = &self.source.grammar.nodes[node].fields()[position].member;
                quote!(#private::Some(&node.#member))
            }
            None if inherited.is_read[node] => {
                let reader = reader(index, node);
                quote!(Self::#reader(#pass, #reference))
            }
            None => quote!(#private::None),
        }
    }

    fn read_method(&self, entry @ (index, inherited): Entry<'_>, choice: &Node) -> TokenStream {
        let (private, ty) = (&self.private, &inherited.ty);
        let (name, node) = (reader(index, choice.id), &self.source.types[choice.id]);
        let members = choice.members().iter();
        let arms = members.map(|it| self.read(&quote!(self), entry, it.node, &quote!(node)));
        let body = match_node(private, &self.source.paths[choice.id], choice, arms);
        quote!(fn #name<'__node>(&self, node: &'__node #node) -> #private::Option<&'__node #ty> { #body })
    }
}

fn reader(entry: usize, choice: NodeId) -> Ident {
    format_ident!("__read_{entry}_{choice}")
}

/// The statements one after another, or `None` if there are none.
pub fn joined(statements: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    Some(statements.collect::<TokenStream>()).filter(|all| !all.is_empty())
}
