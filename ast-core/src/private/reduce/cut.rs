//! Deletes runs of a list: all of it, then halves, and so on down to single items.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem;
use core::ops::{Deref, Range};

use super::Site;
use crate::Container;

/// The probe for a type whose items lead nowhere, such as a `Vec<u8>`.
pub struct AnyList<T: ?Sized>(PhantomData<T>);

impl<C: Container + ?Sized> AnyList<C> {
    pub fn shorten(site: Site<'_, C>) {
        C::shorten(site);
    }
}

/// Stands in for a type that is no container.
pub trait NoList<T: ?Sized> {
    fn shorten(_: Site<'_, T>) {}
}

impl<T: ?Sized> NoList<T> for AnyList<T> {}

/// Tries each run of the list. `cut` removes a run, and `restore` puts it back at an index.
pub(crate) fn runs<C, Removed>(
    site: Site<'_, C>,
    length: fn(&C) -> usize,
    cut: fn(&mut C, Range<usize>) -> Removed,
    restore: fn(&mut C, usize, Removed),
) {
    // The round before this one tried the same runs.
    if site.is_stuck() {
        return;
    }
    let mut run = usize::MAX;
    loop {
        let length = site.with(|list| length(list));
        run = run.min(length);
        if run == 0 {
            return;
        }
        // From the end, so that a cut moves none of the runs that are still to try.
        for start in (0..length).step_by(run).rev() {
            let range = start..length.min(start + run);
            site.attempt(|list| cut(list, range), |list, removed| restore(list, start, removed));
        }
        run = if run == 1 { 0 } else { run.div_ceil(2) };
    }
}

/// [`runs`] for a collection that can be taken apart and collected again.
pub(crate) fn by_collecting<C>(site: Site<'_, C>)
where
    C: Container + Default + IntoIterator + FromIterator<<C as IntoIterator>::Item>,
{
    fn edit<C, R>(list: &mut C, change: impl FnOnce(&mut Vec<C::Item>) -> R) -> R
    where
        C: Default + IntoIterator + FromIterator<C::Item>,
    {
        let mut items = Vec::from_iter(mem::take(list));
        let result = change(&mut items);
        *list = items.into_iter().collect();
        result
    }

    runs(
        site,
        |list| list.items().count(),
        |list, range| edit(list, |items| Vec::from_iter(items.drain(range))),
        |list, start, removed| edit(list, |items| drop(items.splice(start..start, removed))),
    );
}

/// [`runs`] for a shared slice, which is replaced by a copy of the other items.
pub(crate) fn by_copying<C, T: Clone>(site: Site<'_, C>)
where
    C: Deref<Target = [T]> + FromIterator<T>,
{
    runs(
        site,
        |list| list.len(),
        |list, range| {
            let others = list[..range.start].iter().chain(&list[range.end..]).cloned().collect();
            mem::replace(list, others)
        },
        |list, _, whole| *list = whole,
    );
}
