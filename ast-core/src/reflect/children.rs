//! The children of one production, and where each stands.

use alloc::vec::Vec;
use core::fmt::{self, Debug};

use crate::__private::{Handle, Layout, Reflect, Sink};

/// A production, and where it stands in its parent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Child<R> {
    /// The production, below any choices.
    pub node: R,
    /// The field that holds it: a name, or `"0"` for the first field of a tuple production.
    pub field: &'static str,
    /// The child's position in the field's outermost list or map, if the field has one. A `None` in
    /// a `Vec<Option<Expr>>` takes up a position too.
    pub index: Option<usize>,
}

/// The error of [`Inspect::children_in`](super::Inspect::children_in) for a name that is not one of
/// the production's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchField {
    production: &'static str,
    fields: &'static [&'static str],
    asked: alloc::string::String,
}

impl fmt::Display for NoSuchField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let NoSuchField { production, fields, asked } = self;
        write!(formatter, "`{production}` has no field `{asked}`; its fields are {fields:?}")
    }
}

impl core::error::Error for NoSuchField {}

pub(super) fn check_field<'a>(node: impl Handle<'a>, name: &str) -> Result<(), NoSuchField> {
    let (production, fields) = node.names();
    if fields.contains(&name) {
        return Ok(());
    }
    Err(NoSuchField { production, fields, asked: name.into() })
}

pub(super) fn push_children<'a, R: Handle<'a>>(parent: R, children: &mut Vec<Child<R>>) {
    let names = parent.names().1;
    parent.fields(&mut Placer { children, names, fields_seen: 0, depth: 0, list: None });
}

/// A sink that lists a production's children, and works out the field and the index of each.
struct Placer<'c, R> {
    children: &'c mut Vec<Child<R>>,
    names: &'static [&'static str],
    fields_seen: usize,
    /// How many containers are open.
    depth: usize,
    /// The depth inside the outermost open list, and how many of its items have begun.
    list: Option<(usize, usize)>,
}

impl<R> Placer<'_, R> {
    /// Moves on to the production's next field. A wrapper inside a field reports fields too, which
    /// are not counted.
    fn begin_field(&mut self) {
        self.fields_seen += usize::from(self.depth == 0);
    }

    /// Moves on to the next index, if the part that starts is an item of the outermost list.
    fn begin_part(&mut self) {
        if let Some((depth, items)) = &mut self.list
            && *depth == self.depth
        {
            *items += 1;
        }
    }
}

impl<'a, R: Handle<'a>> Sink<'a, R> for Placer<'_, R> {
    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N) {
        self.begin_part();
        self.children.push(Child {
            node: node.production(),
            field: self.names[self.fields_seen - 1],
            index: self.list.map(|(_, items)| items - 1),
        });
    }

    fn value(&mut self, _: &dyn Debug) {
        self.begin_field();
    }

    fn meta(&mut self, _: &dyn Debug) {
        self.begin_field();
    }

    fn child(&mut self) {
        self.begin_field();
    }

    fn open(&mut self, layout: Layout) {
        self.begin_part();
        self.depth += 1;
        if self.list.is_none() && layout.is_indexed() {
            self.list = Some((self.depth, 0));
        }
    }

    fn close(&mut self) {
        self.list = self.list.filter(|(depth, _)| *depth != self.depth);
        self.depth -= 1;
    }
}
