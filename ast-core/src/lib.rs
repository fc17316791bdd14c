//! Declare a syntax tree once, and get its node types, visitors, transforms and patterns.
//!
//! ```
//! use ast_core::{WILDCARD, grammar};
//!
//! #[grammar]
//! mod calc {
//!     pub enum Expr {
//!         Add { left: Expr, right: Expr },
//!         Num(i64),
//!     }
//! }
//! use calc::*;
//!
//! struct DropZero;
//!
//! impl Transform for DropZero {
//!     fn post_add(&mut self, node: Box<Add>) -> Expr {
//!         if node.matches(pat::add(WILDCARD, pat::num(0))) {
//!             return node.left;
//!         }
//!         node.into()
//!     }
//! }
//!
//! let sum: Expr = Add::new(Num(7), Num(0)).into();
//! assert_eq!(sum.transform(&mut DropZero), Num(7).into());
//! ```
//!
//! [`grammar`] generates what depends on the grammar. The methods that every grammar shares are
//! in these traits, which `use calc::*` brings into scope:
//!
//! | Trait | On | Methods |
//! |---|---|---|
//! | [`Node`] | nodes | `matches`, `content_eq`, `visit_children`, `fold` |
//! | [`Steps`] | nodes, boxed or not | `transform_children`, `pre_transform` |
//! | [`Visitable`] | nodes and containers | `visit`, `visit_mut` |
//! | [`Transformable`] | nodes and containers | `transform`, `try_transform`, `rewrite` |
//! | [`Query`] | nodes, containers and `NodeRef` | `descendants`, `find_all`, `dump` |
//! | [`QueryMut`] | nodes and containers | `for_each_mut` |
//! | [`Inspect`] | nodes and `NodeRef` | `kind`, `children`, `cursor` |
//!
//! # Features
//!
//! - `std` (default): the stack guard, and `HashMap` as a container. Without it the crate is
//!   `no_std` with `alloc`, and a deep tree can overflow the stack.
//! - `serde`: [`Subtree`] serializes as its content.

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod container;
#[doc(hidden)]
mod content;
#[doc(hidden)]
mod diff;
#[doc(hidden)]
mod matching;
mod node;
pub mod pattern;
#[doc(hidden)]
mod reach;
pub mod reflect;
mod render;
mod splice;
mod stack;
mod subtree;
mod transform;
#[doc(hidden)]
mod value;
mod visit;

#[allow(unsafe_code)]
mod raw;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

/// Turns a module of structs and enums into a grammar.
pub use ast_derive::grammar;
/// Lets a pass skip the fields that cannot contain a node it has a hook for.
pub use ast_derive::prune;

pub use crate::container::Container;
pub use crate::node::{Node, Steps};
#[doc(inline)]
pub use crate::pattern::{Capture, Pattern, WILDCARD};
pub use crate::raw::Subtree;
#[doc(inline)]
pub use crate::reflect::{Inspect, Query};
pub use crate::splice::Splice;
pub use crate::stack::ensure_stack;
pub use crate::transform::{Rewrite, Transformable, Unsettled};
pub use crate::visit::{Flow, QueryMut, Visitable};
