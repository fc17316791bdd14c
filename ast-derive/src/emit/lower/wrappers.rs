//! The hidden methods that lower a wrapper field by field. For a `Located<Expr>`:
//!
//! ```text
//! fn __wrapper_0(&mut self, node: l0::Located<l0::Expr>) -> l1::Located<l1::Expr> {
//!     match node {
//!         l0::Located { node: field_0, at: field_1, .. } => {
//!             l1::Located { node: self.lower_expr(field_0), at: field_1 }
//!         }
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use crate::model::lowering::{CasePlan, WrapperPlan};

pub(super) fn name(index: usize) -> Ident {
    format_ident!("__wrapper_{index}")
}

impl Writer<'_> {
    pub(super) fn wrapper_methods(&self) -> TokenStream {
        self.lowering.wrappers.iter().map(|(index, plan)| self.of_wrapper(*index, plan)).collect()
    }

    fn of_wrapper(
        &self,
        index: usize,
        WrapperPlan { from, to, cases }: &WrapperPlan,
    ) -> TokenStream {
        let (name, borrow) = (name(index), self.request.borrows.then(|| quote!(&)));
        let (from, result) = (&from.tokens, self.returned(to.tokens.clone()));
        let arms = cases.iter().map(|case| self.case(case));
        // A wrapper may hold itself, with no node in between to check the stack.
        let guard = self.restart(&name, quote!(node));
        let body = self.succeed(quote!(match node { #(#arms)* }));
        quote!(#[doc(hidden)] #[inline] fn #name(&mut self, node: #borrow #from) -> #result { #guard #body })
    }

    fn case(&self, CasePlan { from, to, fields, added }: &CasePlan) -> TokenStream {
        let names: Vec<_> = (0..fields.len()).map(|at| format_ident!("__field_{at}")).collect();
        let members: Vec<_> = fields.iter().map(|(member, _)| member).collect();
        let values = fields.iter().zip(&names);
        let values =
            values.map(|((_, plan), name)| self.apply(plan, &quote!(self), quote!(#name)).code);
        let added = added.iter().map(|field| {
            let (member, initial) =
                (&field.member, self.initial(field.initial.as_ref(), &field.ty));
            quote!(#member: #initial,)
        });
        quote!(#from { #(#members: #names,)* .. } => #to { #(#members: #values,)* #(#added)* },)
    }
}
