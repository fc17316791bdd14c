//! A module as it was written, which `front` produces and `resolve` completes.

mod in_place;
mod marks;
mod parts;
mod print;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Expr, Generics, ItemType, Meta, Path, Type, Visibility};

pub use self::in_place::{Derive, InPlace, Listed, Rename};
pub use self::parts::inner_types;
use crate::model::{Apis, Handed};

/// One use of `#[grammar(..)]`: its options, and the module that it stands on.
#[derive(Clone)]
pub struct Invocation {
    pub options: Options,
    pub header: Header,
    pub items: Vec<Item>,
}

/// All of `pub mod lang { .. }` but its items.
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
    /// Each option as it was written, so that an extended grammar can inherit it.
    pub written: Vec<TokenStream>,
    pub export: bool,
    /// The hidden option `__spread`. Tests use it to split a small grammar's output over several
    /// macro calls, as happens to a large one.
    pub is_spread: bool,
    pub extends: Option<Path>,
    pub remove: Vec<Path>,
    /// The names of the hooks and roles that come from the base. Unlike the grammar's own, they may
    /// go unused without an error.
    pub inherited_hooks: Vec<String>,
    /// The path of `ast-core`, from `crate = ..`.
    pub runtime: Path,
    pub apis: Apis,
    pub derives: Vec<Path>,
    pub without: Vec<Ident>,
    pub shared: Vec<SharedField>,
    /// The entries of `inherit(..)` and `keep(..)`.
    pub handed: Vec<Handed>,
    pub prefix: bool,
    pub hooks: Vec<HookEntry>,
    pub strict: Option<Ident>,
    /// The entries of `values(..)`: types from outside the module, which no walk enters.
    pub values: Vec<Type>,
    /// The Rust types in a grammar file's `types(..)`. They need no entry in `values(..)`.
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

/// Any item but a struct, an enum or an alias, such as a `use` or an `impl`. It is emitted
/// unchanged, and is read only for the names that it declares and what it implements.
#[derive(Clone)]
pub struct Other {
    pub attrs: Vec<Attribute>,
    pub tokens: TokenStream,
    /// The names that the item declares or imports, other than a function's.
    pub names: Vec<Ident>,
    pub function: Option<Ident>,
    /// Whether the item is kept only for what it tells, and is not emitted. An extended grammar
    /// knows its base's `impl`s in this way.
    pub is_elsewhere: bool,
    pub is_constant: bool,
    /// Whether the item is a glob import or a macro call, either of which may declare any name.
    pub opens_scope: bool,
    pub implementation: Option<Implementation>,
}

/// An `impl` block in the module. What it provides is not generated for its `target`.
#[derive(Clone)]
pub struct Implementation {
    pub target: String,
    /// For a trait's `impl`, the trait, such as `Debug` or `From<Block>`. For an inherent `impl`,
    /// the names of its methods and constants.
    pub provides: Vec<String>,
    /// Whether this is an `impl Container` whose `Item` is more than a bare parameter, as in
    /// `type Item = (String, T)`.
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

/// The arguments of `#[ast(..)]`, which are called marks. A flag such as `skip` is kept as its
/// token, so that an error can point at it.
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
    /// Set if `role` comes from the base's field that this one restates. Such a role lapses, without
    /// an error, if the field no longer holds its type. Only the macro sets this.
    pub repeated_role: Option<Ident>,
    pub name: Option<Ident>,
    pub shared: Vec<SharedField>,
    pub without: Vec<Ident>,
    /// The attributes in `production(..)`, for the productions that this enum or variant declares.
    pub production: Vec<Meta>,
    /// Whether this struct was declared by a variant without fields, such as `Break`. Only the
    /// macro sets this.
    pub is_unit_variant: bool,
    /// The base grammar, if this value is imported from there and not declared again. Only the
    /// macro sets this.
    pub origin: Option<Path>,
    /// A name unique to the grammar that declared this value. `travel` adds it, so that a lowering
    /// can tell one shared `Op` from two enums of that name.
    pub home: Option<Ident>,
}

/// One entry of `meta(name: Type = initial)`: a field that several productions share.
#[derive(Clone)]
pub struct SharedField {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    pub ty: Type,
    pub initial: Option<Expr>,
}
