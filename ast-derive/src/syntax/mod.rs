//! A module as it was written, which `front` produces and `resolve` completes.

mod in_place;
mod marks;
mod parts;
mod print;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Expr, Generics, ItemType, Meta, Path, Type, Visibility};

pub use self::in_place::{Derive, InPlace, Listed, Rename};
pub use self::parts::inner_types;
use crate::model::Apis;

#[derive(Clone)]
pub struct Invocation {
    pub options: Options,
    pub header: Header,
    pub items: Vec<Item>,
}

#[derive(Clone)]
pub struct Header {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub keyword: Ident,
    pub ident: Ident,
    pub braces: Span,
}

/// The arguments of `#[grammar(..)]`.
#[derive(Clone)]
pub struct Options {
    /// Each option as tokens, for a derived grammar to inherit.
    pub written: Vec<TokenStream>,
    pub export: bool,
    /// `__spread`, with which tests have a small grammar emitted as a large one is.
    pub is_spread: bool,
    pub extends: Option<Path>,
    pub remove: Vec<Path>,
    /// The hooks and roles that come from the base, and so need not fit a field.
    pub inherited_hooks: Vec<String>,
    pub runtime: Path,
    pub apis: Apis,
    pub derives: Vec<Path>,
    pub without: Vec<Ident>,
    pub shared: Vec<SharedField>,
    pub prefix: bool,
    pub hooks: Vec<HookEntry>,
    pub strict: Option<Ident>,
    /// The types from outside the module that no walk enters.
    pub values: Vec<Type>,
    /// The types that a grammar file's `types(..)` names.
    pub known: Vec<Type>,
}

/// One entry of `hooks(name: Type)` or `roles(name: Type)`.
#[derive(Clone)]
pub struct HookEntry {
    pub ident: Ident,
    pub ty: Type,
    pub is_role: bool,
}

#[derive(Clone)]
pub enum Item {
    Definition(Box<Definition>),
    Alias(Box<ItemType>),
    Other(Other),
}

/// An item that passes through unread, but for what could collide with generated code.
#[derive(Clone)]
pub struct Other {
    pub attrs: Vec<Attribute>,
    pub tokens: TokenStream,
    /// The names that it declares or imports.
    pub names: Vec<Ident>,
    pub function: Option<Ident>,
    /// Whether it is only told of here, and is not to be emitted.
    pub is_elsewhere: bool,
    pub is_constant: bool,
    /// A glob import or a macro call, which may declare any name.
    pub opens_scope: bool,
    pub implementation: Option<Implementation>,
}

#[derive(Clone)]
pub struct Implementation {
    pub target: String,
    /// The trait, as `Debug` or `From<Block>`, or else the names of the methods and constants.
    pub provides: Vec<String>,
    /// Whether it has an `Item` that is built from a parameter, as in `type Item = (String, T)`.
    pub has_compound_item: bool,
}

/// A struct or an enum.
#[derive(Clone)]
pub struct Definition {
    pub attrs: Vec<Attribute>,
    pub marks: Marks,
    pub vis: Visibility,
    pub keyword: Ident,
    pub ident: Ident,
    pub generics: Generics,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Struct(Fields),
    Enum(Vec<Variant>),
}

impl Definition {
    pub fn variants(&self) -> &[Variant] {
        match &self.body {
            Body::Struct(_) => &[],
            Body::Enum(variants) => variants,
        }
    }

    /// The fields of a struct, or of all the variants of an enum.
    pub fn fields(&self) -> impl Iterator<Item = &FieldSyntax> {
        let own: &[FieldSyntax] = match &self.body {
            Body::Struct(fields) => &fields.list,
            Body::Enum(_) => &[],
        };
        own.iter().chain(self.variants().iter().flat_map(|variant| &variant.fields.list))
    }
}

#[derive(Clone)]
pub struct Variant {
    pub attrs: Vec<Attribute>,
    pub marks: Marks,
    pub ident: Ident,
    pub fields: Fields,
    pub discriminant: Option<Expr>,
}

#[derive(Clone)]
pub struct Fields {
    pub style: Style,
    pub list: Vec<FieldSyntax>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Named,
    Tuple,
    Unit,
}

#[derive(Clone)]
pub struct FieldSyntax {
    pub attrs: Vec<Attribute>,
    pub marks: Marks,
    pub vis: Visibility,
    pub ident: Option<Ident>,
    pub ty: Type,
}

/// The arguments of `#[ast(..)]`. A flag holds its token, for errors.
#[derive(Clone, Default)]
pub struct Marks {
    pub node: Option<Ident>,
    pub value: Option<Ident>,
    pub prefix: Option<Ident>,
    pub member: Option<Ident>,
    pub skip: Option<Ident>,
    pub unhooked: Option<Ident>,
    pub meta: Option<Ident>,
    pub initial: Option<Expr>,
    pub pack: Option<Path>,
    pub role: Option<Ident>,
    pub name: Option<Ident>,
    pub shared: Vec<SharedField>,
    pub without: Vec<Ident>,
    /// Attributes for the productions declared here.
    pub production: Vec<Meta>,
    /// Whether a variant without fields declared this struct. No user writes this mark.
    pub is_unit_variant: bool,
    /// The grammar that this value is shared with. No user writes this mark.
    pub origin: Option<Path>,
    /// On a value that has travelled, what tells the grammar that declared it from any other.
    pub home: Option<Ident>,
}

/// One entry of `meta(name: Type = initial)`.
#[derive(Clone)]
pub struct SharedField {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    pub ty: Type,
    pub initial: Option<Expr>,
}
