//! The methods that a pass overrides and calls.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::TraitItem;

use super::Writer;
use super::names::Stem;
use crate::emit::code::{Results, match_node};
use crate::emit::signatures::absolute_vec;
use crate::model::lowering::{Absence, Arm, Collection, Lowered, Plan, Rebuild};
use crate::model::{Arity, Node, NodeId};

impl Writer<'_> {
    pub(super) fn methods(&self) -> TokenStream {
        let nodes = self.request.source.grammar.nodes.iter().zip(&self.lowering.nodes);
        let nodes = nodes.filter_map(|(node, lowered)| Some(self.of_node(node, lowered.as_ref()?)));
        let lists = self.names.lists.iter().map(|(node, stem)| self.of_list(*node, stem));
        let pairs = self.names.pairs.iter().map(|(pair, stem)| self.of_pair(*pair, stem));
        nodes.chain(lists).chain(pairs).collect()
    }

    /// One method of the trait, which is required if it has no `body`. `argument` is as in
    /// `node: l0::Neg`. Empty if the user's trait already has a method of that name.
    fn method(
        &self,
        name: &Ident,
        doc: &str,
        (argument, result): (&TokenStream, &TokenStream),
        body: Option<TokenStream>,
    ) -> TokenStream {
        let mut own = self.request.declaration.items.iter();
        if own.any(|item| matches!(item, TraitItem::Fn(own) if own.sig.ident == *name)) {
            return TokenStream::new();
        }
        let result = self.returned(result.clone());
        let rest = quote!((&mut self, #argument) -> #result);
        match body {
            Some(body) => quote!(#[doc = #doc] #[inline] fn #name #rest { #body }),
            None => {
                let signature = quote_spanned!(name.span()=> fn #name #rest;);
                quote!(#[doc = #doc] #signature)
            }
        }
    }

    fn of_node(&self, node: &Node, lowered: &Lowered) -> TokenStream {
        let (ident, stem) = (&node.ident, &self.names.nodes[node.id]);
        let (lower, rebuild, argument) = (stem.lower(), stem.rebuild(), self.argument(node.id));
        let (argument, result) =
            (quote!(node: #argument), self.result_type(lowered.target, lowered.arity));
        let mut default = quote!(Self::#rebuild(self, node));
        let (doc, rebuilt, body) = match &lowered.rebuild {
            Rebuild::Missing(why) => {
                let absence = self.lowering.absences[node.id];
                let (doc, body) =
                    self.without_default(node, &lower, absence, &format!(", because {why}"));
                let doc = format!("Lowers a `{ident}`. {doc}");
                return self.method(&lower, &doc, (&argument, &result), body);
            }
            Rebuild::Dispatch(arms) => {
                let doc = format!("Hands a `{ident}` to the `lower_` method of its member.");
                (doc, result.clone(), self.dispatch(node, arms, lowered.arity))
            }
            Rebuild::Fields(namesake, plans) => {
                let route = self.request.target.grammar.hierarchy.route(*namesake, lowered.target);
                if !route.is_empty() || lowered.arity != Arity::ONE {
                    let raised = self.raise(Results::one(self.attempt(default)), route);
                    default = self.succeed(self.widen(raised, lowered.arity));
                }
                let doc = format!("Lowers the fields of a `{ident}`, in the source's order.");
                let rebuilt = self.request.target.node_types[*namesake].clone();
                (doc, rebuilt, self.fields(node, *namesake, plans))
            }
        };
        // Every cycle passes through a choice, a list, or a production that a field holds, so no
        // other node has to check the stack.
        let is_checked =
            node.is_choice() || self.request.source.grammar.holding.is_in_field[node.id];
        let guard = is_checked.then(|| self.guard(node.id, &rebuild, quote!(node)));
        let lower_doc = format!("Lowers a `{ident}`. The default is `{rebuild}`.");
        let default = self.by_default(node.id, default);
        let mut methods = self.method(&lower, &lower_doc, (&argument, &result), Some(default));
        methods.extend(self.method(
            &rebuild,
            &doc,
            (&argument, &rebuilt),
            Some(quote!(#guard #body)),
        ));
        methods
    }

    /// The sentence for the docs and the body of a `method` that cannot lower `node`. It is
    /// required, unless no tree should hold that node.
    fn without_default(
        &self,
        node: &Node,
        method: &Ident,
        absence: Option<Absence>,
        because: &str,
    ) -> (String, Option<TokenStream>) {
        let (private, ident) = (&self.private, &node.ident);
        let why = match absence {
            Some(Absence::Declared) => "the lowering has it as `unreachable`",
            Some(Absence::OnlyGrouped) => "the target lacks it, and no field leads here",
            None if self.lowering.is_mended => "an option has a mistake",
            None => return (format!("There is no default{because}."), None),
        };
        let message = format!("`{method}` met a `{ident}`, but {why}");
        (
            format!("The default panics, since {why}."),
            Some(quote!(#private::never_lowered(#message))),
        )
    }

    /// [`Self::restart`], if trees below `node` can be deep.
    fn guard(&self, node: NodeId, method: &Ident, argument: TokenStream) -> Option<TokenStream> {
        self.lowering.is_deep[node].then(|| self.restart(method, argument))
    }

    /// Starts `method` again on another stack if this one is low.
    pub(super) fn restart(&self, method: &Ident, argument: TokenStream) -> TokenStream {
        let private = &self.private;
        quote!(if #private::stack_is_low() { return #private::grow_and_call(Self::#method, self, #argument); })
    }

    fn dispatch(&self, choice: &Node, arms: &[Arm], arity: Arity) -> TokenStream {
        let (private, source) = (&self.private, &self.request.source);
        let arms = choice.members().iter().zip(arms).map(|(member, Arm { plan, route })| {
            let value = match source.grammar.nodes[member.node].is_choice() {
                true => quote!(node),
                false if self.request.borrows => quote!(&**node),
                false => quote!(#private::Subtree::into_inner(node)),
            };
            self.widen(self.raise(self.apply(plan, &quote!(self), value), route), arity)
        });
        let matched = match_node(private, &source.paths[choice.id], choice, arms);
        self.succeed(matched)
    }

    fn fields(&self, node: &Node, namesake: NodeId, plans: &[(usize, usize, Plan)]) -> TokenStream {
        let target = &self.request.target;
        let fields = target.grammar.nodes[namesake].fields();
        let borrow = self.request.borrows.then(|| quote!(&));
        let lowered = plans.iter().map(|(from, to, plan)| {
            let member = &node.fields()[*from].member;
            (*to, self.apply(plan, &quote!(self), quote!(#borrow node.#member)).code)
        });
        let added =
            (0..fields.len()).filter(|position| plans.iter().all(|(_, to, _)| to != position));
        let added = added.map(|position| {
            (position, self.initial(fields[position].initial(), &target.types[namesake][position]))
        });
        let values = lowered.chain(added).map(|(position, value)| {
            let member = &fields[position].member;
            quote!(#member: #value)
        });
        let path = &target.paths[namesake];
        let rebuilt = quote!(#path { #(#values,)* });
        self.succeed(self.with_conversions_filled((node.id, namesake), plans, rebuilt))
    }

    fn of_list(&self, node: NodeId, stem: &Stem) -> TokenStream {
        let (private, source) = (&self.private, &self.request.source);
        let (ident, item) = (&source.grammar.nodes[node].ident, &source.node_types[node]);
        let vec = absolute_vec(&self.request.runtime);
        let argument = match self.request.borrows {
            true => quote!(nodes: &[#item]),
            false => quote!(nodes: #vec<#item>),
        };
        let Lowered { target, arity, .. } = self.lowered(node);
        let result = &self.request.target.node_types[*target];
        let result = quote!(#vec<#result>);
        let plan = Plan::Node(node, Arity::MANY);
        let mut list = self.items(&Collection::Vec, &plan, &quote!(self), quote!(nodes));
        if arity.absence {
            list = quote!(#private::present(#list));
        }
        let (lower, rebuild) = (stem.lower(), stem.rebuild());
        let (guard, list) = (self.guard(node, &rebuild, quote!(nodes)), self.succeed(list));
        let docs = [
            format!("Lowers a list of `{ident}`. The default is `{rebuild}`."),
            format!("Lowers each `{ident}` of a list, in order, and joins the results."),
        ];
        let default = quote!(Self::#rebuild(self, nodes));
        let mut methods = self.method(&lower, &docs[0], (&argument, &result), Some(default));
        methods.extend(self.method(
            &rebuild,
            &docs[1],
            (&argument, &result),
            Some(quote!(#guard #list)),
        ));
        methods
    }

    fn of_pair(&self, (from, to): (NodeId, NodeId), stem: &Stem) -> TokenStream {
        let (source, target) = (&self.request.source, &self.request.target);
        let nodes = &source.grammar.nodes;
        let (node, holder, lower) =
            (&nodes[from], &nodes[self.lowering.pairs[&(from, to)]], stem.lower());
        // A field may hold a node that is absent from its choices.
        let absence = self.lowering.absences[from];
        let absence = absence.filter(|it| *it == Absence::Declared || holder.is_choice());
        let (doc, body) = self.without_default(node, &lower, absence, "");
        let doc = format!(
            "Lowers a `{}` where the target has a `{}`, as in `{}`. {doc}",
            node.ident, target.grammar.nodes[to].ident, holder.ident,
        );
        let argument = self.argument(from);
        self.method(&lower, &doc, (&quote!(node: #argument), &target.node_types[to]), body)
    }
}
