//! One language through desugaring, name resolution and ANF.

use ast_core::{Splice, grammar, lowering};

#[grammar(api())]
pub mod sugared {
    pub struct Program {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Let { name: String, value: Expr },
        When { cond: Expr, body: Vec<Stmt> },
        If { cond: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
        Twice(Vec<Stmt>),
    }

    pub enum Expr {
        Add(Expr, Expr),
        Var(String),
        Num(i64),
    }
}

#[grammar(api())]
pub mod plain {
    pub struct Program {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Let { name: String, value: Expr },
        If { cond: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    }

    pub enum Expr {
        Add(Expr, Expr),
        Var(String),
        Num(i64),
    }
}

#[grammar(api())]
mod resolved {
    pub struct Program {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Let { value: Expr },
        If { cond: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    }

    pub enum Expr {
        Add(Expr, Expr),
        Var(usize),
        Num(i64),
    }
}

#[grammar(api())]
mod flat {
    pub enum Stmt {
        Let { name: String, value: Expr },
        If { cond: Atom, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    }

    pub enum Expr {
        Add(Atom, Atom),
        Atom(Atom),
    }

    #[ast(node)]
    pub enum Atom {
        Var(String),
        Num(i64),
    }
}

#[lowering(from = sugared, to = plain)]
trait SugaredToPlain {}

struct Desugar;

impl SugaredToPlain for Desugar {
    fn lower_when(&mut self, node: sugared::When) -> Splice<plain::Stmt> {
        plain::If::new(self.lower_expr(node.cond), self.lower_stmt_list(node.body), vec![]).into()
    }

    fn lower_twice(&mut self, node: sugared::Twice) -> Splice<plain::Stmt> {
        let body = self.lower_stmt_list(node.0);
        [body.clone(), body].concat().into()
    }
}

fn sugared_let(name: &str) -> sugared::Stmt {
    sugared::Let::new(name, sugared::Num(1)).into()
}

fn plain_let(name: &str) -> plain::Stmt {
    plain::Let::new(name, plain::Num(1)).into()
}

#[test]
fn results_are_spliced_in_order() {
    let twice = |body| sugared::Twice(body).into();
    let when = sugared::When::new(sugared::Var::new("c"), vec![twice(vec![sugared_let("d")])]);
    let body = vec![
        sugared_let("a"),
        twice(vec![]),
        sugared_let("b"),
        twice(vec![sugared_let("x"), sugared_let("y")]),
        when.into(),
    ];
    let mut expected = Vec::from(["a", "b", "x", "y", "x", "y"].map(plain_let));
    expected.push(plain::If::new(plain::Var::new("c"), vec![plain_let("d"); 2], vec![]).into());
    assert_eq!(Desugar.lower_program(sugared::Program { body }).body, expected);
}

#[test]
fn the_trait_works_as_dyn() {
    let pass: &mut dyn SugaredToPlain = &mut Desugar;
    let twice = sugared::Twice(vec![sugared_let("a")]);
    assert_eq!(pass.lower_stmt_list(vec![twice.into()]), vec![plain_let("a"); 2]);
}

#[lowering(from = &plain, to = resolved)]
trait PlainToResolved {
    type Error;
}

struct Resolve(Vec<String>);

impl PlainToResolved for Resolve {
    type Error = String;

    fn lower_stmt_list(&mut self, nodes: &[plain::Stmt]) -> Result<Vec<resolved::Stmt>, String> {
        let outer = self.0.len();
        let body = self.rebuild_stmt_list(nodes);
        self.0.truncate(outer);
        body
    }

    fn lower_let(&mut self, node: &plain::Let) -> Result<Splice<resolved::Stmt>, String> {
        let value = self.lower_expr(&node.value)?;
        self.0.push(node.name.clone());
        Ok(resolved::Let::new(value).into())
    }

    fn lower_var(&mut self, node: &plain::Var) -> Result<resolved::Expr, String> {
        let slot = self.0.iter().rposition(|name| *name == node.0);
        Ok(resolved::Var(slot.ok_or(node.0.clone())?).into())
    }
}

#[test]
fn a_list_is_a_scope_and_an_error_ends_the_pass() {
    let test = |name, then| plain::If::new(plain::Var::new(name), then, vec![]).into();
    let mut body = vec![plain_let("a"), plain_let("b"), test("b", vec![plain_let("inner")])];
    let pass: &mut dyn PlainToResolved<Error = String> = &mut Resolve(Vec::new());
    let lowered = pass.lower_stmt_list(&body).unwrap();
    assert_eq!(lowered[2].as_if().unwrap().cond, resolved::Var(1).into());

    body.extend([test("inner", vec![]), test("later", vec![])]);
    assert_eq!(pass.lower_program(&plain::Program { body }), Err("inner".to_owned()));
}

#[lowering(from = plain, to = flat)]
trait PlainToFlat {}

#[derive(Default)]
struct Flatten {
    hoisted: Vec<flat::Stmt>,
    count: usize,
}

impl PlainToFlat for Flatten {
    fn lower_expr_to_atom(&mut self, node: plain::Expr) -> flat::Atom {
        flat::Atom::try_from(self.lower_expr(node)).unwrap_or_else(|value| {
            self.count += 1;
            let name = format!("t{}", self.count);
            self.hoisted.push(flat::Let::new(&name, value).into());
            flat::Var(name).into()
        })
    }

    fn lower_stmt(&mut self, node: plain::Stmt) -> Splice<flat::Stmt> {
        let outer = std::mem::take(&mut self.hoisted);
        let own = self.rebuild_stmt(node);
        std::mem::replace(&mut self.hoisted, outer).into_iter().chain(own).collect()
    }
}

#[test]
fn one_method_serves_every_field_that_became_an_atom() {
    let sum = |left: plain::Expr, right| plain::Add::new(left, plain::Num(right));
    let cond = sum(sum(plain::Var::new("x").into(), 1).into(), 2);
    let lowered = Flatten::default().lower_stmt(plain::If::new(cond, vec![], vec![]).into());
    let step = |name, left, right| {
        flat::Let::new(name, flat::Add::new(flat::Var::new(left), flat::Num(right))).into()
    };
    let test = flat::If::new(flat::Var::new("t2"), vec![], vec![]).into();
    assert_eq!(*lowered, [step("t1", "x", 1), step("t2", "t1", 2), test]);
}

/// The choice `Atom` is gone, and only dispatches.
#[lowering(from = flat, to = plain)]
trait FlatToPlain {
    /// A default of the trait's own takes the place of the generated method.
    fn lower_num(&mut self, node: flat::Num) -> plain::Expr {
        plain::Num(-node.0).into()
    }
}

impl FlatToPlain for () {
    fn lower_atom_to_expr(&mut self, node: flat::Atom) -> plain::Expr {
        self.lower_atom(node)
    }
}

#[test]
fn a_lowering_can_go_back() {
    let lowered = ().lower_expr(flat::Add::new(flat::Var::new("x"), flat::Num(1)).into());
    assert_eq!(lowered, plain::Add::new(plain::Var::new("x"), plain::Num(-1)).into());
}
