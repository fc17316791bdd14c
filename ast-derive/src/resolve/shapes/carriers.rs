//! The way from a module's nodes, through its wrappers, to their metadata or to what a reduction edits.

use std::collections::HashSet;

use quote::ToTokens;
use syn::Generics;

use super::{Shaper, cases_of, is_accessible, is_walked, member};
use crate::limits::{MAX_NESTING, MAX_SLOTS, too_deep};
use crate::model::names::is_primitive;
use crate::model::{CarrierId, CarrierVariant, Carriers, Inside, Layer, NodeId, Roots};
use crate::resolve::carriers::{CarrierList, SHARED, levels};
use crate::resolve::declare::Declaration;
use crate::resolve::written::Written;
use crate::syntax::{Definition, FieldSyntax};
use crate::tokens::{names_in, text};

/// What the carriers lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Metadata,
    /// Nodes, lists and options.
    Reduction,
}

struct Tracer<'s, 'a> {
    shaper: &'s Shaper<'a>,
    goal: Goal,
    /// The names of the module's values that have nodes in them, or anything else of the goal.
    leading: HashSet<String>,
    carriers: CarrierList,
}

impl Shaper<'_> {
    pub(super) fn carriers(&self, roots: &Roots, goal: Goal) -> syn::Result<Carriers> {
        let mut leading = self.values_holding(|field, ty| {
            self.holds_node(ty)
                || match goal {
                    Goal::Metadata => field.marks.meta.is_some(),
                    Goal::Reduction => is_walked(field) && self.may_hold_list(ty),
                }
        });
        let containers = self.values.iter().filter(|(_, value)| self.has_container(value));
        leading.extend(containers.map(|(name, _)| name.clone()));
        let mut tracer = Tracer { shaper: self, goal, leading, carriers: CarrierList::default() };

        // The nodes come first, so a node's id is also that of its carrier.
        let mut starts = Vec::new();
        for node in &self.declared.nodes {
            let generics = &node.definition.generics;
            let written = self.reader.read(&syn::parse2(node.ty.clone())?, generics)?;
            starts.push(tracer.carriers.reserve(&written, generics, "definition").0);
        }
        for (id, Declaration { definition, members, .. }) in self.declared.nodes.iter().enumerate()
        {
            tracer.carriers.all[id].inside = match goal {
                Goal::Reduction if !members.is_empty() => members_of(definition, members),
                _ => tracer.variants(definition, &definition.generics, 0, &Clone::clone)?,
            };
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

    /// Whether the type has a part from outside the module that could be a list or an option.
    fn may_hold_list(&self, written: &Written) -> bool {
        written.walk().into_iter().filter(|part| !part.is_listed).filter_map(Written::named).any(
            |named| {
                let name = self.reader.foreign_name(named);
                !matches!(name, "" | "String") && !is_primitive(name)
            },
        )
    }

    /// Whether the type is a pointer that shares its target. To change a value there would detach this
    /// use of it from the others.
    fn is_shared(&self, written: &Written) -> bool {
        written.named().is_some_and(|named| SHARED.contains(&self.reader.foreign_name(named)))
    }

    fn has_container(&self, value: &Definition) -> bool {
        self.reader.scope.implements(&value.ident, "Container")
    }
}

impl Tracer<'_, '_> {
    /// The carrier of a type that is not itself metadata; `None` if it cannot lead to the goal. `depth` is
    /// the number of wrappers around it.
    fn content(
        &mut self,
        written: &Written,
        generics: &Generics,
        depth: usize,
    ) -> syn::Result<Option<CarrierId>> {
        let shaper = self.shaper;
        let is_leading = written.mentions().any(|name| self.leading.contains(name));
        let leads_on = match self.goal {
            Goal::Metadata => is_leading,
            Goal::Reduction => {
                (is_leading || shaper.may_hold_list(written)) && !shaper.is_shared(written)
            }
        };
        if written.is_listed || !shaper.holds_node(written) && !leads_on {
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
                let instantiated = shaper.instantiator(definition, written, generics, depth);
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
                match self.goal {
                    Goal::Reduction if layers.is_empty() => Inside::Unknown,
                    _ => Inside::Layers(layers),
                }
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
        let mut variants = Vec::new();
        for (path, declared) in cases_of(definition) {
            let mut fields = Vec::new();
            for (index, field) in declared.list.iter().enumerate() {
                let reader = self.shaper.reader;
                // A choice's fields are bare tokens, so they are parsed here. A mistake in a type has
                // been reported with its shape.
                let ty = syn::parse2(instantiated(field).ty.to_token_stream());
                let Ok(written) = ty.and_then(|ty| reader.read(&ty, generics)) else { continue };
                let carrier = match () {
                    () if field.marks.skip.is_some() || written.tokens.to_string() == "()" => None,
                    () if !is_accessible(definition, field) => None,
                    () if self.is_metadata(definition, field, &written) => {
                        let is_sought = self.goal == Goal::Metadata;
                        is_sought.then(|| self.carriers.metadata(&written, reader, generics))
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

/// The inside of a choice that leads straight to each member's fields. A reduction replaces the choice
/// as a whole, so it need not try to replace the member too.
fn members_of(choice: &Definition, members: &[NodeId]) -> Inside {
    let variants = cases_of(choice).into_iter().zip(members);
    let variant = |((path, _), member): (_, &NodeId)| CarrierVariant {
        path,
        fields: vec![(0.into(), *member)],
    };
    Inside::Variants(variants.map(variant).collect())
}
