//! The via of a module's wrapper in a root, such as `Spanned<Expr>`. The module has code for each
//! use of a wrapper, on the key of a slot.

use super::Root;
use super::gate::{Composite, Holding};
use crate::__private::in_place::change::Change;
use crate::__private::in_place::explore::{Explore, Explorer, Inert, IsNotWalked};
use crate::__private::in_place::found::Holds;
use crate::__private::in_place::map::Map;
use crate::__private::in_place::read::{Read, Reporting};
use crate::__private::in_place::seek::Seeks;
use crate::__private::in_place::via::{No, Yes, facts};
use crate::__private::metadata::{Annotated, Seek};
use crate::__private::{Handle, One, Report, Sink, Through, ThroughMut, Visiting, Watching};

/// A wrapper of the grammar `G`. `Reporter` reports it to searches and views, and the slot `Walker`
/// walks it with its hooks.
pub trait Slotted<G, Reporter, Walker> {}

pub struct InSlot<G, Reporter, Walker>(G, Reporter, Walker);

facts!([G, Reporter, Walker] InSlot<G, Reporter, Walker>: Yes, No, No, Yes;);

impl<G, T: Slotted<G, Reporter, Walker>, Reporter, Walker>
    Holding<Composite<InSlot<G, Reporter, Walker>>> for T
{
    type Top = ();
}

#[diagnostic::do_not_recommend]
impl<G, T: Slotted<G, Reporter, Walker>, Reporter, Walker>
    Holds<G, Root, InSlot<G, Reporter, Walker>> for T
{
}

macro_rules! walks {
    ($([$($generics:tt)*] $kind:ty;)*) => {$(
        impl<'ast, $($generics)* G, Reporter, Walker, T: 'ast, P: ?Sized, R> Read<'ast, T, $kind, P, R>
            for InSlot<G, Reporter, Walker>
        where
            Walker: Through<'ast, T, $kind, P, R>,
        {
            const READ: fn(&'ast T, &mut P) -> R = Walker::through;
        }
    )*};
}
walks!([Marker,] Visiting<Marker>; [] Watching;);

impl<'ast, G, Reporter, Walker, T: 'ast, H: Handle<'ast>, D, S: Sink<'ast, H>>
    Read<'ast, T, Reporting<H, D>, S, ()> for InSlot<G, Reporter, Walker>
where
    Reporter: Report<'ast, &'ast T, H, D>,
{
    const READ: fn(&'ast T, &mut S) = Reporter::report;
}

impl<G, Reporter, Walker: ThroughMut<T, K, P, R>, T, K, P: ?Sized, R> Change<T, K, P, R>
    for InSlot<G, Reporter, Walker>
{
    const CHANGE: fn(&mut T, &mut P) -> R = Walker::through;
}

impl<G, Reporter, Walker: Map<T, K, P, E, Arity = One>, T, K, P: ?Sized, E> Map<T, K, P, E>
    for InSlot<G, Reporter, Walker>
{
    type Arity = One;
    const MAP: fn(T, &mut P) -> Result<T, E> = Walker::MAP;
}

impl<G, Reporter, Walker, T: Annotated<G>> Seeks<G, T> for InSlot<G, Reporter, Walker> {
    const SEEK: Seek<T> = T::SEEK;
}

impl<G, Reporter, Walker, T: IsNotWalked> Inert<T> for InSlot<G, Reporter, Walker> {}

impl<G, Reporter, Walker, T> Explore<T> for InSlot<G, Reporter, Walker> {
    fn explore(explorer: &mut Explorer) {
        explorer.meet(Explorer::UNKNOWN);
    }
}
