//! The walk by `&`, which visits, observers, searches and views all drive.
//!
//! `K` says which kind of pass `P` is, and `R` is what its hooks return.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::found::Given;
use super::holder::Holder;
use super::listed::{Derives, Names, Wrapper};
use super::values::{Eyes, SeesWhole, Shows};
use super::via::{
    At, Behind, Both, Derived, Either, Entry, Flag, Items, Sealed, Value, Via, Wrapped,
};
use crate::__private::path::Trail;
use crate::__private::{
    ALL_FIELDS, Around, Blind, Collecting, Counter, Driver, Handle, Layout, Reflect, Sees, Sink,
    Visiting, Walk, Watching, grow_and_call, stack_is_low,
};

/// A kind of pass that reads.
pub trait Reading<P: ?Sized, R>: Driver<P, R> {
    /// The kind for which the module implements its hooks' [`Around`].
    type Hooks;

    /// Whether the pass wants to hear of values and containers too.
    const REPORTS: bool = false;

    #[inline(always)]
    fn report(_: &mut P, _: Event<'_>) {}
}

/// A call of a [`Sink`].
pub enum Event<'value> {
    Child,
    Element(&'value dyn Debug),
    Meta(&'value dyn Debug),
    Open(Layout),
    Key(Option<&'value dyn Debug>),
    Close,
}

/// Implements [`Reading`] for kinds of pass that show no values.
macro_rules! blind {
    ($([$($generics:tt)*] $kind:ty;)*) => {$(
        impl<$($generics)* P: ?Sized, R> Reading<P, R> for $kind
        where
            Self: Driver<P, R>,
        {
            type Hooks = Self;
        }

        impl<$($generics)* T> Sees<T> for $kind {
            fn debug(value: &T) -> &dyn Debug {
                Blind::debug(value)
            }
        }
    )*};
}

blind!([G,] Visiting<G>; [] Watching;);

/// The kind of a pass that is a [`Sink`] for the `NodeRef` `H`. It stops at each node, and sees the
/// values of type parameters with the sight `D`.
pub struct Reporting<H, D>(PhantomData<(H, D)>);

impl<'a, H: Handle<'a>, D, S: Sink<'a, H>> Driver<S, ()> for Reporting<H, D> {
    const PROCEED: () = ();

    #[inline(always)]
    fn stops((): &()) -> bool {
        false
    }

    #[inline]
    fn enters(sink: &S, id: usize) -> bool {
        sink.enters(id)
    }
}

impl<'a, H: Handle<'a>, D, S: Sink<'a, H>> Reading<S, ()> for Reporting<H, D> {
    type Hooks = Collecting<H>;
    const REPORTS: bool = true;

    #[inline(always)]
    fn report(sink: &mut S, event: Event<'_>) {
        match event {
            Event::Child => sink.child(),
            Event::Element(value) => sink.element(value),
            Event::Meta(value) => sink.meta(value),
            Event::Open(layout) => sink.open(layout),
            Event::Key(key) => sink.key(key),
            Event::Close => sink.close(),
        }
    }
}

impl<H, D: Sees<T>, T> Sees<T> for Reporting<H, D> {
    fn debug(value: &T) -> &dyn Debug {
        D::debug(value)
    }
}

impl<'a, H: Handle<'a>, D, S: Sink<'a, H>, N: Reflect<'a, H>> Walk<'a, Reporting<H, D>, S, ()>
    for N
{
    #[inline(always)]
    fn walk(&'a self, sink: &mut S) {
        if sink.enters(N::ID) {
            sink.node(self);
        }
    }
}

/// A via that reads a `T`.
pub trait Read<'ast, T: ?Sized + 'ast, K, P: ?Sized, R> {
    const READ: fn(&'ast T, &mut P) -> R;
}

/// The hooks of an [`At`], which run around the via `Inner`.
pub trait ReadHooks<'ast, T: ?Sized + 'ast, K, P: ?Sized, R> {
    fn around<Inner: Read<'ast, T, K, P, R>>(item: &'ast T, pass: &mut P) -> R;
}

/// A kind of pass that can run the hooks of `Key` on a `T`. A module makes this a supertrait for
/// each of its hooks, which is how a derive knows of them.
pub trait Runs<'ast, T, Key, P: ?Sized, R> {
    fn around(item: &'ast T, pass: &mut P, inner: fn(&'ast T, &mut P) -> R) -> R;
}

