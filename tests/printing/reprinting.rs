//! What each kind of edit does to the text round it.

use ast_core::print::*;

use crate::language::*;

/// New nodes, which have no spans.
fn stmt(text: &str) -> Stmt {
    let mut program = parse(text).unwrap();
    program.for_each_mut(|node: &mut Expr| *node.span_mut() = (0, 0));
    program.for_each_mut(|node: &mut Stmt| *node.span_mut() = (0, 0));
    program.body.remove(0)
}

fn expr(text: &str) -> Expr {
    stmt(&format!("{text};")).as_eval().unwrap().value.clone()
}

fn reprint(source: &str, change: impl FnOnce(&mut Program)) -> Reprinted {
    let old = parse(source).unwrap();
    let mut new = old.clone();
    change(&mut new);
    let result = C.reprint(source, &old, &new, parse).unwrap();
    let mut patched = source.to_owned();
    result
        .edits
        .iter()
        .rev()
        .for_each(|edit| patched.replace_range(edit.range.clone(), &edit.text));
    assert_eq!(patched, result.text);
    result
}

/// Also checks the same text with tabs, CRLF and a byte-order mark.
#[track_caller]
fn check(source: &str, expected: &str, change: impl Fn(&mut Program)) {
    let result = reprint(source, &change);
    assert_eq!((result.text.as_str(), &result.fallbacks[..]), (expected, &[][..]));
    if source.contains('\n') {
        let saved = |text: &str| {
            format!(
                "\u{feff}{}",
                text.replace("\n  ", "\n\t").replace("\t  ", "\t\t").replace('\n', "\r\n")
            )
        };
        assert_eq!(reprint(&saved(source), &change).text, saved(expected));
    }
}

/// Replaces each `x`.
fn x_by(text: &str) -> impl Fn(&mut Program) {
    move |program| {
        program.for_each_mut(|node: &mut Expr| {
            if node.as_atom().is_some_and(|atom| atom.text == "x") {
                *node = expr(text);
            }
        });
    }
}

fn arguments(change: impl Fn(&mut Vec<Expr>)) -> impl Fn(&mut Program) {
    move |program| {
        let Stmt::Eval(eval) = &mut program.body[0] else { panic!("not a call") };
        let Expr::Call(call) = &mut eval.value else { panic!("not a call") };
        change(&mut call.args);
    }
}

fn block(program: &mut Program, index: usize) -> &mut Vec<Stmt> {
    let Stmt::Block(block) = &mut program.body[index] else { panic!("not a block") };
    &mut block.body
}

#[test]
fn an_unchanged_tree_makes_no_edit() {
    for source in ["", " // only\n", "\u{feff}\tf( (é) , ) ; /* a\r\n b */"] {
        assert_eq!(reprint(source, |_| {}).edits, []);
    }
}

#[test]
fn an_edit_is_as_small_as_the_change() {
    let result = reprint("é + x  *  2; // x", x_by("y"));
    assert_eq!(result.edits, [Edit { range: 5..6, text: "y".into() }]);
}

#[test]
fn spaces_and_comments_beside_a_replaced_node_stay() {
    check("f( /* a */  x  /* b */,2 );", "f( /* a */  g(1, 2)  /* b */,2 );", x_by("g(1,2)"));
    check("f(\n  x, // a\n  2);", "f(\n  y, // a\n  2);", x_by("y"));
    check("a;\nb; // c\n", "a;\nd; // c\n", |program| program.body[1] = stmt("d;"));
}

#[test]
fn spare_brackets_and_their_comments_stay() {
    check("( /* a */ (x) // b\n) * 2;", "( /* a */ (y) // b\n) * 2;", x_by("y"));
    check("f((x));", "f((a + b));", x_by("a + b"));
    check("f((/* a */ b), c);", "f(/* a */ c);", arguments(|args| drop(args.remove(0))));
}

