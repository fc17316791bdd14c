//! Compares this generator with CPython's `ast` module, on the trees that `export.py` prints.

mod desugar;
mod python;
#[path = "../../random_trees.rs"]
mod random_trees;

use std::error::Error;
use std::io;

use serde::de::DeserializeOwned;

use self::desugar::Desugar;
use self::python::*;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut lines = io::stdin().lines();
    let (mut simplify, mut desugar) = (Simplify::default(), Desugar::default());
    let mut files = 0;
    let mut nodes = 0;
    while let Some(path) = lines.next().transpose()? {
        let mut next =
            || -> Outcome<String> { Ok(lines.next().ok_or("the export is cut short")??) };
        nodes += compare([&next()?, &next()?, &next()?, &next()?], &mut simplify, &mut desugar)
            .map_err(|error| format!("{path}: {error}"))?;
        files += 1;
    }
    let Simplify { expanded, split, deleted } = simplify;
    if [expanded, split, deleted].contains(&0) || desugar.0.contains(&0) {
        return Err("these files do not exercise every rewrite; export more of them".into());
    }
    println!("CPython: {files} files and {nodes} nodes agree");
    println!("CPython: {expanded} `+=` expanded, {split} imports split, {deleted} asserts deleted");
    println!(
        "CPython: {} statements lowered to a smaller language",
        desugar.0.iter().sum::<usize>()
    );
    random_trees::check("CPython", Kind::ALL, |input| {
        let tree: Mod = input.arbitrary().expect("any bytes give a tree");
        tree.descendants().map(|node| node.kind()).collect()
    });
    Ok(())
}

/// Checks one file, and returns its number of nodes.
fn compare(
    [json, order, simplified, desugared]: [&str; 4],
    simplify: &mut Simplify,
    desugar: &mut Desugar,
) -> Outcome<usize> {
    let tree: Mod = read(json)?;
    if serde_json::to_string(&tree)? != json {
        return Err("the JSON does not round-trip".into());
    }

    let expected: Vec<Step> = read(order)?;
    let mut found = Order::default();
    tree.visit(&mut found);
    let steps = expected.len().max(found.0.len());
    if let Some(at) = (0..steps).find(|at| found.0.get(*at) != expected.get(*at)) {
        let (ours, theirs) = (found.0.get(at), expected.get(at));
        return Err(format!("node {at} is {ours:?}, but `NodeVisitor` sees {theirs:?}").into());
    }
    let kinds = tree.descendants().map(|node| node.kind().name());
    if !kinds.eq(expected.iter().map(|(kind, _)| kind)) {
        return Err("`descendants` and `NodeVisitor` disagree".into());
    }

    if desugar.there_and_back(&tree) != read(desugared)? {
        return Err("a lowering and `NodeTransformer` give different trees".into());
    }
    if tree.transform(simplify) != read(simplified)? {
        return Err("`Transform` and `NodeTransformer` give different trees".into());
    }
    Ok(steps)
}

fn read<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
}
