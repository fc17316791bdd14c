//! `Observe`: where a pass is, and passes that share a walk.

use std::cell::RefCell;

use ast_core::{grammar, prune};
use fastrand::Rng;

use crate::language::*;

type Place = (Kind, Option<&'static str>, Option<usize>, Vec<Kind>);

#[derive(Default)]
struct Places(Vec<Place>);

impl<'ast> Observe<'ast> for Places {
    fn enter_node(&mut self, node: NodeRef<'ast>, at: &At<'_, 'ast>) {
        let ancestors = Vec::from_iter(at.ancestors().map(|above| above.kind()));
        assert_eq!(at.parent().map(|parent| parent.kind()), ancestors.first().copied());
        // Following the path down from the root leads here.
        let path = Vec::from_iter(at.path());
        let below = path.iter().map(|step| step.node).rev().skip(1).chain([node]);
        for (step, below) in path.iter().rev().zip(below) {
            let children = step.node.children_in(step.field).unwrap();
            assert!(
                children
                    .iter()
                    .any(|child| (child.index, child.node.kind()) == (step.index, below.kind()))
            );
        }
        self.0.push((node.kind(), at.field(), at.index(), ancestors));
    }

    fn leave_node(&mut self, node: NodeRef<'ast>, at: &At<'_, 'ast>) {
        let ancestors = at.ancestors().map(|above| above.kind()).collect();
        assert!(self.0.contains(&(node.kind(), at.field(), at.index(), ancestors)));
    }
}

#[test]
fn at_agrees_with_the_cursor() {
    for program in programs() {
        let (mut cursor, mut expected, mut places) = (program.cursor(), vec![], Places::default());
        loop {
            let ancestors = cursor.ancestors().map(|above| above.kind()).collect();
            expected.push((cursor.node().kind(), cursor.field(), cursor.index(), ancestors));
            if !cursor.goto_next() {
                break;
            }
        }
        program.observe(&mut places);
        assert_eq!(places.0, expected);
    }
}

/// Records each hook with its depth, and skips at random.
#[derive(Debug, PartialEq)]
struct Skipper {
    rng: Rng,
    seen: Vec<(&'static str, usize)>,
}

fn skipper(seed: u64) -> Skipper {
    Skipper { rng: Rng::with_seed(seed), seen: Vec::new() }
}

impl Skipper {
    fn skips(&mut self, hook: &'static str, depth: usize) -> bool {
        self.seen.push((hook, depth));
        self.rng.u8(..8) == 0
    }
}

/// The same pass as a `Visit`, which skips by not walking.
struct Visiting(Skipper, usize, bool);

macro_rules! skipping {
    ($($pre:ident $children:ident $post:ident $node:ty, $levels:literal;)*) => {
        impl Observe<'_> for Skipper {
            $(fn $pre(&mut self, _: &$node, at: &At<'_, '_>) {
                if self.skips(stringify!($pre), at.ancestors().count()) {
                    at.skip_children();
                }
            }
            fn $post(&mut self, _: &$node, at: &At<'_, '_>) {
                if self.skips(stringify!($post), at.ancestors().count()) {
                    at.skip_children();
                }
            })*
        }
        impl Visit<'_> for Visiting {
            $(fn $pre(&mut self, _: &$node) { self.2 = self.0.skips(stringify!($pre), self.1) }
            fn $children(&mut self, node: &$node) {
                self.1 += $levels;
                if !self.2 {
                    node.visit_children(self);
                }
                self.1 -= $levels;
            }
            fn $post(&mut self, _: &$node) { self.0.skips(stringify!($post), self.1); })*
        }
    };
}
skipping!(
    pre_program children_program post_program Program, 1;
    pre_stmt children_stmt post_stmt Stmt, 0;
    pre_let children_let post_let Let, 1;
    pre_while children_while post_while While, 1;
    pre_switch children_switch post_switch Switch, 1;
    pre_expr children_expr post_expr Expr, 0;
    pre_var children_var post_var Var, 1;
    pre_call children_call post_call Call, 1;
    pre_record children_record post_record Record, 1;
    pre_closure children_closure post_closure Closure, 1;
    pre_literal children_literal post_literal Literal, 0;
    pre_nil children_nil post_nil Nil, 1;
);

#[test]
fn a_pass_that_skips_sees_what_such_a_visitor_sees() {
    for (seed, program) in (0..).zip(programs()) {
        let (mut observer, mut visitor) = (skipper(seed), Visiting(skipper(seed), 0, false));
        program.observe(&mut observer);
        program.visit(&mut visitor);
        assert_eq!(observer, visitor.0);
    }
}

/// Pruned, and skips in a hook on a type.
#[derive(Debug, Default, PartialEq)]
struct OutsideLongBodies(Vec<u32>);

#[prune]
impl Observe<'_> for OutsideLongBodies {
    fn pre_body(&mut self, body: &Vec<Stmt>, at: &At<'_, '_>) {
        if body.len() > 2 {
            at.skip_children();
        }
    }

    fn pre_binder(&mut self, symbol: &Symbol, _: &At<'_, '_>) {
        self.0.push(symbol.0);
    }
}

