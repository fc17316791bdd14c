//! Declare a syntax tree once, and get its node types, visitors, transforms and patterns.
//!
//! ```
//! use ast_core::{ast_match, grammar};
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
//!         ast_match!(match node {
//!             Add { left, right: Num(0) } => left,
//!             other => other.into(),
//!         })
//!     }
//! }
//!
//! let sum: Expr = Add::new(Num(7), Num(0)).into();
//! assert_eq!(sum.transform(&mut DropZero), Num(7).into());
//! ```
//!
//! # The macros
//!
//! | Macro | For |
//! |---|---|
//! | [`#[grammar]`](grammar) | Declaring a tree in a module, as above. Each variant becomes a struct with hooks of its own. |
//! | [`#[derive(Node)]`](derive@Node) | Walking types that you already have, without changing them. |
//! | [`ast_match!`] | A `match` whose patterns see through boxes and nested enums. |
//! | [`#[lowering]`](lowering) | A pass from one grammar to another, written only where the two differ. |
//! | [`walk_field!`] | Walking one field at a time in a `children_*` hook. |
//! | [`#[prune]`](prune) | Letting a pass skip the fields in which it has no hook. |
//! | [`template!`] | Turning a tree back into source, with the brackets that it needs. See [`print`](mod@print). |
//!
//! # The manual
//!
//! [The manual] is the folder `docs` that comes with this crate's source. Start with `tutorial.md`,
//! or with `existing-trees.md` if you have a tree already. `options.md` lists the options of a
//! grammar, and this crate's Cargo features.
//!
#![doc = concat!("[The manual]: <file://", env!("CARGO_MANIFEST_DIR"), "/docs/>")]
//!
//! # Where the methods are
//!
//! What depends on your grammar, such as `Visit`, `Transform` and `Kind`, is generated in its
//! module, so `cargo doc` on your own crate shows it. The methods that every grammar shares are in
//! these traits, which `use calc::*` brings into scope:
//!
//! | Trait | On | Methods |
//! |---|---|---|
//! | [`Node`](trait@Node) | nodes | `matches`, `with_meta_of`, `visit_children`, `fold` |
//! | [`Comparable`] | nodes, lists and options | `content_eq` |
//! | [`Steps`] | nodes, boxed or not | `transform_children`, `pre_transform` |
//! | [`Visitable`] | nodes and containers | `visit`, `visit_mut` |
//! | [`Observable`], with `api(observe)` | nodes and containers | `observe` |
//! | [`Transformable`] | nodes and containers | `transform`, `try_transform`, `rewrite` |
//! | [`Queryable`] | nodes, containers and `NodeRef` | `descendants`, `find_all`, `repeats`, `dump` |
//! | [`QueryableMut`] | nodes and containers | `for_each_mut`, `for_each_meta` |
//! | [`Reducible`], with `api(reduce)` | nodes and containers | `reduce_while` |
//! | [`Inspect`] | nodes and `NodeRef` | `kind`, `children`, `cursor` |

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod compare;
mod container;
mod node;
mod observe;
mod path;
pub mod pattern;
pub mod print;
mod reduce;
pub mod reflect;
mod rewrite;
mod splice;
mod stack;
mod subtree;
mod transform;
mod view;
mod visit;

#[allow(unsafe_code)]
mod raw;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