#[test]
fn brackets_come_and_go_with_the_operators() {
    check("x*2;", "(a + b)*2;", x_by("a + b"));
    let swap = |program: &mut Program| {
        program.for_each_mut(|it: &mut Binary| it.op = if it.op == '+' { '*' } else { '+' });
    };
    check("(a+b) * c;", "a*b + c;", swap);
    check("a + b  *  c;", "a * (b  +  c);", swap);
    check("a-x;", "a- -b;", x_by("-b"));
}

#[test]
fn a_new_item_is_laid_out_like_its_neighbours() {
    let at = |index: usize| arguments(move |args| args.insert(index, expr("g(1, 2)")));
    let source = "f(\n  a, // a\n  b, // b\n);";
    check(source, "f(\n  g(1, 2),\n  a, // a\n  b, // b\n);", at(0));
    check(source, "f(\n  a, // a\n  g(1, 2),\n  b, // b\n);", at(1));
    check(source, "f(\n  a, // a\n  b, // b\n  g(1, 2),\n);", at(2));
    check("f(a /* a */);", "f(a /* a */, g(1, 2));", at(1));
    check("f();", "f(g(1, 2));", at(0));
}

#[test]
fn a_deleted_item_takes_one_comma() {
    let without = |index: usize| arguments(move |args| drop(args.remove(index)));
    let source = "f(\n  a,\n  b,\n  c,\n);";
    check(source, "f(\n  b,\n  c,\n);", without(0));
    check(source, "f(\n  a,\n  c,\n);", without(1));
    check(source, "f(\n  a,\n  b,\n);", without(2));
    check("f( a, b );", "f( b );", without(0));
    check("f(a,);", "f();", without(0));
}

#[test]
fn a_statement_owns_the_comment_that_ends_it_and_not_those_above() {
    let source = "// head\n\na; // a\n\n// above\nb; /* b */\nc;";
    check(source, "// head\n\na; // a\n\n// above\nc;", |it| drop(it.body.remove(1)));
    check(source, "// head\n\n// above\nb; /* b */\nc;", |it| drop(it.body.remove(0)));
    check(source, "// head\n\n// above\nb; /* b */\nc;\na; // a", |it| it.body.rotate_left(1));
    check(source, "// head\n\na; // a\nn;\n\n// above\nb; /* b */\nc;", |it| {
        it.body.insert(1, stmt("n;"))
    });
    check(source, "// head\n\nn;\na; // a\n\n// above\nb; /* b */\nc;", |it| {
        it.body.insert(0, stmt("n;"))
    });
}

#[test]
fn new_lines_take_the_files_indentation() {
    let add = |program: &mut Program| block(program, 0).insert(0, stmt("if (a) { b; }"));
    check("{ // open\n  c;\n}\n", "{ // open\n  if (a) {\n    b;\n  }\n  c;\n}\n", add);
    check("{}\n{\n  c;\n}", "{\n  if (a) {\n    b;\n  }\n}\n{\n  c;\n}", add);
    check("{ c; }", "{\n    c;\n    d;\n}", |program| block(program, 0).push(stmt("d;")));
    check("// none\n", "// none\nd;\n", |program| program.body.push(stmt("d;")));
}

#[test]
fn a_moved_statement_is_indented_anew_except_inside_tokens() {
    let source = "{\n  a;\n}\nf( `one\ntwo`, /* c\n * d */\n  3 ); // f\n";
    let moved = "{\n  a;\n  f( `one\ntwo`, /* c\n   * d */\n    3 ); // f\n}\n";
    check(source, moved, |program| {
        let last = program.body.pop().unwrap();
        block(program, 0).push(last);
    });
}

#[test]
fn wrapped_statements_go_one_level_in_with_their_comments() {
    let wrap =
        |program: &mut Program| program.body[1] = Block::new(vec![program.body[1].clone()]).into();
    check("{\n  a;\n}\n// b\nf(\n  b);\nc;", "{\n  a;\n}\n{\n  // b\n  f(\n    b);\n}\nc;", wrap);
}

