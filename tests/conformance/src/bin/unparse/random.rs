//! Random expressions and statements, and where an edit can put them.

use std::cell::RefCell;
use std::ops::Range;

use fastrand::Rng;

use crate::edits::Editable;
use crate::python::*;

const OPERATORS: [Operator; 13] = {
    use Operator::*;
    [Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv]
};

fn name(id: &str, context: ExprContext) -> Expr {
    ExprName::new(id, context).into()
}

fn leaf(rng: &mut Rng) -> Expr {
    let value = match rng.u8(..6) {
        0 => Constant::Number(rng.choice(["1", "2.5", "3j"]).unwrap().into()),
        1 => Constant::Str(rng.choice(["", "a#b", "it's", "é{"]).unwrap().into()),
        _ => return name("a", ExprContext::Load),
    };
    ExprConstant::new(value, None).into()
}

pub fn expr(rng: &mut Rng, depth: u8) -> Expr {
    use ExprContext::{Load, Store};
    let Some(depth) = depth.checked_sub(1).filter(|_| rng.u8(..8) > 0) else { return leaf(rng) };
    let (kind, coin, count) = (rng.u8(..27), rng.bool(), rng.usize(..3));
    let operator = rng.choice(OPERATORS).unwrap();
    let unary = rng.choice([Unaryop::Invert, Unaryop::Not, Unaryop::UAdd, Unaryop::USub]).unwrap();
    let comparison = rng.choice([Cmpop::Lt, Cmpop::Eq, Cmpop::IsNot, Cmpop::NotIn]).unwrap();
    let rng = RefCell::new(rng);
    let any = || expr(&mut rng.borrow_mut(), depth);
    let maybe = || rng.borrow_mut().bool();
    let item = || if maybe() && maybe() { ExprStarred::new(any(), Load).into() } else { any() };
    let items = || (0..count).map(|_| item()).collect::<Vec<Expr>>();
    let clauses = || {
        vec![Comprehension::new(name("x", Store), any(), coin.then(any).into_iter().collect(), 0)]
    };
    match kind {
        0 => {
            ExprBoolOp::new(if coin { Boolop::And } else { Boolop::Or }, vec![any(), any()]).into()
        }
        1 => ExprNamedExpr::new(name("x", Store), any()).into(),
        2 | 3 => ExprUnaryOp::new(unary, any()).into(),
        4 => {
            let (args, defaults) =
                coin.then(|| (Arg::new("x", None, None), any())).into_iter().unzip();
            ExprLambda::new(
                Arguments::new(vec![], args, None, vec![], vec![], None, defaults),
                any(),
            )
            .into()
        }
        5 => ExprIfExp::new(any(), any(), any()).into(),
        6 => ExprDict::new(vec![coin.then(any)], vec![any()]).into(),
        7 => ExprSet::new(vec![item()]).into(),
        8 => ExprListComp::new(any(), clauses()).into(),
        9 => ExprDictComp::new(any(), any(), clauses()).into(),
        10 => ExprGeneratorExp::new(any(), clauses()).into(),
        11 => ExprAwait::new(any()).into(),
        12 => ExprYield::new(coin.then(any)).into(),
        13 => ExprYieldFrom::new(any()).into(),
        14 => ExprCompare::new(any(), vec![comparison], vec![any()]).into(),
        15 => ExprCall::new(any(), items(), vec![Keyword::new(coin.then(|| "k".into()), any())])
            .into(),
        16 => ExprAttribute::new(any(), "real", Load).into(),
        17 => ExprSubscript::new(any(), any(), Load).into(),
        18 => {
            let slice = ExprSlice::new(maybe().then(any), maybe().then(any), maybe().then(any));
            ExprSubscript::new(any(), slice, Load).into()
        }
        19 => ExprList::new(items(), Load).into(),
        20 => ExprTuple::new(items(), Load).into(),
        // Python 3.11 runs out of quotes where f-strings nest deeply.
        21 if depth < 2 => {
            let value =
                ExprFormattedValue::new(any(), if coin { i64::from(b'r') } else { -1 }, None);
            ExprJoinedStr::new(vec![value.into()]).into()
        }
        _ => ExprBinOp::new(any(), operator, any()).into(),
    }
}