/// Lets a grammar walk a type where it stands, without changing it.
///
/// The grammar is a `#[grammar(in_place)]` module, which lists the types that get hooks. Any other
/// type with this derive is walked through.
///
/// ```
/// #[derive(ast_core::Node)]
/// pub enum Expr { Add(Box<Expr>, Box<Expr>), Num(i64) }
///
/// #[ast_core::grammar(in_place)]
/// mod grammar {
///     #[ast(node)]
///     use crate::Expr;
/// }
/// use grammar::*;
///
/// fn main() {
///     let sum = Expr::Add(Box::new(Expr::Num(1)), Box::new(Expr::Num(2)));
///     assert_eq!(sum.find_all::<Expr>().count(), 3);
/// }
/// ```
///
/// In [the manual](crate#the-manual), `existing-trees.md` has the rules, and `options.md` lists what
/// goes in `#[ast(..)]`.
pub use ast_derive::Node;
/// Turns an inline module of structs and enums into a grammar.
///
/// ```
/// #[ast_core::grammar]
/// mod lang {
///     pub struct Block(Vec<Stmt>);
///     pub enum Stmt { Print { text: String }, Block(Block) }
/// }
/// use lang::*;
///
/// let block = Block::new(vec![Print::new("hi").into()]);
/// assert_eq!(block.find_all::<Print>().count(), 1);
/// ```
///
/// A struct is a *production*, and an enum that mentions a node or itself is a *choice*; both are
/// *nodes*. A variant such as `Print` declares a production with its fields, and `Block(Block)` names
/// an existing node as a member of the choice. Any other type is a value, which is plain data.
///
/// With `in_place`, the module instead lists existing types that have [`derive(Node)`](derive@Node).
///
/// In [the manual](crate#the-manual), `grammar.md` has the rules, and `options.md` lists what goes in
/// `#[grammar(..)]` and `#[ast(..)]`.
pub use ast_derive::grammar;
/// Fills a trait with the methods that turn the nodes of one grammar into those of another.
///
/// Nodes and fields pair up by name. Each node `N` gets a method `lower_n`, which has a default if
/// the node is alike in both grammars, and is required if it is not.
///
/// ```
/// use ast_core::{grammar, lowering};
///
/// #[grammar]
/// mod sugared { pub enum Expr { Add(Expr, Expr), Twice(Expr), Num(i64) } }
/// #[grammar]
/// mod plain { pub enum Expr { Add(Expr, Expr), Num(i64) } }
///
/// #[lowering(from = sugared, to = plain)]
/// trait SugaredToPlain {}
///
/// struct Desugar;
///
/// impl SugaredToPlain for Desugar {
///     fn lower_twice(&mut self, node: sugared::Twice) -> plain::Expr {
///         let operand = self.lower_expr(node.0);
///         plain::Add::new(operand.clone(), operand).into()
///     }
/// }
///
/// # fn main() {
/// let lowered = Desugar.lower_expr(sugared::Twice::new(sugared::Num(1)).into());
/// assert_eq!(lowered, plain::Add::new(plain::Num(1), plain::Num(1)).into());
/// # }
/// ```
///
/// In [the manual](crate#the-manual), `lowering.md` has the options, the signature of each method,
/// and how to convert a field whose type changed.
pub use ast_derive::lowering;
/// Lets a pass skip, at compile time, each field that cannot contain a node it has a hook for.
///
/// It goes on an `impl` of `Visit`, `VisitMut`, `Observe`, `Transform` or `TryTransform`, and changes
/// nothing that the hooks see. With a renamed `ast-core`, write `#[prune(crate = path)]`.
///
/// ```
/// # #[ast_core::grammar] mod lang { pub struct Print(Expr); pub enum Expr { Not(Expr), True } }
/// # use lang::*;
/// struct Count(usize);
///
/// #[ast_core::prune]
/// impl Visit<'_> for Count {
///     fn pre_print(&mut self, _: &Print) {
///         self.0 += 1;
///     }
/// }
///
/// let mut count = Count(0);
/// Print::new(Not::new(True)).visit(&mut count); // enters no `Expr`
/// assert_eq!(count.0, 1);
/// ```
pub use ast_derive::prune;

/// The standard `Vec`. Generated signatures name it by this path, which is valid with or without `std`.
#[doc(no_inline)]
pub use alloc::vec::Vec;

pub use crate::compare::{ByContent, Comparable};
pub use crate::container::Container;
pub use crate::node::{Node, Steps};
pub use crate::observe::Observable;
pub use crate::path::{NodePath, PathStep};
pub use crate::pattern::{Capture, Pattern, WILDCARD};
pub use crate::raw::Subtree;
pub use crate::reduce::Reducible;
pub use crate::reflect::{Inspect, Queryable};
pub use crate::rewrite::{Rewrite, Unsettled};
pub use crate::splice::{Splice, SpliceIter};
pub use crate::stack::ensure_stack;
pub use crate::transform::{Transformable, transform_in_place};
pub use crate::visit::{Flow, QueryableMut, Visitable};
