//! Which of the user's conversions fits a field, and what to say of one that fits none.

use crate::errors::{Errors, nearest};
use crate::model::lowering::{Conversion, Home, Request, Type};
use crate::tokens::{spelled, text};

/// How near a conversion has come to fitting any field, which decides the error for an unused one.
/// Later variants are nearer.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// A field has the conversion's types, but needs no conversion.
    Unchanged,
    /// The conversion would fit a field that was renamed. This holds the production, and the
    /// field's names in the source and in the target.
    Renamed(String, String, String),
    /// The conversion returns the field's type inside a `Result` or an `Option`.
    Wrapped,
    Exact,
}

impl Conversion {
    pub(super) fn takes(&self, field: &Type) -> bool {
        !self.is_misdirected && (self.from.is_named_like(field) || self.from.borrows(field))
    }

    pub(super) fn fits(&self, from: &Type, to: &Type) -> bool {
        self.takes(from) && self.to.is_named_like(to)
    }

    pub(super) fn wraps(&self, from: &Type, to: &Type) -> bool {
        let content =
            self.to.parts.first().filter(|_| matches!(&*self.to.name, "Result" | "Option"));
        self.takes(from) && content.is_some_and(|content| content.is_named_like(to))
    }

    /// Whether the conversion's signature tells apart two outside types that have one name in the
    /// fields, as `fn f(&mut self, name: a::Name) -> b::Name` does.
    pub(super) fn tells_apart(&self, from: &Type, to: &Type) -> bool {
        let paths = |ty: &Type, name: &str| {
            Vec::from_iter(ty.walk().into_iter().filter(|it| it.name == name).map(Type::path))
        };
        from.walk().into_iter().zip(to.walk()).any(|(from, to)| {
            from.node.is_none()
                && (from.home == Home::Unknown || from.home != to.home)
                && paths(&self.from, &from.name) != paths(&self.to, &from.name)
        })
    }
}

/// Reports each conversion that no field uses. `fits` has one entry for each conversion.
pub fn report(request: &Request, fits: &[Fit], errors: &mut Errors) {
    let all = || request.conversions.iter().zip(fits);
    for (conversion, fit) in all().filter(|(_, fit)| **fit != Fit::Exact) {
        let (from, to) = (spelled(&conversion.from.tokens), spelled(&conversion.to.tokens));
        let is_twin = |other: &Conversion| {
            other.from.is_named_like(&conversion.from) && conversion.fits(&other.from, &other.to)
        };
        let twin = all().find(|(other, fit)| **fit == Fit::Exact && is_twin(other));
        let message = match (fit, twin, meant_hook(request, conversion)) {
            (.., Some(hook)) => format!(
                "the lowering has no `{}`; write `{hook}`, or move the method to the pass's own `impl`",
                conversion.ident
            ),
            (Fit::Wrapped, ..) => format!(
                "a conversion that can fail returns `Result<{}, Self::Error>`; write that{}",
                spelled(&conversion.to.parts[0].tokens),
                if request.can_fail { "" } else { ", and add `type Error;` to the trait" },
            ),
            _ if conversion.is_misdirected || *fit == Fit::Unchanged => format!(
                "no field was retyped from `{from}` to `{to}`, so this is no conversion; move the method \
                 to the pass's own `impl`"
            ),
            (_, Some((first, _)), _) => {
                format!("`{}` already converts `{from}` to `{to}`; remove one", first.ident)
            }
            (Fit::Renamed(node, old, new), ..) => format!(
                "fields pair up by name, and `{old}` of `{node}` is `{new}` in the target; \
                 add `rename({node}.{old} = {new})`, or lower `{node}` in a hook and move this method to the \
                 pass's own `impl`"
            ),
            _ => format!(
                "no field of `{from}` became `{to}`, so this conversion would never run; write the \
                 types as the grammars do, or move the method to the pass's own `impl`"
            ),
        };
        errors.at(&conversion.ident, message);
    }
}

/// The hook that the user may have meant, if the conversion's name is a near miss: `lower_expr` for
/// a `lower_exp` that takes an `Expr`.
fn meant_hook(request: &Request, conversion: &Conversion) -> Option<String> {
    let parts = conversion.from.walk();
    let mut nodes = request.source.grammar.nodes.iter();
    let stem = &nodes.find(|node| parts.iter().any(|part| part.name == text(&node.ident)))?.snake;
    let is_list = parts.iter().any(|part| matches!(&*part.name, "Vec" | Type::SLICE));
    let suffix = if is_list { "_list" } else { "" };
    let hooks = ["lower", "rebuild"].map(|verb| format!("{verb}_{stem}{suffix}"));
    nearest(&text(&conversion.ident), hooks.iter().map(String::as_str)).map(str::to_owned)
}
