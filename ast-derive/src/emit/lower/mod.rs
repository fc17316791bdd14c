//! Writes the trait of a `#[lowering]`. For `enum Expr { Neg(Expr), Paren(Expr) }`, into a target
//! without `Paren`:
//!
//! ```text
//! fn lower_expr(&mut self, node: l0::Expr) -> l1::Expr { self.rebuild_expr(node) }
//! fn rebuild_expr(&mut self, node: l0::Expr) -> l1::Expr {
//!     match node {
//!         l0::Expr::Neg(node) => self.lower_neg(node.into_inner()),
//!         l0::Expr::Paren(node) => self.lower_paren(node.into_inner()),
//!     }
//! }
//! fn lower_neg(&mut self, node: l0::Neg) -> l1::Expr {
//!     l1::Expr::Neg(Subtree::new(self.rebuild_neg(node)))
//! }
//! fn rebuild_neg(&mut self, node: l0::Neg) -> l1::Neg { l1::Neg { 0: self.lower_expr(node.0) } }
//! fn lower_paren(&mut self, node: l0::Paren) -> l1::Expr;
//! ```

mod inherit;
mod lowered;
mod methods;
mod names;
mod results;
mod values;
mod wrappers;

use std::cell::RefCell;
use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{TraitItem, WherePredicate, parse_quote};

use self::names::Names;
use crate::emit::inherit::Inheritance;
use crate::model::lowering::{Lowered, Lowering, Request, Type};
use crate::model::{NodeId, Parameters};
use crate::tokens::is_punct;

struct Writer<'a> {
    lowering: &'a Lowering,
    request: &'a Request,
    names: Names,
    inheritance: Inheritance<'a>,
    /// The path of the runtime's hidden module.
    private: TokenStream,
    parameters: Parameters,
    /// The bounds that the default methods need, such as `T: Clone`. Their text is the key, to drop
    /// repeats.
    bounds: RefCell<BTreeMap<String, WherePredicate>>,
}

pub fn emit(lowering: &Lowering) -> TokenStream {
    let request = &lowering.request;
    let runtime = &request.runtime;
    let private = quote!(#runtime::__private);
    let writer = Writer {
        lowering,
        request,
        names: Names::new(lowering),
        inheritance: inherit::inheritance(lowering, &private),
        private,
        parameters: Parameters::of(&request.declaration.generics),
        bounds: RefCell::default(),
    };
    let methods = [writer.methods(), writer.wrapper_methods(), writer.inheriting_methods()];
    let mut declaration = request.declaration.clone();
    declaration.items.extend(methods.map(TraitItem::Verbatim));
    declaration.generics.make_where_clause().predicates.extend(writer.bounds.take().into_values());
    let beside = writer.add_lowered(&mut declaration);
    quote!(#declaration #beside)
}

impl Writer<'_> {
    fn lowered(&self, node: NodeId) -> &Lowered {
        self.lowering.nodes[node].as_ref().expect("only a node with a result is lowered")
    }

    fn require(&self, ty: &Type, bound: &str) {
        self.require_of(&ty.tokens, bound);
    }

    /// Adds `ty: bound` to the trait's `where` clause, if `ty` names one of the trait's parameters.
    fn require_of(&self, ty: &TokenStream, bound: &str) {
        if self.parameters.has_type_in(ty) {
            let (private, bound) = (&self.private, format_ident!("{bound}"));
            let predicate: WherePredicate = parse_quote!(#ty: #private::#bound);
            self.bounds.borrow_mut().insert(predicate.to_token_stream().to_string(), predicate);
        }
    }

    /// The type in which a method takes a node of the source.
    fn argument(&self, node: NodeId) -> TokenStream {
        let ty = &self.request.source.node_types[node];
        if self.request.borrows { quote!(&#ty) } else { ty.clone() }
    }

    /// The return type of a method that gives a `ty`.
    fn returned(&self, ty: TokenStream) -> TokenStream {
        if self.request.can_fail { quote!(::core::result::Result<#ty, Self::Error>) } else { ty }
    }

    /// `value`, as a method returns it.
    fn succeed(&self, value: TokenStream) -> TokenStream {
        if self.request.can_fail { self.ok(value) } else { value }
    }

    /// `Ok(value)`. For `call?` it is just `call`, since Clippy would object to `Ok(call?)`.
    fn ok(&self, value: TokenStream) -> TokenStream {
        let (private, mut tokens) = (&self.private, Vec::from_iter(value.clone()));
        match is_punct(tokens.pop().as_ref(), '?') {
            true => quote!(#(#tokens)*),
            false => quote!(#private::Ok(#value)),
        }
    }

    /// The value that `call` gives: `call?` in a trait that can fail.
    fn attempt(&self, call: TokenStream) -> TokenStream {
        if self.request.can_fail { quote!(#call?) } else { call }
    }
}
