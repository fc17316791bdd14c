//! `--keep-layout`, and random edits to commented scripts.

use std::ops::Range;

use ast_core::print::{ReprintError, Reprinted, Style};
use fastrand::Rng;

use super::round_trip::{expr, script};
use super::{run, run_files};
use crate::common::edits::Editable;
use crate::common::printing::{Reprintable, assert_random_edits_are_kept};
use crate::common::{Source, random};
use crate::language::*;

#[test]
fn a_renamed_call_keeps_all_round_it() {
    let code =
        "FUNCTION  a( $x, ) { return DBX_q( /* why */ 'x$x' ) ; }\nif (1) a( (1) ); ELSE IF (2) {}";
    assert_eq!(
        run(&["--keep-layout", "--mark-database-functions"], code).unwrap(),
        code.replace(" a(", " a_DB(")
    );
}

#[test]
fn a_new_line_takes_the_files_indentation_and_only_its_branch_gets_braces() {
    let code = "if ($a) { // first\n\tf( 1, );\n}\nwhile ($b) g();\nif ($c) h();";
    assert_eq!(
        run(&["--keep-layout", "--comment-branches"], code).unwrap(),
        "if ($a) {\n\t// Branch 1: the condition holds\n\t// first\n\tf( 1, );\n}\nwhile ($b) g();\n\
         if ($c) {\n\t// Branch 2: the condition holds\n\th();\n}"
    );
}

#[test]
fn an_included_file_is_printed_into_the_kept_text() {
    let files = [("a.php", "f( 1 );\ninclude 'b.php';\ng( 2 );"), ("b.php", "h( 3 ); // b")];
    assert_eq!(
        run_files(&["--keep-layout", "--expand-includes"], &files).unwrap(),
        "f( 1 );\nh(3);\n// b\ng( 2 );"
    );
}

#[test]
fn a_script_that_no_pass_changes_is_kept_whole() {
    for code in ["namespace N; f(); // last", "namespace { f() ; } ?>\n\n", "echo \"a{$b->c}\" ?>"]
    {
        assert_eq!(run(&["--keep-layout"], code).unwrap(), code.trim_end());
    }
}

#[test]
fn random_edits_keep_the_comments() {
    assert_random_edits_are_kept::<Script>();
}

struct Blocks<'a>(&'a mut dyn FnMut(&mut Vec<Statement>));

impl VisitMut for Blocks<'_> {
    fn post_block(&mut self, block: &mut Vec<Statement>) {
        self.0(block);
    }
}

impl Editable for Script {
    type Expr = Expr;
    type Stmt = Statement;

    fn each_expr(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.for_each_mut(visit);
    }

    fn each_block(&mut self, visit: &mut dyn FnMut(&mut Vec<Statement>)) {
        self.visit_mut(&mut Blocks(visit));
    }

    fn expr_spans(expr: &Expr) -> Vec<Range<usize>> {
        expr.find_all::<Expr>().map(|it| it.span().range()).collect()
    }

    fn stmt_spans(stmt: &Statement) -> Vec<Range<usize>> {
        let exprs = stmt.find_all::<Expr>().map(|it| it.span().range());
        stmt.find_all::<Statement>().map(|it| it.span().range()).chain(exprs).collect()
    }

    fn new_expr(rng: &mut Rng) -> Expr {
        expr(rng, 60)
    }

    fn new_stmt(rng: &mut Rng) -> Statement {
        script(rng, 100).statements.pop().unwrap_or(Return::new(None).into())
    }

    fn wrap(body: Vec<Statement>) -> Statement {
        While::new(Int::new(1), body).into()
    }

    fn name(expr: &mut Expr) -> Option<&mut String> {
        match expr {
            Expr::Call(node) => Some(&mut node.name),
            Expr::Constant(node) => Some(&mut node.name),
            _ => None,
        }
    }

    fn arguments(expr: &mut Expr) -> Option<&mut Vec<Expr>> {
        if let Expr::Call(node) = expr { Some(&mut node.args) } else { None }
    }

    fn operator(expr: &mut Expr) -> Option<impl FnOnce(&mut Rng)> {
        let Expr::BinOp(node) = expr else { return None };
        Some(|rng: &mut Rng| node.op = random::tree(rng, 4))
    }
}

impl Reprintable for Script {
    const COMMENTS: &[(&str, &str)] = Php::COMMENTS;

    fn program(rng: &mut Rng) -> String {
        Php::default().print(&script(rng, 1_000))
    }

    fn parse(text: &str) -> Option<Self> {
        parse(&Source::new("test", text)).ok()
    }

    fn is_same(&self, other: &Self) -> bool {
        self.content_eq(other)
    }

    fn reprint(&self, text: &str, new: &Self) -> Result<Reprinted, ReprintError> {
        Php { source: Some(&Source::new("test", text)) }.reprint(text, self, new, Self::parse)
    }
}