impl<'ast, K: Reading<P, R>, T, Key: Around<'ast, T, K::Hooks, P, R>, P: ?Sized, R>
    Runs<'ast, T, Key, P, R> for K
{
    #[inline(always)]
    fn around(item: &'ast T, pass: &mut P, inner: fn(&'ast T, &mut P) -> R) -> R {
        Key::around(item, pass, inner)
    }
}

/// What a derive implements. `F` has the bounds of the grammar's scope, and `Parts` are a wrapper's.
pub trait ReadFields<'ast, G, F, Parts, K, P: ?Sized, R> {
    /// `ONLY` picks one field for `walk_field!`.
    fn read_fields<const ONLY: u64>(&'ast self, pass: &mut P) -> R;

    /// Runs the type's hooks if it is listed, and otherwise reads its fields.
    #[inline(always)]
    fn read(&'ast self, pass: &mut P) -> R {
        self.read_fields::<ALL_FIELDS>(pass)
    }
}

/// Reads the fields of one derived type in turn, and does nothing more once a hook has stopped it.
pub struct Reader<'pass, K, P: ?Sized, R> {
    pass: &'pass mut P,
    pub flow: R,
    /// Index of the next field; `None` if the type is not listed.
    position: Option<usize>,
    kind: PhantomData<K>,
}

/// `id` is that of a listed type.
#[inline(always)]
pub fn reader<K: Reading<P, R>, P: ?Sized, R>(
    pass: &mut P,
    id: Option<usize>,
) -> Reader<'_, K, P, R> {
    Reader { pass, flow: K::PROCEED, position: id.and(Some(0)), kind: PhantomData }
}

impl<K: Reading<P, R>, P: ?Sized, R> Reader<'_, K, P, R> {
    #[inline(always)]
    pub(super) fn child<T>(&mut self, field: T, read: fn(T, &mut P) -> R) {
        if !K::stops(&self.flow) {
            self.advance();
            K::report(self.pass, Event::Child);
            self.flow = read(field, self.pass);
        }
    }

    #[inline(always)]
    pub fn trail(&mut self) -> Option<&mut Trail> {
        K::trail(self.pass)
    }

    /// A field that is shown whole, in the way that [`Sight`](super::Sight) found.
    #[inline(always)]
    pub fn value<T: ?Sized, D: SeesWhole<T>>(&mut self, field: &T, _: D) {
        self.advance();
        if const { K::REPORTS } {
            K::report(self.pass, Event::Child);
            D::show(field, |text| K::report(self.pass, Event::Element(text)));
        }
    }

    #[inline(always)]
    pub fn meta<T: ?Sized, D: SeesWhole<T>>(&mut self, field: &T, _: D) {
        self.advance();
        if const { K::REPORTS } {
            D::show(field, |text| K::report(self.pass, Event::Meta(text)));
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        if let Some(position) = &mut self.position {
            K::at_field(self.pass, *position);
            *position += 1;
        }
    }
}

impl<'ast, T: ?Sized + 'ast, H, V, K, P: ?Sized, R> Read<'ast, T, K, P, R> for At<T, H, V>
where
    H: ReadHooks<'ast, T, K, P, R> + Via,
    V: Read<'ast, T, K, P, R>,
{
    const READ: fn(&'ast T, &mut P) -> R = if H::Walked::IS_SET { H::around::<V> } else { V::READ };
}

impl<'ast, T: ?Sized + 'ast, K, P: ?Sized, R> ReadHooks<'ast, T, K, P, R> for () {
    #[inline(always)]
    fn around<Inner: Read<'ast, T, K, P, R>>(item: &'ast T, pass: &mut P) -> R {
        Inner::READ(item, pass)
    }
}

