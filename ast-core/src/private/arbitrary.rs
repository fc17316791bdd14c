//! What the generated impls of `Arbitrary` call.
//!
//! The macro knows the size of the smallest tree of each type. Each generated function is given a
//! *spare*: how many nodes it may make beyond that. It shares the spare among its fields, and picks
//! only variants that the spare can pay for. With none left it makes a smallest tree, so it always ends.

pub use alloc::borrow::ToOwned;
use alloc::vec::Vec;

pub use ::arbitrary::{Arbitrary, Result, Unstructured};

use crate::{Subtree, ensure_stack};

/// How much input stands for one node.
const BYTES_PER_NODE: usize = 8;
/// The most input that one value sees. A `String` would otherwise take half of all that is left.
const VALUE_BYTES: usize = 32;
/// A spare that is small enough to waste, so that a leaf or an empty list may be given it.
const SMALL_SPARE: usize = 8;
/// Each choice drops one part in so many of its spare, which keeps a chain of nodes from growing as
/// long as the input.
const DECAY: usize = 64;

/// The `most` of something that can use any spare.
pub const ANY: usize = usize::MAX;

/// Makes a `T` from the input and a spare.
pub type Grow<'a, T> = fn(&mut Unstructured<'a>, usize) -> Result<T>;

/// Makes a whole tree, with the spare that the input's length pays for.
pub fn start<'a, T>(input: &mut Unstructured<'a>, root: Grow<'a, T>) -> Result<T> {
    grow(input, input.len() / BYTES_PER_NODE, root)
}

/// Stands in for a type that has no values, such as an enum without variants.
pub fn uninhabited<T>() -> Result<T> {
    Err(::arbitrary::Error::EmptyChoose)
}

pub fn grow<'a, T>(input: &mut Unstructured<'a>, spare: usize, grow: Grow<'a, T>) -> Result<T> {
    // With no input left, every further choice would be the same.
    let spare = if input.is_empty() { 0 } else { spare };
    ensure_stack(|| grow(input, spare))
}

/// Picks a variant, and gives the spare that is left for its fields. Each entry of `variants` has the
/// least and the most that it can use of a spare.
pub fn choose(
    input: &mut Unstructured<'_>,
    spare: usize,
    variants: &[(usize, usize)],
) -> Result<(usize, usize)> {
    let spare = spare - spare / DECAY;
    let affordable = (0..variants.len()).filter(|variant| variants[*variant].0 <= spare);
    let uses_it = |variant: &usize| spare.saturating_sub(SMALL_SPARE) / 2 <= variants[*variant].1;
    let mut candidates = Vec::from_iter(affordable.clone().filter(uses_it));
    if candidates.is_empty() {
        candidates.extend(affordable);
    }
    let variant = *input.choose(&candidates)?;
    Ok((variant, spare - variants[variant].0))
}

/// Takes from `spare` the share of the first of `takers` fields or items that can use any amount.
pub fn share(input: &mut Unstructured<'_>, spare: &mut usize, takers: usize) -> Result<usize> {
    let even = *spare / takers;
    let share = match takers {
        1 => even,
        _ => input.int_in_range(even / 2..=(even + even / 2 + 1).min(*spare))?,
    };
    *spare -= share;
    Ok(share)
}

/// The share of a field that can use at most `most`. It is so small that the others need not pay for it.
pub fn pinch(input: &mut Unstructured<'_>, spare: usize, most: usize) -> Result<usize> {
    input.int_in_range(0..=spare.min(most))
}

/// A collection that can be made from its items.
#[diagnostic::on_unimplemented(
    message = "`api(arbitrary)` cannot make a `{Self}`",
    note = "implement `FromIterator<{T}>` for it, or name a function that makes one: `#[ast(arbitrary = path)]` on the field"
)]
pub trait Collects<T>: FromIterator<T> {}

#[diagnostic::do_not_recommend]
impl<C: FromIterator<T>, T> Collects<T> for C {}

/// A list whose items each have a size of at least `least`. If they `can_grow`, a few share the
/// spare, and otherwise it goes into their number.
pub fn list<'a, C: Collects<T>, T>(
    input: &mut Unstructured<'a>,
    spare: usize,
    (least, can_grow): (usize, bool),
    item: Grow<'a, T>,
) -> Result<C> {
    let affordable = spare / least;
    let length = input.int_in_range(match (spare <= SMALL_SPARE, can_grow) {
        (true, _) => 0..=affordable,
        (false, true) => affordable.min(2)..=affordable.min(affordable.isqrt() + 2),
        (false, false) => affordable / 2..=affordable,
    })?;
    items(input, spare - length * least, length, item)
}

pub fn array<'a, T, const N: usize>(
    input: &mut Unstructured<'a>,
    spare: usize,
    item: Grow<'a, T>,
) -> Result<[T; N]> {
    let items: Vec<T> = items(input, spare, N, item)?;
    items.try_into().map_err(|_| ::arbitrary::Error::IncorrectFormat)
}

fn items<'a, C: FromIterator<T>, T>(
    input: &mut Unstructured<'a>,
    mut spare: usize,
    length: usize,
    item: Grow<'a, T>,
) -> Result<C> {
    let next = |takers| share(input, &mut spare, takers).and_then(|share| grow(input, share, item));
    (1..=length).rev().map(next).collect()
}

/// `Arbitrary` under another name, for the error that a value without it gets.
#[diagnostic::on_unimplemented(
    message = "`api(arbitrary)` cannot make a `{Self}`",
    label = "`{Self}` does not implement `Arbitrary`",
    note = "implement `arbitrary::Arbitrary` for it, or name a function that makes one: `#[ast(arbitrary = path)]` on the field"
)]
pub trait Made<'a>: Arbitrary<'a> {}

#[diagnostic::do_not_recommend]
impl<'a, T: Arbitrary<'a>> Made<'a> for T {}

pub fn value<'a: 'v, 'v, T: Made<'v>>(input: &mut Unstructured<'a>) -> Result<T> {
    custom(input, 0, T::arbitrary)
}

/// Runs a function that knows of no spare, on as much input as a tree with that spare would be given.
///
/// The function's input is a copy, so it may have the shorter lifetime `'v` that a `&'v str` needs.
pub fn custom<'a: 'v, 'v, T>(
    input: &mut Unstructured<'a>,
    spare: usize,
    make: fn(&mut Unstructured<'v>) -> Result<T>,
) -> Result<T> {
    let length = input.len().min(VALUE_BYTES.max(spare * BYTES_PER_NODE));
    let mut window = Unstructured::new(input.peek_bytes(length).unwrap_or_default());
    let made = make(&mut window)?;
    input.bytes(length - window.len())?;
    Ok(made)
}

impl<'a, T: Arbitrary<'a>> Arbitrary<'a> for Subtree<T> {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        ensure_stack(|| T::arbitrary(input).map(Subtree::new))
    }
}
