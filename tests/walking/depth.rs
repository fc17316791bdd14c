//! A million levels, on a thread with a small stack.

use std::fmt::{self, Write};
use std::hash::{BuildHasher, Hash, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ast_core::{Subtree, ensure_stack, grammar};

use crate::language::*;

const DEPTH: usize = 1_000_000;

pub fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

pub fn chain<T>(leaf: T, depth: usize, wrap: impl Fn(T) -> T) -> T {
    (0..depth).fold(leaf, |inner, _| wrap(inner))
}

struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

fn derives_work(tree: &(impl Clone + PartialEq + Hash + fmt::Debug)) {
    let (copy, hasher) = (tree.clone(), RandomState::new());
    assert!(copy == *tree);
    assert_eq!(hasher.hash_one(&copy), hasher.hash_one(tree));
    let mut length = Length(0);
    write!(length, "{tree:?}").unwrap();
    assert!(length.0 > DEPTH);
}

struct Bump(i64);

impl Visit<'_> for Bump {
    fn pre_num(&mut self, node: &Num) {
        self.0 += node.0;
    }
}

impl VisitMut for Bump {
    fn pre_num(&mut self, node: &mut Num) {
        node.0 += 1;
    }
}

impl Transform for Bump {
    fn post_num(&mut self, node: Box<Num>) -> Expr {
        Num(node.0 + 10).into()
    }
}

impl TryTransform for Bump {
    type Error = ();

    fn post_num(&mut self, node: Box<Num>) -> Result<Expr, ()> {
        Ok(Num(node.0 + 100).into())
    }
}

fn everything_works(deep: Stmt) {
    let (mut tree, mut pass) = (Program::new(vec![deep]), Bump(0));
    derives_work(&tree);
    assert!(tree.content_eq(&tree));
    tree.visit_mut(&mut pass);
    tree.transform(&mut pass).try_transform(&mut pass).unwrap().visit(&mut pass);
    assert_eq!(pass.0, 111);
}

#[test]
fn through_a_single_child() {
    on_small_stack(|| {
        everything_works(
            Print(chain(Num(0).into(), DEPTH, |inner| Add::new(inner, Nil).into())).into(),
        );
    });
}

#[test]
fn through_lists() {
    on_small_stack(|| everything_works(chain(print(0), DEPTH, |inner| Block(vec![inner]).into())));
}

#[test]
fn through_no_choice() {
    #[grammar(derive(Hash))]
    mod linked {
        pub struct Link(Option<super::Subtree<Link>>);
    }
    struct Count(usize);
    impl linked::Transform for Count {
        fn post_link(&mut self, node: linked::Link) -> Option<linked::Link> {
            self.0 += 1;
            Some(node)
        }
    }
    on_small_stack(|| {
        let list =
            chain(linked::Link(None), DEPTH, |inner| linked::Link(Some(Subtree::new(inner))));
        derives_work(&list);
        let mut count = Count(0);
        assert!(list.transform(&mut count).is_some());
        assert_eq!(count.0, DEPTH + 1);
    });
}

#[test]
fn through_a_value_that_holds_itself_in_a_subtree() {
    #[grammar(derive(Hash), meta(ty: Option<Type>))]
    mod typed {
        pub struct Leaf;
        pub enum Type {
            Int,
            Pointer(super::Subtree<Type>),
        }
    }
    use typed::Type;
    on_small_stack(|| {
        let ty = chain(Type::Int, DEPTH, |inner| Type::Pointer(Subtree::new(inner)));
        derives_work(&typed::Leaf::new().with_ty(Some(ty)));
    });
}

#[test]
fn through_leaves_that_a_hook_unfolds() {
    #[grammar]
    mod unary {
        pub enum Number {
            Digits(usize),
            Next(Number),
        }
    }
    struct Unfold;
    impl unary::Transform for Unfold {
        fn pre_digits(&mut self, node: Box<unary::Digits>) -> unary::Number {
            match node.0 {
                0 => node.into(),
                rest => unary::Next::new(unary::Digits(rest - 1)).into(),
            }
        }
    }
    struct UnfoldByHand;
    impl unary::Transform for UnfoldByHand {
        fn post_digits(&mut self, node: Box<unary::Digits>) -> unary::Number {
            match node.0 {
                0 => node.into(),
                rest => self.children_next(unary::Next::new(unary::Digits(rest - 1)).into()).into(),
            }
        }
    }
    on_small_stack(|| {
        let digits = || unary::Digits(DEPTH);
        for tree in [digits().transform(&mut Unfold), digits().transform(&mut UnfoldByHand)] {
            assert_eq!(tree.find_all::<unary::Next>().count(), DEPTH);
        }
    });
}

#[test]
fn a_panic_at_the_bottom_unwinds_to_the_top() {
    struct Explode;
    impl Transform for Explode {
        fn pre_nil(&mut self, _: Box<Nil>) -> Expr {
            resume_unwind(Box::new("bottom"))
        }
    }
    on_small_stack(|| {
        for _ in 0..2 {
            let tree = chain(Expr::from(Nil), DEPTH / 10, |inner| Deref(inner).into());
            let panic =
                catch_unwind(AssertUnwindSafe(|| tree.transform(&mut Explode))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"bottom"));
        }
    });
}

#[test]
fn a_users_own_recursion_can_be_guarded() {
    fn height(expr: &Expr) -> usize {
        ensure_stack(|| expr.as_deref().map_or(0, |deref| 1 + height(&deref.0)))
    }
    on_small_stack(|| {
        assert_eq!(height(&chain(Nil.into(), DEPTH, |inner| Deref(inner).into())), DEPTH)
    });
}

/// A wide list at every level puts one at the edge of the stack, wherever that is. Mapping a new
/// segment for each of its elements would show as a page fault for each.
#[test]
#[cfg(target_os = "linux")]
fn a_wide_list_where_the_stack_grows_moves_to_one_segment() {
    fn page_faults() -> usize {
        let status = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        status.rsplit(") ").next().unwrap().split(' ').nth(7).unwrap().parse().unwrap()
    }
    const WIDTH: usize = 1000;
    const LEVELS: usize = 2000;
    on_small_stack(|| {
        let level = |inner| Block((1..WIDTH).map(|_| print(1)).chain([inner]).collect()).into();
        let (tree, mut pass) = (chain(print(0), LEVELS, level), Bump(0));
        // The first walk pays for the pages of the segment itself.
        tree.visit(&mut pass);
        let before = page_faults();
        tree.visit(&mut pass);
        let faults = page_faults() - before;
        assert!(faults < WIDTH / 2, "{faults}");
        assert_eq!(pass.0 as usize, 2 * LEVELS * (WIDTH - 1));
    });
}
