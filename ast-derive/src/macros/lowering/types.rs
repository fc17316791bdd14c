//! Reads types into trees of names, so that the types of two grammars' fields, and those of the
//! user's conversions, can be compared part by part.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{GenericArgument, PathArguments, parse_quote};

use crate::model::NodeId;
use crate::model::lowering::{Home, Type};
use crate::model::names::is_builtin;
use crate::tokens::{spelled, substitute, text};
use crate::travel::Distant;

/// A grammar as the trait sees it.
pub struct Reader<'a> {
    pub distant: Distant,
    /// The path of its module, for messages.
    pub name: String,
    pub nodes: HashMap<String, NodeId>,
    /// The argument for each of the grammar's parameters, by the parameter's name.
    pub arguments: HashMap<String, TokenStream>,
    /// The names of the trait's parameters.
    pub parameters: &'a [String],
}

/// Where a type is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Grammar,
    Trait,
}

impl Reader<'_> {
    /// Rewrites the grammar's code for use in the trait: `Expr<T>` becomes `l0::Expr<u8>`.
    pub fn qualify(&self, tokens: impl ToTokens) -> TokenStream {
        self.instantiate(self.distant.qualify(tokens))
    }

    fn instantiate(&self, tokens: impl ToTokens) -> TokenStream {
        substitute(tokens.into_token_stream(), &|name, _| self.arguments.get(name).cloned())
    }

    /// Whether `ty`, written in the trait, names a type that belongs to this grammar and not to
    /// `other`, as `Vec<l0::Expr>` does for `l0`. It shows a conversion that runs the wrong way.
    pub fn owns_part_of(&self, ty: &Type, other: &Reader<'_>) -> bool {
        ty.walk().into_iter().any(|part| {
            let (path, name) = (part.path(), &part.name);
            let home = self.distant.homes.get(name);
            let is_own = self.nodes.contains_key(name)
                || home.is_some()
                    && other.distant.homes.get(name).is_some_and(|it| Some(it) != home);
            let module = path.rsplit_once("::").map(|(module, _)| module);
            is_own && module.is_some_and(|module| self.may_be(module) && !other.may_be(module))
        })
    }

    /// Whether `module` may be this grammar's: one path ends with the other, as `l0` and
    /// `crate::l0`.
    fn may_be(&self, module: &str) -> bool {
        module.rsplit("::").zip(self.name.rsplit("::")).all(|(written, own)| written == own)
    }

    pub fn read_tokens(&self, tokens: &TokenStream, scope: Scope) -> Type {
        let parsed = syn::parse2(tokens.clone());
        self.read(&parsed.unwrap_or_else(|_| syn::Type::Verbatim(tokens.clone())), scope)
    }

    pub fn read(&self, written: &syn::Type, scope: Scope) -> Type {
        let spell = |part: &dyn ToTokens| match scope {
            Scope::Grammar => spelled(self.instantiate(part)),
            Scope::Trait => spelled(part),
        };
        let tokens = match scope {
            Scope::Grammar => self.qualify(written),
            Scope::Trait => written.to_token_stream(),
        };
        let (parts, others) = (Vec::new(), Vec::new());
        let name = spell(written);
        let whole = Type { tokens, name, node: None, home: Home::Unknown, parts, others };
        let of = |name: &str, parts: Vec<&syn::Type>, others: Vec<String>| Type {
            name: name.to_owned(),
            home: Home::Everywhere,
            parts: parts.into_iter().map(|part| self.read(part, scope)).collect(),
            others,
            ..whole.clone()
        };
        let path = match written {
            syn::Type::Paren(paren) => return self.read(&paren.elem, scope),
            syn::Type::Tuple(tuple) => {
                return of(Type::TUPLE, tuple.elems.iter().collect(), vec![]);
            }
            syn::Type::Array(array) => {
                return of(Type::ARRAY, vec![&array.elem], vec![spell(&array.len)]);
            }
            syn::Type::Slice(slice) => return of(Type::SLICE, vec![&slice.elem], vec![]),
            syn::Type::Reference(reference) if reference.mutability.is_none() => {
                let lifetime = reference.lifetime.iter().map(|it| spell(it));
                return of(Type::REFERENCE, vec![&reference.elem], lifetime.collect());
            }
            syn::Type::Path(path) if path.qself.is_none() => &path.path,
            _ => return whole,
        };
        let (Some(first), Some(last)) = (path.segments.first(), path.segments.last()) else {
            return whole;
        };
        let (root, name, is_alone) =
            (text(&first.ident), text(&last.ident), path.segments.len() == 1);
        match (scope, self.arguments.get(&root)) {
            (Scope::Grammar, Some(argument)) if is_alone => {
                return self.read_tokens(argument, Scope::Trait);
            }
            (Scope::Grammar, Some(_)) => return Type { home: Home::Associated, ..whole },
            (Scope::Trait, _) if self.parameters.contains(&root) => {
                return Type { home: Home::Everywhere, ..whole };
            }
            (Scope::Trait, _) => {
                let mut expanded: syn::Type = parse_quote!(#last);
                self.distant.aliases.expand(&mut expanded);
                if last.arguments.is_none() && spelled(&expanded) != spelled(last) {
                    return self.read(&expanded, Scope::Grammar);
                }
            }
            (Scope::Grammar, None) => {}
        }
        let is_local = is_alone && scope == Scope::Grammar;
        if let Some(node) = self.nodes.get(&name).filter(|_| is_local) {
            return Type { name, node: Some(*node), ..whole };
        }
        let (mut parts, mut lifetimes) = (Vec::new(), Vec::new());
        if let PathArguments::AngleBracketed(angled) = &last.arguments {
            for argument in &angled.args {
                match argument {
                    GenericArgument::Lifetime(lifetime) => lifetimes.push(spell(lifetime)),
                    other => parts.push(self.read_tokens(&other.to_token_stream(), scope)),
                }
            }
        }
        let home = match self.distant.homes.get(&name).filter(|_| is_local) {
            Some(grammar) => Home::Grammar(grammar.clone()),
            None if is_builtin(&name) && is_alone => Home::Everywhere,
            None => Home::Unknown,
        };
        Type { name, home, parts, others: lifetimes, ..whole }
    }
}
