//! Which types have the methods that start a walk.
//!
//! The methods that start a walk have common names, such as `visit` and `dump`. rustc asks these traits while it
//! looks for a method, so that a type without nodes keeps its own method of such a name.

use alloc::borrow::{Cow, ToOwned};
use core::marker::PhantomData;
use core::ops::Deref;

use crate::__private::in_place::listed::{Derives, Wrapper};
use crate::__private::in_place::via::Derived;
use crate::__private::{Declared, Handle, Reflect, Resolved, Unboxed};
use crate::{Container, Node};

/// A type with nodes in it. `Gate` keeps the impls apart.
pub trait Holding<Gate> {
    /// What is inside its containers: `Of` a module's node, a `Derived` type, or else `()`.
    type Top;
}

/// A node itself. `Module` names the grammar that declares it.
pub struct Itself<Module = ()>(Module);
/// In the items of a container.
pub struct Inside<Gate>(Gate);
/// Behind the references that a container holds.
pub struct Behind<Gate>(Gate);
/// A derived type, a wrapper, a tuple or a `Result`.
pub struct Composite<Sort>(Sort);

/// The top of a root that holds the node `N` of a module.
pub struct Of<N>(PhantomData<N>);

impl<N: Node<Origin = Declared<Module>>, Module> Holding<Itself<Module>> for N {
    type Top = Of<N>;
}

impl<G, T: Derives<G>> Holding<Composite<Derived<G>>> for T {
    type Top = Derived<G>;
}

impl<G, T: Derives<G, Wrapper>> Holding<Composite<(Wrapper, G)>> for T {
    type Top = Derived<G>;
}

impl<T, E> Holding<Composite<()>> for Result<T, E> {
    type Top = ();
}

macro_rules! tuple {
    ($($_index:tt $_pattern:ident $element:ident $_marker:ident)*) => {
        impl<$($element),*> Holding<Composite<()>> for ($($element,)*) {
            type Top = ();
        }
    };
}
crate::__private::for_each_tuple!(tuple);

impl<Gate, C: Container<Item: Holding<Gate>> + ?Sized> Holding<Inside<Gate>> for C {
    type Top = <C::Item as Holding<Gate>>::Top;
}

/// A reference is not [`Holding`] itself, so that a method call on one goes to its target.
pub trait Reference: Deref {}

impl<T: ?Sized> Reference for &T {}
impl<T: ?Sized> Reference for &mut T {}
impl<T: ToOwned + ?Sized> Reference for Cow<'_, T> {}

impl<Gate, C: Container<Item: Reference<Target: Holding<Gate>>> + ?Sized> Holding<Behind<Gate>>
    for C
{
    type Top = <<C::Item as Deref>::Target as Holding<Gate>>::Top;
}

/// The top of a root of the grammar `G`. A derived type may lack some of the grammar's parameters, and
/// this tells rustc what they are.
pub trait InGrammar<G> {}

impl<G, N> InGrammar<G> for Of<N> {}
impl<G> InGrammar<G> for Derived<G> {}
impl<G> InGrammar<G> for () {}

/// A grammar with `reflect`, whose `NodeRef` is `R`.
pub trait Reflects<'a, R> {}

/// The top of a root that can be searched.
pub trait Searchable<'a, R> {}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Searchable<'a, R> for Of<N> {}
impl<'a, R, G: Reflects<'a, R>> Searchable<'a, R> for Derived<G> {}
impl<R> Searchable<'_, R> for () {}

/// A grammar in place with a transform.
pub trait HasTransformInItsApi {}

/// The top of a root that a transform gives back as its own type.
pub trait Stays {}

impl<N: Resolved<N, Passing = Unboxed>> Stays for Of<N> {}
impl<G: HasTransformInItsApi> Stays for Derived<G> {}
impl Stays for () {}
