//! A tree as a graph, and what Graphviz makes of it.

use std::fmt::Display;
use std::io::Write;
use std::process::{Command, Stdio};

use ast_core::grammar;
use serde_json::Value;

use crate::language::*;

fn statements(graph: impl Display) -> Vec<String> {
    let graph = graph.to_string();
    graph.lines().filter_map(|line| line.strip_prefix("  n")).skip(1).map(String::from).collect()
}

#[test]
fn values_are_in_the_box_and_fields_on_the_edges() {
    let tree = add(chain(num(1), 1), var("x"));
    let expected = [
        r#"0 [label="BinOp\nop: Add\l"];"#,
        r#"1 [label="Neg"];"#,
        r#"0 -> n1 [label=" left"];"#,
        r#"2 [label="Num(1)"];"#,
        r#"1 -> n2 [label=" "];"#,
        r#"3 [label="Var\nname: \"x\"\l"];"#,
        r#"0 -> n3 [label=" right"];"#,
    ];
    assert_eq!(statements(tree.to_dot()), expected);
    assert_eq!(statements(tree.to_dot().max_depth(0)), [r#"0 [label="BinOp .."];"#]);
    assert_eq!(statements(Break::new().to_dot().with_meta()), [r#"0 [label="Break\nline: 0\l"];"#]);
}

fn render(graph: impl Display, format: &str) -> String {
    let mut command = Command::new("dot");
    command.arg(format).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut dot = command.spawn().expect("Graphviz is installed");
    dot.stdin.take().unwrap().write_all(graph.to_string().as_bytes()).unwrap();
    let output = dot.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The lines of text that Graphviz draws in the boxes, and on the edges.
fn drawn(graph: impl Display) -> [Vec<String>; 2] {
    let layout: Value = serde_json::from_str(&render(graph, "-Tjson")).unwrap();
    ["objects", "edges"].map(|part| {
        let items = layout[part].as_array().into_iter().flatten();
        let operations = items.filter_map(|item| item["_ldraw_"].as_array()).flatten();
        operations.filter_map(|operation| operation["text"].as_str()).map(String::from).collect()
    })
}

#[test]
#[ignore = "needs Graphviz"]
fn hostile_text_is_drawn_as_text() {
    for (tree, (_, shown)) in hostile().iter().zip(HOSTILE) {
        let [boxes, edges] = drawn(tree.to_dot());
        assert_eq!(boxes, ["Record".into(), format!("Verbatim({shown})")]);
        assert_eq!(edges, [format!(" fields[{shown}]")]);
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn huge_values_and_containers_are_drawn() {
    let [boxes, _] = drawn(Str::new("\\".repeat(100_000)).to_dot());
    assert_eq!(boxes, [format!("Str(\"{}…", "\\".repeat(95))]);
    assert_eq!(drawn(sample().body.to_dot())[1].len(), 12);
    assert_eq!(drawn(Vec::<Expr>::new().to_dot())[0], ["[]"]);

    let [boxes, _] = drawn(Array::new(vec![None; 10_000]).to_dot());
    assert_eq!(boxes[boxes.len() - 2..], ["items[39]: None", "… 9960 more"]);
}

#[grammar(api(reflect))]
mod calc {
    pub enum Expr {
        BinOp { left: Expr, op: Op, right: Expr },
        Call { name: String, args: Vec<Expr> },
        Var(String),
        Num(i64),
    }

    pub enum Op {
        Add,
        Mul,
    }
}

/// `max(x, 0) + 2 * y`
fn picture() -> String {
    use calc::{BinOp, Call, Num, Op, Var};
    let call = Call::new("max", vec![Var::new("x").into(), Num(0).into()]);
    BinOp::new(call, Op::Add, BinOp::new(Num(2), Op::Mul, Var::new("y"))).to_dot().to_string()
}

/// Coordinates depend on the fonts and on the version of Graphviz, so they are not compared.
#[test]
#[ignore = "needs Graphviz"]
fn the_picture_in_the_manual_is_current() {
    let source = format!("<!-- Drawn by Graphviz from this output of to_dot:\n{}-->\n", picture());
    let svg = render(picture(), "-Tsvg") + &source;
    if std::env::var_os("REDRAW").is_some() {
        std::fs::write("docs/tree.svg", &svg).unwrap();
    }
    let texts = |svg: &str| -> Vec<String> {
        let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>'));
        let mut texts: Vec<_> = lines.map(|(_, text)| text.trim().to_owned()).collect();
        texts.sort();
        texts
    };
    let stored = std::fs::read_to_string("docs/tree.svg").unwrap();
    assert!(stored.ends_with(&source), "run `REDRAW=1 .ci/checks/views`");
    assert_eq!(texts(&stored), texts(&svg));
    assert!(texts(&stored).contains(&"op: Mul".into()));
}
