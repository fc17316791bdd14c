//! Where the nodes are in a field. One shape drives every traversal.
//!
//! The shape of `Vec<(String, Expr)>` is `Held(Vec, Tuple([Value, Node(Expr)]))`.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};

use super::{HookId, NodeId, Parameters, SlotId};

/// One distinct type of field, such as `Vec<Expr>`, or one use of a wrapper, such as
/// `Spanned<Expr>`. All fields of that type share the slot, so its code is written once.
pub struct Slot {
    pub shape: Shape,
    pub parameters: Parameters,
    pub wrapper: Option<Wrapper>,
    /// The nodes in the type, including those inside its wrappers.
    pub nodes: BTreeSet<NodeId>,
    /// The hooks that run in the type, including those inside its wrappers.
    pub hooks: BTreeSet<HookId>,
}

/// A struct or enum of the module that is not a node, but is taken apart to reach what it holds,
/// such as `struct Spanned<T>(T, Span)`.
#[derive(Default)]
pub struct Wrapper {
    /// The distinct type arguments that have something to walk: the `Expr` of `Spanned<Expr>`.
    pub arguments: Vec<Shape>,
    /// Whether the module implements `Container` for the wrapper.
    pub has_container: bool,
    pub is_eq_derived: bool,
    /// Whether the wrapper holds itself, directly or through other wrappers.
    pub is_recursive: bool,
}

/// A type, and what a walk finds in it.
#[derive(Clone)]
pub struct Shape {
    pub ty: TokenStream,
    pub form: Form,
}

/// The outermost level of a shape.
#[derive(Clone)]
pub enum Form {
    Node(NodeId),
    /// A type with nothing to walk, such as `String`.
    Value(Value),
    /// A part that even comparisons pass over, such as the `Span` in a `Spanned<Expr>` that
    /// implements `Container`.
    Ignored,
    /// A pointer or a collection, and the shape of its items.
    Held(Holder, Box<Shape>),
    Tuple(Vec<Shape>),
    /// A type listed in `hooks(..)` or `roles(..)`. Its hooks run around the walk of the inner
    /// shape.
    Hooked(HookId, Box<Shape>),
    /// A wrapper, whose fields are described in the given slot. That lets a wrapper hold itself.
    Wrapped(SlotId),
    /// The fields of a wrapper, variant by variant. It occurs only in the wrapper's own slot.
    Cases(Vec<Case>),
    /// Several walks of one wrapper that implements `Container`, in order: the fields before its
    /// items, the items, and the fields after them. It occurs only in the wrapper's own slot.
    Sequence(Vec<Shape>),
}

#[derive(Clone, Default)]
pub struct Value {
    /// Whether the type is a string: `String`, `&str`, `Rc<str>` and the like.
    pub is_text: bool,
    /// Whether the type is a primitive or `String`, and so is known to have `Debug` and
    /// `PartialEq`.
    pub is_primitive: bool,
    /// The value taken apart by one level, if `==` on all of it will not do. `content_eq` compares
    /// the floats of a `Vec<f64>` by their bits, and an `Rc` by its address first.
    pub parts: Option<Box<Shape>>,
}

/// A type that a walk looks through to reach its items.
#[derive(Clone)]
pub enum Holder {
    Box,
    Subtree,
    /// An `Rc` or an `Arc`. The identifier says which.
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
        /// Whether the type is one of std's, which holds nothing beside its items and keys.
        is_standard: bool,
        /// The `N` of an array `[T; N]`.
        length: Option<TokenStream>,
        /// The `K` of a map that is known by its name, such as `HashMap<K, V>`.
        key: Option<TokenStream>,
    },
}

/// One variant of a wrapper that is an enum, or all of a wrapper that is a struct.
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

    /// Whether a walk that mutates may have to copy the items first, as for an `Rc` that is shared.
    pub fn may_copy(&self) -> bool {
        match self {
            Holder::Slice(pointer) => pointer.may_copy(),
            _ => matches!(self, Holder::Shared(_) | Holder::Cow | Holder::Container { .. }),
        }
    }
}

impl Shape {
    /// The shapes directly inside this one. A wrapper gives none, since its shapes are in its slot.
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

    /// This shape and all the shapes inside it, outermost first.
    pub fn walk(&self) -> Vec<&Shape> {
        [self].into_iter().chain(self.inner().into_iter().flat_map(Shape::walk)).collect()
    }

    /// Like [`Shape::walk`], but it also enters the `parts` of each value.
    pub fn walk_with_parts(&self) -> Vec<&Shape> {
        let mut shapes = self.walk();
        for shape in shapes.clone() {
            if let Form::Value(Value { parts: Some(parts), .. }) = &shape.form {
                shapes.extend(parts.walk_with_parts());
            }
        }
        shapes
    }

    /// Replaces each type and path in this shape by what `spell` makes of it.
    pub fn respell(&mut self, spell: &impl Fn(&TokenStream) -> TokenStream) {
        self.ty = spell(&self.ty);
        match &mut self.form {
            Form::Node(_) | Form::Value(_) | Form::Ignored | Form::Wrapped(_) => {}
            Form::Held(_, item) | Form::Hooked(_, item) => item.respell(spell),
            Form::Tuple(shapes) | Form::Sequence(shapes) => {
                shapes.iter_mut().for_each(|shape| shape.respell(spell));
            }
            Form::Cases(cases) => {
                for case in cases {
                    case.path = spell(&case.path);
                    case.parts.iter_mut().for_each(|part| part.shape.respell(spell));
                }
            }
        }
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

    /// Whether a walk has anything to do in this shape.
    pub fn is_walked(&self) -> bool {
        !matches!(self.form, Form::Value(_) | Form::Ignored)
    }
}

impl Slot {
    /// The slots of the wrappers that this slot's type holds directly.
    pub fn wrappers(&self) -> impl Iterator<Item = SlotId> {
        self.shape.walk().into_iter().filter_map(Shape::wrapped)
    }

    /// Like [`Slot::wrappers`], plus the slots of values that are compared field by field, such as
    /// a `struct Point(f64, f64)`.
    pub fn compared(&self) -> impl Iterator<Item = SlotId> {
        self.shape.walk_with_parts().into_iter().filter_map(Shape::wrapped)
    }

    pub fn is_recursive(&self) -> bool {
        self.wrapper.as_ref().is_some_and(|wrapper| wrapper.is_recursive)
    }
}
