//! The way from a derived type to its hooks, and from its grammar's module back to its fields.
//!
//! A derive learns the id of its type from a probe. The module lists the types in tuples, in which a
//! walk finds that id while it is compiled.

use core::borrow::BorrowMut;
use core::marker::PhantomData;

use super::{
    ChangeHooks, Form, Leaf, Owned, Parameters, ReadHooks, Shape, Sort, change_children,
    read_children, replace,
};
use crate::__private::{
    Changing, ChildrenMutOf, ChildrenOf, Driver, Erased, ErasedMut, Mode, One, Resolved, Step,
    Unboxed, Visiting, Walk, WalkMut,
};
use crate::Node;

/// What a type or a variant is called, and its fields.
pub type Names = (&'static str, &'static [&'static str]);

/// A type that the grammar `G` lists.
pub trait Listed<G>: BorrowMut<Self::Derived> + Into<Self::Derived> + From<Self::Derived> {
    /// Itself. The module reaches the derive only through this, so that a type without one is one error.
    type Derived: Leaf<G, (), G>;
    const ID: usize;
    const SHAPE: Shape = Self::Derived::LEAF;
    const IS_FOUND: () = assert!(
        Self::Derived::FORM.id.is_some(),
        "a listed type has other bounds than its definition; give its alias the same ones"
    );

    #[inline]
    fn names(&self) -> Names {
        <Self::Derived as Leaf<G, (), G>>::names(self.borrow())
    }
}

/// The origin of listed types.
pub struct Existing;

impl<'ast, G: Parameters, N, V: ?Sized, R> ChildrenOf<'ast, N, Visiting<G>, V, R> for Existing
where
    N: Listed<G::Grammar, Derived: 'ast> + 'ast,
    G::Grammar: ReadHooks<'ast, Visiting<G>, V, R>,
    Visiting<G>: Driver<V, R>,
{
    const WALK: fn(&'ast N, &mut V) -> R = read_children::<G::Grammar, Visiting<G>, V, R, N>;
}

impl<G, N: Listed<G>, V: ?Sized, R> ChildrenMutOf<N, Changing<G>, V, R> for Existing
where
    G: ChangeHooks<Changing<G>, V, R>,
    Changing<G>: Driver<V, R>,
{
    const WALK: fn(&mut N, &mut V) -> R = change_children::<G, Changing<G>, V, R, N>;
}

/// The probe, which gives a derive the `Form` of its type `T`.
pub struct Listing<G, T>(G, T);

impl<G, T: Listed<G>> Listing<G, T> {
    pub const STRUCT: Form = Form { sort: Sort::Struct, id: Some(T::ID) };
    pub const ENUM: Form = Form { sort: Sort::Enum, id: Some(T::ID) };
}

pub trait Unlisted {
    const STRUCT: Form = Form { sort: Sort::Struct, id: None };
    const ENUM: Form = Form { sort: Sort::Enum, id: None };
}

impl<G, T> Unlisted for Listing<G, T> {}

pub trait Numbered {
    const ID: usize;
}

/// The id of a leaf that is listed, as a type.
pub(super) struct Id<G, S, Key: ?Sized, T>(G, S, T, PhantomData<Key>);

impl<G, S, Key: ?Sized, T: Leaf<G, S, Key>> Numbered for Id<G, S, Key, T> {
    const ID: usize = match T::FORM.id {
        Some(id) => id,
        None => usize::MAX,
    };
}

/// A node, and a pass of the kind `K` to run on it.
pub struct Call<N, V, K>(N, V, PhantomData<K>);

impl<N, V, K> Call<N, V, K> {
    #[inline(always)]
    pub(super) fn new(node: N, pass: V) -> Self {
        Call(node, pass, PhantomData)
    }
}

/// A listed type, or a tuple of such lists in the order of their ids.
pub trait List<Call, R> {
    const LAST_ID: usize;

    /// Runs the hooks of the type `N`.
    fn run<N: Numbered>(call: Call) -> R;
}

/// The list `L` is a value here, since rustc would prove it again if it stood in a path.
#[inline(always)]
pub fn run<L: List<C, R>, N: Numbered, C, R>(_: PhantomData<L>, _: PhantomData<N>, call: C) -> R {
    L::run::<N>(call)
}

const OF_ID: &str = "an id stands for one type";

impl<'ast, G, K, V: ?Sized, R, T> List<Call<Erased<'ast, G>, &mut V, K>, R> for T
where
    T: Node + Listed<G> + Walk<'ast, K, V, R> + 'ast,
{
    const LAST_ID: usize = T::ID;

    #[inline(always)]
    fn run<N: Numbered>(Call(node, pass, _): Call<Erased<'ast, G>, &mut V, K>) -> R {
        <T as Walk<'ast, K, V, R>>::walk(node.cast(T::ID).expect(OF_ID), pass)
    }
}

impl<G, V: ?Sized, R, T> List<Call<ErasedMut<'_, G>, &mut V, Changing<G>>, R> for T
where
    T: Node + Listed<G> + WalkMut<Changing<G>, V, R>,
{
    const LAST_ID: usize = T::ID;

    #[inline(always)]
    fn run<N: Numbered>(Call(node, pass, _): Call<ErasedMut<'_, G>, &mut V, Changing<G>>) -> R {
        T::walk_mut(node.cast(T::ID).expect(OF_ID), pass)
    }
}

impl<G, M: Mode<Error = E>, V: ?Sized, E, T>
    List<Call<ErasedMut<'_, G>, &mut V, Owned<M>>, Result<(), E>> for T
where
    T: Node + Listed<G> + Step<G, T, V, M> + Resolved<T, Passing = Unboxed, Arity = One>,
{
    const LAST_ID: usize = T::ID;

    #[inline(always)]
    fn run<N: Numbered>(
        Call(place, pass, _): Call<ErasedMut<'_, G>, &mut V, Owned<M>>,
    ) -> Result<(), E> {
        replace(place.cast(T::ID).expect(OF_ID), |node| {
            M::into_result(T::hooks::<true>(node, pass))
        })
    }
}

macro_rules! lists {
    ($($_index:tt $list:ident $_via:ident)*) => {
        impl<Call, R, $($list: List<Call, R>),*> List<Call, R> for ($($list,)*) {
            const LAST_ID: usize = *[$($list::LAST_ID),*].last().expect("no tuple is empty");

            #[inline(always)]
            fn run<N: Numbered>(call: Call) -> R {
                $(if const { N::ID <= $list::LAST_ID } { $list::run::<N>(call) } else)* { unreachable!("{OF_ID}") }
            }
        }
    };
}
for_each_composite!(lists);