impl<'ast, T: 'ast, Key, K: Runs<'ast, T, Key, P, R>, P: ?Sized, R> ReadHooks<'ast, T, K, P, R>
    for Entry<Key>
{
    #[inline(always)]
    fn around<Inner: Read<'ast, T, K, P, R>>(item: &'ast T, pass: &mut P) -> R {
        K::around(item, pass, Inner::READ)
    }
}

impl<'ast, T: ?Sized + 'ast, Outer, Next, K, P: ?Sized, R> ReadHooks<'ast, T, K, P, R>
    for Both<Outer, Next>
where
    Outer: ReadHooks<'ast, T, K, P, R>,
    Next: ReadHooks<'ast, T, K, P, R> + Via,
{
    #[inline(always)]
    fn around<Inner: Read<'ast, T, K, P, R>>(item: &'ast T, pass: &mut P) -> R {
        Outer::around::<At<T, Next, Inner>>(item, pass)
    }
}

impl<'ast, G, T, K: Reading<P, R>, P: ?Sized, R> Read<'ast, T, K, P, R> for Derived<G>
where
    T: Derives<G> + ReadFields<'ast, G, Given, (), K, P, R> + 'ast,
{
    const READ: fn(&'ast T, &mut P) -> R = match K::REPORTS && T::ID.is_none() {
        true => |item, pass| {
            record::<K, _, _, _>(item.names(), item, pass, T::read_fields::<ALL_FIELDS>)
        },
        false => T::read,
    };
}

impl<'ast, G, Parts, T, K: Reading<P, R>, P: ?Sized, R> Read<'ast, T, K, P, R> for Wrapped<G, Parts>
where
    T: Derives<G, Wrapper> + ReadFields<'ast, G, Given, Parts, K, P, R> + 'ast,
{
    const READ: fn(&'ast T, &mut P) -> R = match K::REPORTS {
        true => |item, pass| {
            record::<K, _, _, _>(item.names(), item, pass, T::read_fields::<ALL_FIELDS>)
        },
        false => T::read_fields::<ALL_FIELDS>,
    };
}

/// Reports a type that is no node, around its fields.
#[inline(always)]
fn record<K: Reading<P, R>, T, P: ?Sized, R>(
    (name, fields): Names,
    item: T,
    pass: &mut P,
    read: fn(T, &mut P) -> R,
) -> R {
    K::report(pass, Event::Open(Layout::Record(name, fields)));
    let flow = read(item, pass);
    K::report(pass, Event::Close);
    flow
}

impl<'ast, C, Kind, Keys, I, H, V, K: Reading<P, R>, P: ?Sized, R> Read<'ast, C, K, P, R>
    for Items<Kind, Keys, At<I, H, V>>
where
    C: Holder<Kind, I> + ?Sized + 'ast,
    I: ?Sized + 'ast,
    At<I, H, V>: Read<'ast, I, K, P, R> + Via,
{
    const READ: fn(&'ast C, &mut P) -> R = match <At<I, H, V> as Via>::Walked::IS_SET || K::REPORTS
    {
        true => read_items::<C, Kind, I, At<I, H, V>, K, P, R>,
        false => |_, _| K::PROCEED,
    };
}

#[inline(always)]
fn read_items<'ast, C, Kind, I, Item, K: Reading<P, R>, P: ?Sized, R>(
    holder: &'ast C,
    pass: &mut P,
) -> R
where
    C: Holder<Kind, I> + ?Sized,
    I: ?Sized + 'ast,
    Item: Read<'ast, I, K, P, R> + Via,
{
    if Item::Walked::IS_SET && holder.needs_room() {
        return grow_and_call(read_items::<C, Kind, I, Item, K, P, R>, holder, pass);
    }
    K::report(pass, Event::Open(C::LAYOUT));
    let mut keys = holder.keys();
    let mut counter = Counter::<K>::start(pass, C::LAYOUT, || holder.items().count());
    for item in holder.items() {
        if K::REPORTS {
            K::report(pass, Event::Key(keys.next()));
        }
        counter.next(pass);
        let flow = Item::READ(item, pass);
        if K::stops(&flow) {
            return flow;
        }
    }
    counter.end(pass);
    K::report(pass, Event::Close);
    K::PROCEED
}

