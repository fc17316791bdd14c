//! The way from a module's nodes to their metadata, through its wrappers.

use std::collections::HashSet;

use quote::{ToTokens, quote};
use syn::Generics;

use super::{Reading, Shaper, Sought, member};
use crate::limits::{MAX_NESTING, MAX_SLOTS, too_deep};
use crate::model::names::located;
use crate::model::{CarrierId, CarrierVariant, Carriers, Inside, Layer, Roots};
use crate::resolve::carriers::{CarrierList, levels};
use crate::resolve::declare::Declaration;
use crate::resolve::written::Written;
use crate::syntax::{Body, Definition, FieldSyntax, Fields};
use crate::tokens::{names_in, text};

struct Tracer<'s, 'a> {
    shaper: &'s Shaper<'a>,
    /// The names of the module's values that have metadata or nodes in them.
    leading: HashSet<String>,
    carriers: CarrierList,
}

impl Shaper<'_> {
    pub(super) fn carriers(&self, roots: &Roots) -> syn::Result<Carriers> {
        let mut leading =
            self.values_holding(|field, ty| field.marks.meta.is_some() || self.holds_node(ty));
        let containers = self.values.iter().filter(|(_, value)| self.has_container(value));
        leading.extend(containers.map(|(name, _)| name.clone()));
        let mut tracer = Tracer { shaper: self, leading, carriers: CarrierList::default() };

        // The nodes come first, so a node's id is also that of its carrier.
        let mut starts = Vec::new();
        for node in &self.declared.nodes {
            let generics = &node.definition.generics;
            let written = self.reader.read(&syn::parse2(node.ty.clone())?, generics)?;
            starts.push(tracer.carriers.reserve(&written, generics, "definition").0);
        }
        for (id, Declaration { definition, .. }) in self.declared.nodes.iter().enumerate() {
            let variants = tracer.variants(definition, &definition.generics, 0, &Clone::clone)?;
            tracer.carriers.all[id].inside = variants;
        }
        for wrapper in &roots.wrappers {
            let ty = syn::parse2(self.slots[wrapper.slot].shape.ty.clone())?;
            starts.extend(tracer.content(
                &self.reader.read(&ty, &self.generics)?,
                &self.generics,
                0,
            )?);
        }
        Ok(Carriers { all: tracer.carriers.all, roots: starts })
    }

    fn has_container(&self, value: &Definition) -> bool {
        self.reader.scope.implements(&value.ident, "Container")
    }
}

impl Tracer<'_, '_> {
    /// The carrier of a type that is not itself metadata; `None` if it can lead to none. `depth` is
    /// the number of wrappers around it.
    fn content(
        &mut self,
        written: &Written,
        generics: &Generics,
        depth: usize,
    ) -> syn::Result<Option<CarrierId>> {
        let shaper = self.shaper;
        if written.is_listed
            || !shaper.holds_node(written)
                && written.mentions().all(|name| !self.leading.contains(name))
        {
            return Ok(None);
        }
        if depth > MAX_NESTING || self.carriers.all.len() > MAX_SLOTS {
            return Err(syn::Error::new_spanned(&written.tokens, too_deep()));
        }
        let (id, is_new) = self.carriers.reserve(written, generics, "content");
        if !is_new {
            return Ok(Some(id));
        }
        self.carriers.all[id].inside = match written.named().filter(|named| named.is_local) {
            Some(named) if shaper.ids.contains_key(&named.name) => {
                Inside::Node(shaper.ids[&named.name])
            }
            Some(named) if shaper.is_wrapper(named) => {
                let definition = shaper.values[&named.name];
                let reading =
                    Reading { generics, sought: Sought::Nodes, ignores_values: false, depth };
                let used = shaper.wrapper_use(definition, written, reading);
                let instantiated =
                    |field: &FieldSyntax| shaper.instantiated(field, &used, &used.arguments);
                self.variants(definition, generics, depth + 1, &instantiated)?
            }
            _ => {
                let mut layers = Vec::new();
                for level in levels(written, shaper.reader, generics) {
                    let Some(inner) = self.content(level.written, generics, depth)? else {
                        continue;
                    };
                    let layer = level.layer(inner);
                    let is_certain = layer.is_shared || shaper.holds_node(level.written);
                    layers.push(Layer { is_certain, ..layer });
                }
                Inside::Layers(layers)
            }
        };
        Ok(Some(id))
    }

    /// The fields of a node or a wrapper. `instantiated` puts a wrapper's arguments in a field's type.
    fn variants(
        &mut self,
        definition: &Definition,
        generics: &Generics,
        depth: usize,
        instantiated: &dyn Fn(&FieldSyntax) -> FieldSyntax,
    ) -> syn::Result<Inside> {
        let owner = located(&text(&definition.ident), &definition.ident);
        let cases: Vec<(_, &Fields)> = match &definition.body {
            Body::Struct(fields) => vec![(quote!(#owner), fields)],
            Body::Enum(variants) => Vec::from_iter(variants.iter().map(|variant| {
                let own = located(&text(&variant.ident), &variant.ident);
                (quote!(#owner::#own), &variant.fields)
            })),
        };
        let mut variants = Vec::new();
        for (path, declared) in cases {
            let mut fields = Vec::new();
            for (index, field) in declared.list.iter().enumerate() {
                let reader = self.shaper.reader;
                // A choice's fields are bare tokens, so they are parsed here. A mistake in a type has
                // been reported with its shape.
                let ty = syn::parse2(instantiated(field).ty.to_token_stream());
                let Ok(written) = ty.and_then(|ty| reader.read(&ty, generics)) else { continue };
                let carrier = match () {
                    () if field.marks.skip.is_some() || written.tokens.to_string() == "()" => None,
                    () if self.is_metadata(definition, field, &written) => {
                        Some(self.carriers.metadata(&written, reader, generics))
                    }
                    () => self.content(&written, generics, depth)?,
                };
                fields.extend(carrier.map(|carrier| (member(index, field).0, carrier)));
            }
            variants.push(CarrierVariant { path, fields });
        }
        Ok(Inside::Variants(variants))
    }

    /// Whether the field is marked as metadata, or is a value beside the items of a `Container`.
    fn is_metadata(&self, owner: &Definition, field: &FieldSyntax, written: &Written) -> bool {
        let names = names_in(field.ty.to_token_stream());
        let is_item = owner.generics.type_params().any(|own| names.contains(&text(&own.ident)));
        field.marks.meta.is_some()
            || self.shaper.has_container(owner) && !is_item && !self.shaper.holds_node(written)
    }
}
