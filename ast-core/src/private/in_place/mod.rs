//! Walking types that have `#[derive(Node)]`, whose fields no macro can see into.
//!
//! [`Field`] peels the containers off a field's type, down to a [`Leaf`]: a derived type, a tuple
//! or a value. Each walk has a trait for leaves, which the derive implements, and one for the
//! grammar's hooks, which its module implements.

/// Calls a macro for each tuple, with the index of each element and the parameters of its [`Field`].
macro_rules! for_each_composite {
    ($apply:ident) => {
        crate::__private::for_each_tuple!(
            $apply []
            0 T0 L0 K0 V0, 1 T1 L1 K1 V1, 2 T2 L2 K2 V2, 3 T3 L3 K3 V3, 4 T4 L4 K4 V4, 5 T5 L5 K5 V5,
            6 T6 L6 K6 V6, 7 T7 L7 K7 V7, 8 T8 L8 K8 V8, 9 T9 L9 K9 V9, 10 T10 L10 K10 V10, 11 T11 L11 K11 V11,
        );
    };
}

mod change;
mod compare;
mod field;
mod leaves;
mod listed;
mod map;
mod read;
mod shape;
mod sought;

pub use self::change::*;
pub use self::compare::*;
pub use self::field::*;
pub use self::leaves::*;
pub use self::listed::*;
pub use self::map::*;
pub use self::read::*;
pub use self::shape::*;
pub use self::sought::*;

/// The traits that stand in where a derive's probe finds nothing.
pub mod fallbacks {
    pub use super::Incomparable as _;
    pub use crate::__private::Lacking as _;
}
