//! `rename(..)`, `unreachable(..)`, and the other methods that a pass need not write.

use ast_core::{Splice, grammar, lowering};

#[grammar(api())]
mod parsed {
    pub struct Program(Vec<Dec>);
    pub enum Dec {
        If { expr: Expr, yes: Vec<Dec>, no: Vec<Dec> },
        Do(Vec<Dec>, Expr),
        Show(Expr),
        Jump(Jump),
    }
    #[ast(node)]
    pub enum Jump {
        Break,
        Continue,
    }
    pub enum Expr {
        Not(Expr),
        Var { name: String },
    }
}

#[grammar(api())]
mod plain {
    pub struct Program(Vec<Stmt>);
    pub enum Stmt {
        If { test: Expr, yes: Vec<Stmt>, no: Vec<Stmt> },
        Do(Vec<Stmt>, Var),
        Print { value: Expr },
    }
    pub enum Expr {
        Not(Expr),
        Var(usize),
    }
}

#[lowering(
    from = parsed,
    to = plain,
    rename(If.expr = test, If.yes = no, If.no = yes, Show.0 = value, Var.name = 0, Dec = Stmt, Show = Print),
    unreachable(Do, Jump),
)]
trait Lower {
    fn intern(&mut self, name: String) -> usize {
        name.len()
    }
}

impl Lower for () {}

#[test]
fn renamed_nodes_and_fields_have_defaults() {
    let show = parsed::Show::new(parsed::Var::new("ab"));
    let source = parsed::If::new(parsed::Var::new("a"), vec![show.into()], vec![]);
    let print = plain::Print::new(plain::Var(2));
    let expected = plain::If::new(plain::Var(1), vec![], vec![print.into()]);
    assert_eq!(().lower_program(parsed::Program(vec![source.into()])).0, [expected.into()]);
}

#[test]
#[should_panic = "`lower_do` met a `Do`, but the lowering has it as `unreachable`"]
fn an_unreachable_production_is_named_in_the_panic() {
    let _ = ().lower_dec(parsed::Do::new(vec![], parsed::Var::new("a")).into());
}

#[test]
#[should_panic = "`lower_jump` met a `Jump`"]
fn so_is_an_unreachable_choice() {
    let _ = ().lower_dec(parsed::Break.into());
}

struct Lenient;

impl Lower for Lenient {
    fn lower_do(&mut self, node: parsed::Do) -> Splice<plain::Stmt> {
        self.lowered(node.0).into()
    }
}

#[test]
fn the_method_of_an_unreachable_node_can_still_be_written() {
    let source = parsed::Do::new(vec![], parsed::Var::new("a"));
    assert_eq!(*Lenient.lower_dec(source.into()), []);
}

#[grammar(api())]
mod grouped {
    pub enum Expr {
        Neg(Expr),
        Use(Name),
        Declare(Pragma, Mode),
    }
    pub struct Name(String);
    pub struct Pragma(String);
    #[ast(node)]
    pub enum Mode {
        Strict,
        Loose,
    }
    pub enum Token {
        Word(Word),
        Mode(Mode),
    }
    pub enum Word {
        Name(Name),
        Pragma(Pragma),
    }
}

#[grammar(extends = super::grouped, remove(Declare, Pragma, Mode))]
mod ungrouped {}

#[lowering(from = grouped, to = ungrouped)]
trait Strip {}

impl Strip for char {
    fn lower_declare(&mut self, node: grouped::Declare) -> ungrouped::Expr {
        ungrouped::Use::new(ungrouped::Name(node.0.0)).into()
    }
}

#[test]
fn a_lost_node_needs_no_method_for_a_choice_that_only_groups() {
    let declare = grouped::Declare::new(grouped::Pragma::new("p"), grouped::Strict);
    let name = ungrouped::Name::new("p");
    assert_eq!(Strip::lower_expr(&mut ' ', declare.into()), ungrouped::Use(name.clone()).into());
    assert_eq!(' '.lower_token(grouped::Name::new("p").into()), name.into());
}

#[test]
#[should_panic = "`lower_pragma` met a `Pragma`, but the target lacks it"]
fn lowering_such_a_node_through_that_choice_panics() {
    ' '.lower_word(grouped::Pragma::new("p").into());
}
