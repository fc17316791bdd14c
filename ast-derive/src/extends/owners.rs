//! One view of structs, enums and variants, since each can own fields or metadata.

use super::variants::declared;
use crate::syntax::{Body, Definition, FieldSyntax, Marks, Variant};
use crate::tokens::text;

pub struct Owner<'a> {
    pub definition: &'a Definition,
    pub variant: Option<&'a Variant>,
    pub fields: &'a [FieldSyntax],
    pub marks: &'a Marks,
}

/// The definition as an owner, and then each of its variants.
pub fn owners(definition: &Definition) -> impl Iterator<Item = Owner<'_>> {
    let fields = match &definition.body {
        Body::Struct(fields) => &fields.list[..],
        Body::Enum(_) => &[],
    };
    let variants = definition.variants().iter().map(move |variant| Owner {
        definition,
        variant: Some(variant),
        fields: &variant.fields.list,
        marks: &variant.marks,
    });
    [Owner { definition, variant: None, fields, marks: &definition.marks }]
        .into_iter()
        .chain(variants)
}

impl Owner<'_> {
    pub fn path(&self) -> String {
        let name = text(&self.definition.ident);
        self.variant.map_or(name.clone(), |variant| format!("{name}::{}", text(&variant.ident)))
    }

    pub fn is_named(&self, name: &str) -> bool {
        let is_it =
            |own: &Variant| text(&own.ident) == name || declared(own).as_deref() == Some(name);
        self.path() == name || self.variant.is_some_and(is_it)
    }

    pub fn metadata(&self) -> Vec<String> {
        let own = self.fields.iter().filter(|it| it.marks.meta.is_some()).flat_map(|it| &it.ident);
        own.chain(self.marks.shared.iter().map(|field| &field.ident)).map(text).collect()
    }
}
