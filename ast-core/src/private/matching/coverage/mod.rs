//! Checks that an `ast_match!` without a catch-all covers every case.
//!
//! The check is done with types, because `cargo check` evaluates no constant inside a generic
//! function. The macro writes it in a branch that never runs. For the arms `Neg(_)`, `Expr::Lit(_)`
//! and `Binary { op: Op::Add }`, it is in short:
//!
//! ```text
//! let arms = with_production(no_arms(), /* where `Neg` is found */);
//! let arms = with_variant(arms, /* where `Expr` is found */, Expr::Lit);
//! let open = missing(arms, ..);                    // a set that holds `Binary` and `Call`
//! report(without(open, /* `Binary` */, ..));       // an error that names `Call`
//! match (/* `op` */) { Op::Add => {} }             // rustc's own error for `Op::Sub`
//! ```

mod cases;
mod found;
mod report;
mod sets;

use core::marker::PhantomData;

pub use self::cases::{Cases, NonExhaustive, Production, Repeated, Unnamed};
use self::cases::{Members, OfProduction, Variant};
pub use self::found::{Found, LocateConstant};
use self::report::{Listed, Report};
pub use self::sets::{Bool, No, Yes};
use self::sets::{Empty, Entry, Get, Put, Set};

/// The nodes that some arms cover in a value of type `Base`. A production's entry in the set `S`
/// means that it is covered. A choice's entry is the set of its members whose variant is covered.
pub struct Arms<Base: ?Sized, S>(PhantomData<S>, PhantomData<Base>);

/// The productions that still need an arm.
pub struct Missing<S>(PhantomData<S>);

#[must_use]
pub fn no_arms<Base: ?Sized>() -> Arms<Base, Empty> {
    Arms(PhantomData, PhantomData)
}

/// Adds an arm such as `Neg(_)`, which matches every `T`.
#[must_use]
pub fn with_production<Base: ?Sized, S: Set, T: Cases<Members: OfProduction>, IsDirect>(
    _: Arms<Base, S>,
    _: &Found<Base, T, IsDirect>,
) -> Arms<Base, Put<T, S, Entry<()>>> {
    Arms(PhantomData, PhantomData)
}

/// Adds an arm such as `Expr::Lit(_)`, given the variant as a function.
#[must_use]
pub fn with_variant<
    Base: ?Sized,
    S: Set,
    Choice: Cases,
    IsDirect,
    Held,
    V: Variant<Choice, Held>,
>(
    _: Arms<Base, S>,
    _: &Found<Base, Choice, IsDirect>,
    _: V,
) -> Arms<Base, WithVariant<S, Choice, V::Member>> {
    Arms(PhantomData, PhantomData)
}

type WithVariant<S, Choice, Member> = Put<Choice, S, Put<Member, Get<Choice, S>, Entry<()>>>;

/// Fixes the type of the matched value, for arms that each match only a part of a `T`.
pub fn relate<Base: ?Sized, S, T, IsDirect>(_: &Arms<Base, S>, _: &Found<Base, T, IsDirect>) {}

impl<Base: ?Sized, S> Arms<Base, S> {
    /// A value on which to call the probe [`Foreign::__is_local`].
    #[must_use]
    pub fn base<'a>(&self) -> &'a Base {
        unreachable!("the check of coverage never runs")
    }
}

/// The fallback of a probe. A choice with a `#[non_exhaustive]` choice in or under it has a
/// `pub(crate)` method of this name that says `Yes`, which only the grammar's own crate can call.
pub trait Foreign {
    #[doc(hidden)]
    fn __is_local(&self) -> No {
        No
    }
}

impl<T: ?Sized> Foreign for T {}

type Uncovered<Base, S, IsLocal> =
    <<Base as Cases>::Members as Members>::Uncovered<Base, S, IsLocal, Empty>;

#[must_use]
pub fn missing<Base: Cases, S: Set, IsLocal: Bool>(
    _: Arms<Base, S>,
    _: IsLocal,
) -> Missing<Uncovered<Base, S, IsLocal>> {
    Missing(PhantomData)
}

/// Whether `T` is covered already, so that its partial arms, such as `Num(0)`, need not add up.
#[must_use]
pub fn is_covered<S: Set, Base: ?Sized, T: Cases, IsDirect>(
    _: &Missing<S>,
    _: &Found<Base, T, IsDirect>,
) -> <<Get<T, S> as Set>::IsEntry as Bool>::Not {
    Bool::VALUE
}

/// Removes `T` if some of its partial arms count. A plain `match` then checks that they add up.
#[must_use]
pub fn without<S: Set, Base: ?Sized, T: Cases<Members: OfProduction>, IsDirect, Counts: Bool>(
    _: Missing<S>,
    _: &Found<Base, T, IsDirect>,
    _: Counts,
) -> Missing<Counts::If<Put<T, S, Empty>, S>> {
    Missing(PhantomData)
}

/// Compiles only if nothing is missing.
pub fn report<S: Listed<((), ()), List: Report>>(_: Missing<S>) {}

/// What is missing when all the arms are for one type `T`, and a plain `match` checks that they
/// cover it. `T` is then either the matched type, which need not be a node, or a node under it.
#[must_use]
pub fn missing_beside<Base: ?Sized, T, IsDirect: Beside<Base, T, IsLocal>, IsLocal>(
    _: &Found<Base, T, IsDirect>,
    _: IsLocal,
) -> Missing<IsDirect::Uncovered> {
    Missing(PhantomData)
}

/// Implemented by [`Yes`] where `T` is `Base` itself, and by [`No`] where it is a node under it.
pub trait Beside<Base: ?Sized, T, IsLocal> {
    type Uncovered;
}

impl<Base: ?Sized, T, IsLocal> Beside<Base, T, IsLocal> for Yes {
    type Uncovered = Empty;
}

#[diagnostic::do_not_recommend]
impl<Base: Cases, T: Cases, IsLocal: Bool> Beside<Base, T, IsLocal> for No {
    type Uncovered = Uncovered<Base, Put<T, Empty, Entry<()>>, IsLocal>;
}
