//! Compiles only if the hooks of phc's grammar return what maketea worked out for them.

#[path = "../random_trees.rs"]
mod random_trees;

use std::borrow::Borrow;

use ast_core::{Splice, grammar};

#[grammar(
    file = "../../../shared/grammars/phc-ast.tea",
    api(default, arbitrary),
    types("IR::Node*" = ()),
    rules(Source_rep(meta(source: String)), Commented_node(meta(comments: Vec<String>)))
)]
mod php {}
use php::*;

struct Identity;

impl Transform for Identity {}

type Hook<Argument, Returned> = fn(&mut Identity, Argument) -> Returned;

/// Accepts two hooks that take an `N`, boxed or not, and return exactly `R`.
fn hooks<N, R, A: Borrow<N>>(_pre: Hook<A, R>, _post: Hook<A, R>) {}

fn main() {
    let rows = include!(concat!(env!("OUT_DIR"), "/rows.rs"));
    println!("phc: the hooks have maketea's types in all {} rows", rows.len());
    random_trees::check("phc", Kind::ALL, |input| {
        let tree: PhpScript = input.arbitrary().expect("any bytes give a tree");
        tree.descendants().map(|node| node.kind()).collect()
    });
}
