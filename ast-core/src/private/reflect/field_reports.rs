//! Reporting each field of a production to a [`Sink`], in the way that suits the field's type.

use alloc::vec::Vec;
use core::fmt::Debug;

use super::node_ref::{Handle, Reflect, Sink};
use crate::__private::{Fields, Layout, Opaque};

/// A field of type `N`.
pub struct NodeField;
/// A field of type `Option<N>`.
pub struct OptionField;
/// A field of type `Vec<N>`.
pub struct ListField;
/// Any other field that holds nodes, with its slot.
pub struct ChildField<S>(S);
/// A value, with its slot or [`Primitive`].
pub struct ValueField<S>(S);
pub struct MetaField<S>(S);
/// A field of the role `M` in which the slot `S` finds types with hooks.
pub struct HookedField<M, S>(M, S);
pub struct Primitive;

/// Whether values of a type parameter are printed. Only a view needs them to be `Debug`.
pub struct Blind;
pub struct Sighted;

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

/// The slot of a value, for `D` either [`Blind`] or [`Sighted`].
pub trait Shown<T, D> {
    fn shown(value: &T) -> &dyn Debug;
}

impl<T: Debug, D> Shown<T, D> for Primitive {
    #[inline]
    fn shown(value: &T) -> &dyn Debug {
        value
    }
}

/// A role, which reports the reference `F` as a field; or a slot, which reports it as a part.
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

/// A slot with hooks, which gives a sink its nodes and its types with hooks, and nothing else.
pub trait Searched<'a, F, R: Handle<'a>> {
    fn search<S: Sink<'a, R>>(field: F, sink: &mut S);
}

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
