//! Which types can contain which. A recursive constant is an error, so this is worked out at run
//! time, once for each grammar.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::{Access, Lead, Leaf, Parameter, Sort, Walker};
use crate::__private::{Layout, Reach};
use crate::Container;

/// One level of a field's type.
pub struct Shape {
    ty: fn() -> TypeId,
    /// The type and how it was found, which tells a parameter from the type that it stands for.
    identity: fn() -> TypeId,
    /// Whether the grammar's parameters decide all its lifetimes, and it is no type parameter.
    pub is_fixed: bool,
    /// The position of the grammar's type parameter that it is, or has in std's containers.
    parameter: Option<usize>,
    pub(super) holds_derived: bool,
    /// Whether a walk can reach a derived type in it without having checked the stack.
    is_unguarded: bool,
    parts: &'static [Shape],
    /// A function, since a derived type may hold itself.
    fields: Fields,
}

/// Adds each distinct type of a walked field.
type Fields = fn(&mut Vec<&'static Shape>);

impl Shape {
    const fn new<T, Via: ?Sized>(is_fixed: bool, parts: &'static [Shape]) -> Self {
        let mut shape = Shape {
            ty: typeid::of::<T>,
            identity: typeid::of::<(T, PhantomData<Via>)>,
            is_fixed,
            parameter: None,
            holds_derived: false,
            is_unguarded: false,
            parts,
            fields: |_| {},
        };
        let mut rest = parts;
        while let [part, others @ ..] = rest {
            shape.is_fixed &= part.is_fixed;
            shape.holds_derived |= part.holds_derived;
            shape.is_unguarded |= part.is_unguarded;
            rest = others;
        }
        shape
    }

    pub(super) const fn of_value<T>(is_fixed: bool) -> Self {
        let shape = Self::new::<T, ()>(is_fixed, &[]);
        if is_fixed { shape } else { Self::new::<(), ((),)>(false, &[]) }
    }

    pub(super) const fn of_parameter<const N: usize>() -> Self {
        Shape { parameter: Some(N), ..Self::new::<Parameter<N>, ()>(false, &[]) }
    }

    pub(super) const fn of_derived<T, Key: ?Sized>(
        is_fixed: bool,
        sort: Sort,
        fields: Fields,
    ) -> Self {
        let is_unguarded = !matches!(sort, Sort::Enum);
        Shape { holds_derived: true, is_unguarded, fields, ..Self::new::<T, Key>(is_fixed, &[]) }
    }

    pub(super) const fn of_tuple<T, Via>(elements: &'static [Shape]) -> Self {
        Self::new::<T, Via>(true, elements)
    }

    pub(super) const fn of_container<C: Container, Via: ?Sized>(item: &'static [Shape; 1]) -> Self {
        let parameter = if C::IS_STANDARD { item[0].parameter } else { None };
        let is_unguarded = item[0].is_unguarded && !checks_stack::<C>(&item[0]);
        Shape { parameter, is_unguarded, ..Self::new::<C, Via>(C::IS_STANDARD, item) }
    }

    /// A `TypeId` is blind to lifetimes, but two types of one class are the same if theirs are.
    pub(super) const fn class(&self) -> Option<usize> {
        match self.parameter {
            Some(position) => Some(position + 1),
            None if self.is_fixed => Some(0),
            None => None,
        }
    }
}

/// Whether a walk checks the stack at each item. Every cycle passes through such a container, or
/// through an enum.
pub(super) const fn checks_stack<C: Container>(item: &Shape) -> bool {
    item.is_unguarded && !matches!(C::LAYOUT, Layout::Optional)
}

struct Measurer<'a>(&'a mut Vec<&'static Shape>);

impl<G> Walker<'_, G> for Measurer<'_> {
    const MEASURES: bool = true;

    fn measure(&mut self, leads: &[&'static Lead]) {
        self.0.extend(leads.iter().filter_map(|lead| lead.shape));
    }
}

pub(super) fn measure<G, S, Key: ?Sized, T: Leaf<G, S, Key>>(fields: &mut Vec<&'static Shape>) {
    T::walk(Access::Absent, &mut Measurer(fields));
}

const BITS: usize = usize::BITS as usize;

pub const fn table_words(ids: usize) -> usize {
    ids.div_ceil(BITS)
}

/// For each of `IDS` nodes and hooks, the set of those at or under it.
pub struct Table<const IDS: usize, const WORDS: usize> {
    is_filled: AtomicBool,
    rows: [[AtomicUsize; WORDS]; IDS],
}

impl<const IDS: usize, const WORDS: usize> Table<IDS, WORDS> {
    #[allow(clippy::new_without_default, reason = "it only ever starts a static")]
    pub const fn new() -> Self {
        let rows = [const { [const { AtomicUsize::new(0) }; WORDS] }; IDS];
        Table { is_filled: AtomicBool::new(false), rows }
    }

    /// Whether `id` is or can contain one of `sought`. `shapes` has the type of each id.
    #[inline(always)]
    pub fn leads(&self, id: usize, sought: &Reach, shapes: fn() -> &'static [Shape]) -> bool {
        if sought.has(id) {
            return true;
        }
        if !self.is_filled.load(Ordering::Acquire) {
            self.fill(shapes());
        }
        let mut words = self.rows[id].iter().enumerate();
        words.any(|(word, under)| under.load(Ordering::Relaxed) & sought.bits(word * BITS) != 0)
    }

    /// Threads that race store the same words, so this needs no lock.
    #[cold]
    #[inline(never)]
    fn fill(&self, shapes: &'static [Shape]) {
        for (row, under) in self.rows.iter().zip(rows(shapes)) {
            row.iter().zip(under).for_each(|(word, bits)| word.store(bits, Ordering::Relaxed));
        }
        self.is_filled.store(true, Ordering::Release);
    }
}

fn rows(shapes: &'static [Shape]) -> Vec<Vec<usize>> {
    let mut types = Types::default();
    let own: Vec<usize> = shapes.iter().map(|shape| types.index(shape)).collect();
    let mut next = 0;
    while let Some(shape) = types.shapes.get(next).copied() {
        let mut parts = Vec::from_iter(shape.parts);
        (shape.fields)(&mut parts);
        for part in parts {
            let part = types.index(part);
            types.holders[part].push(next);
        }
        next += 1;
    }
    let mut rows = vec![vec![0; table_words(shapes.len())]; shapes.len()];
    for (id, sought) in shapes.iter().enumerate() {
        let holds = types.holding((sought.ty)());
        for (row, _) in rows.iter_mut().zip(&own).filter(|(_, own)| holds[**own]) {
            row[id / BITS] |= 1 << (id % BITS);
        }
    }
    rows
}

/// Every type in or under a grammar's nodes. Each list is by index.
#[derive(Default)]
struct Types {
    indices: BTreeMap<TypeId, usize>,
    shapes: Vec<&'static Shape>,
    holders: Vec<Vec<usize>>,
}

impl Types {
    fn index(&mut self, shape: &'static Shape) -> usize {
        *self.indices.entry((shape.identity)()).or_insert_with(|| {
            self.shapes.push(shape);
            self.holders.push(Vec::new());
            self.shapes.len() - 1
        })
    }

    /// Whether each type is or holds `ty`.
    fn holding(&self, ty: TypeId) -> Vec<bool> {
        let mut holds: Vec<bool> = self.shapes.iter().map(|shape| (shape.ty)() == ty).collect();
        let mut pending: Vec<usize> = (0..holds.len()).filter(|index| holds[*index]).collect();
        while let Some(index) = pending.pop() {
            let holders = self.holders[index].iter().copied();
            pending.extend(holders.filter(|holder| !core::mem::replace(&mut holds[*holder], true)));
        }
        holds
    }
}
