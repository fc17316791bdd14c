//! The wrappers of a grammar, such as `Located<Expr>`, and how a lowering rebuilds them.

use proc_macro2::TokenStream;
use syn::Member;

use super::{Plan, Type};

/// One variant of a wrapper that is an enum, or all of a wrapper that is a struct.
pub struct WrapperCase {
    /// The variant's name, or nothing for a struct.
    pub name: String,
    pub path: TokenStream,
    pub fields: Vec<WrapperField>,
}

#[derive(Clone)]
pub struct WrapperField {
    pub member: Member,
    /// The type, with the wrapper's parameters replaced by the arguments of one use.
    pub ty: Type,
    pub is_meta: bool,
    /// The `1` of `#[ast(meta = 1)]`.
    pub initial: Option<TokenStream>,
}

pub struct WrapperPlan {
    pub from: Type,
    pub to: Type,
    pub cases: Vec<CasePlan>,
}

/// How one [`WrapperCase`] of the source becomes the target's. `from` and `to` are their paths.
pub struct CasePlan {
    pub from: TokenStream,
    pub to: TokenStream,
    /// The fields that both have.
    pub fields: Vec<(Member, Plan)>,
    /// The metadata that only the target has.
    pub added: Vec<WrapperField>,
}

impl WrapperPlan {
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.cases.iter().flat_map(|case| &case.fields).map(|(_, plan)| plan)
    }
}
