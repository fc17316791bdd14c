//! `nodes!` and `transform_in_place`.

use ast_core::{Splice, grammar, nodes, transform_in_place};

#[grammar]
mod lang {
    pub enum Stmt {
        Block(Vec<Stmt>),
        Print(u8),
    }
}
use lang::*;

fn printing(numbers: impl IntoIterator<Item = u8>) -> Vec<Stmt> {
    numbers.into_iter().map(|number| Print(number).into()).collect()
}

#[test]
fn items_are_converted_and_lists_spliced() {
    let (list, absent) = (printing([3, 4]), None::<Print>);
    let all: Vec<Stmt> = nodes![
        Print(0),
        Box::new(Print(1)),
        Stmt::from(Print(2)),
        ..list,
        ..absent,
        ..(5..7).map(Print),
        ..if true { Some(Print(7)) } else { None },
        ..Splice::<Stmt>::from(Print(8)),
    ];
    assert_eq!(all, printing(0..9));
    assert_eq!(Block(nodes![]).0, []);
    assert_eq!(Block(nodes![..printing([1])]).0, printing([1]));
}

#[test]
fn items_are_evaluated_once_and_in_order() {
    let mut numbers = 0..;
    let mut next = || Print(numbers.next().unwrap());
    assert_eq!(Block(nodes![next(), ..[next(), next()], next()]).0, printing(0..4));
}

#[test]
fn a_list_may_be_longer_than_the_recursion_limit() {
    macro_rules! doubled {
        ([] $($item:expr),*) => { nodes![$($item),*] };
        ([$_:tt $($times:tt)*] $($item:expr),*) => { doubled!([$($times)*] $($item),*, $($item),*) };
    }
    assert_eq!(Block(doubled!([1 2 3 4 5 6 7] Print(1), ..[Print(1)])).0, printing([1; 256]));
}

#[test]
fn a_list_is_transformed_behind_a_reference() {
    struct Twice;

    impl Transform for Twice {
        fn post_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
            printing([node.0; 2]).into()
        }
    }

    let mut block = Block(printing([1, 2]));
    transform_in_place(&mut block.0, &mut Twice);
    assert_eq!(block.0, printing([1, 1, 2, 2]));
    transform_in_place(&mut block.0, &mut Twice as &mut dyn Transform);
    assert_eq!(block.0.len(), 8);
}
