//! What a grammar of existing types has besides its nodes, and one such type.

use proc_macro2::{Ident, TokenStream};

use super::Parameters;

pub struct InPlace {
    /// The entries of `values(..)`.
    pub values: Vec<TokenStream>,
    pub type_parameters: Vec<TokenStream>,
}

/// What a grammar's module tells each derive.
#[derive(Default)]
pub struct Offer {
    /// Without their bounds, whose paths need not resolve at the derive.
    pub parameters: Parameters,
    pub roles: Vec<(Ident, usize)>,
    /// Whether it has any `hooks(..)` or `roles(..)`.
    pub hooks: bool,
    pub changes: bool,
    pub maps: bool,
    pub reflects: bool,
}

/// A type with `#[derive(Node)]`.
pub struct Derived {
    pub grammar: TokenStream,
    pub offer: Offer,
    /// The name with its generic arguments.
    pub ty: TokenStream,
    pub own: Parameters,
    /// Its own parameters, and one for each of the grammar's that it lacks.
    pub all: Parameters,
    /// Which of `all` stand for the grammar's, in the grammar's order, and the types among those.
    pub shared: TokenStream,
    pub shared_types: Vec<TokenStream>,
    /// The type parameters that are not the grammar's, and stand in a walked field.
    pub walked: Vec<Ident>,
    /// Whether `shared` and `walked` are all its parameters.
    pub is_fixed: bool,
    pub is_enum: bool,
    /// The types, such as `bool`, that its walks skip because of their names.
    pub primitives: Vec<Ident>,
    /// The associated types of the grammar's parameters that its fields mention.
    pub projections: Vec<TokenStream>,
    /// `None` under `#[ast(value)]`.
    pub variants: Option<Vec<DerivedVariant>>,
}

impl Derived {
    pub fn fields(&self) -> impl Iterator<Item = &DerivedField> {
        self.variants.iter().flatten().flat_map(|variant| &variant.fields)
    }
}

/// A struct, or a variant of an enum.
pub struct DerivedVariant {
    pub path: TokenStream,
    pub name: String,
    pub fields: Vec<DerivedField>,
}

pub struct DerivedField {
    pub member: syn::Member,
    pub name: String,
    pub ty: TokenStream,
    /// The types in the keys of its maps.
    pub keys: Vec<TokenStream>,
    pub usage: Usage,
    /// The id of its role.
    pub role: Option<usize>,
    /// Whether it mentions a walked parameter.
    pub holds_argument: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Walked,
    Skipped,
    Meta,
}
