//! Where a walk starts: on a node, or on anything that a field can be.
//!
//! A root is taken apart by the rules for a derived type's fields, in the scope [`Root`]. That serves
//! both forms of grammar. Generated code implements [`Rooted`] and the traits beside it.

mod cast;
mod gate;
mod hooks;
mod nodes;
mod transform;
mod wrappers;

pub use self::cast::Casts;
pub use self::gate::{HasTransformInItsApi, Holding, Itself, Reference, Reflects, Searchable};
pub use self::hooks::{
    AsOption, AsType, AsVec, ByShape, ByType, HasHooksSoStartOnItsItemsOrItsParent, ListHooks,
    Maybe, NoHooks,
};
pub use self::nodes::Home;
pub use self::transform::{Start, Transforms};
pub use self::wrappers::Slotted;

use alloc::rc::Rc;
use alloc::sync::Arc;

use self::gate::InGrammar;
use self::hooks::Picks;
use super::in_place::explore::Explore;
use super::in_place::found::{Found, Holds, MarksAt};
use super::in_place::holder::Plain;
use super::in_place::values::Std;
use super::in_place::via::{At, Derived, Items, Value};
pub use super::in_place::via::{Both, No, Yes};
use crate::Container;

/// The type that stands for a grammar.
pub trait Rooted {
    /// How the hooks on a root are found: [`NoHooks`], [`ByType`] or [`ByShape`].
    type Hooks;

    /// Runs before each walk, for the checks that no macro can make.
    #[inline(always)]
    #[track_caller]
    fn check() {}
}

/// A type that stands for a grammar, with the further parameter that only `Visit` gives it.
pub trait Marker {
    type Grammar;
}

/// A type on which a walk can start. `Via` is always inferred.
#[diagnostic::on_unimplemented(
    message = "a walk cannot start on `{Self}`",
    note = "it starts on a node, or on containers, tuples and wrappers of nodes"
)]
pub trait Roots<Via> {
    type Grammar: Rooted;
    /// The hooks on the root itself, and the via of what is inside.
    type Hooks;
    type Inner;
    /// What the [gate](Holding) found inside the containers.
    type Top;
}

impl<T: ?Sized, Gate, G: Rooted, H, V> Roots<(Gate, G, H, V)> for T
where
    T: Holding<Gate, Top: InGrammar<G>> + Found<G, Root, H, V>,
    // This refuses a node in a set or a cell.
    At<T, H, V>: Explore<T>,
{
    type Grammar = G;
    type Hooks = H;
    type Inner = V;
    type Top = T::Top;
}

/// The via of the root `T`.
pub type Whole<T, Via> = At<T, <T as Roots<Via>>::Hooks, <T as Roots<Via>>::Inner>;

/// The scope of a root. It has no bounds to find hooks by, since the user's call is not generic.
pub struct Root;

impl<G: Rooted, T: ?Sized, H, V> Found<G, Root, H, V> for T
where
    T: Holds<G, Root, V>,
    G::Hooks: Picks<T, V, H>,
{
}

impl<G: Rooted<Hooks: Picks<T, Derived<G>, H>>, T: ?Sized, H> MarksAt<G, T, H> for Root {}

impl<G, C: Container<Item = I>, I: Found<G, Root, H, V>, H, V>
    Holds<G, Root, Items<Plain, (), At<I, H, V>>> for C
{
}

// A shared string is no `Container`, since its item has no size.
impl<G> Holds<G, Root, Value<Std, 0>> for Rc<str> {}
impl<G> Holds<G, Root, Value<Std, 0>> for Arc<str> {}
