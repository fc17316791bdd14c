//! Very deep and very long trees.

use ast_core::print::*;

use crate::language::*;

const DEPTH: usize = 1_000_000;

#[test]
fn a_deep_expression_prints() {
    let nested = (0..DEPTH).fold(Expr::from(Atom::new("a")), |right, _| {
        Binary::new(Atom::new("a"), '-', right).into()
    });
    let expected = format!("{}a - a{}", "a - (".repeat(DEPTH - 1), ")".repeat(DEPTH - 1));
    assert!(C.print(&nested) == expected);
}

#[test]
fn deep_blocks_are_indented_only_so_far() {
    let nested =
        (0..DEPTH).fold(Stmt::from(Block::new(vec![])), |it, _| Block::new(vec![it]).into());
    let text = C.print(&nested);
    assert_eq!(text.lines().count(), 2 * DEPTH + 2);
    assert_eq!(text.lines().map(str::len).max(), Some(C::MAX_INDENT + 1));
}

#[test]
fn the_deepest_node_is_edited() {
    // Without the stack guard, a few thousand would overflow. A debug build is slow at more.
    const DEPTH: usize = 100_000;
    let source = format!("{}a; // end", "- ".repeat(DEPTH));
    let old = parse(&source).unwrap();
    let mut new = old.clone();
    new.for_each_mut(|atom: &mut Atom| atom.text = "b".into());
    let edits = C.reprint(&source, &old, &new, parse).unwrap().edits;
    assert_eq!(edits, [Edit { range: 2 * DEPTH..2 * DEPTH + 1, text: "b".into() }]);
}

#[test]
fn a_long_list_with_many_edits_is_parsed_once() {
    let line = |number: usize| format!("f( {number} ); // {number}\n");
    let source: String = (0..100_000).map(line).collect();
    let old = parse(&source).unwrap();
    let kept = || (0..100_000).filter(|number| number % 3 > 0).rev();
    let new = Program::new(kept().map(|number| old.body[number].clone()).collect());
    let mut parses = 0;
    let result = C.reprint(&source, &old, &new, |text| {
        parses += 1;
        parse(text)
    });
    assert!(result.unwrap().text == kept().map(line).collect::<String>());
    assert_eq!(parses, 1);
}
