//! A tree as a Graphviz graph.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::outline::Row;
use super::parts::{Part, Scope};
use super::text::{Replaced, clipped};
use crate::__private::Show;

const HEADER: &str = r##"digraph tree {
  graph [ordering=out, ranksep=0.3];
  node [shape=box, style="rounded,filled", fillcolor="#f3f6fa", color="#57606a", fontname="Helvetica", fontsize=12, height=0.35];
  edge [color="#57606a", fontcolor="#57606a", fontname="Helvetica", fontsize=10, arrowsize=0.6];
"##;

/// The most characters in a line of a label. Graphviz refuses very wide nodes.
const MAX_LINE: usize = 100;
/// The most values in one box. Graphviz refuses very long strings.
const MAX_VALUES: usize = 40;

/// A tree in the DOT language of Graphviz, from [`Queryable::to_dot`](crate::Queryable::to_dot).
///
/// A production is a box that lists its values, and an edge is labelled with its field. A line of
/// text is cut after 100 characters, and a box after 40 values.
#[derive(Clone)]
#[must_use = "a graph does nothing until it is displayed"]
pub struct Dot<'a, R> {
    scope: Scope<R>,
    tree: PhantomData<&'a ()>,
}

impl<'a, R: Show<'a>> Dot<'a, R> {
    pub(crate) fn new(root: Part<R>) -> Self {
        Dot { scope: Scope::new(root), tree: PhantomData }
    }
}

impl<R> Dot<'_, R> {
    /// Stops `depth` productions below the root. A production at that depth that has children is
    /// drawn as its name and `..`.
    pub fn max_depth(mut self, depth: usize) -> Self {
        self.scope.max_depth = depth;
        self
    }

    /// Shows metadata too.
    pub fn with_meta(mut self) -> Self {
        self.scope.with_meta = true;
        self
    }
}

impl<R> fmt::Debug for Dot<'_, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Dot").finish_non_exhaustive()
    }
}

impl<'a, R: Show<'a>> Display for Dot<'a, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(HEADER)?;
        let mut drawing = Drawing { pending: vec![], boxes: 0 };
        let mut tops = self.scope.top_rows();
        if tops.iter().all(|top| top.node.is_some() && top.label.is_empty()) {
            drawing.pending.extend(tops.pop().map(|root| (None, root)));
        } else {
            // The root is a container, such as a list. Draw a box without a title for its items to
            // hang from.
            drawing.write_box("", tops, formatter)?;
        }
        while let Some((parent, mut row)) = drawing.pending.pop() {
            let under = self.scope.expand(&mut row);
            let id = drawing.write_box(&[row.name(), &row.text].concat(), under, formatter)?;
            if let Some(parent) = parent {
                writeln!(formatter, "  n{parent} -> n{id} [label=\" {}\"];", Line(&row.label))?;
            }
        }
        formatter.write_str("}\n")
    }
}

struct Drawing<R> {
    /// A stack of the productions still to draw, each with the id of its parent's box.
    pending: Vec<(Option<usize>, Row<R>)>,
    boxes: usize,
}

impl<'a, R: Show<'a>> Drawing<R> {
    /// Draws a box with the values among `rows`, queues the productions, and returns the box's id.
    fn write_box(
        &mut self,
        title: &str,
        rows: Vec<Row<R>>,
        out: &mut fmt::Formatter<'_>,
    ) -> Result<usize, fmt::Error> {
        let id = self.boxes;
        self.boxes += 1;
        write!(out, "  n{id} [label=\"{}", Line(title))?;
        let mut end_of_title = if title.is_empty() { "" } else { "\\n" };
        let mut values = rows.iter().filter(|row| row.node.is_none());
        for value in values.by_ref().take(MAX_VALUES) {
            let line = format!("{}{}{}", value.label, value.colon(), value.text);
            write!(out, "{}{}\\l", core::mem::take(&mut end_of_title), Line(&line))?;
        }
        if let omitted @ 1.. = values.count() {
            write!(out, "… {omitted} more\\l")?;
        }
        out.write_str("\"];\n")?;
        let children = rows.into_iter().rev().filter(|row| row.node.is_some());
        self.pending.extend(children.map(|child| (Some(id), child)));
        Ok(id)
    }
}

/// Displays one line of a label, clipped and escaped. `&` is escaped too, because Graphviz reads
/// HTML entities even in a quoted label.
struct Line<'t>(&'t str);

impl Display for Line<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = clipped(self.0, MAX_LINE);
        Replaced(&line, &[('"', "\\\""), ('\\', "\\\\"), ('&', "&amp;")]).fmt(formatter)
    }
}
