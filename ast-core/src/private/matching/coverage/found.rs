//! How a pattern relates to the value that it is tested on.

use core::marker::PhantomData;
use core::ops::Deref;

use super::sets::{Bool, No, Yes};
use crate::__private::matching::Subject;
use crate::__private::matching::literals::Constant;
use crate::__private::matching::route::{Fitting, SameType, Sought, Under, ViaPointer, View};

/// A pattern for a `T` is tested on a `Base`, once the pointers are followed. `IsDirect` is `Yes`
/// if they are one type, and `No` if the pattern picks a `T` out of a choice or is a string.
pub struct Found<Base: ?Sized, T, IsDirect>(PhantomData<(T, IsDirect)>, PhantomData<Base>);

impl<Base: ?Sized, T, IsDirect: Bool> Found<Base, T, IsDirect> {
    #[must_use]
    pub fn is_direct(&self) -> IsDirect {
        IsDirect::VALUE
    }

    /// Whether the value is a `T`, for a plain `match` to check. `Err` needs no arm if it always is.
    pub fn outcome(&self) -> Result<(), IsDirect::Unless> {
        Ok(())
    }

    /// A value on which to call the probe `__is_local`.
    #[must_use]
    pub fn base<'a>(&self) -> &'a Base {
        unreachable!("the check of coverage never runs")
    }
}

/// Implemented by a route from an `S`, to say where its pointers end.
pub trait End<S: ?Sized> {
    type Base: ?Sized;
    type IsDirect: Bool;
}

macro_rules! ends {
    ($($route:ident => $is_direct:ident),*) => {$(
        impl<S: ?Sized> End<S> for $route {
            type Base = S;
            type IsDirect = $is_direct;
        }
    )*};
}
ends!(SameType => Yes, Fitting => Yes, Under => No);

impl<S: Deref, Route: End<S::Target>> End<S> for ViaPointer<Route> {
    type Base = Route::Base;
    type IsDirect = Route::IsDirect;
}

type Located<'found, S, T, Route> =
    Option<(&'found T, Found<<Route as End<S>>::Base, T, <Route as End<S>>::IsDirect>)>;

impl<'this, S: ?Sized> Subject<&'this S> {
    /// As `open`, but also tells how it found the `T`.
    #[must_use]
    pub fn locate<'found, Notation, T, Route: End<S>>(
        self,
        _: Sought<Notation, T>,
    ) -> Located<'found, S, T, Route>
    where
        S: View<'this, 'found, Notation, T, Route>,
    {
        self.0.view().map(|found| (found, Found(PhantomData, PhantomData)))
    }
}

impl<'a, 'text> Constant<'a, &'text str> {
    #[must_use]
    pub fn locate(self, _: &str) -> Option<(&'a &'text str, Found<str, &'text str, No>)> {
        Some((self.0, Found(PhantomData, PhantomData)))
    }
}

/// The fallback of [`Constant::locate`], for any type but `&str`.
pub trait LocateConstant<T>: Sized {
    fn locate<'this, 'found, S, Route: End<S>>(
        self,
        source: &'this S,
    ) -> Located<'found, S, T, Route>
    where
        S: View<'this, 'found, T, T, Route> + ?Sized,
    {
        source.view().map(|found| (found, Found(PhantomData, PhantomData)))
    }
}

impl<T> LocateConstant<T> for Constant<'_, T> {}
