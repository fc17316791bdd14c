//! Lowering the items of a list, and collecting the results into the target's container.
//!
//! Each `step` is a function pointer, not a closure: rustc limits how deeply instantiations nest, and
//! a call through a pointer does not count towards that limit.

use alloc::vec::Vec;

use crate::Splice;

/// Lowers each item to exactly one result. If `items` is a `Vec`, `collect` reuses its buffer where
/// the results fit.
#[inline(always)]
pub fn each<P: ?Sized, I: IntoIterator, T, E>(
    pass: &mut P,
    items: I,
    step: fn(&mut P, I::Item) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    items.into_iter().map(|item| step(pass, item)).collect()
}

/// Lowers each item to any number of results. If `items` is a `Vec`, `collect` reuses its buffer
/// where the results fit.
#[inline(always)]
pub fn spliced<P: ?Sized, I: IntoIterator, T, E>(
    pass: &mut P,
    items: I,
    step: fn(&mut P, I::Item) -> Result<Splice<T>, E>,
) -> Result<Vec<T>, E> {
    // To reuse the buffer, each item may yield at most one result. Once an item gives several, they
    // and all later results go here, which keeps them in order.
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

/// Drops the `None`s. It is needed where a node's hook returns an `Option`, but the source grammar
/// also holds that node in a plain list.
pub fn present<T>(items: Vec<Option<T>>) -> Vec<T> {
    items.into_iter().flatten().collect()
}

/// Converts lowered items to the container that the target field has.
#[inline]
pub fn collection<C: FromIterator<T>, T>(items: Vec<T>) -> C {
    items.into_iter().collect()
}

#[inline]
pub fn array<T, const N: usize>(items: Vec<T>) -> [T; N] {
    items.try_into().ok().expect("each item of an array is lowered to one")
}