/// Finds the expressions that are read, outside f-strings and patterns, and the lists of statements.
struct Finder<'a> {
    expr: &'a mut dyn FnMut(&mut Expr),
    block: &'a mut dyn FnMut(&mut Vec<Stmt>),
}

impl VisitMut for Finder<'_> {
    fn children_expr_joined_str(&mut self, _: &mut ExprJoinedStr) {}

    fn children_pattern(&mut self, _: &mut Pattern) {}

    fn post_expr(&mut self, node: &mut Expr) {
        let is_partial = |node: &Expr| node.is_expr_starred() || node.is_expr_slice();
        let is_value = ast_core::ast_match!(match &*node {
            ExprTuple { elts, ctx } => *ctx == ExprContext::Load && !elts.iter().any(is_partial),
            ExprName { ctx } | ExprAttribute { ctx } | ExprSubscript { ctx } | ExprList { ctx } => {
                *ctx == ExprContext::Load
            }
            other => !is_partial(other),
        });
        if is_value {
            (self.expr)(node);
        }
    }

    fn post_mod_module(&mut self, node: &mut ModModule) {
        (self.block)(&mut node.body);
    }

    fn post_excepthandler_except_handler(&mut self, node: &mut ExcepthandlerExceptHandler) {
        (self.block)(&mut node.body);
    }

    fn post_stmt(&mut self, node: &mut Stmt) {
        ast_core::ast_match!(match node {
            StmtIf { body, orelse }
            | StmtFor { body, orelse }
            | StmtWhile { body, orelse }
            | StmtTry { body, orelse } => {
                (self.block)(body);
                (self.block)(orelse);
            }
            StmtFunctionDef { body } | StmtClassDef { body } | StmtWith { body } =>
                (self.block)(body),
            _ => {}
        });
    }
}

/// A place as one number, which orders places as a source does.
pub fn position(line: i64, column: i64) -> usize {
    (line as usize) << 24 | column as usize
}

macro_rules! positions {
    ($node:expr) => {
        position(*$node.lineno(), *$node.col_offset())
            ..position($node.end_lineno().unwrap_or(0), $node.end_col_offset().unwrap_or(0))
    };
}

impl Editable for Mod {
    type Expr = Expr;
    type Stmt = Stmt;

    fn each_expr(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.visit_mut(&mut Finder { expr: visit, block: &mut |_| {} });
    }

    fn each_block(&mut self, visit: &mut dyn FnMut(&mut Vec<Stmt>)) {
        self.visit_mut(&mut Finder { expr: &mut |_| {}, block: visit });
    }

    fn expr_spans(expr: &Expr) -> Vec<Range<usize>> {
        expr.find_all::<Expr>().map(|it| positions!(it)).collect()
    }

    fn stmt_spans(stmt: &Stmt) -> Vec<Range<usize>> {
        let exprs = stmt.find_all::<Expr>().map(|it| positions!(it));
        stmt.find_all::<Stmt>().map(|it| positions!(it)).chain(exprs).collect()
    }

    fn new_expr(rng: &mut Rng) -> Expr {
        expr(rng, 1)
    }

    fn new_stmt(rng: &mut Rng) -> Stmt {
        let assign =
            StmtAssign::new(vec![name("x", ExprContext::Store)], expr(rng, 1), None).into();
        if rng.u8(..4) == 0 { Self::wrap(vec![assign]) } else { assign }
    }

    fn wrap(body: Vec<Stmt>) -> Stmt {
        StmtWhile::new(name("again", ExprContext::Load), body, vec![]).into()
    }

    fn name(expr: &mut Expr) -> Option<&mut String> {
        match expr {
            Expr::Name(node) => Some(&mut node.id),
            Expr::Attribute(node) => Some(&mut node.attr),
            _ => None,
        }
    }

    fn arguments(expr: &mut Expr) -> Option<&mut Vec<Expr>> {
        match expr {
            Expr::Call(node) => Some(&mut node.args),
            Expr::List(node) => Some(&mut node.elts),
            _ => None,
        }
    }

    fn operator(expr: &mut Expr) -> Option<impl FnOnce(&mut Rng)> {
        let Expr::BinOp(node) = expr else { return None };
        Some(|rng: &mut Rng| node.op = rng.choice(OPERATORS).unwrap())
    }
}
