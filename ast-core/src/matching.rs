//! What `ast_match!` expands to.
//!
//! The macro knows no grammar. It writes a struct pattern against the result of `view`, so rustc
//! infers the target type from the pattern, and the marker `Via` from the only impl that fits. An
//! arm is first tested by shared reference, and only then taken apart through a [`Source`].

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::slice;

use crate::node::Member;
use crate::visit::{Inside, Itself};
use crate::{Node, Subtree};

pub struct Under;

/// `Self` can be, or hold through pointers and choices, a `T`.
#[diagnostic::on_unimplemented(
    message = "this pattern is for `{T}`, which can never stand in a `{Self}`",
    label = "cannot match a `{Self}`"
)]
pub trait View<T, Via> {
    fn view(&self) -> Option<&T>;
}

#[diagnostic::on_unimplemented(
    message = "this pattern is for `{T}`, which can never stand in a `{Self}`",
    label = "cannot match a `{Self}`"
)]
pub trait ViewMut<T, Via> {
    fn view_mut(&mut self) -> &mut T;
}

#[diagnostic::on_unimplemented(
    message = "this pattern is for `{T}`, which can never stand in a `{Self}`",
    label = "cannot match a `{Self}`"
)]
pub trait Take<T, Via> {
    fn take(self) -> T;
}

#[inline]
pub fn view<S: View<T, Via>, T, Via>(source: &S) -> Option<&T> {
    source.view()
}

#[cold]
pub fn mismatch() -> ! {
    unreachable!("the value changed after its arm was chosen")
}

#[diagnostic::do_not_recommend]
impl<T> View<T, Itself> for T {
    #[inline]
    fn view(&self) -> Option<&T> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<T> ViewMut<T, Itself> for T {
    #[inline]
    fn view_mut(&mut self) -> &mut T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T> Take<T, Itself> for T {
    #[inline]
    fn take(self) -> T {
        self
    }
}

/// A member that is not the choice itself: the blanket `TryFrom<T> for T` has another error.
pub trait Below<C>: Member<C> + TryFrom<C, Error = C> {}

impl<C, T: Member<C> + TryFrom<C, Error = C>> Below<C> for T {}

#[diagnostic::do_not_recommend]
impl<C: Node, T: Below<C>> View<T, Under> for C {
    #[inline]
    fn view(&self) -> Option<&T> {
        T::get(self)
    }
}

#[diagnostic::do_not_recommend]
impl<C: Node, T: Below<C>> ViewMut<T, Under> for C {
    #[inline]
    fn view_mut(&mut self) -> &mut T {
        T::get_mut(self).unwrap_or_else(|| mismatch())
    }
}

#[diagnostic::do_not_recommend]
impl<C: Node, T: Below<C>> Take<T, Under> for C {
    #[inline]
    fn take(self) -> T {
        T::try_from(self).unwrap_or_else(|_| mismatch())
    }
}

macro_rules! through {
    (View: $($pointer:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S: View<T, Via>, T, Via> View<T, Inside<Via>> for $pointer {
            #[inline]
            fn view(&self) -> Option<&T> {
                S::view(self)
            }
        }
    )*};
    (ViewMut: $($pointer:ty $(: $bound:ident)? = $borrow:expr),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S: ViewMut<T, Via> $(+ $bound)?, T, Via> ViewMut<T, Inside<Via>> for $pointer {
            #[inline]
            fn view_mut(&mut self) -> &mut T {
                S::view_mut($borrow(self))
            }
        }
    )*};
    (Take: $($pointer:ty $(: $bound:ident)? = $open:expr),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S: Take<T, Via> $(+ $bound)?, T, Via> Take<T, Inside<Via>> for $pointer {
            #[inline]
            fn take(self) -> T {
                S::take($open(self))
            }
        }
    )*};
}

through!(View: &S, &mut S, Box<S>, Subtree<S>, Rc<S>, Arc<S>);
through!(ViewMut:
    &mut S = core::ops::DerefMut::deref_mut,
    Box<S> = Box::as_mut,
    Subtree<S> = Subtree::as_mut,
    Rc<S>: Clone = Rc::make_mut,
    Arc<S>: Clone = Arc::make_mut
);
through!(Take:
    Box<S> = |boxed: Box<S>| *boxed,
    Subtree<S> = Subtree::into_inner,
    Rc<S>: Clone = Rc::unwrap_or_clone,
    Arc<S>: Clone = Arc::unwrap_or_clone
);

