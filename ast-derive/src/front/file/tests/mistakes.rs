//! Each mistake gives one message, at its place, that says what to write.

use quote::quote;

use super::{GrammarFile, outcome, outcome_beside};

/// Each case is a file, the place of its only mistake, and a part of the message.
#[track_caller]
fn check(path: &str, cases: &[(&str, &str, &str)]) {
    for (text, place, advice) in cases {
        let found = outcome(path, text, "").messages;
        let start = format!("{path}:{place}: ");
        let right =
            matches!(&found[..], [only] if only.starts_with(&start) && only.contains(advice));
        assert!(right, "{text}\n{}", found.join("\n"));
    }
}

#[test]
fn a_message_shows_the_line_and_marks_the_word() {
    let found = outcome("dir/g.tea", "Expr ::= ;\r\n{- é -}\tNeg ::= Exrp ;\r\n", "").messages;
    let expected = "dir/g.tea:2:17: `Exrp` is not defined; did you mean `Expr`?\n\
                    2 | {- é -} Neg ::= Exrp ;\n  \
                    |                 ^^^^";
    assert_eq!(found, [expected]);
}

#[test]
fn tea_syntax() {
    check(
        "g.tea",
        &[
            ("", "1:1", "no rules"),
            ("#include <list>\nAa ::= ;", "1:1", "move it below the rules"),
            ("-- note\nprefix \"P\";\n# include \"a.h\"\nAa ::= ;", "3:1", "move it below"),
            ("class Aa { };\nAa ::= ;", "1:1", "move it below the rules"),
            ("Aa ::= Bb\nBb ::= ;", "1:10", "write `;`"),
            ("Aa = ;", "1:4", "expected `::=`"),
            ("Aa Bb ;", "1:4", "`::=` after `Aa`"),
            ("Aa ::= X | ;", "1:12", "each side of `|`"),
            ("Aa ::= X | Y* ;", "1:12", "`Name ::= Y* ;`"),
            ("Aa ::= X** ;", "1:9", "not a multiplicity"),
            ("Aa ::= x: ;", "1:11", "after the label"),
            ("Aa ::= \"x\" ;", "1:8", "write `\"x\"?`"),
            ("Aa ::= \"x? ;\nBb ::= ;", "1:8", "closing `\"`"),
            ("Aa ::= X<long ;", "1:9", "closing `>`"),
            ("Aa ::= Aa<long>* ;", "1:10", "only a token"),
            ("Aa ::= ; {- {- -}", "1:10", "never ends"),
            ("// note\nAa ::= ;", "1:1", "write `--`"),
            ("use lists \"L\"; Aa ::= ;", "1:1", "`use list`"),
            ("AA ::= ;", "1:1", "write `aa`"),
            ("Café ::= ;", "1:1", "ASCII letters"),
            ("Aa ::= \u{200b} ;", "1:8", "`\\u{200b}`"),
            ("A\0a\0", "1:2", "UTF-8"),
        ],
    );
}

#[test]
fn tea_meaning() {
    check(
        "g.tea",
        &[
            ("Aa ::= Stmt x:Stmt ;", "1:8", "add a rule `Stmt ::= terms ;`"),
            ("Aa ::= ;\nAa ::= X ;", "2:1", "already defined at g.tea:1:1"),
            ("Aa ::= X | Y | X ;", "1:16", "already lists `X`"),
            ("Aa ::= X X? ;", "1:10", "`other:X?`"),
            ("Aa ::= type_:X TYPE ;", "1:16", "both called `type_`"),
            ("Aa ::= \"&\"? ;", "1:8", "`is_set:\"&\"?`"),
            ("Aa ::= X<long> y:X<bool> ;", "1:20", "`X<long>` at g.tea:1:10"),
            ("Aa ::= X<Foo *> Y<Foo*> ;", "1:10", "`types(\"Foo*\" = YourType)`"),
            ("Bin_op ::= ; BinOp ::= ;", "1:14", "`rules(BinOp(name = NewName))`"),
            ("Token_x ::= X ;", "1:13", "both become `TokenX`"),
            ("A_b ::= ; Ab ::= ;", "1:11", "both have the hook `pre_ab`"),
            ("Aa ::= Aa | X ;", "1:8", "`Aa` a member of `Aa`"),
            ("Aa ::= Bb | X ; Bb ::= X | Cc ; Cc ::= Bb | X ;", "1:40", "`Bb` a member of `Cc`"),
        ],
    );
}

