//! The wrappers and values that a walk may meet when it starts on a field's type, as in
//! `arms.visit(self)` for `arms: Vec<(Op, Spanned<Expr>)>`.

use std::collections::HashSet;

use quote::ToTokens;
use syn::Type;

use super::{Reading, Shaper, Sought};
use crate::model::{Field, Form, Parameters, RootWrapper, Roots, Shape, SlotId};
use crate::resolve::derived::{is_std_generic, last_name};
use crate::resolve::listed_values;
use crate::syntax::inner_types;

impl Shaper<'_> {
    pub(super) fn roots(&mut self, fields: &[Vec<Field>]) -> Roots {
        let (mut wrappers, mut values) = (Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(fields.iter().flatten().map(|field| field.slot));
        let mut seen = HashSet::new();
        while let Some(id) = pending.pop() {
            let slot = &self.slots[id];
            if !slot.shape.is_walked() || !seen.insert(slot.shape.ty.to_string()) {
                continue;
            }
            let is_result = parsed(&slot.shape)
                .and_then(|ty| last_name(&ty))
                .is_some_and(|name| name == "Result");
            match &slot.wrapper {
                // A `Container` is taken apart as any other is.
                Some(wrapper) if wrapper.has_container => {
                    let shapes = wrapper.arguments.iter().flat_map(Shape::walk);
                    pending.extend(shapes.filter_map(Shape::wrapped));
                    continue;
                }
                Some(_) if !is_result => wrappers.push(id),
                _ => {}
            }
            pending.extend(slot.wrappers());
            let holders = slot.shape.walk().into_iter();
            let mixed = holders.filter(|shape| is_result || matches!(shape.form, Form::Tuple(_)));
            values.extend(
                mixed.flat_map(Shape::inner).filter(|part| !part.is_walked()).filter_map(parsed),
            );
        }
        let values = values
            .into_iter()
            .flat_map(leaves)
            .filter(|ty| self.hooked_slot(ty).is_none())
            .collect();
        let with_hooks = |slot: SlotId| {
            let hooked = parsed(&self.slots[slot].shape).and_then(|ty| self.hooked_slot(&ty));
            RootWrapper { slot, hooked }
        };
        Roots {
            wrappers: wrappers.into_iter().map(with_hooks).collect(),
            values: listed_values::of(values, &Parameters::of(&self.generics)),
        }
    }

    /// The slot that walks the module's type `ty` with the hooks inside it, if it has any.
    fn hooked_slot(&mut self, ty: &Type) -> Option<SlotId> {
        let generics = &self.generics.clone();
        let reading = Reading { generics, sought: Sought::HOOKS, ignores_values: false, depth: 0 };
        let written =
            self.reader.read(ty, generics).ok().filter(|_| !self.options.hooks.is_empty())?;
        let shape = self.shape(&written, reading).ok()?;
        let inner =
            shape.walk().into_iter().find(|level| !matches!(level.form, Form::Hooked(..)))?;
        inner.wrapped().filter(|_| !self.hooks_in(inner).is_empty())
    }
}

fn parsed(shape: &Shape) -> Option<Type> {
    syn::parse2(shape.ty.to_token_stream()).ok()
}

/// The types inside the containers of std, which the runtime takes apart by itself.
fn leaves(mut ty: Type) -> Vec<Type> {
    match last_name(&ty) {
        Some(name) if name == "PhantomData" => Vec::new(),
        Some(name) if !is_std_generic(&name) => vec![ty],
        _ => inner_types(&mut ty).into_iter().flat_map(|inner| leaves(inner.clone())).collect(),
    }
}
