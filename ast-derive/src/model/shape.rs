//! Where the nodes are in a field. One shape drives every traversal.

use proc_macro2::{Ident, TokenStream};

use super::{NodeId, Parameters};

/// One distinct type of child field.
pub struct Slot {
    pub shape: Shape,
    pub parameters: Parameters,
    pub nodes: Vec<NodeId>,
}

#[derive(Clone)]
pub struct Shape {
    pub ty: TokenStream,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Node(NodeId),
    /// Only in a tuple.
    Value {
        is_text: bool,
    },
    Held(Holder, Box<Shape>),
    Tuple(Vec<Shape>),
}

#[derive(Clone)]
pub enum Holder {
    Box,
    Subtree,
    /// `Rc` or `Arc`, by name.
    Shared(Ident),
    Reference,
    Option,
    Vec,
    /// Any other type, walked through `Container`. `key` tells its `Adapter` from the others.
    Container {
        key: usize,
        is_standard: bool,
        length: Option<TokenStream>,
    },
}

impl Holder {
    pub fn is_pointer(&self) -> bool {
        matches!(self, Holder::Box | Holder::Subtree | Holder::Shared(_) | Holder::Reference)
    }
}

impl Shape {
    /// Itself and all its parts, outermost first.
    pub fn walk(&self) -> Vec<&Shape> {
        let parts: &[Shape] = match &self.form {
            Form::Node(_) | Form::Value { .. } => &[],
            Form::Held(_, item) => std::slice::from_ref(item),
            Form::Tuple(elements) => elements,
        };
        [self].into_iter().chain(parts.iter().flat_map(Shape::walk)).collect()
    }

    pub fn node(&self) -> Option<NodeId> {
        match self.form {
            Form::Node(id) => Some(id),
            _ => None,
        }
    }

    pub fn is_value(&self) -> bool {
        matches!(self.form, Form::Value { .. })
    }
}
