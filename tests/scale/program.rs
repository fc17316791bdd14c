//! Uses every API on the grammar that `.ci/checks/scale` writes: 100 choices in one cycle, of nine
//! productions each.

mod lang;
mod wide;
mod wide_lang;

use ast_core::{WILDCARD, ast_match};

use self::lang::lang::*;

struct Count(usize);

impl Visit<'_> for Count {
    fn pre_p0x0(&mut self, _: &P0x0) {
        self.0 += 1;
    }
}

struct Rename;

impl VisitMut for Rename {
    fn pre_p1x1(&mut self, node: &mut P1x1) {
        node.c.push('!');
    }
}

struct Unwrap;

impl Transform for Unwrap {
    fn post_p0x0(&mut self, mut node: Box<P0x0>) -> C0 {
        node.b.pop().unwrap_or_else(|| node.into())
    }
}

fn main() {
    wide::check();

    let leaf = C1::from(P1x1::new(None, Vec::new(), "leaf"));
    let inner = C0::from(P0x0::new(Some(leaf), Vec::new(), "inner"));
    let mut tree = C0::from(P0x0::new(None, vec![inner], "outer"));
    let copy = tree.clone();
    assert!(tree == copy && tree.content_eq(&copy));
    assert!(format!("{tree:?}").contains("leaf"));
    assert!(tree.dump().to_string().contains("leaf"));

    let mut count = Count(0);
    tree.visit(&mut count);
    assert_eq!((count.0, tree.descendants().count()), (2, 3));

    tree.visit_mut(&mut Rename);
    tree.for_each_mut(|node: &mut P1x1| node.c.push('?'));
    assert_eq!(tree.find_all::<P1x1>().next().unwrap().c, "leaf!?");

    let tree = tree.transform(&mut Unwrap);
    assert!(tree.matches(pat::p0x0(WILDCARD, WILDCARD, "inner")));
    let tree = tree.rewrite(|_: C1| P1x2::new(None, Vec::new(), "new").into());
    assert!(ast_match!(match tree {
        P0x0 { a: Some(P1x2 { c: "new" }) } => true,
        _ => false,
    }));
}
