//! Reporting each field of a production to a [`Sink`], in the way that suits the field's type.
//!
//! A production's `Fields` impl gives each field a *category*, such as [`ListField`]. Each category
//! implements [`Report`] here, so the commonest fields need no generated code.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::node_ref::{Handle, Reflect, Sink};
use crate::__private::{Fields, Layout, Opaque};

/// A field that is one node.
pub struct NodeField;
/// A field that is an `Option` of a node.
pub struct OptionField;
/// A field that is a `Vec` of nodes.
pub struct ListField;
/// Any other field that holds nodes. Its slot `S` has the generated code that reports it.
pub struct ChildField<S>(S);
/// A field that holds no node. `S` prints it, and is either its slot or [`Primitive`].
pub struct ValueField<S>(S);
/// A field of metadata. `S` prints it, as for a [`ValueField`].
pub struct MetaField<S>(S);
/// A field that holds a type of `hooks(..)`. A search goes through the slot `S`, which finds the
/// items of that type. Any other sink gets the field as one of the category `M`.
pub struct HookedField<M, S>(M, S);
/// Takes the place of a slot for a type such as `i64`, which is known to be `Debug`.
pub struct Primitive;

/// Prints a value whose type is a parameter of the grammar as `_`. Searches use it, so that they
/// work without `T: Debug`.
pub struct Blind;
/// Prints a value whose type is a parameter of the grammar with its `Debug`. Views use it.
pub struct Sighted;

/// How [`Blind`] or [`Sighted`] prints a `T`.
pub trait Sees<T> {
    fn debug(value: &T) -> &dyn Debug;
}

impl<T> Sees<T> for Blind {
    fn debug(_: &T) -> &dyn Debug {
        &Opaque
    }
}

impl<T: Debug> Sees<T> for Sighted {
    fn debug(value: &T) -> &dyn Debug {
        value
    }
}

/// Implemented by the slot of a value, to print it. `D` is [`Blind`] or [`Sighted`].
pub trait Shown<T, D> {
    fn shown(value: &T) -> &dyn Debug;
}

impl<T: Debug, D> Shown<T, D> for Primitive {
    #[inline]
    fn shown(value: &T) -> &dyn Debug {
        value
    }
}

/// Reports the reference `F` to a sink. A category reports it as a whole field, and a slot as the
/// part that follows `Sink::child`. `D` is [`Blind`] or [`Sighted`].
pub trait Report<'a, F, R: Handle<'a>, D> {
    fn report<S: Sink<'a, R>>(field: F, sink: &mut S);
}

/// Reports all the fields of a production.
#[inline]
pub fn report<
    'a,
    R: Handle<'a>,
    D,
    N: Fields<'a, F, Categories>,
    F,
    Categories: Report<'a, F, R, D>,
    S: Sink<'a, R>,
>(
    node: &'a N,
    sink: &mut S,
) {
    Categories::report(node.fields(), sink);
}

macro_rules! categories {
    ($([$($generics:tt)*] $category:ty, |$field:ident: $ty:ty, $sink:ident| $body:block)*) => {$(
        impl<'a, R: Handle<'a>, D, $($generics)*> Report<'a, $ty, R, D> for $category {
            #[inline]
            fn report<S: Sink<'a, R>>($field: $ty, $sink: &mut S) $body
        }
    )*};
}
categories! {
    [] (), |_field: (), _sink| {}
    [N: Reflect<'a, R>] NodeField, |field: &'a N, sink| {
        sink.child();
        if sink.enters(N::ID) {
            sink.node(field);
        }
    }
    [N: Reflect<'a, R>] OptionField, |field: &'a Option<N>, sink| { group(Layout::Optional, field, sink) }
    [N: Reflect<'a, R>] ListField, |field: &'a Vec<N>, sink| { group(Layout::List, field, sink) }
    [F, Slot: Report<'a, F, R, D>] ChildField<Slot>, |field: F, sink| {
        sink.child();
        Slot::report(field, sink);
    }
    [T, Slot: Shown<T, D>] ValueField<Slot>, |field: &'a T, sink| { sink.value(Slot::shown(field)) }
    [T, Slot: Shown<T, D>] MetaField<Slot>, |field: &'a T, sink| { sink.meta(Slot::shown(field)) }
    [F, M: Report<'a, F, R, D>, Slot: Searched<'a, F, R>] HookedField<M, Slot>, |field: F, sink| {
        if S::SEEKS_HOOKS { Slot::search(field, sink) } else { M::report(field, sink) }
    }
}

/// Implemented by a slot whose type holds a type of `hooks(..)`. It reports the nodes and the items
/// of such types, and no values or brackets.
pub trait Searched<'a, F, R: Handle<'a>> {
    fn search<S: Sink<'a, R>>(field: F, sink: &mut S);
}

/// Reports a field that is an `Option` or a `Vec` of nodes.
#[inline]
fn group<'a, R: Handle<'a>, N: Reflect<'a, R>>(
    layout: Layout,
    nodes: impl IntoIterator<Item = &'a N>,
    sink: &mut impl Sink<'a, R>,
) {
    sink.child();
    if sink.enters(N::ID) {
        sink.open(layout);
        for node in nodes {
            sink.node(node);
        }
        sink.close();
    }
}

macro_rules! report_each {
    ($($index:tt $_pattern:ident $field:ident $category:ident)*) => {
        impl<'a, R: Handle<'a>, D, $($field, $category: Report<'a, $field, R, D>),*>
            Report<'a, ($($field,)*), R, D> for ($($category,)*)
        {
            #[inline]
            fn report<S: Sink<'a, R>>(fields: ($($field,)*), sink: &mut S) {
                $($category::report(fields.$index, sink);)*
            }
        }
    };
}
crate::__private::for_each_tuple!(report_each);
