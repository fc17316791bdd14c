//! The walk by shared reference, which visits, observers, searches and views all drive.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{
    Access, Call, Candidate, Field, Id, Leaf, Listed, Numbered, Parameters, Role, Roles, Sort,
    Walker, is_bare,
};
use crate::__private::{
    Driver, Erased, Handle, Layout, Reflect, Sink, Walk, grow_and_call, stack_is_low,
};

/// A grammar, for each kind of pass that reads.
pub trait ReadHooks<'ast, K, V: ?Sized, R>: Parameters {
    const SIGHT: Self::Sight;
    const HAS_HOOKS: bool = false;
    const REPORTS: bool = false;

    /// Runs the hooks of the listed type `N`.
    fn listed<N: Numbered>(call: Call<Erased<'ast, Self>, &mut V, K>) -> R;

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

/// The steps of this walk at a leaf.
pub(super) struct LeafReader<G, S, Key: ?Sized, K, V: ?Sized, R>(
    PhantomData<(G, S, K, R)>,
    PhantomData<V>,
    Key,
);

impl<'ast, G, S, Key: ?Sized, K, V: ?Sized, R> LeafReader<G, S, Key, K, V, R>
where
    G: ReadHooks<'ast, K, V, R>,
    K: Driver<V, R>,
{
    /// Runs a leaf's hooks if it is listed, and otherwise walks its fields.
    #[inline(always)]
    pub(super) fn leaf<T: Leaf<G, S, Key>>(leaf: &'ast T, pass: &mut V, role: Role) -> R {
        if const { T::FORM.id.is_some() } {
            G::listed::<Id<G, S, Key, T>>(Call::new(
                Erased::new(Id::<G, S, Key, T>::ID, leaf),
                pass,
            ))
        } else if const { matches!(T::FORM.sort, Sort::Value) } {
            if G::REPORTS {
                G::report(pass, Event::Element(leaf.shown(&G::SIGHT)));
            }
            K::PROCEED
        } else {
            Self::composite(leaf, pass, role)
        }
    }

    #[inline(always)]
    fn composite<T: Leaf<G, S, Key>>(leaf: &'ast T, pass: &mut V, role: Role) -> R {
        if const { !matches!(T::FORM.sort, Sort::Enum) } {
            Self::fields(leaf, pass, role)
        } else if !G::REPORTS && is_bare::<G, S, Key, T>(leaf, G::HAS_HOOKS) {
            K::PROCEED
        } else {
            Self::variant(leaf, pass)
        }
    }

    /// With a check here, the optimiser drops those of the variants' boxes.
    #[inline(never)]
    fn variant<T: Leaf<G, S, Key>>(leaf: &'ast T, pass: &mut V) -> R {
        if stack_is_low() {
            return grow_and_call(Self::variant, leaf, pass);
        }
        Self::fields(leaf, pass, None)
    }

    #[inline]
    fn fields<T: Leaf<G, S, Key>>(leaf: &'ast T, pass: &mut V, role: Role) -> R {
        let is_tuple = const { matches!(T::FORM.sort, Sort::Tuple) };
        let position = const { if T::FORM.id.is_some() { Some(0) } else { None } };
        if G::REPORTS && position.is_none() {
            let (name, fields) = leaf.names();
            G::report(
                pass,
                Event::Open(if is_tuple { Layout::Tuple } else { Layout::Record(name, fields) }),
            );
        }
        let roles = Roles::new(role);
        let mut reader = Reader::<K, V, R> {
            pass,
            flow: K::PROCEED,
            roles,
            position,
            is_tuple,
            key: PhantomData,
        };
        T::walk(Access::Shared(leaf), &mut reader);
        if position.is_none() {
            G::report(reader.pass, Event::Close);
        }
        reader.flow
    }
}

/// Walks the fields of a listed type.
#[inline(always)]
pub fn read_children<'ast, G, K, V: ?Sized, R, T: Listed<G>>(node: &'ast T, pass: &mut V) -> R
where
    G: ReadHooks<'ast, K, V, R>,
    K: Driver<V, R>,
    T::Derived: 'ast,
{
    let () = T::IS_FOUND;
    LeafReader::<G, (), G, K, V, R>::composite(node.borrow(), pass, None)
}

/// Does nothing more once a hook has stopped it.
struct Reader<'p, K, V: ?Sized, R> {
    pass: &'p mut V,
    flow: R,
    roles: Roles,
    /// That of the next field, in a listed type.
    position: Option<usize>,
    is_tuple: bool,
    key: PhantomData<K>,
}

impl<K: Driver<V, R>, V: ?Sized, R> Reader<'_, K, V, R> {
    #[inline(always)]
    fn advance(&mut self) {
        if let Some(position) = &mut self.position {
            K::at_field(self.pass, *position);
            *position += 1;
        }
    }
}

impl<'ast, G, K: Driver<V, R>, V: ?Sized, R> Walker<'ast, G> for Reader<'_, K, V, R>
where
    G: ReadHooks<'ast, K, V, R>,
{
    #[inline]
    fn of_enum<T: Leaf<G, S, Key> + 'ast, S, Key: ?Sized>() -> *const () {
        LeafReader::<G, S, Key, K, V, R>::variant::<T> as _
    }

    #[inline(always)]
    fn read<T: Field<G, S, Via>, S, Via: ?Sized>(field: &'ast T, reader: &mut Self) {
        if !K::stops(&reader.flow) {
            reader.advance();
            if !reader.is_tuple {
                G::report(reader.pass, Event::Child);
            }
            reader.flow = field.read_hooked::<K, V, R>(reader.pass, reader.roles.take());
        }
    }

    #[inline(always)]
    fn role(&mut self, role: Role) {
        self.roles.give(role);
    }

    #[inline(always)]
    fn skipped(&mut self, value: &dyn Debug) {
        self.advance();
        G::report(self.pass, Event::Child);
        G::report(self.pass, Event::Element(value));
    }

    #[inline(always)]
    fn meta(&mut self, value: &dyn Debug) {
        self.advance();
        G::report(self.pass, Event::Meta(value));
    }
}
