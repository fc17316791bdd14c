//! Carrying a value unchanged from a source field to a target field.

use core::marker::PhantomData;
use core::ops::Deref;

/// A probe that carries a value from a field of type `S` to one of type `T`.
///
/// A macro sees only names, and the `Span` of one grammar may not be the `Span` of the other. If
/// `S` and `T` are one type, `Kept::<S, T>::VALUE.moved(..)` finds the method here. If not, it
/// derefs to [`Unkept`], whose method fails the build only if it is used. So the lowering's trait
/// still compiles, and a pass that overrides the hook works.
///
/// If the types differ, a call finds the method of [`Unkept`] instead. So the trait can be declared,
/// and only a pass that relies on that default is refused.
pub struct Kept<S, T>(Unkept<S, T>);

/// The fallback of [`Kept`], for two types that differ.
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

    /// Fails the build of a pass that uses a conversion from a type to itself. The macro takes
    /// `double` below for a conversion, because its two types are spelt differently, and it would
    /// then run on every `Duration` unasked.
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

// Each method is generic over the `Pass`, so that rustc evaluates its `const` block only for a pass
// that calls it.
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
