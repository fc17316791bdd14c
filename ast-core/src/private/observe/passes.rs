//! The ways of giving passes to `observe`.
//!
//! Tuples and lists do not implement `Observe` themselves, which would rule out users' blanket
//! impls of it. `Shape` keeps the impls apart, and is always inferred.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::DerefMut;

use super::roster::Roster;
use super::watch::{Listener, Listeners};

/// Implemented by a grammar's `NodeRef` for each `O` that implements the grammar's `Observe`. This
/// crate cannot name that generated trait, so it uses this one as the bound.
pub trait Observes<O: ?Sized> {}

/// What `observe` accepts: one pass, or pointers, tuples and lists of passes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement this grammar's `Observe`, or holds a pass that does not",
    label = "not an observer",
    note = "`observe` takes `&mut` of an observer, or of a tuple of up to twelve, a `Vec`, an array or a slice of observers",
    note = "`#[grammar(api(..))]` has to include `observe`; a `Visit` is started with `visit`"
)]
pub trait Passes<'passes, R, Shape> {
    type Listeners: Listeners;

    fn listeners(&'passes mut self) -> Self::Listeners;
}

/// The `Shape` of a type that implements `Observe` itself.
pub struct OnePass;
/// The `Shape` of a [`Pointer`] to passes.
pub struct PointerToPasses<Shape>(Shape);
/// The `Shape` of a slice or an array of passes.
pub struct ListOfPasses<Shape>(Shape);

impl<'passes, R: Observes<O>, O: ?Sized + 'passes> Passes<'passes, R, OnePass> for O {
    type Listeners = Listener<'passes, O>;

    #[inline]
    fn listeners(&'passes mut self) -> Self::Listeners {
        Listener { pass: self, skipped: 0 }
    }
}

/// The pointers that `observe` looks through. It cannot accept every `DerefMut`: a pass may
/// implement that too, and its `Shape` would then be ambiguous.
pub trait Pointer: DerefMut {}

impl<P: ?Sized> Pointer for &mut P {}
impl<P: ?Sized> Pointer for Box<P> {}
impl<P> Pointer for Vec<P> {}

impl<'passes, R, Shape, P> Passes<'passes, R, PointerToPasses<Shape>> for P
where
    P: Pointer<Target: Passes<'passes, R, Shape>>,
{
    type Listeners = <P::Target as Passes<'passes, R, Shape>>::Listeners;

    #[inline]
    fn listeners(&'passes mut self) -> Self::Listeners {
        (**self).listeners()
    }
}

macro_rules! lists {
    ($($list:ty $(, const $length:ident)?;)*) => {$(
        impl<'passes, R, Shape, P $(, const $length: usize)?> Passes<'passes, R, ListOfPasses<Shape>> for $list
        where
            P: Passes<'passes, R, Shape>,
        {
            type Listeners = Roster<P::Listeners>;

            fn listeners(&'passes mut self) -> Self::Listeners {
                Roster::new(self.iter_mut().map(P::listeners).collect())
            }
        }
    )*};
}
lists!([P]; [P; N], const N;);

/// Turns `[a] [b] [c]` into `(a, (b, c))`, as a type or a value, so that `Listeners` needs an impl
/// only for pairs.
macro_rules! pairs {
    ([$($last:tt)*]) => { $($last)* };
    ([$($first:tt)*] $($rest:tt)+) => { ($($first)*, pairs!($($rest)+)) };
}

macro_rules! tuple {
    ($($index:tt $pass:ident $element:ident $shape:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<'passes, R, $($shape, $pass: Passes<'passes, R, $shape>),*>
            Passes<'passes, R, ($($shape,)*)> for ($($pass,)*)
        {
            type Listeners = pairs!($([$pass::Listeners])*);

            #[inline]
            fn listeners(&'passes mut self) -> Self::Listeners {
                pairs!($([self.$index.listeners()])*)
            }
        }
    };
}
crate::__private::for_each_tuple!(tuple);