#[test]
fn asdl_syntax() {
    check(
        "g.asdl",
        &[
            ("", "1:1", "`module Name { ... }`"),
            ("a = B", "1:1", "`module Name { ... }`"),
            ("module M { }", "1:12", "a definition"),
            ("module M { a = B", "1:17", "write `}`"),
            ("module M { a = B } x", "1:20", "nothing after"),
            ("module M { a = B C }", "1:18", "`|` between"),
            ("module M { a = B | c = D }", "1:19", "constructor is missing"),
            ("module M { a = int }", "1:16", "`Name(int)`"),
            ("module M { a = (int x b = C }", "1:22", "write `)`"),
            ("module M { a = (x: int) }", "1:18", "`type name`"),
            ("module M { a = B attributes }", "1:29", "list of fields"),
            ("module M { a ::= B }", "1:14", "expected `=`"),
        ],
    );
}

#[test]
fn asdl_dialects() {
    check(
        "g.asdl",
        &[
            ("module M (imports N) { a = B(other x) }", "1:11", "imports are not"),
            ("module M (import N alias O) { a = B }", "1:11", "imports are not"),
            ("include \"n.asdl\"\nmodule M { a = B }", "1:1", "imports are not"),
            ("module M { use n { word } a = B(word w) }", "1:12", "imports are not"),
            ("module M { import N\n a = B }", "1:12", "imports are not"),
            ("module M { a = B(N.word w) }", "1:19", "another module"),
            ("module M { a = n.word }", "1:17", "another module"),
            ("module M { a = B(c x) } module N { c = D }", "1:25", "several modules"),
            ("module M { a = B | C %c  c = (int x) }", "1:22", "`%`"),
            ("module M { a = B | %c  c = (int x) }", "1:20", "`%`"),
            ("% note\nmodule M { a = B }", "1:1", "`%`"),
            ("module M { a = B(List[a] x) }", "1:22", "write `name*`"),
            ("module M { a = B } view C { }", "1:20", "views"),
        ],
    );
}

#[test]
fn asdl_meaning() {
    check(
        "g.asdl",
        &[
            ("module M { a = (constant) }", "1:17", "`types(constant = YourType)`"),
            ("module M { a = (strng x) }", "1:17", "did you mean `string`?"),
            ("module M { a = B  a = C }", "1:19", "already defined"),
            ("module M { a = B | B }", "1:20", "already defined"),
            ("module M { a = Bb_c | BbC }", "1:23", "both become `BbC`"),
            ("module M { a = (int x, int, int) }", "1:29", "`int other`"),
            ("module M { a = B(int x) attributes (int x) }", "1:22", "both called `x`"),
            ("module M { aa_b = ()  aa = B(int) }", "1:28", "`rules(aa::B(name = NewName))`"),
            ("module M { a = B(int) attributes (a was) }", "1:35", "write `a?`"),
        ],
    );
}

#[test]
fn one_run_finds_every_mistake_in_file_order() {
    let text = "Aa ::= Gone ;\nBb ::= ( Hidden ;\nCc ::= X X Hidden ;\nAa ::= ;";
    let found = outcome("g.tea", text, "").messages;
    let places: Vec<_> = found.iter().map(|message| message.split(' ').next().unwrap()).collect();
    assert_eq!(places, ["g.tea:1:8:", "g.tea:2:8:", "g.tea:3:10:", "g.tea:4:1:"]);
}

#[test]
fn a_repeated_mistake_is_one_error_that_lists_its_lines() {
    let found = |text: &str| outcome("g.asdl", text, "").messages;
    let first = "g.asdl:1:1: `#` does not start a comment; write `--`\n1 | # one\n  | ^\n";
    let comments = |count| format!("{}module M {{ a = B(a) }}", "# one\n".repeat(count));
    for (count, rest) in
        [(2, "line 2"), (3, "lines 2, 3"), (70, "lines 2, 3, 4, 5, 6, 7, 8, 9 and 61 more")]
    {
        assert_eq!(found(&comments(count)), [format!("{first}this mistake is repeated on {rest}")]);
    }
}

