//! The module's imports: where each name comes from, and how an extended grammar repeats them.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{ItemUse, Path, UseTree};

use crate::syntax::{Item, Other};
use crate::tokens::text;

#[derive(Default)]
pub struct Imports {
    /// What the module imports or declares, other than its types.
    named: BTreeMap<String, Import>,
    globs: Vec<Import>,
    constants: HashSet<String>,
}

pub struct Import {
    name: Option<Ident>,
    /// The path that is imported, or `self::name` for a `pub` item of the module. Empty for a
    /// private item, which no other module can import.
    path: Vec<Ident>,
}

/// Whether a path with this first segment means the same in every grammar.
pub fn is_everywhere(root: &str) -> bool {
    matches!(root, "std" | "core" | "__ast")
}

impl Import {
    pub fn is_everywhere(&self) -> bool {
        self.path.first().is_some_and(|root| is_everywhere(&text(root)))
    }
}

impl Imports {
    pub fn of(items: &[Item]) -> Self {
        let mut imports = Imports::default();
        for item in items {
            let Item::Other(other) = item else { continue };
            match syn::parse2::<ItemUse>(other.tokens.clone()) {
                Ok(import) => imports.add(&import.tree, Vec::new()),
                Err(_) => imports.declare(other),
            }
        }
        imports
    }

    fn add(&mut self, tree: &UseTree, mut path: Vec<Ident>) {
        let (last, name) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.clone());
                return self.add(&inner.tree, path);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|inner| self.add(inner, path.clone()));
            }
            UseTree::Glob(_) => return self.globs.push(Import { name: None, path }),
            UseTree::Name(own) => (&own.ident, None),
            UseTree::Rename(own) => (&own.ident, Some(own.rename.clone())),
        };
        path.extend((last != "self").then(|| last.clone()));
        if let Some(name) = name.or(path.last().cloned()) {
            self.named.insert(text(&name), Import { name: Some(name), path });
        }
    }

    fn declare(&mut self, other: &Other) {
        let is_visible = other.tokens.clone().into_iter().next().is_some_and(
            |first| matches!(first, proc_macro2::TokenTree::Ident(word) if word == "pub"),
        );
        self.constants.extend(other.names.iter().filter(|_| other.is_constant).map(text));
        for name in other.names.iter().chain(&other.function) {
            let path = vec![Ident::new("self", Span::call_site()), name.clone()];
            let path = if is_visible { path } else { Vec::new() };
            self.named.insert(text(name), Import { name: Some(name.clone()), path });
        }
    }

    pub fn named(&self, name: &str) -> Option<&Import> {
        self.named.get(name)
    }

    /// The path with its first segment replaced by what that imports. After `use a::B as C`, both
    /// `C` and `a::B` give `["a", "B"]`.
    pub fn origin(&self, path: &Path) -> Vec<String> {
        let mut origin = Vec::from_iter(path.segments.iter().map(|segment| text(&segment.ident)));
        let import = origin.first().and_then(|first| self.named(first));
        // An extended grammar imports its base's outside types from aliases such as `__Outside0`.
        // Such a name says nothing of where the type comes from, so it is not followed.
        let is_written = |import: &&Import| {
            path.leading_colon.is_none()
                && import.path.last().is_some_and(|last| !text(last).starts_with("__"))
        };
        if let Some(import) = import.filter(is_written) {
            origin.splice(..1, import.path.iter().map(text));
        }
        origin
    }

    /// For each name that the module imports or declares, the path that leads to it.
    pub fn paths(&self) -> HashMap<String, TokenStream> {
        let spell = |Import { path, .. }: &Import| quote!(#(#path)::*);
        self.named.iter().map(|(name, import)| (name.clone(), spell(import))).collect()
    }

    pub fn is_constant(&self, name: &str) -> bool {
        self.constants.contains(name)
    }

    /// The `use` items that bring the `wanted` names into another module. Globs are included if
    /// some name has no import of its own. `local` has the names of this module's types.
    pub fn repeat(&self, wanted: &HashSet<String>, local: &HashSet<String>) -> TokenStream {
        let named = self.named.iter().filter(|(name, _)| wanted.contains(*name));
        let needs_globs = wanted.iter().any(|name| !self.named.contains_key(name));
        let globs = self.globs.iter().filter(|_| needs_globs);
        let imports = named.map(|(_, import)| import).chain(globs);
        imports.filter_map(|import| self.spell(import, local)).collect()
    }

    fn spell(&self, import: &Import, local: &HashSet<String>) -> Option<TokenStream> {
        let mut path = import.path.clone();
        // After `use super::shapes`, `use shapes::Circle` means `super::shapes::Circle`. The loop
        // is bounded, since imports may form a cycle.
        for _ in 0..self.named.len() {
            let root = path.first()?;
            match self.named(&text(root)).map(|earlier| &earlier.path) {
                Some(earlier) if earlier.first() != Some(root) => {
                    earlier.first()?;
                    path.splice(..1, earlier.iter().cloned());
                }
                _ => break,
            }
        }
        if local.contains(&text(path.first()?)) {
            path.insert(0, Ident::new("self", Span::call_site()));
        }
        Some(match &import.name {
            Some(name) => quote!(use #(#path)::* as #name;),
            None => quote!(use #(#path::)* *;),
        })
    }
}
