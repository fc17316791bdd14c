//! A walk that mutates copies an `Rc` only if it has something to change inside.

use std::cell::Cell;
use std::rc::Rc;

use self::grammar::*;

#[derive(Clone, ast_core::Node)]
#[ast(grammar = grammar)]
pub struct Name(char);

#[derive(Clone, ast_core::Node)]
#[ast(grammar = grammar)]
pub struct Number(u8);

#[derive(Clone, ast_core::Node)]
#[ast(grammar = grammar)]
pub struct Binding {
    uses: Rc<Cell<u32>>,
    name: Rc<Name>,
    value: Rc<Number>,
}

#[ast_core::grammar(in_place, api(default, transform))]
mod grammar {
    #[ast(node)]
    use super::{Binding, Name, Number};
}

fn original() -> Binding {
    Binding { uses: Rc::default(), name: Rc::new(Name('x')), value: Rc::new(Number(1)) }
}

/// Whether `uses`, `name` and `value` are still shared with a clone after `walk`.
fn shared_after(walk: fn(Binding) -> Binding) -> [bool; 3] {
    let original = original();
    let walked = walk(original.clone());
    [
        Rc::ptr_eq(&walked.uses, &original.uses),
        Rc::ptr_eq(&walked.name, &original.name),
        Rc::ptr_eq(&walked.value, &original.value),
    ]
}

#[test]
fn an_rc_of_a_value_is_never_copied() {
    struct Nothing;
    impl VisitMut for Nothing {}
    impl Transform for Nothing {}

    let visit = |mut binding: Binding| {
        binding.visit_mut(&mut Nothing);
        binding
    };
    assert_eq!(shared_after(visit), [true, false, false]);
    assert_eq!(shared_after(|binding| binding.transform(&mut Nothing)), [true, false, false]);
}

#[test]
fn a_search_or_a_pruned_pass_copies_only_what_can_hold_its_type() {
    struct Rename;
    #[ast_core::prune]
    impl VisitMut for Rename {
        fn pre_name(&mut self, name: &mut Name) {
            name.0 = 'y';
        }
    }

    let pruned = |mut binding: Binding| {
        binding.visit_mut(&mut Rename);
        binding
    };
    let search = |mut binding: Binding| {
        binding.for_each_mut(|number: &mut Number| number.0 += 1);
        binding
    };
    assert_eq!(shared_after(pruned), [true, false, true]);
    assert_eq!(shared_after(search), [true, true, false]);
}
