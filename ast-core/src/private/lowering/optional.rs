//! What `lowered` makes of an `Option`, by how many results its content gives.

use crate::__private::{Arity, Both, Many, One, Optional};
use crate::Splice;

/// An `Option` whose content gives results of this arity becomes `Self::Arity` of `Self::Item`.
pub trait InOption: Arity {
    type Item<T>;
    type Arity: Arity;

    fn join<T>(results: Option<Self::Of<T>>) -> <Self::Arity as Arity>::Of<Self::Item<T>>;
}

impl InOption for One {
    type Item<T> = Option<T>;
    type Arity = One;

    #[inline]
    fn join<T>(result: Option<T>) -> Option<T> {
        result
    }
}

impl InOption for Optional {
    type Item<T> = Option<T>;
    type Arity = One;

    #[inline]
    fn join<T>(result: Option<Option<T>>) -> Option<T> {
        result.flatten()
    }
}

impl InOption for Many {
    type Item<T> = Option<Splice<T>>;
    type Arity = One;

    #[inline]
    fn join<T>(results: Option<Splice<T>>) -> Option<Splice<T>> {
        results
    }
}

impl InOption for Both {
    type Item<T> = Option<T>;
    type Arity = Many;

    #[inline]
    fn join<T>(results: Option<Splice<Option<T>>>) -> Splice<Option<T>> {
        results.unwrap_or_else(|| Splice::one(None))
    }
}
