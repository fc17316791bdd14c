//! A million levels on a small stack, and what an error or a panic leaves behind.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use ast_core::{Splice, Subtree, grammar, lowering};

const DEPTH: usize = 1_000_000;

macro_rules! language {
    ($name:ident) => {
        #[grammar(api(), meta(alive: Option<std::rc::Rc<()>>))]
        mod $name {
            pub enum Expr {
                Not(Expr),
                Paren(Expr),
                Do(Vec<Stmt>),
                Pair([Expr; 2]),
                Leaf(u32),
            }
            pub struct Stmt(Expr);
            pub struct Link(Option<ast_core::Subtree<Link>>);
        }
    };
}
language!(a);
language!(b);

#[lowering(from = a, to = b)]
trait Owning {
    type Error;
}

#[lowering(from = &b, to = a)]
trait Borrowing {}

enum Pass {
    Succeeds,
    FailsAt(u32),
    PanicsAt(u32),
}

impl Owning for Pass {
    type Error = u32;

    /// So that one cycle passes through no default of a production.
    fn lower_paren(&mut self, node: a::Paren) -> Result<b::Expr, u32> {
        Ok(b::Paren(self.lower_expr(node.0)?, node.1).into())
    }

    fn lower_stmt(&mut self, node: a::Stmt) -> Result<Splice<b::Stmt>, u32> {
        let doubles = node.0.as_leaf().is_some_and(|leaf| leaf.0 % 2 == 1);
        Ok(vec![self.rebuild_stmt(node)?; 1 + usize::from(doubles)].into())
    }

    fn lower_leaf(&mut self, node: a::Leaf) -> Result<b::Expr, u32> {
        match *self {
            Pass::FailsAt(at) if at == node.0 => Err(at),
            Pass::PanicsAt(at) if at == node.0 => resume_unwind(Box::new(at)),
            _ => Ok(self.rebuild_leaf(node)?.into()),
        }
    }
}

impl Borrowing for () {}

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

/// How many nodes deep it is, and the function that adds it.
type Level = (usize, fn(a::Expr) -> a::Expr);

fn chain((nodes, wrap): Level) -> a::Expr {
    (0..DEPTH / nodes).fold(a::Leaf::new(0).into(), |inner, _| wrap(inner))
}

#[test]
fn every_kind_of_cycle_is_guarded() {
    let levels: [Level; 3] = [
        (1, |inner| a::Not::new(inner).into()),
        (1, |inner| a::Paren::new(inner).into()),
        (2, |inner| a::Do::new(vec![a::Stmt::new(inner)]).into()),
    ];
    on_small_stack(move || {
        for level in levels {
            let lowered = Pass::Succeeds.lower_expr(chain(level)).unwrap();
            let again = ().lower_expr(&lowered);
            assert!(again == chain(level));
            assert_eq!(Pass::FailsAt(0).lower_expr(again).err(), Some(0));
        }
    });
}

#[test]
fn a_cycle_through_no_choice_is_guarded() {
    on_small_stack(|| {
        let link = |next| a::Link::new(Some(Subtree::new(next)));
        let chain = (0..DEPTH).fold(a::Link::new(None), |next, _| link(next));
        let lowered = Pass::Succeeds.lower_link(chain.clone()).unwrap().unwrap();
        assert!(().lower_link(&lowered) == Some(chain));
    });
}

#[test]
fn an_error_or_a_panic_drops_each_node_once() {
    let alive = Rc::new(());
    let tree = || {
        let held = |expr: a::Expr| expr.with_alive(Some(alive.clone()));
        let leaf = |number| held(a::Leaf::new(number).into());
        let pair = held(a::Pair::new([leaf(4), held(a::Not::new(leaf(5)).into())]).into());
        let body = [leaf(0), leaf(1), leaf(2), leaf(3), pair, leaf(6)];
        held(a::Do::new(body.map(a::Stmt::new).into()).into())
    };
    for at in 0..=6 {
        assert_eq!(Pass::FailsAt(at).lower_expr(tree()), Err(at));
        assert_eq!(Rc::strong_count(&alive), 1);
        assert!(catch_unwind(AssertUnwindSafe(|| Pass::PanicsAt(at).lower_expr(tree()))).is_err());
        assert_eq!(Rc::strong_count(&alive), 1);
    }
    let lowered = Pass::Succeeds.lower_expr(tree());
    assert_eq!((lowered.is_ok(), Rc::strong_count(&alive)), (true, 13));
}