#[test]
fn a_wrapped_operand_stays_on_its_line() {
    let wrap = |index: usize| {
        arguments(move |args| args[index] = Call::new(expr("w"), vec![args[index].clone()]).into())
    };
    let source = "f(\n  a, // a\n  b\n);";
    check(source, "f(\n  w(a), // a\n  b\n);", wrap(0));
    check(source, "f(\n  a, // a\n  w(b)\n);", wrap(1));
}

#[test]
fn an_item_that_moves_in_its_list_takes_the_comment_that_ends_its_line() {
    let source = "f(\n  a, // a\n  b, // b\n  c, // c\n);";
    check(source, "f(\n  c, // c\n  b, // b\n  a, // a\n);", arguments(|args| args.reverse()));
    check(source, "f(\n  b, // b\n  c, // c\n  a, // a\n);", arguments(|args| args.rotate_left(1)));
}

#[test]
fn a_deleted_items_comment_does_not_join_another() {
    let without_last = || arguments(|args| drop(args.pop()));
    check("f(\n  a,\n  b, // b\n);", "f(\n  a,\n  // b\n);", without_last());
    check("f(\n  a, // a\n  b,\n);", "f(\n  a, // a\n);", without_last());
}

#[test]
fn statements_that_outlive_their_parent_keep_the_comments_above_them() {
    let source = "{\n  // lead\n  a;\n\n  // between\n  b;\n}\n";
    check(source, "// lead\na;\n\n// between\nb;\n", |it| it.body = block(it, 0).clone());
}

#[test]
fn statements_that_move_together_keep_the_comments_between_them() {
    let source = "{\n  z;\n}\na;\n// between\nb;\n";
    check(source, "{\n  z;\n  a;\n  // between\n  b;\n}\n", |program| {
        let moved = program.body.split_off(1);
        block(program, 0).extend(moved);
    });
}

#[test]
fn no_blank_line_starts_a_file_or_a_new_block() {
    check("a;\n\n// b\nb;\n", "// b\nb;\n", |program| drop(program.body.remove(0)));
    check("{\n  a;\n}\n\nb;\n", "{\n  a;\n}\n\n{\n  b;\n}\n", |program| {
        program.body[1] = Block::new(vec![program.body[1].clone()]).into();
    });
}

#[test]
fn a_new_node_may_have_the_span_of_the_one_that_it_wraps() {
    check("a /* c */ +b;", "log(a /* c */ +b);", |program| {
        program.for_each_mut(|eval: &mut Eval| {
            let function = Atom::new("log").with_span(*eval.value.span());
            eval.value =
                Call::new(function, vec![eval.value.clone()]).with_meta_of(&eval.value).into();
        });
    });
}

#[test]
fn an_else_that_would_dangle_gets_braces() {
    check(
        "{\n  z;\n}\nif (a) if (b)  c;",
        "{\n  z;\n}\nif (a) {\n  if (b)  c;\n} else d;",
        |program| {
            let Stmt::If(outer) = &mut program.body[1] else { panic!("not an `if`") };
            outer.otherwise = Some(stmt("d;"));
        },
    );
}

#[test]
fn one_bad_edit_does_not_make_the_others_fall_back() {
    let line = |name: &str| format!("f( {name} , ); // c\n");
    let source = line("x").repeat(50) + "g( x /* kept */ , );\n" + &line("x").repeat(50);
    let (old, mut new) = (parse(&source).unwrap(), parse(&source).unwrap());
    new.for_each_mut(|atom: &mut Atom| atom.text = atom.text.replace('x', "y"));
    let picky = |text: &str| parse(text).filter(|_| !text.contains("g( y"));
    let result = C.reprint(&source, &old, &new, picky).unwrap();
    assert_eq!(result.text, line("y").repeat(50) + "g(y); /* kept */\n" + &line("y").repeat(50));
    assert_eq!(result.fallbacks.len(), 1);
}
