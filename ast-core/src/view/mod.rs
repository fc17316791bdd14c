//! Views of a tree: text, a Graphviz graph, a web page, and the message of a failed assertion.
//!
//! `parts` reads one production's fields into plain data, and all views work from that. Each keeps
//! its pending work on the heap, so a deep tree costs no call stack.

pub(crate) mod diff;
mod dot;
mod dump;
mod html;
mod one_line;
mod outline;
pub(crate) mod parts;
mod text;

pub use self::dot::Dot;
pub use self::dump::Dump;
pub use self::html::Html;
