//! The code for random grammars compiles, and its identity transform is one on every route.

#[allow(dead_code, reason = "the macro's own tests use the rest")]
#[path = "../ast-derive/src/tests/generator.rs"]
mod generator;

use std::fmt::Write;

use fastrand::Rng;
use generator::Description;

const SUPPORT: &str = "
#![allow(unused)]
use ast_core::Transformable;
fn never<T>(_: Vec<T>) -> T { panic!(\"the identity has nothing to pack\") }
";

/// An expression for a random `node`, unless it would be too deep.
fn value(grammar: &Description, node: usize, depth: u8, rng: &mut Rng) -> Option<String> {
    if let Some(member) = rng.choice(&grammar.0[node].members) {
        return Some(format!(
            "N{node}::N{member}({}.into())",
            value(grammar, *member, depth, rng)?
        ));
    }
    let mut fields = String::new();
    for slot in &grammar.0[node].fields {
        let child = depth.checked_sub(1).and_then(|depth| value(grammar, slot.node, depth, rng));
        let Some(child) = child else {
            fields += (slot.holder != "Box<_>").then_some("Default::default(),")?;
            continue;
        };
        let wrappers = slot.holder.rsplit('<').skip(1);
        let child = if slot.holder.contains('(') { format!("(0, {child})") } else { child };
        fields += &wrappers.fold(child, |inner, wrapper| match wrapper {
            "Option" => format!("Some({inner})"),
            "Box" | "ast_core::Subtree" => format!("{wrapper}::new({inner})"),
            list => format!("{list}::from([{inner}])"),
        });
        fields += ",";
    }
    Some(format!("N{node}({fields})"))
}

#[test]
fn random_grammars_compile_and_keep_their_trees() {
    let count = std::env::var("GRAMMARS").map_or(40, |count| count.parse().unwrap());
    let (mut modules, mut checks) = (String::new(), String::new());
    for seed in 0..count {
        let (grammar, mut rng) = (generator::grammar(seed), Rng::with_seed(seed));
        let apis = if seed % 4 == 0 {
            "transform, try_transform, visit, visit_mut, reflect, patterns, fold"
        } else {
            "transform"
        };
        writeln!(
            modules,
            "#[ast_core::grammar(api({apis}))] mod g{seed} {{\n{}}}",
            grammar.items()
        )
        .unwrap();
        writeln!(checks, "{{ use g{seed}::*; struct Same; impl Transform for Same {{}}").unwrap();
        for node in (0..grammar.len()).filter(|node| !grammar.0[*node].fields.is_empty()) {
            for tree in (0..3).filter_map(|_| value(&grammar, node, 2, &mut rng)) {
                writeln!(checks, "let tree = {tree}; assert_eq!(tree.clone().transform_children(&mut Same), tree);").unwrap();
            }
        }
        checks += "}\n";
    }
    assert!(checks.matches("assert_eq").count() > 100);
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/random_grammars.rs");
    std::fs::write(path, format!("{SUPPORT}{modules}fn main() {{\n{checks}}}")).unwrap();
    trybuild::TestCases::new().pass(path);
}
