use std::cell::Cell;
use std::ptr;

use crate::lang::*;
use crate::random;

/// The groups by their definition, comparing each node with the first of each group.
fn by_comparing<'a, N>(
    nodes: impl Iterator<Item = &'a N>,
    same: fn(&N, &N) -> bool,
) -> Vec<Vec<*const N>>
where
    N: 'a,
{
    let mut groups: Vec<Vec<&N>> = Vec::new();
    for node in nodes {
        match groups.iter_mut().find(|group| same(group[0], node)) {
            Some(group) => group.push(node),
            None => groups.push(vec![node]),
        }
    }
    groups.retain(|group| group.len() > 1);
    addresses(groups)
}

fn addresses<N>(groups: Vec<Vec<&N>>) -> Vec<Vec<*const N>> {
    groups.into_iter().map(|group| group.into_iter().map(ptr::from_ref).collect()).collect()
}

#[test]
fn the_groups_are_those_of_comparing_every_pair() {
    let mut large_repeats = 0;
    for seed in 0..40 {
        let mut tree: Program = random(seed, 1_500);
        tree.0.extend_from_within(..1);
        let mut line = 0;
        tree.for_each_mut(|num: &mut Num| {
            line += 1;
            *num = Num::new(num.0 % 2).with_line(line);
        });
        let repeats = tree.repeats::<Expr>();
        large_repeats += repeats.iter().filter(|group| group[0].descendants().count() > 2).count();
        assert_eq!(
            addresses(repeats),
            by_comparing(tree.find_all::<Expr>(), |a, b| a.content_eq(b))
        );
        assert_eq!(
            addresses(tree.repeats::<Stmt>()),
            by_comparing(tree.find_all::<Stmt>(), |a, b| a.content_eq(b))
        );
        assert_eq!(
            addresses(tree.repeats::<Neg>()),
            by_comparing(tree.find_all::<Neg>(), |a, b| a.content_eq(b))
        );
    }
    assert!(large_repeats > 100, "{large_repeats}");
}

thread_local!(static USES: Cell<usize> = const { Cell::new(0) });

/// Counts how often it is compared or hashed. Its hash ignores its number.
#[derive(Clone, Debug)]
pub struct Counted(u8);

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        USES.set(USES.get() + 1);
        self.0 == other.0
    }
}

impl std::hash::Hash for Counted {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {
        USES.set(USES.get() + 1);
    }
}

#[ast_core::grammar(api(reflect, content_hash), values(Counted))]
mod sums {
    use super::Counted;

    pub enum Sum {
        Add(Sum, Sum),
        Term(Counted),
    }
}

#[test]
fn each_value_is_used_a_few_times_at_any_depth() {
    use sums::*;
    const LENGTH: usize = 100_000;
    let term = || Sum::from(Term(Counted(0)));
    let left_deep = || (1..LENGTH).fold(term(), |left, _| Add::new(left, term()).into());
    let tree = Add::new(left_deep(), left_deep());
    assert_eq!(tree.repeats::<Sum>().len(), LENGTH);
    assert!(USES.get() <= 3 * 2 * LENGTH, "{}", USES.get());
}

#[test]
fn equal_hashes_do_not_make_a_group() {
    use sums::*;
    let pair = |left, right| Sum::from(Add::new(Term(Counted(left)), Term(Counted(right))));
    let trees = vec![pair(0, 1), pair(1, 0), pair(0, 1), pair(2, 2)];
    assert_eq!(
        addresses(trees.repeats::<Sum>()),
        by_comparing(trees.find_all::<Sum>(), |a, b| a.content_eq(b))
    );
}

#[ast_core::grammar(in_place, api(reflect, content_hash))]
mod existing {
    #[ast(node)]
    use super::Tree;
}

#[derive(ast_core::Node)]
#[ast(grammar = existing)]
pub struct Tree(Vec<Tree>, #[ast(meta)] u32);

#[test]
fn existing_types_are_grouped_alike() {
    let tree = Tree(
        vec![Tree(vec![Tree(vec![], 1)], 2), Tree(vec![], 3), Tree(vec![Tree(vec![], 4)], 5)],
        6,
    );
    let lines = |group: Vec<&Tree>| Vec::from_iter(group.iter().map(|tree| tree.1));
    assert_eq!(
        Vec::from_iter(tree.repeats::<Tree>().into_iter().map(lines)),
        [vec![2, 5], vec![1, 3, 4]]
    );
}
