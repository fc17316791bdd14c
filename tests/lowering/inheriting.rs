//! `inherit(..)`: which nodes get the metadata of the node that they replace.

use ast_core::{Splice, grammar, lowering};

#[grammar(api(), meta(line: u32, id: u32))]
mod sugared {
    pub enum Stmt {
        Bump(Expr),
        Print(Expr),
        Block(Vec<Stmt>),
    }
    pub enum Expr {
        Paren(Expr),
        Num(i64),
    }
}

#[grammar(api())]
mod plain {
    #[ast(meta(line: u32, id: u32))]
    pub enum Stmt {
        Call(Arguments),
        Print(Atom),
        Block(Vec<Stmt>),
    }

    /// It has no line of its own.
    pub struct Arguments(Vec<(u8, Option<Box<Expr>>)>);

    #[ast(meta(line: u32, id: u32))]
    pub enum Expr {
        Add(Expr, Expr),
        Num(i64),
    }

    #[ast(meta(line: u32 = u32::MAX))]
    pub struct Atom(String);
}

#[lowering(from = sugared, to = plain, inherit(line))]
trait Desugar {}

fn call(argument: plain::Add) -> plain::Call {
    plain::Call::new(plain::Arguments(vec![(0, Some(Box::new(argument.into())))]))
}

impl Desugar for () {
    fn lower_bump(&mut self, node: sugared::Bump) -> Splice<plain::Stmt> {
        let sum = plain::Add::new(self.lower_expr(node.0), plain::Num::new(1));
        let placed = plain::Block::new(vec![plain::Block::new(vec![]).into()]).with_line(99);
        [call(sum).into(), placed.into()].into()
    }

    fn lower_paren(&mut self, node: sugared::Paren) -> plain::Expr {
        self.lower_expr(node.0)
    }

    fn lower_expr_to_atom(&mut self, _: sugared::Expr) -> plain::Atom {
        plain::Atom::new("atom")
    }
}

#[test]
fn new_nodes_are_filled_down_to_those_that_have_a_value() {
    let operand = sugared::Paren::new(sugared::Num::new(5).with_line(3).with_id(30)).with_line(2);
    let lowered = ().lower_stmt(sugared::Bump::new(operand).with_line(1).with_id(10).into());

    let kept = plain::Num::new(5).with_line(3).with_id(30);
    let sum = plain::Add::new(kept, plain::Num::new(1).with_line(1)).with_line(1);
    let placed = plain::Block::new(vec![plain::Block::new(vec![]).into()]).with_line(99);
    assert_eq!(*lowered, [call(sum).with_line(1).into(), placed.into()]);
}

#[test]
fn a_node_of_another_kind_is_filled_too() {
    let print = sugared::Print::new(sugared::Num::new(5).with_line(3)).with_line(1);
    assert_eq!(().rebuild_print(print).0, plain::Atom::new("atom").with_line(3));
}

#[grammar(api(), meta(line: u32))]
mod nested {
    pub enum Expr {
        Not(Expr),
        True,
    }
}

#[lowering(from = &nested, to = nested, inherit(line))]
trait Double {
    type Error;
}

impl Double for u8 {
    type Error = ();

    fn lower_not(&mut self, node: &nested::Not) -> Result<nested::Expr, ()> {
        Ok(nested::Not::new(nested::Not::new(Double::lower_expr(self, &node.0)?)).into())
    }
}

/// Filling at each level would take a million times as long.
#[test]
fn a_deep_tree_without_lines_is_filled_once_from_its_root() {
    let leaf = nested::Expr::from(nested::True::new());
    let deep = (0..1_000_000).fold(leaf, |inner, _| nested::Not::new(inner).into());
    let lowered = Double::lower_expr(&mut 0_u8, &deep.with_line(4)).unwrap();
    let nodes = std::iter::successors(Some(&lowered), |node| Some(&node.as_not()?.0));
    assert_eq!(nodes.filter(|node| *node.line() == 4).count(), 2_000_001);
}

