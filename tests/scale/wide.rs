//! Transforms a choice of 130 productions, whose `match` is split over three functions.

use crate::wide_lang::lang::*;

/// As a `Transform`, lists the nodes that its hooks see. As a `TryTransform`, fails at
/// a `P129` that is named "bad".
#[derive(Default)]
struct Trace(Vec<&'static str>);

impl Transform<'static> for Trace {
    fn pre_p63(&mut self, node: Box<P63<'static>>) -> Expr<'static> {
        self.0.push(node.0);
        P128::new("replaced", node.1).into()
    }

    fn pre_p64(&mut self, node: Box<P64<'static>>) -> Expr<'static> {
        self.0.push(node.0);
        node.into()
    }

    fn post_p128(&mut self, node: Box<P128<'static>>) -> Expr<'static> {
        self.0.push(node.0);
        node.into()
    }
}

impl TryTransform<'static> for Trace {
    type Error = &'static str;

    fn post_p129(&mut self, node: Box<P129<'static>>) -> Result<Expr<'static>, &'static str> {
        if node.0 == "bad" { Err(node.0) } else { Ok(node.into()) }
    }
}

pub fn check() {
    let inner = |name| vec![P64::new("middle", vec![P129::new(name, vec![]).into()]).into()];
    let tree = |name| Expr::from(P63::new("outer", inner(name)));
    let mut trace = Trace::default();

    assert_eq!(tree("good").transform(&mut trace), P128::new("replaced", inner("good")).into());
    assert_eq!(trace.0, ["outer", "middle", "replaced"]);
    assert_eq!(tree("good").try_transform(&mut trace), Ok(tree("good")));
    assert_eq!(tree("bad").try_transform(&mut trace), Err("bad"));
}
