//! The method `lowered`. The runtime takes a container apart, and finds the method for each node by
//! an impl on a type that stands for the lowering:
//!
//! ```text
//! struct __Lower;
//! impl<P: Lower> Lowers<l0::Neg, P, Infallible, l1::Expr, One> for __Lower {
//!     fn one(pass: &mut P, node: l0::Neg) -> Result<l1::Expr, Infallible> { Ok(pass.lower_neg(node)) }
//! }
//! ```

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{ItemTrait, TraitItem, parse_quote};

use super::{Writer, wrappers};
use crate::emit::code::number;
use crate::model::lowering::{Home, Plan, Type};
use crate::model::{Arity, Parameters};
use crate::tokens::{substitute, text};

/// One type that `lowered` takes without looking inside.
struct Base {
    from: TokenStream,
    to: TokenStream,
    arity: Arity,
    /// The `Result` for `node`.
    one: TokenStream,
    /// The `Result` for `nodes`, if there is a method for a list.
    list: Option<TokenStream>,
}

impl Writer<'_> {
    /// Adds `lowered` to the finished trait, unless the user has taken that name. Returns the items
    /// that go beside the trait.
    pub(super) fn add_lowered(&self, declaration: &mut ItemTrait) -> TokenStream {
        let own = self.request.declaration.items.iter().filter_map(|item| match item {
            TraitItem::Fn(method) => Some(method),
            _ => None,
        });
        if own.clone().any(|method| method.sig.ident == "lowered") {
            return TokenStream::new();
        }
        let private = &self.private;
        // A generic method needs `Self: Sized`, which a body in the trait can rely on only if the
        // whole trait says so.
        if own.clone().any(|it| calls_lowered(it.default.to_token_stream())) {
            declaration.colon_token.get_or_insert_default();
            declaration.supertraits.push(parse_quote!(#private::Sized));
        }
        let Parameters { declared, arguments, phantoms, bounds, .. } =
            Parameters::of(&declaration.generics);
        let (name, visibility) = (&declaration.ident, &declaration.vis);
        let marker = format_ident!("__{}", text(name));
        declaration.items.push(TraitItem::Verbatim(self.lowered_method(&marker, &arguments)));

        let bounds = substitute(bounds, &|name, _| (name == "Self").then(|| quote!(__P)));
        let error = self.error_of(quote!(__P));
        let (lowers, borrow) = match self.request.borrows {
            true => (quote!(LowersRef), quote!(&)),
            false => (quote!(Lowers), quote!()),
        };
        let impls = self.bases().into_iter().enumerate().map(|(key, base)| {
            let (Base { from, to, arity, one, list }, key) = (base, number(key));
            let (results, arity) = (self.results_of(to.clone(), arity), self.arity_marker(arity));
            let list = list.map(|list| {
                let nodes = if self.request.borrows { quote!(&[#from]) } else { quote!(#private::Vec<#from>) };
                quote!(#[inline] fn list(pass: &mut __P, nodes: #nodes) -> #private::Result<#private::Vec<#to>, #error> { #list })
            });
            quote! {
                impl<#declared __P: #name<#arguments>> #private::#lowers<#from, __P, #error, #to, #arity, #key>
                for #marker<#arguments> where #bounds {
                    #[inline]
                    fn one(pass: &mut __P, node: #borrow #from) -> #private::Result<#results, #error> { #one }
                    #list
                }
            }
        });
        let allowed = declaration.attrs.iter().filter(|attr| attr.path().is_ident("allow"));
        quote! {
            #[doc(hidden)]
            #visibility struct #marker<#declared>(#private::PhantomData<(#phantoms)>);
            #(#allowed)*
            const _: () = { #(#impls)* };
        }
    }

    fn lowered_method(&self, marker: &Ident, arguments: &TokenStream) -> TokenStream {
        let (private, error) = (&self.private, self.error_of(quote!(Self)));
        let arguments = quote!(#marker<#arguments>, Self, #error, __Via);
        let result = self.returned(quote!(#private::Lowered<__Value, #arguments>));
        let mut body = quote!(<__Value as #private::Lowerable<#arguments>>::lower(value, self));
        if !self.request.can_fail {
            body = quote!(#private::infallible(#body));
        }
        quote! {
            /// Lowers a node, or a container of nodes, as a default method would. Unlike a call of
            /// a `lower_` method, this also fills in the metadata of `inherit(..)` and `keep(..)`.
            #[inline]
            fn lowered<__Value, __Via>(&mut self, value: __Value) -> #result
            where Self: #private::Sized, __Value: #private::Lowerable<#arguments> { #body }
        }
    }

    fn error_of(&self, pass: TokenStream) -> TokenStream {
        let private = &self.private;
        if self.request.can_fail { quote!(#pass::Error) } else { quote!(#private::Infallible) }
    }

    /// The nodes, the wrappers, and the values that stand beside a node in a tuple.
    fn bases(&self) -> Vec<Base> {
        let (source, target) = (&self.request.source, &self.request.target);
        let call =
            |method: Ident, argument| self.ok(self.attempt(quote!(__P::#method(pass, #argument))));
        let nodes = self.lowering.nodes.iter().enumerate().filter_map(|(node, lowered)| {
            let lowered = lowered.as_ref()?;
            Some(Base {
                from: source.node_types[node].clone(),
                to: target.node_types[lowered.target].clone(),
                arity: lowered.arity,
                one: call(self.entry(node, &self.names.nodes[node]), quote!(node)),
                list: self.names.lists.get(&node).map(|stem| call(stem.lower(), quote!(nodes))),
            })
        });
        let plain = |from: &Type, to: &Type, one| {
            let (from, to) = (from.tokens.clone(), to.tokens.clone());
            (from.to_string(), Base { from, to, arity: Arity::ONE, one, list: None })
        };
        // If a `Located<Expr>` becomes a `Located<Atom>` in one field, and a `Located<Expr>` in
        // another, `lowered` gives the second. It comes last here, and so replaces the first.
        let mut wrappers = Vec::from_iter(&self.lowering.wrappers);
        wrappers.sort_by_key(|(_, wrapper)| {
            !wrapper.plans().any(|plan| plan.any(|it| matches!(it, Plan::Pair(..))))
        });
        let wrappers = wrappers.into_iter().map(|(index, wrapper)| {
            plain(&wrapper.from, &wrapper.to, call(wrappers::name(*index), quote!(node)))
        });
        let private = &self.private;
        let values = self.values_beside_nodes().into_iter().map(|ty| {
            let value = match self.request.borrows {
                true => quote!(#private::Clone::clone(node)),
                false => quote!(node),
            };
            plain(ty, ty, self.ok(value))
        });
        nodes.chain(values.chain(wrappers).collect::<BTreeMap<_, _>>().into_values()).collect()
    }

    /// The `String` of a field `Vec<(Option<String>, Expr)>`.
    fn values_beside_nodes(&self) -> Vec<&Type> {
        let source = &self.request.source;
        let has_nodes = |ty: &&Type| !source.nodes_in(ty).is_empty();
        let types = source.types.iter().flatten().flat_map(Type::walk);
        let tuples = types.filter(|ty| ty.name == Type::TUPLE).filter(has_nodes);
        let mut pending =
            Vec::from_iter(tuples.flat_map(|ty| &ty.parts).filter(|ty| !has_nodes(ty)));
        let mut values = Vec::new();
        while let Some(ty) = pending.pop() {
            match &*ty.name {
                "Option" | "Vec" | Type::TUPLE if !ty.parts.is_empty() => pending.extend(&ty.parts),
                _ => values.push(ty),
            }
        }
        let can_name =
            |ty: &Type| ty.home != Home::Associated && !source.private.contains(&ty.name);
        values.retain(|ty| ty.walk().into_iter().all(can_name));
        values
    }
}

/// Whether the tokens have a call `.lowered(..)`.
fn calls_lowered(body: TokenStream) -> bool {
    body.to_string().split_whitespace().collect::<String>().contains(".lowered(")
}
