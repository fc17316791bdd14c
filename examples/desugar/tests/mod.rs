mod meaning;
mod printing;
mod random;

use ast_core::{Splice, ast_match};

use crate::common::testing::output;
use crate::common::{MAX_NESTING, Source};
use crate::grammar::plain;
use crate::grammar::sweet::*;
use crate::interpreter::run;
use crate::passes::desugar;
use crate::printer::print;
use crate::{compile, parser};

const SEEDS: u64 = 300;
const SUGAR: [Kind; 5] =
    [Kind::Compound, Kind::Chain, Kind::WhileElse, Kind::Subscripts, Kind::Infix];

fn parse(text: &str) -> Program {
    parser::parse(&Source::new("test", text)).unwrap_or_else(|fault| panic!("{fault:?}\n{text}"))
}

fn desugared(text: &str) -> String {
    print(&desugar(parse(text))).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first line of the error of parsing, desugaring and running.
fn error(text: &str) -> String {
    let source = Source::new("test", text);
    let fault = parser::parse(&source).and_then(|tree| run(&desugar(tree)).result).unwrap_err();
    source.report([fault]).to_string().lines().next().unwrap().to_owned()
}

/// Whether the parser could have made these assignments. A shrunk tree may fit only the grammar.
fn has_valid_targets(program: &Program) -> bool {
    let is_target = |expr: &Expr| expr.as_subscripts().map_or(expr, |node| &node.base).is_var();
    program.find_all::<Stmt>().all(|stmt| {
        ast_match!(match stmt {
            Assign { target } | Compound { target } => is_target(target),
            Chain { targets } => targets.len() > 1 && targets.iter().all(is_target),
            _ => true,
        })
    })
}

/// A random program, shrunk, whose output, or whose error or its place, `pass` and desugaring change.
fn counterexample(pass: impl Fn(Program) -> Program) -> Option<Program> {
    let fails = |program: &Program| {
        let expected = meaning::of(program);
        !expected.is_cut_short() && expected != run(&desugar(pass(program.clone())))
    };
    let mut program = (0..SEEDS).map(|seed| parse(&random::program(seed))).find(fails)?;
    program.reduce_while(|candidate| has_valid_targets(candidate) && fails(candidate));
    Some(program)
}

#[test]
fn a_compound_assignment_evaluates_its_subscripts_once() {
    assert_eq!(desugared("x += a;"), "x = x + a;");
    assert_eq!(desugared("x *= a - 1;"), "x = x * (a - 1);");
    assert_eq!(
        desugared("x[next()][0][y[t1]] -= 1;"),
        "t2 = next(); t3 = y[t1]; x[t2][0][t3] = x[t2][0][t3] - 1;"
    );
}

#[test]
fn a_chain_reads_back_only_variables() {
    assert_eq!(desugared("a = b = c = 42;"), "c = 42; b = c; a = b;");
    assert_eq!(desugared("a = x[0] = x = [1];"), "t1 = [1]; x = t1; x[0] = t1; a = t1;");
}

#[test]
fn infix_calls_group_to_the_left() {
    let text = "print(9 subtract 3 multiply 3);";
    assert_eq!(desugared(text), "print(multiply(subtract(9, 3), 3));");
    assert_eq!(run(&desugar(parse(text))).output, "18\n");
}

#[test]
fn subscripts_are_parsed_flat_and_then_nested() {
    let flat = parse("x[5][1][3];");
    assert_eq!(flat.find_all::<Subscripts>().next().unwrap().subscripts.len(), 3);
    let nested =
        [5, 1, 3].into_iter().fold(plain::Expr::from(plain::Var::new("x")), |base, index| {
            plain::Index::new(base, plain::Num::new(index)).into()
        });
    assert!(desugar(flat).body[0].matches(plain::pat::eval(&nested)));
}

#[test]
fn else_runs_only_if_the_loop_never_did() {
    assert_eq!(desugared("while c { a; } else { b; }"), "if c { do { a; } while c; } else { b; }");
    for (limit, output) in [(1, "1\n0\n"), (3, "1\n2\n3\n")] {
        let text = format!("while print(next()) < {limit} {{}} else {{ print(0); }}");
        assert_eq!(run(&desugar(parse(&text))).output, output);
    }
}

#[test]
fn random_programs_do_the_same_without_their_sugar() {
    if let Some(program) = counterexample(|program| program) {
        panic!("desugaring changes the outcome of:\n{}", program.dump());
    }
}

#[test]
fn random_programs_use_all_the_sugar() {
    let programs: Vec<_> = (0..SEEDS).map(|seed| parse(&random::program(seed))).collect();
    let finished = programs.iter().filter(|program| meaning::of(program).result.is_ok()).count();
    assert!((programs.len() / 2..programs.len()).contains(&finished), "{finished} ran to the end");
    assert!(!programs.iter().any(|program| meaning::of(program).is_cut_short()));
    for kind in SUGAR {
        assert!(programs.descendants().filter(|node| node.kind() == kind).count() > 100);
    }
}

#[test]
fn a_pass_that_repeats_a_side_effect_is_caught_on_a_small_program() {
    struct TargetTwice;
    impl Transform for TargetTwice {
        fn post_compound(&mut self, node: Box<Compound>) -> Splice<Stmt> {
            let value = Binary::new(node.target.clone(), node.op, node.value);
            Assign::new(node.target, value).into()
        }
    }
    struct TestTwice;
    impl Transform for TestTwice {
        fn post_while_else(&mut self, node: Box<WhileElse>) -> Splice<Stmt> {
            let repeat = While::new(node.cond.clone(), node.body);
            If::new(node.cond, vec![repeat.into()], node.otherwise).into()
        }
    }
    for (program, culprit) in [
        (counterexample(|program| program.transform(&mut TargetTwice)), Kind::Compound),
        (counterexample(|program| program.transform(&mut TestTwice)), Kind::WhileElse),
    ] {
        let program = program.expect("some program shows the bug");
        assert!(program.descendants().any(|node| node.kind() == culprit), "{}", program.dump());
        assert!(program.descendants().count() <= 36, "{}", program.dump());
    }
}

#[test]
fn a_comment_ends_at_any_line_ending() {
    assert_eq!(desugared("// x;\na; // x;\r\nb; // x;\rc;"), "a; b; c;");
}

#[test]
fn errors_have_a_line_and_a_column() {
    for (text, expected) in [
        ("x = 1;\nx /= 0;", "2:1: error: division by zero"),
        ("x = 9 divide 0;", "1:7: error: division by zero"),
        ("9223372036854775807 + 1;", "1:1: error: 9223372036854775807 + 1 does not fit in 64 bits"),
        ("x = [[1]];\nx[0][1] += 1;", "2:5: error: a list of 1 has no item 1"),
        ("x = 1[0];", "1:6: error: only a list can have a subscript"),
        ("if [] {}", "1:4: error: expected a number, found a list"),
        ("a = b = c;", "1:9: error: `c` has no value yet"),
        ("1 plus 2;", "1:3: error: this call of `plus` fits none of add(a, b), "),
        ("x = ;", "1:5: error: expected `(`, `[`, a name or a number, found `;`"),
        ("1 = 2;", "1:3: error: expected `;`, `[` or an operator, found `=`"),
        (&"x".repeat(256), "1:1: error: a name has at most 255 characters"),
    ] {
        assert!(error(text).starts_with(&format!("test:{expected}")), "{}", error(text));
    }
}

#[test]
fn a_program_that_would_not_end_is_stopped() {
    let doubling = "x = 0; while next() < 64 { x = [x, x]; } print(x);";
    for text in ["while 1 {}", doubling] {
        assert!(error(text).ends_with("still running after 10000000 steps"));
    }
}

#[test]
fn nesting_has_a_limit_and_depth_has_none() {
    for open in ["(", "[", "x[", "print(", "if 1 {"] {
        assert!(error(&open.repeat(MAX_NESTING * 100)).contains("nested more than"));
    }
    let (links, zeros) = (" add 1".repeat(20_000), "[0]".repeat(20_000));
    let deep = desugar(parse(&format!(
        "x = 0; while next() <= 20000 {{ x = [x]; }} x{zeros} += 0{links}; print(x{zeros});"
    )));
    assert_eq!(run(&deep).output, "20000\n");
    assert_eq!(print(&deep).matches("add(").count(), 20_000);
}

#[test]
fn the_sample_runs() {
    assert_eq!(output(compile, &["--run"]).unwrap(), "60\n[[1, 2], [30, 4]]\n38\n");
    assert!(output(compile, &["--dump"]).unwrap().contains("DoWhile"));
    assert!(output(compile, &[]).unwrap().starts_with("c = 42;\nb = c;\na = b;\n"));
}