/// Coerces any owner of a string.
#[inline]
pub fn as_text(text: &str) -> &str {
    text
}

/// Coerces any owner of a slice.
#[inline]
pub fn as_slice<T>(items: &[T]) -> &[T] {
    items
}

/// Calling a method reborrows a `&mut` scrutinee, as `match` does, where an argument would move it.
pub trait Scrutinee: Sized {
    #[inline]
    fn __scrutinee(self) -> Self {
        self
    }
}

impl<T> Scrutinee for T {}

/// A value to take apart. Its inherent methods serve references, and [`Owned`] serves the rest.
pub struct Source<S>(pub S);

impl<'a, S: ?Sized> Source<&'a S> {
    #[inline]
    pub fn open<T, Via>(self) -> &'a T
    where
        S: View<T, Via>,
    {
        self.0.view().unwrap_or_else(|| mismatch())
    }

    #[inline]
    pub fn items<T>(self) -> slice::Iter<'a, T>
    where
        S: AsRef<[T]>,
    {
        self.0.as_ref().iter()
    }
}

impl<'a, S: ?Sized> Source<&'a mut S> {
    #[inline]
    pub fn open<T, Via>(self) -> &'a mut T
    where
        S: ViewMut<T, Via>,
    {
        self.0.view_mut()
    }

    #[inline]
    pub fn items<T>(self) -> slice::IterMut<'a, T>
    where
        S: AsMut<[T]>,
    {
        self.0.as_mut().iter_mut()
    }
}

pub trait Owned<S> {
    fn open<T, Via>(self) -> T
    where
        S: Take<T, Via>;

    fn items(self) -> VecDeque<S::Item>
    where
        S: IntoIterator + Into<Vec<S::Item>>;
}

impl<S> Owned<S> for Source<S> {
    #[inline]
    fn open<T, Via>(self) -> T
    where
        S: Take<T, Via>,
    {
        self.0.take()
    }

    #[inline]
    fn items(self) -> VecDeque<S::Item>
    where
        S: IntoIterator + Into<Vec<S::Item>>,
    {
        VecDeque::from(self.0.into())
    }
}

/// A list being taken apart from both ends.
pub trait Ends {
    type Item;
    type Rest;

    fn front(&mut self) -> Self::Item;
    fn back(&mut self) -> Self::Item;
    fn rest(self) -> Self::Rest;
}

macro_rules! ends {
    ($list:ty, $item:ty, $rest:ty, $front:ident, $back:ident, $finish:expr) => {
        impl<'a, T> Ends for $list {
            type Item = $item;
            type Rest = $rest;

            #[inline]
            fn front(&mut self) -> $item {
                self.$front().unwrap_or_else(|| mismatch())
            }

            #[inline]
            fn back(&mut self) -> $item {
                self.$back().unwrap_or_else(|| mismatch())
            }

            #[inline]
            fn rest(self) -> $rest {
                $finish(self)
            }
        }
    };
}

ends!(slice::Iter<'a, T>, &'a T, &'a [T], next, next_back, |items: Self| items.as_slice());
ends!(slice::IterMut<'a, T>, &'a mut T, &'a mut [T], next, next_back, Self::into_slice);
ends!(VecDeque<T>, T, Vec<T>, pop_front, pop_back, Vec::from);

/// How a guard sees a binding: as the value itself until the pattern passes a reference.
#[derive(Clone, Copy)]
pub struct ByValue;
#[derive(Clone, Copy)]
pub struct ByReference;

impl ByValue {
    #[inline]
    pub fn place<'a, T>(self, bound: &&'a T) -> &'a T {
        bound
    }
}

impl ByReference {
    #[inline]
    pub fn place<T>(self, bound: &T) -> &T {
        bound
    }
}

/// Tells whether a place that is about to be taken apart holds a reference.
pub struct Peek<S>(pub S);

impl<S: ?Sized> Peek<&&S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

impl<S: ?Sized> Peek<&&mut S> {
    #[inline]
    pub fn mode<M>(self, _: M) -> ByReference {
        ByReference
    }
}

pub trait KeepMode: Sized {
    #[inline]
    fn mode<M>(self, outer: M) -> M {
        outer
    }
}

impl<S> KeepMode for Peek<S> {}
