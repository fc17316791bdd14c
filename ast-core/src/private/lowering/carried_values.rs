//! Carrying a value unchanged from a source field to a target field.

use core::marker::PhantomData;
use core::ops::Deref;

/// Carries a value between fields whose types have one name, which is all that a macro can see.
///
/// If the types differ, a call finds the method of [`Unkept`] instead. So the trait can be declared,
/// and only a pass that relies on that default is refused.
pub struct Kept<S, T>(Unkept<S, T>);

pub struct Unkept<S, T>(PhantomData<fn(S) -> T>);

impl<S, T> Kept<S, T> {
    pub const VALUE: Self = Kept(Unkept(PhantomData));
}

impl<S, T> Deref for Kept<S, T> {
    type Target = Unkept<S, T>;

    fn deref(&self) -> &Unkept<S, T> {
        &self.0
    }
}

impl<T> Kept<T, T> {
    #[inline(always)]
    pub fn moved<Pass: ?Sized>(&self, value: T) -> T {
        value
    }

    /// Refuses a conversion between two paths to one type.
    ///
    /// ```compile_fail,E0080
    /// #[ast_core::grammar(api())]
    /// mod lang { pub struct Wait(std::time::Duration); }
    ///
    /// #[ast_core::lowering(from = lang, to = lang)]
    /// trait Lower {
    ///     fn double(&mut self, time: core::time::Duration) -> std::time::Duration { time * 2 }
    /// }
    /// impl Lower for () {}
    ///
    /// fn main() {
    ///     ().lower_wait(lang::Wait(Default::default()));
    /// }
    /// ```
    pub fn converted<Pass: ?Sized>(&self, _: T) -> T {
        const {
            panic!(
                "a method of the lowering's trait takes and returns this one type, so it is no conversion; move it to the pass's own `impl`"
            )
        }
    }
}

impl<T: Clone> Kept<T, T> {
    #[inline(always)]
    pub fn cloned<Pass: ?Sized>(&self, value: &T) -> T {
        value.clone()
    }
}

// `Pass` puts off each error until a pass uses the method.
impl<S, T> Unkept<S, T> {
    #[inline(always)]
    pub fn converted<Pass: ?Sized>(&self, value: T) -> T {
        value
    }

    pub fn moved<Pass: ?Sized>(&self, _: S) -> T {
        const {
            panic!(
                "these types have one name, but differ; add `fn convert(&mut self, _: Source) -> Target;` to the lowering's trait"
            )
        }
    }

    pub fn cloned<Pass: ?Sized>(&self, _: &S) -> T {
        const {
            panic!(
                "these types differ, or lack `Clone`; add `fn convert(&mut self, _: &Source) -> Target;` to the lowering's trait"
            )
        }
    }
}