/// The target may be read for longer than the reference is borrowed, as in `list.first().visit(..)`.
impl<'this, 'own: 'this + 'ast, 'ast, T: ?Sized + 'own, Target, K, P: ?Sized, R>
    Read<'this, &'own T, K, P, R> for Behind<Target>
where
    Target: Read<'ast, T, K, P, R> + Via,
{
    const READ: fn(&'this &'own T, &mut P) -> R = |reference, pass| {
        if Target::Walked::IS_SET && stack_is_low() {
            return grow_and_call(Target::READ, *reference, pass);
        }
        Target::READ(*reference, pass)
    };
}

impl<'ast, T0: 'ast, T1: 'ast, Success, Failure, K: Reading<P, R>, P: ?Sized, R>
    Read<'ast, Result<T0, T1>, K, P, R> for Either<Success, Failure>
where
    Success: Read<'ast, T0, K, P, R>,
    Failure: Read<'ast, T1, K, P, R>,
{
    const READ: fn(&'ast Result<T0, T1>, &mut P) -> R = |result, pass| {
        let name = if result.is_ok() { "Ok" } else { "Err" };
        record::<K, _, _, _>((name, &["0"]), result, pass, |result, pass| {
            K::report(pass, Event::Child);
            match result {
                Ok(item) => Success::READ(item, pass),
                Err(item) => Failure::READ(item, pass),
            }
        })
    };
}

impl<
    'ast,
    T: ?Sized + 'ast,
    Owner: Shows<T, N, K>,
    const N: usize,
    By,
    K: Reading<P, R>,
    P: ?Sized,
    R,
> Read<'ast, T, K, P, R> for Value<Owner, N, By>
{
    const READ: fn(&'ast T, &mut P) -> R = |value, pass| {
        if const { K::REPORTS } {
            Owner::show(value, |text| K::report(pass, Event::Element(text)));
        }
        K::PROCEED
    };
}

impl<'ast, T: 'ast, Inner, By, K: Reading<P, R>, P: ?Sized, R> Read<'ast, T, K, P, R>
    for Sealed<Inner, By>
where
    Inner: Via<Foreign: Eyes<Sight: SeesWhole<T>>>,
{
    const READ: fn(&'ast T, &mut P) -> R = |value, pass| {
        if const { K::REPORTS } {
            <Inner::Foreign as Eyes>::Sight::show(value, |text| {
                K::report(pass, Event::Element(text))
            });
        }
        K::PROCEED
    };
}

macro_rules! tuple {
    ($($index:tt $ty:ident $_item:ident $_hooks:ident $via:ident)*) => {
        impl<'ast, $($ty: 'ast, $via: Read<'ast, $ty, K, P, R>,)* K: Reading<P, R>, P: ?Sized, R>
            Read<'ast, ($($ty,)*), K, P, R> for ($($via,)*)
        {
            const READ: fn(&'ast ($($ty,)*), &mut P) -> R = |tuple, pass| {
                K::report(pass, Event::Open(Layout::Tuple));
                $(
                    let flow = $via::READ(&tuple.$index, pass);
                    if K::stops(&flow) {
                        return flow;
                    }
                )*
                K::report(pass, Event::Close);
                K::PROCEED
            };
        }
    };
}
for_each_composite!(tuple);
