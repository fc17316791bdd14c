//! Which of the module's types each item mentions, and how.

use syn::{Generics, Type};

use super::written::{Named, Reader, Syntax, Written};
use crate::syntax::{Definition, Item, SharedField};

/// What one item mentions.
#[derive(Default)]
pub struct Uses<'a> {
    pub definition: Option<&'a Definition>,
    /// The type names in the item's fields, other than fields marked `meta` or `skip`.
    pub names: Vec<String>,
    /// The module's structs and enums among `names`. Like the lists below, it holds indices into
    /// the module's items.
    pub definitions: Vec<usize>,
    /// The names in the arguments of types that `values(..)` lists: the `Expr` of `Idx<Expr>`.
    pub referred: Vec<String>,
    /// The structs and enums that the item's metadata mentions.
    pub metadata: Vec<usize>,
    /// The generic types that the item uses with an argument that is not one of its own parameters,
    /// as in `Spanned<u8>` or `Spanned<Expr>`.
    pub instantiated: Vec<usize>,
    /// The types in `instantiated` whose arguments mention a type of the module, as in
    /// `Spanned<Expr>`.
    pub filled: Vec<usize>,
    /// Whether the module implements `Container` for the item.
    pub is_container: bool,
}

impl Uses<'_> {
    pub fn is_enum(&self) -> bool {
        self.definition.is_some_and(|definition| definition.keyword == "enum")
    }
}

pub fn of<'a>(item: &'a Item, reader: &Reader<'_>) -> Uses<'a> {
    let Item::Definition(definition) = item else { return Uses::default() };
    let scope = reader.scope;
    let walked: Vec<Written> = definition
        .fields()
        .filter(|field| field.marks.meta.is_none() && field.marks.skip.is_none())
        .filter_map(|field| reader.read(&field.ty, &definition.generics).ok())
        .collect();
    let names: Vec<String> = walked.iter().flat_map(Written::mentions).cloned().collect();
    let parts = || walked.iter().flat_map(|ty| ty.walk_where(&|_| true));
    let listed = parts().filter(|part| part.is_listed).flat_map(Written::parts);
    let referred = listed.flat_map(Written::mentions).cloned().collect();
    let instantiated = parts().filter_map(Written::named).filter(|named| {
        named.is_local && named.types.iter().any(|ty| !matches!(ty.syntax, Syntax::Parameter))
    });
    let is_own = |name: &String| scope.definitions.contains_key(name);
    let (filled, others): (Vec<_>, Vec<_>) =
        instantiated.partition(|named| named.types.iter().flat_map(Written::mentions).any(is_own));
    let index_of = |named: &&Named| scope.definitions.get(&named.name).copied();
    let on_variants = definition.variants().iter().flat_map(|variant| &variant.marks.shared);
    let shared =
        definition.marks.shared.iter().chain(on_variants).map(|field: &SharedField| &field.ty);
    let own = definition.fields().filter(|field| field.marks.meta.is_some()).map(|field| &field.ty);
    Uses {
        definition: Some(definition),
        definitions: names.iter().filter_map(|name| scope.definitions.get(name)).copied().collect(),
        metadata: definitions_in(shared.chain(own), &definition.generics, reader),
        instantiated: filled.iter().chain(&others).filter_map(index_of).collect(),
        filled: filled.iter().filter_map(index_of).collect(),
        is_container: scope.implements(&definition.ident, "Container"),
        names,
        referred,
    }
}

pub fn definitions_in<'a>(
    types: impl Iterator<Item = &'a Type>,
    generics: &Generics,
    reader: &Reader<'_>,
) -> Vec<usize> {
    let types: Vec<Written> = types.filter_map(|ty| reader.read(ty, generics).ok()).collect();
    let names = types.iter().flat_map(Written::mentions);
    names.filter_map(|name| reader.scope.definitions.get(name)).copied().collect()
}