#[grammar(api())]
mod mixed {
    #[ast(meta(end: Option<u8>))]
    pub enum Expr {
        Match(Pattern),
        Unit,
    }
    #[ast(node, meta(end: u8))]
    pub enum Pattern {
        Any,
    }
}

#[lowering(from = mixed, to = mixed, inherit(end))]
trait Renew {}

impl Renew for char {
    fn lower_match(&mut self, node: mixed::Match) -> mixed::Expr {
        mixed::Match::new(self.lower_pattern(node.0)).into()
    }

    fn lower_any(&mut self, _: mixed::Any) -> mixed::Pattern {
        mixed::Any::new().into()
    }
}

#[test]
fn each_type_of_one_name_is_inherited_apart() {
    let source =
        mixed::Expr::from(mixed::Match::new(mixed::Any::new().with_end(1)).with_end(Some(2)));
    assert_eq!(' '.lower_expr(source.clone()), source);
}

#[grammar(api(), meta(line: u32))]
mod listed {
    pub enum Stmt {
        If(Vec<Stmt>),
        Print(Vec<Expr>),
    }
    #[ast(node)]
    pub enum Expr {
        Unit,
    }
}

#[grammar(extends = super::listed)]
mod blocked {
    pub enum Stmt {
        If(Block),
        Print(Vec<Atom>),
    }
    pub struct Block(pub Vec<Stmt>);
    pub struct Atom;
}

#[lowering(from = listed, to = blocked, inherit(line))]
trait Enclose {
    type Error;

    fn block(&mut self, body: Vec<listed::Stmt>) -> Result<blocked::Block, Self::Error> {
        self.lower_stmt_list(body).map(blocked::Block::new)
    }

    fn atom(&mut self, _: &listed::Expr) -> blocked::Atom {
        blocked::Atom::new()
    }
}

impl Enclose for bool {
    type Error = ();
}

#[test]
fn what_a_conversion_builds_is_filled_from_its_node_or_else_from_the_holder() {
    let units = vec![listed::Unit::new().with_line(3).into(), listed::Unit::new().into()];
    let source = listed::If::new(vec![listed::Print::new(units).with_line(2).into()]).with_line(1);

    let atoms = vec![blocked::Atom::new().with_line(3), blocked::Atom::new().with_line(2)];
    let block = blocked::Block::new(vec![blocked::Print::new(atoms).with_line(2).into()]);
    assert_eq!(true.rebuild_if(source), Ok(blocked::If::new(block.with_line(1)).with_line(1)));
}

#[grammar(api(), meta(line: u32, is_tail: bool))]
mod calls {
    pub enum Expr {
        Call(Vec<Expr>),
        Method(Vec<Expr>),
        Not(Expr),
        This,
    }
}

#[lowering(from = calls, to = calls, inherit(line), keep(is_tail))]
trait Unbind {}

impl Unbind for u16 {
    fn lower_method(&mut self, node: calls::Method) -> calls::Expr {
        calls::Call::new(ast_core::nodes![calls::This::new(), ..self.lowered(node.0)]).into()
    }

    fn lower_call(&mut self, node: calls::Call) -> calls::Expr {
        let mut call = self.rebuild_call(node);
        call.0.push(calls::This::new().into());
        call.into()
    }
}

#[test]
fn keep_fills_only_the_top() {
    let method = calls::Method::new(vec![]).with_line(7).with_is_tail(true);
    let call = calls::Call::new(vec![calls::This::new().with_line(7).into()]).with_line(7);
    assert_eq!(0_u16.lowered(method), call.with_is_tail(true).into());
}

#[test]
fn what_a_method_adds_to_its_rebuilt_node_is_filled() {
    let lowered = 0_u16.lowered(calls::Call::new(vec![]).with_line(7));
    assert_eq!(lowered.as_call().unwrap().0, [calls::This::new().with_line(7).into()]);
}

#[test]
fn a_default_leaves_the_children_of_its_node_as_they_were() {
    let source = nested::Expr::from(nested::Not::new(nested::True::new()).with_line(7));
    assert_eq!(Double::lowered(&mut 0_u32, &source), Ok(source));
}

impl Double for u32 {
    type Error = ();
}
