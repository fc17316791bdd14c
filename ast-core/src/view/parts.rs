//! The fields of one production as plain data, which every view and the comparison read.
//!
//! A part refers to a child production without reading it, so it nests only as deep as the field's
//! type: two groups for a `Vec<Vec<Expr>>`. A wrapper that holds itself has no such limit, and is
//! flattened below `MAX_NESTING`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use super::text::printable;
use crate::__private::{Handle, Layout, Reflect, Show, Sink};
use crate::ensure_stack;

/// What stands in a field, or in a container inside a field.
pub enum Part<R> {
    Node(R),
    /// `Debug` text, on one line. An absent child is the value `None`.
    Value(String),
    /// A list, a map, a tuple or a wrapper.
    Group(Layout, Vec<PartEntry<R>>),
}

/// Not derived, because it needs a stack check: `MAX_NESTING` levels of `clone` overflow a small
/// thread.
impl<R: Clone> Clone for Part<R> {
    fn clone(&self) -> Self {
        match self {
            Part::Node(node) => Part::Node(node.clone()),
            Part::Value(value) => Part::Value(value.clone()),
            Part::Group(layout, entries) => Part::Group(*layout, ensure_stack(|| entries.clone())),
        }
    }
}

/// A part, with its place in the production or group that holds it.
#[derive(Clone)]
pub struct PartEntry<R> {
    pub step: PathStep,
    pub part: Part<R>,
}

/// The way from a production or a group to one of its parts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathStep {
    Field(&'static str),
    Index(usize),
    Key(String),
    Element(usize),
}

impl PathStep {
    /// Adds this step to a path such as `arms[2].0`.
    pub fn append_to(&self, path: &mut String) {
        let dot = if path.is_empty() { "" } else { "." };
        let step = match self {
            PathStep::Field(name) => [dot, name].concat(),
            PathStep::Element(position) => format!("{dot}{position}"),
            PathStep::Index(index) => format!("[{index}]"),
            PathStep::Key(key) => format!("[{key}]"),
        };
        path.push_str(&step);
    }
}

impl<'a, R: Handle<'a>> Part<R> {
    /// The part for a whole tree: its root node, or the containers around its outermost nodes.
    /// `report` sends those to the builder as if they were one field.
    pub fn of_tree(report: impl FnOnce(&mut PartBuilder<R>)) -> Self {
        let mut builder = PartBuilder::new(&[""], false);
        builder.child();
        report(&mut builder);
        builder.into_fields().pop().expect("a tree reports one part").part
    }
}

/// A production's fields, in declaration order.
pub fn fields_of<'a, R: Show<'a>>(node: R, with_meta: bool) -> Vec<PartEntry<R>> {
    let mut builder = PartBuilder::new(node.names().1, with_meta);
    node.show(&mut builder);
    builder.into_fields()
}

/// A tree, and how much of it to show.
#[derive(Clone)]
pub(super) struct Scope<R> {
    pub root: Part<R>,
    pub with_meta: bool,
    pub max_depth: usize,
}

impl<'a, R: Show<'a>> Scope<R> {
    pub fn new(root: Part<R>) -> Self {
        Scope { root, with_meta: false, max_depth: usize::MAX }
    }

    /// The fields of a production with `depth` ancestors, or `None` if its children are too deep.
    pub fn fields(&self, node: R, depth: usize) -> Option<Vec<PartEntry<R>>> {
        let fields = fields_of(node, self.with_meta);
        (depth < self.max_depth || !holds_nodes(&fields)).then_some(fields)
    }
}

fn holds_nodes<R>(entries: &[PartEntry<R>]) -> bool {
    entries.iter().any(|entry| match &entry.part {
        Part::Node(_) => true,
        Part::Value(_) => false,
        Part::Group(_, entries) => ensure_stack(|| holds_nodes(entries)),
    })
}

/// How deeply groups may nest. The entries of a deeper group are added to the deepest group that is
/// kept. A wrapper's name is added before its fields, so that it is not lost.
const MAX_NESTING: usize = 64;

/// The sink that turns a production's fields into parts.
pub struct PartBuilder<R> {
    with_meta: bool,
    /// The groups that have been opened and not yet closed, outermost first. The first is the
    /// production itself.
    open: Vec<OpenGroup<R>>,
}

struct OpenGroup<R> {
    layout: Layout,
    entries: Vec<PartEntry<R>>,
    fields_seen: usize,
    next_key: Option<String>,
}

impl<R> PartBuilder<R> {
    fn new(names: &'static [&'static str], with_meta: bool) -> Self {
        let mut builder = PartBuilder { with_meta, open: Vec::new() };
        builder.begin(Layout::Record("", names));
        builder
    }

    fn into_fields(mut self) -> Vec<PartEntry<R>> {
        self.open.swap_remove(0).entries
    }

    fn begin(&mut self, layout: Layout) {
        self.open.push(OpenGroup { layout, entries: Vec::new(), fields_seen: 0, next_key: None });
    }

    fn innermost(&mut self) -> &mut OpenGroup<R> {
        self.open.last_mut().expect("the production is open")
    }

    fn add(&mut self, part: Part<R>) {
        let group = self.innermost();
        let step = match (group.next_key.take(), group.layout) {
            (Some(key), _) => PathStep::Key(key),
            (None, Layout::Record(_, names)) => PathStep::Field(names[group.fields_seen - 1]),
            (None, Layout::Tuple) => PathStep::Element(group.entries.len()),
            (None, _) => PathStep::Index(group.entries.len()),
        };
        let kept = self.open.len().min(MAX_NESTING) - 1;
        self.open[kept].entries.push(PartEntry { step, part });
    }
}

fn debug_text(value: &dyn Debug) -> String {
    printable(format_args!("{value:?}"))
}

impl<'a, R: Handle<'a>> Sink<'a, R> for PartBuilder<R> {
    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N) {
        self.add(Part::Node(node.production()));
    }

    fn value(&mut self, value: &dyn Debug) {
        self.innermost().fields_seen += 1;
        self.add(Part::Value(debug_text(value)));
    }

    fn meta(&mut self, value: &dyn Debug) {
        self.innermost().fields_seen += 1;
        if self.with_meta {
            self.add(Part::Value(debug_text(value)));
        }
    }

    fn child(&mut self) {
        self.innermost().fields_seen += 1;
    }

    fn element(&mut self, value: &dyn Debug) {
        self.add(Part::Value(debug_text(value)));
    }

    fn open(&mut self, layout: Layout) {
        if let (Layout::Record(name, _), MAX_NESTING..) = (layout, self.open.len()) {
            self.add(Part::Value(name.into()));
        }
        self.begin(layout);
    }

    fn key(&mut self, key: Option<&dyn Debug>) {
        self.innermost().next_key = key.map(debug_text);
    }

    fn close(&mut self) {
        let OpenGroup { layout, mut entries, .. } = self.open.pop().expect("a group is open");
        if self.open.len() >= MAX_NESTING {
            return;
        }
        let part = match layout {
            Layout::Optional | Layout::Transparent if entries.len() > 1 => {
                Part::Group(Layout::List, entries)
            }
            Layout::List | Layout::Map | Layout::Tuple | Layout::Record(..) => {
                Part::Group(layout, entries)
            }
            Layout::Optional | Layout::Transparent => match entries.pop().map(|entry| entry.part) {
                Some(Part::Value(absent)) if layout == Layout::Optional => {
                    Part::Value(format!("Some({absent})"))
                }
                Some(part) => part,
                None => Part::Value("None".into()),
            },
        };
        self.add(part);
    }
}
