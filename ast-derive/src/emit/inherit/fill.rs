//! Leads a search through the target's nodes. For `Call { args: Vec<Expr>, span: Span }`:
//!
//! ```text
//! fn __fill_0_3(&self, node: &mut Call, offer: Offer<'_, Span>, search: &mut FillSearch) {
//!     let Some(offer) = search.fill(&mut node.span, Span::default(), offer) else { return };
//!     for place in node.args.iter_mut() {
//!         if !search.step() { break }
//!         Self::__fill_0_0(self, place, offer, search);
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Index;

use super::{Entry, Inheritance, joined};
use crate::emit::code::{checks_stack, child_slots, match_node};
use crate::emit::structure::destructure;
use crate::model::{Depth, Field, Form, Holder, Node, NodeId, Shape, Slot, SlotId};

/// The method that fills the target's `node`. `None` if there is nothing to fill in such a node.
fn of_node((index, inherited): Entry<'_>, node: NodeId) -> Option<Ident> {
    inherited.is_filled[node].then(|| format_ident!("__fill_{index}_{node}"))
}

/// Runs `fill` with each of `items` as `__place`, until the search gives up.
pub fn each(items: TokenStream, fill: TokenStream) -> TokenStream {
    quote!(for __place in #items { if !__search.step() { break; } #fill })
}

impl Inheritance<'_> {
    /// The method that fills a wrapper. `None` if `slot` is no wrapper, or has nothing to fill.
    fn of_wrapper(&self, (index, inherited): Entry<'_>, slot: SlotId) -> Option<Ident> {
        let Slot { wrapper, nodes, .. } = &self.target.grammar.slots[slot];
        let is_filled = inherited.depth == Depth::AllNewNodes
            && wrapper.is_some()
            && nodes.iter().any(|node| inherited.is_filled[*node]);
        is_filled.then(|| format_ident!("__fill_{index}_wrapper_{slot}"))
    }

    pub(super) fn fill_methods(&self, entry: Entry<'_>) -> Vec<TokenStream> {
        let grammar = self.target.grammar;
        let nodes = grammar.nodes.iter().filter_map(|node| {
            let name = of_node(entry, node.id)?;
            let is_guarded = entry.1.depth == Depth::AllNewNodes && checks_stack(grammar, node);
            let body = match node.is_choice() {
                true => self.choice_body(entry, node),
                false => self.production_body(entry, node),
            };
            Some(self.method(entry, (&name, &self.target.types[node.id]), is_guarded, body))
        });
        let wrappers = child_slots(grammar).filter_map(|(id, slot)| {
            let name = self.of_wrapper(entry, id)?;
            let fill = self.fill(&quote!(self), entry, &slot.shape)?;
            let mut body = quote!(let __place = node; #fill);
            if slot.is_recursive() {
                body = self.if_entered(quote!(__search.pass(__offer)), body);
            }
            Some(self.method(entry, (&name, &slot.shape.ty), slot.is_recursive(), body))
        });
        nodes.chain(wrappers).collect()
    }

    fn method(
        &self,
        (_, inherited): Entry<'_>,
        (name, node): (&Ident, &TokenStream),
        is_guarded: bool,
        body: TokenStream,
    ) -> TokenStream {
        let (private, ty) = (&self.private, &inherited.ty);
        let guard = is_guarded.then(|| quote! {
            if #private::stack_is_low() {
                return #private::grow_and_call(|this, (node, offer, search)| Self::#name(this, node, offer, search), self, (node, __offer, __search));
            }
        });
        quote! {
            fn #name(&self, node: &mut #node, __offer: #private::Offer<'_, #ty>, __search: &mut #private::FillSearch) {
                #guard #body
            }
        }
    }

    fn choice_body(&self, entry: Entry<'_>, choice: &Node) -> TokenStream {
        let arms = choice.members().iter().map(|member| {
            let fill = of_node(entry, member.node).into_iter();
            quote!({ #(Self::#fill(self, node, __offer, __search))* })
        });
        match_node(&self.private, &self.target.paths[choice.id], choice, arms)
    }

    fn production_body(&self, entry @ (_, inherited): Entry<'_>, node: &Node) -> TokenStream {
        let meet = match inherited.in_target[node.id] {
            Some(position) => {
                let (member, initial) =
                    (&node.fields()[position].member, self.initial(entry, node.id));
                quote!(__search.fill(&mut node.#member, #initial, __offer))
            }
            None => quote!(__search.pass(__offer)),
        };
        match self.fill_fields(entry, &quote!(node), node.children()) {
            Some(below) => self.if_entered(meet, below),
            None => quote!(#meet;),
        }
    }

    fn if_entered(&self, meet: TokenStream, below: TokenStream) -> TokenStream {
        let private = &self.private;
        quote!(if let #private::Some(__offer) = #meet { #below })
    }

    /// The initial value of the metadata in the target's `node`, if that has it.
    pub(super) fn initial(&self, (_, inherited): Entry<'_>, node: NodeId) -> Option<TokenStream> {
        let private = &self.private;
        let field = &self.target.grammar.nodes[node].fields()[inherited.in_target[node]?];
        Some(field.initial().cloned().unwrap_or_else(|| quote!(#private::Default::default())))
    }

    /// Fills these `fields` of a node of the target, to which `owner` is a `&mut`. `keep(..)` does
    /// not reach them.
    pub fn fill_fields<'f>(
        &self,
        entry: Entry<'_>,
        owner: &TokenStream,
        fields: impl Iterator<Item = &'f Field>,
    ) -> Option<TokenStream> {
        joined(fields.filter(|_| entry.1.depth == Depth::AllNewNodes).filter_map(|field| {
            let (member, slot) = (&field.member, &self.target.grammar.slots[field.slot]);
            let fill = match slot.wrapper {
                Some(_) => call(&quote!(self), self.of_wrapper(entry, field.slot)?),
                None => self.fill(&quote!(self), entry, &slot.shape)?,
            };
            Some(quote!({ let __place = &mut #owner.#member; #fill }))
        }))
    }

    pub(super) fn fill_node(
        &self,
        pass: &TokenStream,
        entry: Entry<'_>,
        node: NodeId,
    ) -> Option<TokenStream> {
        of_node(entry, node).map(|method| call(pass, method))
    }

    /// Fills the nodes in `__place`, which is a `&mut` to a value of that `shape`.
    pub fn fill(&self, pass: &TokenStream, entry: Entry<'_>, shape: &Shape) -> Option<TokenStream> {
        let within = |place: TokenStream, shape: &Shape| {
            self.fill(pass, entry, shape).map(|fill| quote!({ let __place = #place; #fill }))
        };
        match &shape.form {
            Form::Value(_) | Form::Ignored => None,
            Form::Node(node) => self.fill_node(pass, entry, *node),
            Form::Wrapped(slot) => self.of_wrapper(entry, *slot).map(|method| call(pass, method)),
            Form::Hooked(_, inner) => self.fill(pass, entry, inner),
            Form::Held(holder, item) => self.held(holder, self.fill(pass, entry, item)?),
            Form::Tuple(parts) => joined(parts.iter().enumerate().filter_map(|(index, part)| {
                let index = Index::from(index);
                within(quote!(&mut __place.#index), part)
            })),
            Form::Sequence(shapes) => {
                joined(shapes.iter().filter_map(|shape| within(quote!(&mut *__place), shape)))
            }
            Form::Cases(cases) => joined(cases.iter().filter_map(|case| {
                let (pattern, bound) = destructure(case, "part", |part| part.shape.is_walked());
                let parts = bound.iter().filter_map(|(name, it)| within(quote!(#name), &it.shape));
                joined(parts).map(|fill| quote!(if let #pattern = __place { #fill }))
            })),
        }
    }

    /// Runs `fill` on the items of `__place`. What is shared or borrowed was not built by one hook
    /// alone, and is left as it is.
    fn held(&self, holder: &Holder, fill: TokenStream) -> Option<TokenStream> {
        let private = &self.private;
        Some(match holder {
            Holder::Reference => return None,
            Holder::Box | Holder::Subtree | Holder::Mutable => {
                quote!(let __place = &mut **__place; #fill)
            }
            Holder::Shared(pointer) => {
                quote!(if let #private::Some(__place) = #private::#pointer::get_mut(__place) { #fill })
            }
            Holder::Cow => quote!(if let #private::Cow::Owned(__place) = __place { #fill }),
            Holder::Option => quote!(if let #private::Some(__place) = __place { #fill }),
            Holder::Vec => each(quote!(__place), fill),
            Holder::Slice(pointer) => self.held(pointer, each(quote!(__place), fill))?,
            Holder::Container { .. } => {
                each(quote!(#private::Unshared::of(__place).items(__place)), fill)
            }
        })
    }
}

fn call(pass: &TokenStream, method: Ident) -> TokenStream {
    quote!(Self::#method(#pass, __place, __offer, __search);)
}
