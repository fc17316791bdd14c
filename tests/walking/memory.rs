//! Allocations and drops. These tests cover all of the runtime's `unsafe`.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use ast_core::{Splice, Subtree, grammar};

use crate::counting::allocations;

thread_local! {
    /// How often each token has been dropped.
    static DROPS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug, PartialEq)]
pub struct Token(usize);

impl Token {
    fn new() -> Self {
        DROPS.with_borrow_mut(|drops| {
            drops.push(0);
            Token(drops.len() - 1)
        })
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        DROPS.with_borrow_mut(|drops| drops[self.0] += 1);
    }
}

#[grammar(without(Clone), api(transform, try_transform), values(Token))]
mod owned {
    use super::{Subtree, Token};

    #[ast(pack = pack)]
    pub enum Stmt {
        Leaf(Token),
        Pinned(Pinned),
        #[allow(clippy::vec_box)]
        Group {
            token: Token,
            list: Vec<Stmt>,
            one: Box<Stmt>,
            optional: Option<Subtree<Stmt>>,
            boxes: Vec<Box<Stmt>>,
            holes: Vec<Option<Stmt>>,
            array: [Stmt; 2],
            pinned: Vec<Pinned>,
        },
        Packed(Vec<Stmt>),
    }

    pub struct Pinned(Token);

    fn pack(list: Vec<Stmt>) -> Stmt {
        Packed(list).into()
    }
}
use owned::*;

fn tree(depth: u8) -> Stmt {
    let Some(below) = depth.checked_sub(1) else { return Leaf(Token::new()).into() };
    Stmt::from(Group {
        token: Token::new(),
        list: vec![tree(0), tree(below), Pinned(Token::new()).into()],
        one: tree(below).into(),
        optional: Some(tree(0).into()),
        boxes: vec![tree(0).into(), tree(0).into()],
        holes: vec![None, Some(tree(0))],
        array: [tree(0), tree(0)],
        pinned: vec![Pinned(Token::new())],
    })
}

struct Identity;
impl Transform for Identity {}
impl TryTransform for Identity {
    type Error = ();
}

#[test]
fn the_identity_allocates_nothing_and_needs_no_clone() {
    let trees = [vec![tree(3)], vec![tree(3)]];
    let [plain, fallible] = trees;
    assert_eq!(allocations(|| plain.transform(&mut Identity)), 0);
    assert_eq!(allocations(|| fallible.try_transform(&mut Identity)), 0);
    assert!(allocations(|| tree(0)) > 0);
}

#[test]
fn the_identity_allocates_nothing_on_any_program() {
    struct Same;
    impl crate::language::Transform for Same {}
    for program in crate::language::programs() {
        assert_eq!(allocations(|| program.transform(&mut Same)), 0);
    }
}

/// Grows and shrinks lists, until its fuse burns out.
struct Fuse(usize);

impl Fuse {
    fn burn(&mut self) -> Result<(), ()> {
        self.0 = self.0.checked_sub(1).ok_or(())?;
        Ok(())
    }

    fn edit(&mut self, node: Box<Leaf>) -> Result<Splice<Stmt>, ()> {
        self.burn()?;
        Ok(match node.0.0 % 3 {
            0 => Splice::empty(),
            1 => node.into(),
            _ => [tree(0), node.into(), tree(0)].into(),
        })
    }
}

fn explode<T>((): ()) -> T {
    // Unlike `panic!`, this prints nothing.
    resume_unwind(Box::new(()))
}

impl Transform for Fuse {
    fn pre_leaf(&mut self, node: Box<Leaf>) -> Splice<Stmt> {
        self.edit(node).unwrap_or_else(explode)
    }

    fn post_stmt(&mut self, node: Stmt) -> Splice<Stmt> {
        self.burn().map_or_else(explode, |()| node.into())
    }

    fn post_pinned(&mut self, node: Pinned) -> Splice<Pinned> {
        self.burn().map_or_else(explode, |()| [node, Pinned(Token::new())].into())
    }
}

impl TryTransform for Fuse {
    type Error = ();

    fn pre_leaf(&mut self, node: Box<Leaf>) -> Result<Splice<Stmt>, ()> {
        self.edit(node)
    }
}

/// Lengthens the fuse until the pass finishes.
fn drops_each_node_once(finishes: impl Fn(Stmt, &mut Fuse) -> bool) {
    for length in 0.. {
        DROPS.take();
        let finished = finishes(tree(2), &mut Fuse(length));
        assert!(DROPS.take().iter().all(|drops| *drops == 1), "after {length} hooks");
        if finished {
            return assert!(length > 20);
        }
    }
}

#[test]
fn a_panic_in_any_hook_drops_each_node_once() {
    drops_each_node_once(|tree, fuse| {
        catch_unwind(AssertUnwindSafe(|| tree.transform(fuse))).is_ok()
    });
}

#[test]
fn an_error_in_any_hook_drops_each_node_once() {
    drops_each_node_once(|tree, fuse| tree.try_transform(fuse).is_ok());
}

#[test]
fn a_subtree_owns_its_content_like_a_box() {
    DROPS.take();
    let (kept, boxed) =
        (Subtree::new(Token::new()).into_inner(), Subtree::new(Token::new()).into_box());
    drop((Subtree::new(Token::new()), Subtree::new(())));
    assert_eq!(DROPS.with_borrow(Vec::clone), [0, 0, 1]);
    drop((kept, boxed));
    assert_eq!(DROPS.take(), [1, 1, 1]);
}

#[test]
fn a_shared_slice_is_cloned_only_if_it_is_shared() {
    use std::rc::Rc;
    use std::sync::Arc;

    fn kept<C: ast_core::Container>(slice: C) -> C {
        slice.try_map_items(Ok::<_, ()>).unwrap()
    }
    let address = |text: &String| text.as_ptr();
    let texts = || [String::from("a"), String::from("b")];

    let only = Rc::<[String]>::from(texts());
    let before: Vec<_> = only.iter().map(address).collect();
    assert_eq!(Vec::from_iter(kept(only).iter().map(address)), before);

    let shared = Arc::<[String]>::from(texts());
    let copy = kept(shared.clone());
    assert!(copy == shared && address(&copy[0]) != address(&shared[0]));

    let failed = ast_core::Container::try_map_items(shared, Err::<String, _>);
    assert_eq!(failed, Err("a".into()));
}
