//! The types at which a walk stops.

use super::{Reading, Shaper, Sought};
use crate::model::names::{is_builtin, is_primitive};
use crate::model::{Form, Parameters, Shape, Value};
use crate::resolve::values::Why;
use crate::resolve::written::{Syntax, Written};

impl Shaper<'_> {
    pub(super) fn leaf(&mut self, written: &Written, reading: Reading<'_>) -> syn::Result<Shape> {
        if reading.ignores_values {
            return Ok(Shape { ty: written.tokens.clone(), form: Form::Ignored });
        }
        self.check_value(written, reading)?;
        let mut shape = self.unwalked(written, reading);
        if let Form::Value(value) = &mut shape.form {
            value.is_text = is_text(written);
        }
        Ok(shape)
    }

    /// The type as a value, whatever it holds.
    pub(super) fn unwalked(&mut self, written: &Written, reading: Reading<'_>) -> Shape {
        let is_primitive = written.named().is_some_and(|named| {
            named.is_local
                && (is_primitive(&named.name) || named.name == "String")
                && !self.reader.scope.declared.contains(&named.name)
                && !self.ids.contains_key(&named.name)
        });
        let parts = match reading.sought {
            Sought::Hooks(_) => None,
            Sought::Nodes | Sought::Floats => self.parts(written, reading).map(Box::new),
        };
        let value = Value { is_text: false, is_primitive, parts };
        Shape { ty: written.tokens.clone(), form: Form::Value(value) }
    }

    /// A value must hide no node, of this grammar or of another.
    pub(super) fn check_value(
        &mut self,
        written: &Written,
        reading: Reading<'_>,
    ) -> syn::Result<()> {
        if reading.ignores_values || reading.sought != Sought::Nodes {
            return Ok(());
        }
        for part in written.walk() {
            let Some(named) = part.named() else { continue };
            let name = &named.name;
            if let Some(node) = self.plan.holding.get(name).filter(|_| named.is_local) {
                let message = format!(
                    "`{name}` is a value because it is used as metadata, so the `{node}` in it would not be walked; \
                     mark `{name}` with `#[ast(node)]` to walk it, or with `#[ast(value)]` not to"
                );
                return Err(syn::Error::new_spanned(&part.tokens, message));
            }
            let is_own = named.is_local
                && (self.reader.scope.definitions.contains_key(name) || is_builtin(name));
            // A container's items are looked at themselves, and would be reported twice.
            let has_items = named
                .types
                .iter()
                .any(|ty| ty.named().map_or(!ty.parts().is_empty(), |item| !item.may_be_constant));
            if !named.may_be_constant
                && !is_own
                && !has_items
                && self.seen_foreign.insert(part.tokens.to_string())
            {
                self.foreign.push((part.tokens.clone(), Parameters::of(reading.generics)));
            }
        }
        Ok(())
    }

    /// An enum that mentions only another grammar's nodes looks like a value.
    pub(super) fn probe_plain_enums(&mut self) {
        for value in self.declared.definitions() {
            if self.why_value(&crate::tokens::text(&value.ident)) != Some(Why::Plain) {
                continue;
            }
            let generics = &value.generics;
            let reading =
                Reading { generics, sought: Sought::Nodes, ignores_values: false, depth: 0 };
            for field in value.fields().filter(|field| field.marks.skip.is_none()) {
                // What it hides of this grammar is reported where the enum is used.
                let _ = self
                    .reader
                    .read(&field.ty, generics)
                    .and_then(|ty| self.check_value(&ty, reading));
            }
        }
    }
}

fn is_text(written: &Written) -> bool {
    let is = |ty: &Written, name: &str| ty.named().is_some_and(|named| named.name == name);
    match written.parts() {
        [] => is(written, "String"),
        [inner] => {
            is(inner, "str")
                && (matches!(written.syntax, Syntax::Reference(_))
                    || ["Box", "Rc", "Arc", "Cow"].iter().any(|owner| is(written, owner)))
        }
        _ => false,
    }
}
