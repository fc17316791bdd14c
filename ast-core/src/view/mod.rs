//! Views of a tree. Each keeps its pending work on the heap, so depth costs no call stack.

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
