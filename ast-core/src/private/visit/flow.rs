//! Whether a visit goes on, given what a hook returned.

use core::ops::ControlFlow;

use crate::Flow;

/// The hidden half of [`Flow`].
#[doc(hidden)]
pub trait Proceed {
    /// What a hook returns to let the walk go on.
    const PROCEED: Self;

    fn stops(&self) -> bool;
}

impl Flow for () {}
impl Proceed for () {
    const PROCEED: Self = ();

    #[inline(always)]
    fn stops(&self) -> bool {
        false
    }
}

impl<B> Flow for ControlFlow<B> {}
impl<B> Proceed for ControlFlow<B> {
    const PROCEED: Self = ControlFlow::Continue(());

    #[inline(always)]
    fn stops(&self) -> bool {
        self.is_break()
    }
}

impl<E> Flow for Result<(), E> {}
impl<E> Proceed for Result<(), E> {
    const PROCEED: Self = Ok(());

    #[inline(always)]
    fn stops(&self) -> bool {
        self.is_err()
    }
}
