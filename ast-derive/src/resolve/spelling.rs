//! Tells from their spellings whether two types are one.

use super::written::{Named, Reader, Syntax, Written};
use crate::tokens::text;

impl Reader<'_> {
    /// The type's name, or `""` if the module defines the type. This keeps a user's own `Box` from
    /// being taken for std's.
    pub fn foreign_name<'n>(&self, named: &'n Named) -> &'n str {
        let is_own = named.is_local && self.scope.definitions.contains_key(&named.name);
        if is_own { "" } else { &named.name }
    }

    /// Whether `values(..)` lists the type. `values(Idx)` and `values(Idx<_>)` both list `Idx<T>`
    /// for any `T`.
    pub fn is_listed(&self, written: &Written) -> bool {
        if written.named().is_some_and(|named| self.foreign_name(named).is_empty()) {
            return false;
        }
        self.listed.iter().any(|entry| match entry.named() {
            Some(named) if named.arguments.iter().all(|own| matches!(&**own, "_" | "'_")) => {
                self.has_same_path(entry, written)
            }
            _ => self.is_same(entry, written),
        })
    }

    pub fn is_same(&self, left: &Written, right: &Written) -> bool {
        let (one, other) = (left.parts(), right.parts());
        self.has_same_head(left, right)
            && one.len() == other.len()
            && one.iter().zip(other).all(|(one, other)| self.is_same(one, other))
    }

    /// Whether two types agree at their outermost level, as `Vec<A>` and `Vec<B>` do.
    fn has_same_head(&self, left: &Written, right: &Written) -> bool {
        match (&left.syntax, &right.syntax) {
            (Syntax::Path(one), Syntax::Path(other)) => {
                self.has_same_path(left, right)
                    && one.arguments.len() == other.arguments.len()
                    && (one.types.len() == one.arguments.len()
                        || others_of(one) == others_of(other))
            }
            (Syntax::Array(_, one), Syntax::Array(_, other)) => {
                one.to_string() == other.to_string()
            }
            (Syntax::Tuple(_), Syntax::Tuple(_)) | (Syntax::Slice(_), Syntax::Slice(_)) => true,
            (Syntax::Reference(_), Syntax::Reference(_))
            | (Syntax::Mutable(_), Syntax::Mutable(_)) => {
                let lifetime = |ty: &Written| {
                    ty.tokens.clone().into_iter().nth(2).map(|name| name.to_string())
                };
                lifetime(left) == lifetime(right)
            }
            _ => left.tokens.to_string() == right.tokens.to_string(),
        }
    }

    /// Whether two paths may lead to one type. `Name` matches `a::Name`, since a glob or a
    /// re-export may lead there, but `a::Name` does not match `b::Name`.
    fn has_same_path(&self, left: &Written, right: &Written) -> bool {
        let (Some(one), Some(other)) = (left.named(), right.named()) else { return false };
        if (one.is_renamed || other.is_renamed) && one.origin == other.origin {
            return true;
        }
        one.name == other.name
            && self.foreign_name(one) == self.foreign_name(other)
            && (one.is_local
                || other.is_local
                || module_of(left).zip(module_of(right)).is_none_or(|(one, other)| one == other))
    }
}

/// The `b` of `a::b::Name`. `None` if that segment is `crate`, `super`, `self` or a generated name.
fn module_of(written: &Written) -> Option<String> {
    let path: syn::Path = syn::parse2(written.tokens.clone()).ok()?;
    let module = text(&path.segments.iter().rev().nth(1)?.ident);
    (!matches!(&*module, "crate" | "super" | "self") && !module.starts_with("__")).then_some(module)
}

/// The lifetimes and constants among a path's arguments.
fn others_of(named: &Named) -> Vec<&String> {
    let is_other = |argument: &&String| !argument.starts_with(char::is_alphabetic);
    named.arguments.iter().filter(is_other).collect()
}
