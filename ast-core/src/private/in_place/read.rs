//! The walk by shared reference, which visits, observers, searches and views all drive.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{AsValue, Candidate, Composite, Describes, Field, Names, Place, Progress, Role};
use crate::__private::{Driver, Handle, Layout, Sink};

pub type ReadLeaf<'ast, T, P, V, R> = fn(&'ast T, &mut V, Place<P>) -> R;

/// A leaf, walked for a pass `V` of the kind `K`.
pub trait Read<'ast, Key, K, V: ?Sized, R>: 'ast {
    /// Runs its hooks, if it is listed, and otherwise walks its fields. Each derive says this anew:
    /// a grammar gives a listed type an inherent `__read`, which wins over the one below.
    const ENTER: ReadLeaf<'ast, Self, (Key, K), V, R> = Self::__read;

    /// Walks its fields.
    fn __read(&'ast self, pass: &mut V, place: Place<(Key, K)>) -> R;
}

/// A grammar, for each kind of pass that reads.
pub trait ReadHooks<'ast, K, V: ?Sized, R>: Sized {
    /// Whether values of a type parameter are printed.
    type Sight;
    const HAS_HOOKS: bool = false;
    const REPORTS: bool = false;

    /// Walks the item within its hooks, if it has any.
    fn hooked<T>(_: Candidate<Self, &'ast T>, _: &mut V, _: Role) -> Option<R> {
        None
    }

    #[inline(always)]
    fn report(_: &mut V, _: Event<'_>) {}
}

/// The key of a walk whose pass is a [`Sink`] for the `NodeRef` `H`, with the sight `D`.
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

/// A call of a [`Sink`], which other passes ignore.
pub enum Event<'v> {
    Child,
    Element(&'v dyn Debug),
    Meta(&'v dyn Debug),
    Open(Layout),
    Key(Option<&'v dyn Debug>),
    Close,
}

impl Event<'_> {
    #[inline(always)]
    pub fn send<'a, H: Handle<'a>>(self, sink: &mut impl Sink<'a, H>) {
        match self {
            Event::Child => sink.child(),
            Event::Element(value) => sink.element(value),
            Event::Meta(value) => sink.meta(value),
            Event::Open(layout) => sink.open(layout),
            Event::Key(key) => sink.key(key),
            Event::Close => sink.close(),
        }
    }
}

impl<'ast, G: ReadHooks<'ast, K, V, R>, K: Driver<V, R>, V: ?Sized, R> Progress<'_, G, K, V, R> {
    #[inline(always)]
    fn advance(&mut self) {
        if let Some(position) = &mut self.position {
            K::at_field(self.pass, *position);
            *position += 1;
        }
    }

    #[inline(always)]
    pub(super) fn begin_field(&mut self) {
        self.advance();
        G::report(self.pass, Event::Child);
    }

    /// A field with `#[ast(skip)]`.
    #[inline(always)]
    pub fn skipped(&mut self, value: &dyn Debug) {
        self.begin_field();
        G::report(self.pass, Event::Element(value));
    }

    #[inline(always)]
    pub fn meta(&mut self, value: &dyn Debug) {
        self.advance();
        G::report(self.pass, Event::Meta(value));
    }

    /// Shows a type that is not listed as a record, up to [`close`](Self::close).
    #[inline(always)]
    pub fn open<T>(&mut self, item: &T, names: fn(&T) -> Names) {
        if G::REPORTS && self.position.is_none() {
            let (name, fields) = names(item);
            G::report(self.pass, Event::Open(Layout::Record(name, fields)));
        }
    }

    #[inline(always)]
    pub fn close(&mut self) {
        if self.position.is_none() {
            G::report(self.pass, Event::Close);
        }
    }
}

impl<'ast, T: 'ast, G, By, K: Driver<V, R>, V: ?Sized, R> Read<'ast, AsValue<G, By>, K, V, R> for T
where
    G: ReadHooks<'ast, K, V, R>,
    By: Describes<G, T, G::Sight>,
{
    #[inline(always)]
    fn __read(&'ast self, pass: &mut V, _: Place<(AsValue<G, By>, K)>) -> R {
        if G::REPORTS {
            G::report(pass, Event::Element(By::debug(self)));
        }
        K::PROCEED
    }
}

macro_rules! tuple {
    ($($index:tt $element:ident $leaf:ident $key:ident $via:ident)*) => {
        impl<'ast, G, S, K: Driver<V, R>, V: ?Sized, R, $($element, $leaf, $key, $via),*>
            Read<'ast, Composite<G, S, ($(($leaf, $key, $via),)*)>, K, V, R> for ($($element,)*)
        where
            G: ReadHooks<'ast, K, V, R>,
            $($element: Field<G, S, $leaf, $key, $via> + 'ast, $leaf: Read<'ast, $key, K, V, R>,)*
        {
            #[inline]
            fn __read(&'ast self, pass: &mut V, place: Place<(Composite<G, S, ($(($leaf, $key, $via),)*)>, K)>) -> R {
                G::report(pass, Event::Open(Layout::Tuple));
                $(let flow = self.$index.read_hooked(pass, place.role, Read::ENTER);
                if K::stops(&flow) {
                    return flow;
                })*
                G::report(pass, Event::Close);
                K::PROCEED
            }
        }
    };
}
for_each_composite!(tuple);
