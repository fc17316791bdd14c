//! What a grammar of existing types has besides its nodes, and one such type.

use proc_macro2::{Ident, TokenStream};

use super::{Apis, Carrier, CarrierId, Parameters};

pub struct InPlace {
    pub type_parameters: Vec<TokenStream>,
    /// The word `in_place`, at which a type that the grammar does not know is reported.
    pub anchor: Ident,
}

/// What a grammar's module tells each derive.
pub struct Offer {
    /// Without their bounds, whose paths need not resolve at the derive.
    pub parameters: Parameters,
    pub roles: Vec<(Ident, usize)>,
    /// Whether it has any `hooks(..)` or `roles(..)`.
    pub has_hooks: bool,
    pub jobs: Vec<Job>,
    /// Whether it has searches and views.
    pub reflects: bool,
    /// Whether it has `api(path)`.
    pub has_paths: bool,
    pub anchor: Ident,
}

/// One thing that a derive does with its fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Explore,
    Read,
    Change,
    Map,
    Compare,
    Hash,
    Seek,
}

impl Job {
    pub const ALL: [Job; 7] =
        [Job::Explore, Job::Read, Job::Change, Job::Map, Job::Compare, Job::Hash, Job::Seek];

    pub fn name(self) -> &'static str {
        match self {
            Job::Explore => "explore",
            Job::Read => "read",
            Job::Change => "change",
            Job::Map => "map",
            Job::Compare => "compare",
            Job::Hash => "hash",
            Job::Seek => "seek",
        }
    }

    pub fn is_needed(self, apis: Apis) -> bool {
        match self {
            Job::Explore => true,
            Job::Read => apis.visit || apis.reflect,
            Job::Change => apis.visit_mut,
            Job::Map => apis.transforms(),
            Job::Compare => apis.reflect || apis.content_hash,
            Job::Hash => apis.content_hash,
            Job::Seek => apis.reflect_mut,
        }
    }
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
    /// The types in a wrapper whose hooks and vias depend on its arguments. Any other type has none.
    pub open: Vec<OpenType>,
    pub is_enum: bool,
    /// The associated types of the grammar's parameters that its fields mention.
    pub projections: Vec<TokenStream>,
    /// The types of its metadata, if the grammar has `api(reflect_mut)`.
    pub carriers: Vec<Carrier>,
    /// `None` under `#[ast(value)]`.
    pub variants: Option<Vec<DerivedVariant>>,
}

impl Derived {
    pub fn fields(&self) -> impl Iterator<Item = &DerivedField> {
        self.variants.iter().flatten().flat_map(|variant| &variant.fields)
    }

    pub fn is_wrapper(&self) -> bool {
        !self.open.is_empty()
    }
}

/// A type in a wrapper, such as the `Vec<T>` in `List<T>`, that is looked at where the wrapper is used.
pub struct OpenType {
    pub ty: TokenStream,
    pub scope: FieldScope,
    pub need: Need,
}

/// What a wrapper has to be told of an open type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Its hooks and its via.
    Via,
    /// Its hooks and its via, which must have nothing to walk: the parameter is a key or in a set.
    InertVia,
    /// Only its hooks. Its via would hold the wrapper's own, without end.
    Hooks,
}

/// Which hooks apply in a field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldScope {
    /// The id of its role.
    pub role: Option<usize>,
    pub is_unhooked: bool,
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
    pub usage: Usage,
    pub scope: FieldScope,
    /// Its place in `Derived::carriers`, if it is metadata that can be sought.
    pub carrier: Option<CarrierId>,
    /// Whether it mentions a walked parameter.
    pub holds_argument: bool,
    /// Whether it has a generic type that could be a value, such as `Id<u32>`. Only where its arguments
    /// are known can the compiler tell whether that has `Debug`.
    pub may_be_generic_value: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Walked,
    Skipped,
    Meta,
}