#[test]
fn a_fused_pass_sees_what_it_sees_alone() {
    for (seed, program) in (0..).step_by(4).zip(programs()) {
        let fresh = || ([0, 1, 2, 3].map(|own| skipper(seed + own)), OutsideLongBodies::default());
        let mut alone = fresh();
        alone.0.iter_mut().for_each(|pass| program.observe(pass));
        program.observe(&mut alone.1);

        let mut fused = fresh();
        program.observe(&mut fused);
        assert_eq!(fused, alone);

        let mut fused = fresh();
        let ([a, b, c, d], pruned) = &mut fused;
        program.observe(&mut (pruned, (a, Box::new(b)), (c,), d));
        assert_eq!(fused, alone);

        let mut fused = fresh();
        let mut rules: Vec<&mut dyn Observe<'_>> = vec![&mut fused.1];
        rules.extend(fused.0.iter_mut().map(|pass| pass as &mut dyn Observe<'_>));
        program.observe(rules.as_mut_slice());
        assert_eq!(fused, alone);
    }
}

#[test]
fn passes_run_in_the_order_given_also_afterwards() {
    struct Says<'a>(char, &'a RefCell<String>);
    impl Observe<'_> for Says<'_> {
        fn pre_break(&mut self, _: &Break, _: &At<'_, '_>) {
            self.1.borrow_mut().push(self.0);
        }
        fn post_break(&mut self, _: &Break, _: &At<'_, '_>) {
            self.1.borrow_mut().push(self.0.to_ascii_uppercase());
        }
    }
    let said = RefCell::default();
    let mut rules: Vec<Box<dyn for<'ast> Observe<'ast>>> =
        vec![Box::new(Says('b', &said)), Box::new(Says('c', &said))];
    Break::new().observe(&mut (Says('a', &said), &mut rules));
    assert_eq!(*said.borrow(), "abcABC");
}

/// Counts the walks that enter it.
pub struct Counted<T>(T, std::cell::Cell<usize>);
impl<T> ast_core::Container for Counted<T> {
    type Item = T;
    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        self.1.set(self.1.get() + 1);
        std::iter::once(&self.0)
    }
    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.0)
    }
    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        Ok(Counted(map(self.0)?, self.1))
    }
}

#[test]
fn a_walk_enters_only_what_a_listening_pass_needs() {
    #[grammar(api(observe), without(Clone, Debug, PartialEq))]
    mod file {
        pub struct File(super::Counted<Line>);
        pub struct Line;
    }
    struct Files;
    #[prune]
    impl file::Observe<'_> for Files {
        fn pre_file(&mut self, _: &file::File, _: &file::At<'_, '_>) {}
    }
    struct Lines(bool);
    impl file::Observe<'_> for Lines {
        fn pre_file(&mut self, _: &file::File, at: &file::At<'_, '_>) {
            if self.0 {
                at.skip_children();
            }
        }
    }
    let tree = file::File(Counted(file::Line, 0.into()));
    tree.observe(&mut (Files, vec![Files], Lines(true)));
    assert_eq!(tree.0.1.get(), 0);
    tree.observe(&mut (Files, Lines(true), Lines(false)));
    assert_eq!(tree.0.1.get(), 1);
}

#[test]
fn a_million_levels_fit_on_a_small_stack() {
    struct Deepest(usize);
    impl Observe<'_> for Deepest {
        fn pre_break(&mut self, _: &Break, at: &At<'_, '_>) {
            self.0 = at.ancestors().count();
        }
    }
    on_small_stack(|| {
        let wrap = |inner, level: usize| match level % 2 {
            0 => Stmt::from(While::new(Nil::new(), inner)),
            _ => Switch::new(vec![(None, vec![inner])]).into(),
        };
        let tree = (0..1_000_000).fold(Break::new().into(), wrap);
        let mut passes = (Deepest(0), vec![Deepest(0)]);
        tree.observe(&mut passes);
        assert_eq!([passes.0.0, passes.1[0].0], [1_000_000; 2]);
        assert_eq!(tree.find_all::<Vec<Stmt>>().count(), 500_000);
    });
}

#[test]
fn users_keep_their_blanket_impls_and_their_names() {
    #[grammar(api(observe))]
    mod clashing {
        pub struct Observe(At);
        pub struct At;
    }
    trait Rule {
        fn found(&mut self);
    }
    impl<T: Rule> clashing::AstObserve<'_> for T {
        fn pre_at(&mut self, _: &clashing::At, _: &clashing::AstAt<'_, '_>) {
            self.found();
        }
    }
    impl Rule for u8 {
        fn found(&mut self) {
            *self += 1;
        }
    }
    let mut rules = (1u8, [Box::new(5u8)]);
    clashing::Observe(clashing::At).observe(&mut rules);
    assert_eq!(rules, (2, [Box::new(6)]));
}
