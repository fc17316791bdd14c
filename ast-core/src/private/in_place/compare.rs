//! Comparing leaves, for `content_eq`.

use core::any::type_name;
use core::marker::PhantomData;

use super::{AsValue, Composite, Declares, Field, InGrammar, InScope, Parameter, Standard, Walker};
use crate::__private::{ContentEq, Value, same_primitives};

/// It is apart from `Leaf`, since it needs `PartialEq` of the grammar's parameters. The walker `W`
/// does nothing: it lets a derive find a field's type in the same words as for a walk, and rustc
/// then reports an unknown type once.
pub trait Compare<Key: ?Sized, W> {
    fn compare(&self, other: &Self, key: PhantomData<fn(&Key, W)>) -> bool;
}

/// The walker that is given there.
pub struct Idle;

impl<G> Walker<'_, G> for Idle {}

impl<T: PartialEq> Value<'_, T> {
    #[inline]
    pub fn try_equals(self, other: &T) -> Option<bool> {
        Some(ContentEq::<crate::__private::Whole>::same(self.0, other))
    }
}

/// Stands in for the method above, since the derive requires no trait of a value.
pub trait Incomparable<T>: Sized {
    fn try_equals(self, _: &T) -> Option<bool> {
        None
    }
}

impl<T> Incomparable<T> for Value<'_, T> {}

#[inline]
pub fn compared<T>(_: &T, outcome: Option<bool>) -> bool {
    outcome.unwrap_or_else(|| {
        panic!(
            "`content_eq` cannot compare `{}`: implement `PartialEq`, or mark the field `#[ast(meta)]`",
            type_name::<T>()
        )
    })
}

macro_rules! values {
    ($([$($generics:tt)*] $by:ty, |$left:ident, $right:ident| $body:expr;)*) => {$(
        impl<W, $($generics)*> Compare<AsValue<G, $by>, W> for T {
            #[inline]
            fn compare(&self, $right: &T, _: PhantomData<fn(&AsValue<G, $by>, W)>) -> bool {
                let $left = self;
                $body
            }
        }
    )*};
}
values! {
    [G, T: PartialEq] Standard, |left, right| same_primitives(left, right);
    [G, T: PartialEq, const N: usize] Parameter<N>, |left, right| same_primitives(left, right);
    [G: Declares<T, I>, T, I] InGrammar<I>, |left, right| compared(left, G::equals(left, right));
    [G, T, S: Declares<T, I>, I] InScope<S, I>, |left, right| compared(left, S::equals(left, right));
}

macro_rules! tuple {
    ($($index:tt $element:ident $via:ident)*) => {
        impl<'a, G, S, W, $($element, $via),*> Compare<Composite<G, S, ($($via,)*)>, W> for ($($element,)*)
        where
            $($element: Field<G, S, $via, Leaf<'a>: Compare<<$element as Field<G, S, $via>>::Key, W>> + 'a,)*
        {
            fn compare(&self, other: &Self, _: PhantomData<fn(&Composite<G, S, ($($via,)*)>, W)>) -> bool {
                $(self.$index.same_inside::<W>(&other.$index, Compare::compare))&&*
            }
        }
    };
}
for_each_composite!(tuple);

/// `true` for any two values of a struct.
#[inline]
pub fn is_same_variant<T>(left: &T, right: &T) -> bool {
    core::mem::discriminant(left) == core::mem::discriminant(right)
}
