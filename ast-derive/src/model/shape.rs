//! Where the nodes are in a field. One shape drives every traversal.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};

use super::{HookId, NodeId, Parameters, SlotId};

/// One distinct type of field, or one use of a wrapper.
pub struct Slot {
    pub shape: Shape,
    pub parameters: Parameters,
    pub wrapper: Option<Wrapper>,
    /// The nodes and hooks in it, inside wrappers too.
    pub nodes: BTreeSet<NodeId>,
    pub hooks: BTreeSet<HookId>,
}

/// A struct or enum of the module that is no node, but is taken apart to reach what it holds.
#[derive(Default)]
pub struct Wrapper {
    /// The distinct type arguments that hold nodes.
    pub arguments: Vec<Shape>,
    /// Whether the module implements `Container` for it.
    pub has_container: bool,
    pub is_eq_derived: bool,
    pub is_recursive: bool,
}

#[derive(Clone)]
pub struct Shape {
    pub ty: TokenStream,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Node(NodeId),
    Value(Value),
    /// What a `Container` holds beside its items and its nodes.
    Ignored,
    Held(Holder, Box<Shape>),
    Tuple(Vec<Shape>),
    /// A type that has hooks, which run around its walk.
    Hooked(HookId, Box<Shape>),
    /// A wrapper. Only the shape of its own slot has the forms below.
    Wrapped(SlotId),
    Cases(Vec<Case>),
    /// One value, of which each shape reaches a part.
    Sequence(Vec<Shape>),
}

#[derive(Clone, Default)]
pub struct Value {
    pub is_text: bool,
    /// Whether it is a type of the language that has `Debug` and `PartialEq`, and no parts.
    pub is_primitive: bool,
    /// Its next level, where `==` could be wrong for a float or slow for a shared pointer.
    pub parts: Option<Box<Shape>>,
}

#[derive(Clone)]
pub enum Holder {
    Box,
    Subtree,
    /// `Rc` or `Arc`, by name.
    Shared(Ident),
    Reference,
    /// `&mut`.
    Mutable,
    Cow,
    /// A slice behind this pointer, such as `&[T]`.
    Slice(Box<Holder>),
    Option,
    Vec,
    /// Any other type, walked through `Container`.
    Container {
        is_standard: bool,
        length: Option<TokenStream>,
        /// The type of the keys, if its name tells that it is a map.
        key: Option<TokenStream>,
    },
}

/// A struct, or a variant of an enum.
#[derive(Clone)]
pub struct Case {
    pub path: TokenStream,
    pub name: String,
    pub parts: Vec<Part>,
}

/// A field of a wrapper.
#[derive(Clone)]
pub struct Part {
    pub member: syn::Member,
    pub name: String,
    pub shape: Shape,
    pub is_meta: bool,
}

impl Holder {
    pub fn container(is_standard: bool) -> Self {
        Holder::Container { is_standard, length: None, key: None }
    }

    pub fn is_pointer(&self) -> bool {
        use Holder::{Box, Cow, Mutable, Reference, Shared, Subtree};
        matches!(self, Box | Subtree | Shared(_) | Reference | Mutable | Cow)
    }

    /// Whether a walk that mutates may have to copy the items first.
    pub fn may_copy(&self) -> bool {
        match self {
            Holder::Slice(pointer) => pointer.may_copy(),
            _ => matches!(self, Holder::Shared(_) | Holder::Cow | Holder::Container { .. }),
        }
    }
}

impl Shape {
    /// The shapes directly inside it. Those of a wrapper are in its slot.
    pub fn inner(&self) -> Vec<&Shape> {
        match &self.form {
            Form::Node(_) | Form::Value(_) | Form::Ignored | Form::Wrapped(_) => Vec::new(),
            Form::Held(_, item) | Form::Hooked(_, item) => vec![item],
            Form::Tuple(shapes) | Form::Sequence(shapes) => shapes.iter().collect(),
            Form::Cases(cases) => {
                cases.iter().flat_map(|case| &case.parts).map(|part| &part.shape).collect()
            }
        }
    }

    /// Itself and all the shapes inside it, outermost first.
    pub fn walk(&self) -> Vec<&Shape> {
        [self].into_iter().chain(self.inner().into_iter().flat_map(Shape::walk)).collect()
    }

    /// The same, and the parts of each value.
    pub fn walk_with_parts(&self) -> Vec<&Shape> {
        let mut shapes = self.walk();
        for shape in shapes.clone() {
            if let Form::Value(Value { parts: Some(parts), .. }) = &shape.form {
                shapes.extend(parts.walk_with_parts());
            }
        }
        shapes
    }

    pub fn node(&self) -> Option<NodeId> {
        match self.form {
            Form::Node(id) => Some(id),
            _ => None,
        }
    }

    pub fn wrapped(&self) -> Option<SlotId> {
        match self.form {
            Form::Wrapped(slot) => Some(slot),
            _ => None,
        }
    }

    /// Whether a walk has anything to do in it.
    pub fn is_walked(&self) -> bool {
        !matches!(self.form, Form::Value(_) | Form::Ignored)
    }
}

impl Slot {
    /// The slots of the wrappers that it holds directly.
    pub fn wrappers(&self) -> impl Iterator<Item = SlotId> {
        self.shape.walk().into_iter().filter_map(Shape::wrapped)
    }

    /// Those, and the slots of the values in it that are compared by their fields.
    pub fn compared(&self) -> impl Iterator<Item = SlotId> {
        self.shape.walk_with_parts().into_iter().filter_map(Shape::wrapped)
    }

    pub fn is_recursive(&self) -> bool {
        self.wrapper.as_ref().is_some_and(|wrapper| wrapper.is_recursive)
    }
}
