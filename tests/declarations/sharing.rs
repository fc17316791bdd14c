//! A walk that mutates copies an `Rc` only if it has to go inside.

use std::cell::Cell;
use std::rc::Rc;

use ast_core::{grammar, prune};

use self::lang::*;

#[grammar]
mod lang {
    use super::{Cell, Rc};

    pub struct Definition {
        pub pair: (Label, Rc<Term>),
        pub wrapped: Beside<Term>,
        pub slot: (Label, Rc<Cell<u32>>),
    }

    pub struct Beside<T>(pub Label, pub Rc<T>, pub Rc<[T]>);
    pub struct Label(pub u8);
    pub struct Term(pub u8);
}

fn definition() -> Definition {
    let wrapped = Beside(Label(0), Rc::new(Term(0)), [Term(0)].into());
    Definition { pair: (Label(0), Rc::new(Term(0))), wrapped, slot: (Label(0), Rc::default()) }
}

/// Which of their `Rc`s two definitions share.
fn shared(left: &Definition, right: &Definition) -> [bool; 4] {
    [
        Rc::ptr_eq(&left.pair.1, &right.pair.1),
        Rc::ptr_eq(&left.wrapped.1, &right.wrapped.1),
        Rc::ptr_eq(&left.wrapped.2, &right.wrapped.2),
        Rc::ptr_eq(&left.slot.1, &right.slot.1),
    ]
}

#[test]
fn a_search_copies_only_what_may_hold_its_type() {
    let original = definition();
    let mut changed = original.clone();
    changed.for_each_mut(|label: &mut Label| label.0 += 1);
    assert_eq!(changed.find_all::<Label>().map(|label| label.0).sum::<u8>(), 3);
    assert_eq!(shared(&original, &changed), [true; 4]);

    changed.for_each_mut(|term: &mut Term| term.0 += 1);
    assert_eq!(shared(&original, &changed), [false, false, false, true]);
}

#[test]
fn so_does_a_pruned_transform() {
    struct Relabel;
    #[prune]
    impl Transform for Relabel {
        fn post_label(&mut self, _: Label) -> Label {
            Label(1)
        }
    }
    let original = definition();
    let changed = original.clone().transform(&mut Relabel);
    assert_eq!(changed.wrapped.0, Label(1));
    assert_eq!(shared(&original, &changed), [true; 4]);
}
