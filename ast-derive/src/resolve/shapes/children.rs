//! Takes a type apart, down to its nodes and hooks.

use proc_macro2::{Ident, Span};

use super::{OR_SKIP, Reading, Shaper, Sought};
use crate::model::{Form, Holder, NodeId, Shape};
use crate::resolve::values::Why;
use crate::resolve::written::{Named, Syntax, Written};

impl Shaper<'_> {
    pub(super) fn shape(&mut self, written: &Written, reading: Reading<'_>) -> syn::Result<Shape> {
        let mut shape = self.unhooked(written, reading)?;
        for hook in self.hooks_on(written, reading.sought).into_iter().rev() {
            shape = Shape { ty: shape.ty.clone(), form: Form::Hooked(hook, Box::new(shape)) };
        }
        Ok(shape)
    }

    pub(super) fn why_value(&self, name: &str) -> Option<Why> {
        self.plan.values.get(self.reader.scope.definitions.get(name)?).copied()
    }

    pub(super) fn holds_node(&self, written: &Written) -> bool {
        written.mentions().any(|name| {
            self.ids.contains_key(name)
                || self.plan.holding.contains_key(name)
                    && self.why_value(name) != Some(Why::Metadata)
        })
    }

    /// Whether a walk has anything to do at the type, or in it.
    pub(super) fn is_sought(&self, written: &Written, sought: Sought) -> bool {
        self.holds_node(written)
            || self.holds_hook(written, sought)
            || !self.hooks_on(written, sought).is_empty()
    }

    fn unhooked(&mut self, written: &Written, reading: Reading<'_>) -> syn::Result<Shape> {
        let ty = written.tokens.clone();
        let holds_node = self.holds_node(written);
        if !holds_node && !self.holds_hook(written, reading.sought) {
            return self.leaf(written, reading);
        }
        let what = if holds_node { "a node" } else { "a type with hooks" };
        let refuse = |message: String| Err(syn::Error::new_spanned(&written.tokens, message));
        let (holder, item): (Holder, &Written) = match &written.syntax {
            Syntax::Path(named) => match self.ids.get(&named.name).filter(|_| named.is_local) {
                Some(id) => return self.node(*id, named, written),
                None if self.is_wrapper(named) => return self.wrapper(named, written, reading),
                None => self.holder(named, written, reading)?,
            },
            Syntax::Tuple(elements) => {
                let elements = elements.iter().map(|element| self.shape(element, reading));
                return Ok(Shape { ty, form: Form::Tuple(elements.collect::<Result<_, _>>()?) });
            }
            Syntax::Array(item, length) => {
                (Holder::Container { is_standard: true, length: Some(length.clone()) }, item)
            }
            Syntax::Reference(_) if self.options.apis.mutates() => {
                return refuse(format!(
                    "{what} behind `&` cannot be changed; own it, keep to `#[grammar(api(visit, patterns, reflect))]`, {OR_SKIP}"
                ));
            }
            Syntax::Reference(item) => (Holder::Reference, item),
            Syntax::Slice(_) => {
                return refuse(format!(
                    "a borrowed slice cannot be walked; use a `Vec`, {OR_SKIP}"
                ));
            }
            Syntax::Parameter | Syntax::Opaque(_) => {
                return refuse(format!(
                    "this type mentions {what}, but cannot be walked; use a container of nodes, {OR_SKIP}"
                ));
            }
        };
        Ok(Shape { ty, form: Form::Held(holder, Box::new(self.shape(item, reading)?)) })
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

    fn holder<'w>(
        &mut self,
        named: &'w Named,
        written: &Written,
        reading: Reading<'_>,
    ) -> syn::Result<(Holder, &'w Written)> {
        let (holding, others): (Vec<&Written>, Vec<&Written>) =
            named.types.iter().partition(|ty| self.is_sought(ty, reading.sought));
        others.into_iter().try_for_each(|other| self.check_value(other, reading))?;
        let name = self.foreign_name(named);
        if matches!(name, "BTreeMap" | "HashMap" | "IndexMap" | "BTreeSet" | "HashSet" | "IndexSet")
            && self.is_sought(&named.types[0], reading.sought)
        {
            let message = if self.holds_node(&named.types[0]) {
                format!(
                    "a node cannot be a key or a member of a set, since a walk may change it; use a `Vec`, {OR_SKIP}"
                )
            } else {
                "a type with hooks cannot be a key or a member of a set, since a hook may change it; use a `Vec`, \
                 or name it here by an alias from outside the module, which has no hooks".to_owned()
            };
            return Err(syn::Error::new_spanned(&named.types[0].tokens, message));
        }
        let [item] = holding[..] else {
            let message = format!(
                "a container has one type of item, and this has several; use a choice, declare the type in the grammar's module, {OR_SKIP}"
            );
            return Err(syn::Error::new_spanned(&written.tokens, message));
        };
        Ok(holder_called(name, item))
    }

    /// The name, unless it is that of one of the module's own types.
    pub(super) fn foreign_name<'n>(&self, named: &'n Named) -> &'n str {
        let is_own = named.is_local && self.reader.scope.definitions.contains_key(&named.name);
        if is_own { "" } else { &named.name }
    }
}

/// What holds the type `argument`, and what its items are.
pub fn holder_called<'w>(name: &str, argument: &'w Written) -> (Holder, &'w Written) {
    let container = |is_standard| Holder::Container { is_standard, length: None };
    match (name, &argument.syntax) {
        ("Box" | "Rc" | "Arc", Syntax::Slice(item)) => (container(true), item),
        ("SmallVec", Syntax::Array(item, _)) => (container(false), item),
        ("Box", _) => (Holder::Box, argument),
        ("Subtree", _) => (Holder::Subtree, argument),
        ("Rc" | "Arc", _) => (Holder::Shared(Ident::new(name, Span::call_site())), argument),
        ("Option", _) => (Holder::Option, argument),
        ("Vec", _) => (Holder::Vec, argument),
        _ => (container(matches!(name, "VecDeque" | "BTreeMap" | "HashMap")), argument),
    }
}