#[test]
fn a_habit_of_another_language_is_one_error() {
    let lines = |line: &str| -> String {
        (0..70).map(|n| line.replace('@', &n.to_string()) + "\n").collect()
    };
    for (line, place, advice) in [
        ("r@ ::= X ; # note @", "1:12", "write `--`"),
        ("r@ ::= X ; // note @", "1:12", "write `--`"),
        ("r@ ::= X ; /* note @ */", "1:12", "write `{- ... -}`"),
        ("r@ ::= X ; % note @", "1:12", "write `--`"),
        ("r@ = X ;", "1:4", "expected `::=`"),
        ("r@ ::= X, Y ;", "1:9", "found `,`"),
        ("r@ ::= 'x'? ;", "1:8", "found `'`"),
        ("r@ ::= café@:X ;", "1:8", "ASCII letters"),
        ("r@ ::= X<long ;", "1:9", "closing `>`"),
    ] {
        check("g.tea", &[(&lines(line), place, advice)]);
    }
    for (line, place, advice) in [
        ("r@ = (int x) # note @", "2:14", "write `--`"),
        ("r@ = (int x) // note @", "2:14", "write `--`"),
        ("r@ = (int x) /* note @ */", "2:14", "`--` before each line"),
        ("r@ = (int x) % note @", "2:14", "write `--`"),
        ("r@ = (int x) {- note @ -}", "2:14", "`--` before each line"),
        ("r@ = (int x);", "2:13", "found `;`"),
        ("r@ ::= (int x)", "2:4", "expected `=`"),
    ] {
        check("g.asdl", &[(&format!("module M {{\n{}}}", lines(line)), place, advice)]);
    }
}

#[test]
fn a_comment_may_touch_the_brace_of_a_module() {
    assert_eq!(outcome("g.asdl", "module M {-- note\n a = B(a) }", "").messages, [""; 0]);
}

#[test]
fn repeats_do_not_crowd_out_other_mistakes() {
    let found = outcome("g.tea", "# note\n".repeat(70) + "Aa ::= Gone ;", "").messages;
    assert!(matches!(&found[..], [_, last] if last.starts_with("g.tea:71:8: `Gone`")), "{found:?}");
}

#[test]
fn limits() {
    let many = |count: usize, one: fn(usize) -> String| (0..count).map(one).collect::<String>();
    let nodes = |count| many(count, |n| format!("Rule{n} ::= ;\n"));
    let fields = |count| format!("Aa ::=\n{};", many(count, |n| format!("f{n}:X\n")));
    let name = |count| format!("{} ::= ;", "a".repeat(count));
    let chain = |count| many(count, |n| format!("r{} ::= r{n} | X ;\n", n + 1)) + "r0 ::= ;";
    let ladder =
        many(20, |n| format!("r{m} ::= r{n} | s{n} ; s{m} ::= r{n} | s{n} ;\n", m = n + 1));
    let wide = many(300, |n| format!("r{n} ::= all | X ;\n"))
        + "all ::= X"
        + &many(254, |n| format!(" | T{n}"))
        + ";";
    for text in [nodes(8192), fields(256), name(128), chain(32), ladder + "r0 ::= ; s0 ::= ;"] {
        assert_eq!(outcome("g.tea", text, "").messages, [""; 0]);
    }
    check(
        "g.tea",
        &[
            (&nodes(8200), "8193:1", "at most 8192 nodes"),
            (&fields(300), "1:1", "at most 256 fields"),
            (&chain(100), "33:1", "at most 32 deep"),
            (&wide, "256:1", "at most 65536 pairs"),
            (&name(129), "1:1", "at most 128 characters"),
        ],
    );
    let found = outcome("g.tea", many(60, |n| format!("Rule{n} ::= Gone{n} ;\n")), "").messages;
    assert_eq!((found.len(), &*found[50]), (51, "g.tea: further mistakes not shown: 10"));
}

