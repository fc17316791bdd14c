//! The types at which a walk stops.

use super::{Reading, Shaper, Sought};
use crate::model::names::is_primitive;
use crate::model::{Form, Shape, Value};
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

    /// The shape of a type that no walk enters, whatever it holds.
    pub(super) fn unwalked(&mut self, written: &Written, reading: Reading<'_>) -> Shape {
        let is_primitive = written.named().is_some_and(|named| {
            named.is_local
                && (is_primitive(&named.name) || named.name == "String")
                && !self.reader.scope.declared.contains(&named.name)
                && !self.ids.contains_key(&named.name)
        });
        let parts = match reading.sought {
            Sought::Hooks { .. } => None,
            Sought::Nodes | Sought::Floats => self.parts(written, reading).map(Box::new),
        };
        let value = Value { is_text: false, is_primitive, parts };
        Shape { ty: written.tokens.clone(), form: Form::Value(value) }
    }

    /// Refuses a type of the module that became a value by being used as metadata, but holds a
    /// node. That node would silently go unwalked.
    pub(super) fn check_value(&self, written: &Written, reading: Reading<'_>) -> syn::Result<()> {
        if reading.ignores_values || reading.sought != Sought::Nodes {
            return Ok(());
        }
        for part in written.walk() {
            let Some(named) = part.named() else { continue };
            let name = &named.name;
            if let Some(node) = self.classification.holding.get(name).filter(|_| named.is_local) {
                let message = format!(
                    "`{name}` is a value because it is used as metadata, so the `{node}` in it would not be walked; \
                     mark `{name}` with `#[ast(node)]` to walk it, or with `#[ast(value)]` not to"
                );
                return Err(syn::Error::new_spanned(&part.tokens, message));
            }
        }
        Ok(())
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
