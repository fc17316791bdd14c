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
//! | [`Node`](trait@Node) | nodes | `matches`, `with_meta_of`, `visit_children`, `fold` |
//! | [`Comparable`] | nodes, lists and options | `content_eq` |
//! | [`Steps`] | nodes, boxed or not | `transform_children`, `pre_transform` |
//! | [`Visitable`] | nodes and containers | `visit`, `visit_mut` |
//! | [`Observable`], with `api(observe)` | nodes and containers | `observe` |
//! | [`Transformable`] | nodes and containers | `transform`, `try_transform`, `rewrite` |
//! | [`Queryable`] | nodes, containers and `NodeRef` | `descendants`, `find_all`, `dump` |
//! | [`QueryableMut`] | nodes and containers | `for_each_mut` |
//! | [`Inspect`] | nodes and `NodeRef` | `kind`, `children`, `cursor` |
//!
//! # Features
//!
//! - `std` (default): the stack guard, and `HashMap` as a container. Without it the crate is
//!   `no_std` with `alloc`, and a deep tree can overflow the stack.
//! - `serde`: [`Subtree`] serializes as its content.
//! - `smallvec`, `thin-vec`, `indexmap`: `SmallVec`, `ThinVec` and `IndexMap` are containers.
//! - `bumpalo`: so are that crate's `Box` and `Vec`.

#![no_std]
#![deny(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod compare;
mod container;
mod foreign;
mod node;
mod observe;
pub mod pattern;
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
/// derived type is walked through.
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
/// | `#[ast(..)]` | On | |
/// |---|---|---|
/// | `grammar = path` | type | Where the module is, if not at `crate::grammar`. |
/// | `value` | type | No walk enters it. |
/// | `parameters('b = 'src)` | type | Which of the grammar's parameters one of its own stands for. |
/// | `wrapper` | type | Its type parameters are walked, though the grammar has one of that name. |
/// | `skip` | field | No walk enters it, so its type can be anything. |
/// | `meta` | field | The same, and views and `content_eq` leave it out. |
/// | `role = name` | field | The hooks of `roles(name: Type)` run here. |
pub use ast_derive::Node;
/// Turns an inline module of structs and enums into a grammar.
///
/// A struct is a *production*, and an enum that mentions a node or itself is a *choice*; both are
/// *nodes*. Each variant of a choice declares a production of its own shape, unless it names an
/// existing node as a member, as `Block(Block)` does. Any other type is a value. The manual's
/// grammar reference has the full rules.
///
/// | `#[grammar(..)]` | |
/// |---|---|
/// | `api(visit, visit_mut, transform, patterns, reflect)` | What to generate. These are the default, and `default` stands for them. There are also `try_transform`, `fold`, `observe` and `content_hash`. |
/// | `hooks(name: Type)` | Adds `pre_name` and `post_name`, which run wherever a field is or holds that type. |
/// | `roles(name: Type)` | The same, only in fields marked `#[ast(role = name)]`. |
/// | `values(Span)` | Lists types from outside the module that hold no node. Any other that is not std's is refused. |
/// | `strict` | An enum with data has to say whether it is a node or a value. |
/// | `derive(Eq, Hash)` | Derives besides `Clone`, `Debug` and `PartialEq`. |
/// | `without(Clone, new)` | Derives and methods to leave out. |
/// | `meta(span: Span, id: u32 = 0)` | Metadata for every production. |
/// | `prefix` | Names each declared production `<Enum><Variant>`. |
/// | `extends = path`, `remove(When, Op::Xor)` | Derives this grammar from another, less these. |
/// | `export` | Lets other crates extend this grammar, and lower from or to it. |
/// | `in_place` | The types exist already, and have [`derive(Node)`](derive@Node). |
/// | `crate = path` | Where this crate is, if not at `::ast_core`. |
/// | `file = "ast.tea"`, `types(..)`, `rules(..)` | Reads a `.tea` or `.asdl` file. |
///
/// | `#[ast(..)]` | On | |
/// |---|---|---|
/// | `node`, `value` | enum, struct | Overrides what the type would be. |
/// | `prefix` | enum | As above. |
/// | `pack = path` | enum | A `fn(Vec<T>) -> T`, so that hooks may return a list where one node stands. |
/// | `meta(ty: Type)`, `without(..)` | enum, variant, struct | As above, for the productions declared here. |
/// | `production(attribute)` | enum, variant | Puts attributes on the productions declared here. |
/// | `member` | variant | Its type is a member, whatever its name. |
/// | `name = X` | variant | Names its production. |
/// | `meta`, `meta = value` | field | It is metadata: never walked, and ignored by patterns. |
/// | `role = name` | field | The hooks of that role run on it. |
/// | `skip` | field | It is a value, though its type mentions a node. |
pub use ast_derive::grammar;
/// Fills a trait with the methods that turn the nodes of one grammar into those of another.
///
/// Nodes and fields are related by name. What is alike gets a default, and what differs is a
/// required method. The manual's page on lowerings has the full rules.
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
/// | `#[lowering(..)]` | |
/// |---|---|
/// | `from = l0`, `to = l1` | The grammars' modules. A generic one may be given arguments: `l0<'src, A>`. |
/// | `from = &l0` | Takes nodes by reference, and clones values. |
/// | `inherit(span)` | Gives the nodes that a hook builds this metadata of the node that they replace. |
/// | `crate = path` | Where this crate is, if not at `::ast_core`. |
///
/// | Generated | |
/// |---|---|
/// | `lower_n` | The hook of a node. It is required if the node is gone or its fields changed. |
/// | `rebuild_n` | What its default does: lowers the fields, or dispatches on a choice. |
/// | `lower_n_list`, `rebuild_n_list` | The same for a `Vec` of nodes. |
/// | `lower_a_to_b` | Required where a field of the node `A` became one of `B`. |
///
/// | Written in the trait | |
/// |---|---|
/// | `type Error;` | Every generated method returns a `Result`. |
/// | `fn intern(&mut self, _: String) -> Symbol;` | Converts each field that was retyped so. |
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

pub use crate::compare::{ByContent, Comparable};
pub use crate::container::Container;
pub use crate::node::{Node, Steps};
pub use crate::observe::Observable;
pub use crate::pattern::{Capture, Pattern, WILDCARD};
pub use crate::raw::Subtree;
pub use crate::reflect::{Inspect, Queryable};
pub use crate::rewrite::{Rewrite, Unsettled};
pub use crate::splice::{Splice, SpliceIter};
pub use crate::stack::ensure_stack;
pub use crate::transform::{Transformable, transform_in_place};
pub use crate::visit::{Flow, QueryableMut, Visitable};