#[test]
fn a_file_that_cannot_be_read() {
    let folder = std::env::temp_dir().join(format!("ast-derive-{}", std::process::id()));
    std::fs::create_dir_all(folder.join("folder.tea")).unwrap();
    std::fs::write(folder.join("largest.tea"), " ".repeat(1 << 20)).unwrap();
    std::fs::write(folder.join("huge.tea"), " ".repeat((1 << 20) + 1)).unwrap();
    let failure = |name| GrammarFile::read(name, &folder.join(name)).err();
    let found = ["largest.tea", "huge.tea", "folder.tea", "missing.asdl"].map(failure);
    std::fs::remove_dir_all(&folder).unwrap();
    let [None, Some(huge), Some(not_a_file), Some(missing)] = found else { panic!("{found:?}") };
    assert!(huge.contains("at most 1 MiB"), "{huge}");
    assert!(not_a_file.contains("not a regular file"), "{not_a_file}");
    assert!(missing.contains(folder.join("missing.asdl").to_str().unwrap()), "{missing}");
}

#[test]
fn options_that_do_not_fit_the_file() {
    let text = "module M { expr = Num(int value) | Nil  pair = (expr first) }";
    for (written, advice) in [
        ("types(itn = u8)", "did you mean `int`?"),
        ("types(int = u8, \"int\" = u8)", "twice"),
        ("types(pair = u8)", "only its value types"),
        ("rules(exrp(node))", "did you mean `expr`?"),
        ("rules(Num(name = N))", "write `expr::Num`"),
        ("rules(pair(), pair())", "listed twice"),
        ("rules(pair(pack = f))", "`pair` is a production"),
        ("rules(expr(subtree))", "which `expr` is not"),
        ("rules(expr::Nil(subtree))", "which `expr::Nil` is not"),
        ("rules(pair(name = Expr))", "both become `Expr`"),
        ("rules(expr(meta(value: u8)))", "g.asdl:1:27: this field and metadata"),
    ] {
        let found = outcome("g.asdl", text, written).messages;
        assert!(matches!(&found[..], [only] if only.contains(advice)), "{written}: {found:?}");
    }
}

#[test]
fn a_malformed_option_is_the_only_error() {
    for (written, advice) in [
        ("file = g", "`file = \"grammar.tea\"`"),
        ("file = \"a.tea\", file = \"b.tea\"", "one file"),
        ("types = 1", "`types(constant = MyConstant)`"),
        ("types(IR::Node* = ())", "`types(\"IR::Node*\" = ())`"),
        ("rules(\"INT\")", "`rules(INT(meta(source: String)))`"),
        ("rules(INT)", "`rules(INT(meta(source: String)))`"),
        ("types(T = u8), rules(INT(mta(x: u8)))", "did you mean `meta`?"),
        ("types(T = u8), rules(INT(meta(x)))", "`meta(span: Span)`"),
        ("types(T = u8), rules(INT(name = A, name = B))", "given twice"),
    ] {
        let found = outcome("g.tea", "Aa ::= INT<T> ;", written).messages;
        assert!(matches!(&found[..], [only] if only.contains(advice)), "{written}: {found:?}");
    }
}

#[test]
fn the_module_and_the_file_share_their_names() {
    let text = b"module M { a = B(int) attributes (a was) }";
    let beside = |body| outcome_beside("g.asdl", text, "", body).messages;
    let default = quote!(impl Default for A {});
    assert_eq!(beside(default.clone()), [""; 0]);
    for item in [
        quote!(
            struct AB;
        ),
        quote!(
            use other::AB;
        ),
        quote!(
            type AB = u8;
        ),
    ] {
        let found = beside(quote!(#default #item));
        assert!(matches!(&found[..], [only] if only.starts_with("g.asdl:1:16: `B` becomes `AB`")));
    }
}

#[test]
fn a_clash_of_methods_can_be_waived() {
    let text = "Expr ::= Ref | Ref_mut ; Ref ::= ; Ref_mut ::= ;";
    check("g.tea", &[(text, "1:16", "without(as_ref_mut)")]);
    assert_eq!(outcome("g.tea", text, "without(as_ref_mut)").messages, [""; 0]);
    check(
        "g.asdl",
        &[
            ("module M { a = B attributes (int new) }", "1:34", "a method `new`"),
            ("module M { a = B attributes (int is_ab) }", "1:34", "a method `is_ab`"),
            ("module M { a = () attributes (int x, int with_x) }", "1:42", "a method `with_x`"),
        ],
    );
}
