//! Reaches the types and fields inside other syntax, to change them.

use syn::{GenericArgument, PathArguments, ReturnType, Type};

use super::{Body, Definition, FieldSyntax, Implementation, Item, SharedField, Variant};

impl Item {
    /// The name of a struct, an enum or an alias.
    pub fn type_name(&self) -> Option<&syn::Ident> {
        match self {
            Item::Definition(definition) => Some(&definition.ident),
            Item::Alias(alias) => Some(&alias.ident),
            Item::Other(_) => None,
        }
    }

    pub fn definition(&self) -> Option<&Definition> {
        match self {
            Item::Definition(definition) => Some(definition),
            _ => None,
        }
    }

    pub fn implementation(&self) -> Option<&Implementation> {
        match self {
            Item::Other(other) => other.implementation.as_ref(),
            _ => None,
        }
    }

    pub fn definition_mut(&mut self) -> Option<&mut Definition> {
        match self {
            Item::Definition(definition) => Some(definition),
            _ => None,
        }
    }
}

impl Definition {
    pub fn variants_mut(&mut self) -> &mut [Variant] {
        match &mut self.body {
            Body::Struct(_) => &mut [],
            Body::Enum(variants) => variants,
        }
    }

    pub fn retain_variants(&mut self, keep: impl FnMut(&Variant) -> bool) {
        if let Body::Enum(variants) = &mut self.body {
            variants.retain(keep);
        }
    }

    pub fn fields_mut(&mut self) -> Vec<&mut FieldSyntax> {
        match &mut self.body {
            Body::Struct(fields) => fields.list.iter_mut().collect(),
            Body::Enum(variants) => {
                variants.iter_mut().flat_map(|variant| &mut variant.fields.list).collect()
            }
        }
    }

    /// The entries of `meta(..)` on this definition and on its variants.
    pub fn shared_mut(&mut self) -> impl Iterator<Item = &mut SharedField> {
        let variants = match &mut self.body {
            Body::Struct(_) => &mut [][..],
            Body::Enum(variants) => variants,
        };
        let on_variants = variants.iter_mut().flat_map(|variant| &mut variant.marks.shared);
        self.marks.shared.iter_mut().chain(on_variants)
    }
}

/// The types directly inside `ty`: the `K` and `Vec<V>` of `Map<K, Vec<V>>`.
pub fn inner_types(ty: &mut Type) -> Vec<&mut Type> {
    match ty {
        Type::Array(array) => vec![&mut array.elem],
        Type::Paren(paren) => vec![&mut paren.elem],
        Type::Ptr(pointer) => vec![&mut pointer.elem],
        Type::Reference(reference) => vec![&mut reference.elem],
        Type::Slice(slice) => vec![&mut slice.elem],
        Type::Tuple(tuple) => tuple.elems.iter_mut().collect(),
        Type::FnPtr(function) => {
            let output = match &mut function.output {
                ReturnType::Type(_, output) => Some(&mut **output),
                ReturnType::Default => None,
            };
            function.inputs.iter_mut().map(|input| &mut input.ty).chain(output).collect()
        }
        Type::Path(path) => {
            let lists =
                path.path.segments.iter_mut().filter_map(|last| match &mut last.arguments {
                    PathArguments::AngleBracketed(angled) => Some(&mut angled.args),
                    _ => None,
                });
            let arguments = lists.flatten().filter_map(|argument| match argument {
                GenericArgument::Type(ty) => Some(ty),
                _ => None,
            });
            path.qself.iter_mut().map(|own| &mut *own.ty).chain(arguments).collect()
        }
        _ => Vec::new(),
    }
}
