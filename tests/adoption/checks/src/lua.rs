//! full_moon, on the Lua and Luau programs that its package holds.

use std::fs;

use full_moon::ast::{Ast, Block, Expression, FunctionCall, Stmt};
use full_moon::grammar::*;
use full_moon::visitors::Visitor;

#[derive(Debug, Default, PartialEq)]
struct Counts {
    blocks: usize,
    statements: usize,
    expressions: usize,
    calls: usize,
}

impl Visitor for Counts {
    fn visit_block(&mut self, _: &Block) {
        self.blocks += 1;
    }

    fn visit_stmt(&mut self, _: &Stmt) {
        self.statements += 1;
    }

    fn visit_expression(&mut self, _: &Expression) {
        self.expressions += 1;
    }

    fn visit_function_call(&mut self, _: &FunctionCall) {
        self.calls += 1;
    }
}

fn searched(ast: &Ast) -> Counts {
    Counts {
        blocks: ast.find_all::<Block>().count(),
        statements: ast.find_all::<Stmt>().count(),
        expressions: ast.find_all::<Expression>().count(),
        calls: ast.find_all::<FunctionCall>().count(),
    }
}

#[test]
fn searches_find_what_its_own_visitor_does() {
    let folders = ["cases", "lua52_cases", "lua54_cases", "roblox_cases"];
    let cases = folders.iter().flat_map(|folder| {
        fs::read_dir(format!("../full_moon/tests/{folder}/pass")).unwrap().map(Result::unwrap)
    });
    let mut statements = 0;
    for case in cases {
        let source = fs::read_to_string(case.path().join("source.lua")).unwrap();
        let ast = full_moon::parse(&source).unwrap();
        let mut visited = Counts::default();
        visited.visit_ast(&ast);
        assert_eq!(searched(&ast), visited, "{:?}", case.file_name());
        statements += visited.statements;
    }
    assert!(statements > 500, "{statements}");
}
