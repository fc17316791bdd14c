//! Spells out the module's aliases, for code that stands outside the module.

use std::collections::HashMap;

use syn::{ItemType, PathArguments, Type};

use super::written::expand;
use crate::limits::MAX_TYPE_PARTS;
use crate::syntax::{Item, inner_types};
use crate::tokens::text;

pub struct Aliases(HashMap<String, ItemType>);

impl Aliases {
    pub fn of(items: &[Item]) -> Self {
        let aliases = items.iter().filter_map(|item| match item {
            Item::Alias(alias) => Some((text(&alias.ident), (**alias).clone())),
            _ => None,
        });
        Aliases(aliases.collect())
    }

    /// Replaces each alias in `ty` by what it stands for. It stops early on a type past the size
    /// limit, since the grammar that has the type reports that.
    pub fn expand(&self, ty: &mut Type) {
        let mut pending = vec![ty];
        let mut steps = 0..MAX_TYPE_PARTS;
        while let Some(ty) = pending.pop().filter(|_| steps.next().is_some()) {
            match self.step(ty) {
                Some(expanded) => {
                    *ty = expanded;
                    pending.push(ty);
                }
                None => pending.extend(inner_types(ty)),
            }
        }
    }

    fn step(&self, ty: &Type) -> Option<Type> {
        let Type::Path(path) = ty else { return None };
        let only = path.path.segments.first().filter(|_| path.path.segments.len() == 1)?;
        let arguments = match &only.arguments {
            PathArguments::AngleBracketed(angled) => angled.args.iter().collect(),
            _ => Vec::new(),
        };
        expand(self.0.get(&text(&only.ident))?, &arguments).ok()
    }
}
