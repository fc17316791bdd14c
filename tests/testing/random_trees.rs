use std::collections::BTreeSet;

use ast_core::Subtree;

use crate::lang::*;
use crate::{bytes, made, random};

fn median_size(length: usize) -> usize {
    let mut sizes =
        Vec::from_iter((0..51).map(|seed| random::<Program>(seed, length).descendants().count()));
    sizes.sort();
    sizes[25]
}

#[test]
fn no_input_gives_a_smallest_tree() {
    assert_eq!(made::<Program>(&[]), Program::new(vec![]));
    assert_eq!(made::<Stmt>(&[]).descendants().count(), 1);
    assert_eq!(made::<Binary>(&[]).descendants().count(), 3);
    assert_eq!(made::<Type>(&[]), Type::Int);
}

#[test]
fn a_megabyte_of_one_value_gives_a_tree_of_linear_size() {
    for byte in [0, 1, 2, 0x7f, 0xfe, 0xff] {
        let input = vec![byte; 1 << 20];
        for size in [
            made::<Program>(&input).descendants().count(),
            made::<Expr>(&input).descendants().count(),
        ] {
            assert!(size <= input.len() / 4, "{size} nodes of {byte}");
        }
    }
}

#[test]
fn the_tree_grows_with_the_input() {
    let [small, large] = [2_000, 20_000].map(median_size);
    assert!(small >= 50 && large >= 5 * small, "{small} and {large}");
}

#[test]
fn every_production_and_variant_is_reached() {
    let trees = Vec::from_iter((0..20).map(|seed| random::<Program>(seed, 2_000)));
    let kinds = BTreeSet::from_iter(trees.descendants().map(|node| node.kind()));
    assert_eq!(Vec::from_iter(kinds), Kind::ALL);

    let types = Vec::from_iter(trees.find_all::<Let>().map(|node| &node.ty));
    assert!(types.contains(&&None) && types.contains(&&Some(Type::Int)));
    assert!(types.iter().any(|ty| matches!(ty, Some(Type::Function(..)))));
    assert!(
        [Op::Add, Op::Div].iter().all(|op| trees.find_all::<Binary>().any(|node| node.1 == *op))
    );
    assert!(trees.find_all::<Global>().any(|node| node.0.len() > 1));
}

#[test]
fn metadata_keeps_its_initial_value() {
    assert!(random::<Program>(0, 2_000).descendants().all(|node| *node.line() == 7));
}

#[test]
fn a_field_is_made_by_the_function_that_it_names() {
    let tree: Program = random(0, 8_000);
    let letters = BTreeSet::from_iter(tree.find_all::<Var>().map(|var| var.0.0));
    assert_eq!(Vec::from_iter(letters), ['a', 'b', 'c']);
}

#[test]
fn a_subtree_is_made_as_its_content_is() {
    let input = bytes(0, 500);
    assert_eq!(*made::<Subtree<Neg>>(&input), made::<Neg>(&input));
}

#[test]
fn several_trees_share_one_input() {
    let (first, second): (Expr, Expr) = random(1, 4_000);
    assert!(first.descendants().count() > 50 && second.descendants().count() > 10);
}
