//! A pattern, once its syntax has been checked.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Member, Token};

#[derive(Clone)]
pub enum Pattern {
    Any,
    /// `..` in a tuple or a slice.
    Rest,
    Bind(Binding, Box<Pattern>),
    Or(Vec<Pattern>),
    Leaf(Leaf, TokenStream, Span),
    Parts(Compound, Vec<Pattern>, Span),
}

#[derive(Clone, Copy)]
pub enum Leaf {
    Text,
    Bytes,
    Constant,
    /// Any other literal, or a range.
    Scalar,
}

#[derive(Clone)]
pub enum Compound {
    Named(Named),
    Tuple,
    Slice,
}

/// A struct or a variant.
#[derive(Clone)]
pub struct Named {
    pub path: TokenStream,
    /// The field that each subpattern is for.
    pub members: Vec<Member>,
    /// The span of the parentheses, if it is written as `Name(a, b)` without `..`. Such a pattern has
    /// to list every field.
    pub full_list: Option<Span>,
}

#[derive(Clone)]
pub struct Binding {
    pub name: Ident,
    pub by_ref: bool,
    pub mutability: Option<Token![mut]>,
    /// Whether the binding is written as `Node { name }`.
    pub is_shorthand: bool,
}

impl Binding {
    pub fn binding_mode(&self) -> BindingMode {
        match (self.by_ref, self.mutability) {
            (false, _) => BindingMode::Plain,
            (true, None) => BindingMode::Ref,
            (true, Some(_)) => BindingMode::RefMut,
        }
    }
}

/// Whether an arm's bindings are plain, `ref` or `ref mut`. All bindings of one arm agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingMode {
    Plain,
    Ref,
    RefMut,
}

impl Pattern {
    /// The bindings from left to right. For `a | b`, those of `a`, since both bind the same names.
    pub fn bindings(&self) -> Vec<&Binding> {
        match self {
            Pattern::Any | Pattern::Rest | Pattern::Leaf(..) => Vec::new(),
            Pattern::Bind(binding, inner) => [vec![binding], inner.bindings()].concat(),
            Pattern::Or(cases) => cases.first().map(Pattern::bindings).unwrap_or_default(),
            Pattern::Parts(_, parts, _) => parts.iter().flat_map(Pattern::bindings).collect(),
        }
    }

    pub fn binds(&self) -> bool {
        !self.bindings().is_empty()
    }

    pub fn is_rest(&self) -> bool {
        match self {
            Pattern::Bind(_, inner) => inner.is_rest(),
            _ => matches!(self, Pattern::Rest),
        }
    }

    /// Whether the pattern matches every value, as far as can be told without types.
    pub fn is_catch_all(&self) -> bool {
        match self {
            Pattern::Any | Pattern::Rest => true,
            Pattern::Bind(_, inner) => inner.is_catch_all(),
            Pattern::Or(cases) => cases.iter().any(Pattern::is_catch_all),
            Pattern::Parts(Compound::Tuple, parts, _) => parts.iter().all(Pattern::is_catch_all),
            Pattern::Leaf(..) | Pattern::Parts(..) => false,
        }
    }

    /// A copy of the pattern with `_` for each part that has no `wanted` binding. The `|`s that
    /// bind must have been multiplied out.
    pub fn leading_to(&self, wanted: &impl Fn(&Binding) -> bool) -> Pattern {
        match self {
            Pattern::Rest => Pattern::Rest,
            Pattern::Bind(binding, inner) if wanted(binding) => {
                Pattern::Bind(binding.clone(), Box::new(inner.leading_to(wanted)))
            }
            Pattern::Bind(_, inner) => inner.leading_to(wanted),
            Pattern::Parts(compound, parts, span) if self.bindings().into_iter().any(wanted) => {
                let parts: Vec<Pattern> =
                    parts.iter().map(|part| part.leading_to(wanted)).collect();
                Pattern::Parts(compound.clone(), parts, *span)
            }
            Pattern::Any | Pattern::Or(_) | Pattern::Leaf(..) | Pattern::Parts(..) => Pattern::Any,
        }
    }
}
