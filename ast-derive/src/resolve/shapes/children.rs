//! Takes a type apart, down to its nodes and hooks.

use super::{OR_SKIP, Reading, Shaper, Sought};
use crate::model::{Form, NodeId, Shape};
use crate::resolve::values::Why;
use crate::resolve::written::{Named, Syntax, Written};

impl Shaper<'_> {
    pub(super) fn shape(&mut self, written: &Written, reading: Reading<'_>) -> syn::Result<Shape> {
        let mut shape = self.inside(written, reading)?;
        for hook in self.hooks_on(written, reading.sought).into_iter().rev() {
            shape = Shape { ty: shape.ty.clone(), form: Form::Hooked(hook, Box::new(shape)) };
        }
        Ok(shape)
    }

    pub(super) fn why_value(&self, name: &str) -> Option<Why> {
        self.classification.values.get(self.reader.scope.definitions.get(name)?).copied()
    }

    pub(super) fn holds_node(&self, written: &Written) -> bool {
        written.mentions().any(|name| {
            self.ids.contains_key(name)
                || self.classification.holding.contains_key(name)
                    && self.why_value(name) != Some(Why::Metadata)
        })
    }

    /// Whether a walk has anything to do at the type, or in it.
    pub(super) fn is_sought(&self, written: &Written, sought: Sought) -> bool {
        self.holds_node(written)
            || self.holds_hook(written, sought)
            || !self.hooks_on(written, sought).is_empty()
    }

    /// The shape of a type, leaving out any hooks on the whole type. `shape` adds those.
    fn inside(&mut self, written: &Written, reading: Reading<'_>) -> syn::Result<Shape> {
        if !self.holds_node(written) && !self.holds_hook(written, reading.sought) {
            return self.leaf(written, reading);
        }
        let form = match &written.syntax {
            Syntax::Path(named) if named.is_local && self.ids.contains_key(&named.name) => {
                return self.node(self.ids[&named.name], named, written);
            }
            Syntax::Path(named) if self.is_wrapper(named) => {
                return self.wrapper(named, written, reading);
            }
            Syntax::Path(named) if self.is_result(named) => {
                return self.result(named, written, reading);
            }
            Syntax::Tuple(elements) => {
                let elements = elements.iter().map(|element| self.shape(element, reading));
                Form::Tuple(elements.collect::<Result<_, _>>()?)
            }
            _ => {
                let (holder, item) = self.holder(written, reading)?;
                Form::Held(holder, Box::new(self.shape(item, reading)?))
            }
        };
        Ok(Shape { ty: written.tokens.clone(), form })
    }

    fn node(&self, id: NodeId, named: &Named, written: &Written) -> syn::Result<Shape> {
        let node = &self.declared.nodes[id];
        if named.arguments != node.parameters.names {
            let arguments = match node.parameters.names.join(", ") {
                names if names.is_empty() => names,
                names => format!("<{names}>"),
            };
            let message = format!(
                "the nodes of a grammar share their generic parameters, by name; write `{}{arguments}`, {OR_SKIP}",
                node.ident,
            );
            return Err(syn::Error::new_spanned(&written.tokens, message));
        }
        Ok(Shape { ty: node.ty.clone(), form: Form::Node(id) })
    }
}
