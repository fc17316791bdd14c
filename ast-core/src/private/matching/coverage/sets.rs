//! Booleans, and sets of nodes, as types.
//!
//! rustc cannot ask whether two types differ, so a node is known by its [`Id`], and a [`Set`] is a
//! binary trie over the bits of the ids.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::cases::Cases;

#[derive(Clone, Copy)]
pub struct Yes;
#[derive(Clone, Copy)]
pub struct No;

pub trait Bool: Copy {
    const VALUE: Self;
    type Not: Bool;
    type And<Other: Bool>: Bool;
    type Or<Other: Bool>: Bool;
    type If<Then: Set, Else: Set>: Set;
    /// A type that has a value only for [`No`]. A plain `match` needs no arm for a case that holds
    /// an empty type, which is how a `Bool` gets a say in rustc's check of exhaustiveness.
    type Unless;

    fn and<Other: Bool>(self, _: Other) -> Self::And<Other> {
        Bool::VALUE
    }

    fn or<Other: Bool>(self, _: Other) -> Self::Or<Other> {
        Bool::VALUE
    }

    fn unless(self) -> Self::Unless {
        unreachable!("the check of coverage never runs")
    }
}

impl Bool for Yes {
    const VALUE: Self = Yes;
    type Not = No;
    type And<Other: Bool> = Other;
    type Or<Other: Bool> = Yes;
    type If<Then: Set, Else: Set> = Then;
    type Unless = Infallible;
}

impl Bool for No {
    const VALUE: Self = No;
    type Not = Yes;
    type And<Other: Bool> = No;
    type Or<Other: Bool> = Other;
    type If<Then: Set, Else: Set> = Else;
    type Unless = ();
}

/// A trie: [`Empty`], an [`Entry`], or a pair of the tries for the bits 0 and 1.
pub trait Set {
    type Zero: Set;
    type One: Set;
    type IsEntry: Bool;
}

pub struct Empty;
/// A leaf of a trie. Looking further into it finds it again, so it is also the set of all nodes.
pub struct Entry<T>(PhantomData<T>);

impl Set for Empty {
    type Zero = Self;
    type One = Self;
    type IsEntry = No;
}

impl<T> Set for Entry<T> {
    type Zero = Self;
    type One = Self;
    type IsEntry = Yes;
}

impl<Zero: Set, One: Set> Set for (Zero, One) {
    type Zero = Zero;
    type One = One;
    type IsEntry = No;
}

/// A node's number, highest bit first: `(Rest,)` is a 0, `(Rest, ())` is a 1, and `()` is the end.
/// All the ids of one grammar have the same length.
pub trait Id {
    type Get<S: Set>: Set;
    type Put<S: Set, Value: Set>: Set;
}

impl Id for () {
    type Get<S: Set> = S;
    type Put<S: Set, Value: Set> = Value;
}

impl<Rest: Id> Id for (Rest,) {
    type Get<S: Set> = Rest::Get<S::Zero>;
    type Put<S: Set, Value: Set> = (Rest::Put<S::Zero, Value>, S::One);
}

impl<Rest: Id> Id for (Rest, ()) {
    type Get<S: Set> = Rest::Get<S::One>;
    type Put<S: Set, Value: Set> = (S::Zero, Rest::Put<S::One, Value>);
}

/// What the set `S` has for the node `N`.
pub type Get<N, S> = <<N as Cases>::Id as Id>::Get<S>;
/// The set `S`, with `Value` for the node `N`.
pub type Put<N, S, Value> = <<N as Cases>::Id as Id>::Put<S, Value>;
