//! What the default methods of a `#[lowering]` call.
//!
//! Each step is a function pointer, whose calls do not count among the nested instantiations that
//! rustc limits.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::marker::PhantomData;
use core::ops::Deref;

pub use ast_derive::resume_lowering;

use crate::Splice;

/// Lowers each item to one. A `Vec` keeps its buffer if the results fit it.
#[inline(always)]
pub fn each<P: ?Sized, I: IntoIterator, T, E>(
    pass: &mut P,
    items: I,
    step: fn(&mut P, I::Item) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    items.into_iter().map(|item| step(pass, item)).collect()
}

/// Lowers each item to any number. A `Vec` keeps its buffer if the results fit it.
#[inline(always)]
pub fn spliced<P: ?Sized, I: IntoIterator, T, E>(
    pass: &mut P,
    items: I,
    step: fn(&mut P, I::Item) -> Result<Splice<T>, E>,
) -> Result<Vec<T>, E> {
    // From the first item that gives several on, results would overtake the items in the buffer.
    let mut overflow = Vec::new();
    let in_place = items.into_iter().filter_map(|item| {
        match step(pass, item).map(Splice::into_one) {
            Ok(Ok(one)) if overflow.is_empty() => return Some(Ok(one)),
            Ok(Ok(one)) => overflow.push(one),
            Ok(Err(many)) => overflow.extend(many),
            Err(error) => return Some(Err(error)),
        }
        None
    });
    let mut results = in_place.collect::<Result<Vec<T>, E>>()?;
    if !overflow.is_empty() {
        results.append(&mut overflow);
    }
    Ok(results)
}

#[inline(always)]
pub fn infallible<T>(result: Result<T, Infallible>) -> T {
    let Ok(value) = result;
    value
}

/// For a node that only the source holds in a plain list.
pub fn present<T>(items: Vec<Option<T>>) -> Vec<T> {
    items.into_iter().flatten().collect()
}

#[inline]
pub fn collection<C: FromIterator<T>, T>(items: Vec<T>) -> C {
    items.into_iter().collect()
}

#[inline]
pub fn array<T, const N: usize>(items: Vec<T>) -> [T; N] {
    items.try_into().ok().expect("each item of an array is lowered to one")
}

/// A variant that the definition of a `#[non_exhaustive]` choice did not list.
#[cold]
pub fn unlisted() -> ! {
    unreachable!("a lowering is compiled with its grammar, and knows every variant")
}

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
