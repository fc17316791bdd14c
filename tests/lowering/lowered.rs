//! `lowered(x)`: a node or a container of nodes, lowered as a default would.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

use ast_core::{Splice, grammar, lowering};

#[grammar(api(), meta(line: u32))]
mod a {
    pub enum Stmt {
        Print(Expr, Option<Format>),
        Block(Vec<Stmt>),
        Record(Vec<(Option<String>, Expr)>),
    }
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    pub struct Format(String);
}

#[grammar(extends = super::a, remove(Neg, Record))]
mod b {}

#[lowering(from = a, to = b, inherit(line))]
trait Owning {
    fn both(&mut self, first: a::Expr, second: a::Expr) -> (b::Expr, b::Expr) {
        self.lowered((first, second))
    }
}

impl Owning for () {
    fn lower_neg(&mut self, _: a::Neg) -> b::Expr {
        b::Num::new(-1).into()
    }

    fn lower_record(&mut self, node: a::Record) -> Splice<b::Stmt> {
        let fields = self.lowered(node.0).into_iter();
        fields.map(|(name, value)| b::Print::new(value, name.map(b::Format::new)).into()).collect()
    }

    fn lower_format(&mut self, _: a::Format) -> Option<b::Format> {
        None
    }

    fn lower_stmt_list(&mut self, nodes: Vec<a::Stmt>) -> Vec<b::Stmt> {
        self.rebuild_stmt_list(nodes).into_iter().rev().collect()
    }
}

fn old() -> a::Expr {
    a::Neg::new(a::Num::new(1)).with_line(7).into()
}

fn new() -> b::Expr {
    b::Num::new(-1).with_line(7).into()
}

#[test]
fn it_fills_what_a_direct_call_leaves_initial() {
    let neg = a::Neg::new(a::Num::new(1)).with_line(7);
    assert_eq!(*().lower_neg(neg.clone()).line(), 0);
    assert_eq!(().lowered(neg), new());
}

#[test]
fn it_keeps_the_container() {
    assert_eq!(().lowered(Some(Box::new(old()))), Some(Box::new(new())));
    assert_eq!(().lowered(vec![vec![Some(old()), None]]), [[Some(new()), None]]);
    assert_eq!(().lowered(VecDeque::from([[old()]])), [[new()]]);
    assert_eq!(().lowered(Rc::<[_]>::from([Rc::new(old())]))[..], [Rc::new(new())]);
    assert_eq!(().lowered(BTreeMap::from([(1, old())])), [(1, new())].into());
    assert_eq!(().lowered(HashMap::from([("x", old())])), [("x", new())].into());
    assert_eq!(().both(old(), old()), (new(), new()));
}

#[test]
fn results_are_spliced_and_dropped_as_in_a_field() {
    let record = a::Record::new(vec![(Some("x".into()), old()), (None, old())]).with_line(2);
    let print = |format| b::Stmt::from(b::Print::new(new(), format).with_line(2));
    let named = print(Some(b::Format::new("x").with_line(2)));
    assert_eq!(().lowered(vec![a::Stmt::from(record)]), [print(None), named]);
    assert_eq!(().lowered(Some(a::Format::new("x"))), None);
    assert_eq!(().lowered(vec![a::Format::new("x")]), []);
}

#[lowering(from = &a, to = b, unreachable(Record))]
trait Borrowing {
    type Error;
}

impl Borrowing for u8 {
    type Error = i64;

    fn lower_neg(&mut self, node: &a::Neg) -> Result<b::Expr, i64> {
        node.0.as_num().map_or(Ok(new()), |num| Err(num.0))
    }
}

#[test]
fn it_borrows_and_fails_as_the_methods_do() {
    let fine = a::Expr::from(a::Neg::new(old()));
    let mut list = vec![(Some("x".to_owned()), Box::new(fine))];
    assert_eq!(0.lowered(&list), Ok(vec![(Some("x".to_owned()), Box::new(new()))]));
    list.push((None, Box::new(old())));
    assert_eq!(0.lowered(&list[..]), Err(1));
}

#[grammar(api())]
mod noted {
    pub enum Expr<'src, Note> {
        Not(Expr<'src, Note>),
        Noted(Vec<(Note, Expr<'src, Note>)>, &'src str),
    }
}

#[lowering(from = noted, to = noted)]
trait Generic {}

impl Generic<'_, u8> for char {}

#[test]
fn it_takes_generic_nodes() {
    let tree = noted::Expr::from(noted::Noted::new(vec![], "x"));
    assert_eq!(' '.lowered(vec![(1, tree.clone())]), [(1, tree)]);
}
