//! Walking types that have `#[derive(Node)]`, whose fields no macro can see into.
//!
//! [`Field`] peels the containers off a field's type, down to a [`Leaf`]: a derived type, a tuple
//! or a value. Each walk has a trait for leaves, which the derive implements, and one for the
//! grammar's hooks, which its module implements.

mod change;
mod compare;
mod derived;
mod field;
mod leaves;
mod map;
mod read;
mod shape;
mod sought;

pub use self::change::*;
pub use self::compare::*;
pub use self::derived::*;
pub use self::field::*;
pub use self::leaves::*;
pub use self::map::*;
pub use self::read::*;
pub use self::shape::*;
pub use self::sought::*;

/// The traits that stand in where a derive's probe finds nothing.
pub mod fallbacks {
    pub use super::{Incomparable as _, Unlisted as _};
    pub use crate::__private::Lacking as _;
}
