//! The items that valid files become.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{code, outcome};

/// The tokens without docs, spaces, `pub`, `__ast::`, and the `node` of a struct.
fn plain(tokens: TokenStream) -> String {
    let mut text = String::new();
    for tree in tokens {
        match tree {
            TokenTree::Group(group) => match (group.delimiter(), plain(group.stream())) {
                (Delimiter::Bracket, inner) if inner.starts_with("doc=") => drop(text.pop()),
                (Delimiter::Bracket, inner) => text += &format!("[{inner}]"),
                (Delimiter::Brace, inner) => text += &format!("{{{inner}}}"),
                (_, inner) => text += &format!("({inner})"),
            },
            other => text += &other.to_string(),
        }
    }
    text.replace("__ast::", "").replace("#[ast(node)]pubstruct", "pubstruct").replace("pub", "")
}

#[track_caller]
fn check(path: &str, text: &str, options: &str, expected: &str) {
    let outcome = outcome(path, text, options);
    assert_eq!(outcome.messages, [""; 0]);
    assert_eq!(plain(outcome.items), plain(expected.parse().unwrap()));
}

#[test]
fn terms_become_fields() {
    check(
        "g.tea",
        r#"XML_call ::= arg type:arg? arg* more:arg+ lazy:arg*? gaps:arg?* "by name"? is_ref:"&"? OP ;
           arg ::= ; Top ::= XML_call ;"#,
        "",
        "pub struct XmlCall {
            arg: Arg, type_: Option<Arg>, args: Vec<Arg>, more: Vec<Arg>, lazy: Option<Vec<Arg>>,
            gaps: Vec<Option<Arg>>, is_by_name: bool, is_ref: bool, op: TokenOp
         }
         pub struct Arg;
         pub struct Top { xml_call: XmlCall }
         pub struct TokenOp { value: String }",
    );
}

#[test]
fn a_token_has_the_type_of_any_one_use() {
    check(
        "g.tea",
        "Lit ::= INT | NIL<> | MAP< std::map<int, Foo *> > ; Pair ::= INT<long> NIL R2<double> ;",
        r#"types("std::map<int,Foo*>" = Table)"#,
        "#[ast(node)] pub enum Lit {
            #[ast(member)] TokenInt(TokenInt),
            #[ast(member)] TokenNil(TokenNil),
            #[ast(member)] TokenMap(TokenMap)
         }
         pub struct Pair { int: TokenInt, nil: TokenNil, r2: TokenR2 }
         pub struct TokenInt { value: i64 }
         pub struct TokenNil;
         pub struct TokenMap { value: Table }
         pub struct TokenR2 { value: f64 }",
    );
}

#[test]
fn settings_comments_and_cpp_are_ignored() {
    let settings = r#"prefix "A"; output_dir "x"; external class "X"; use list "L"; use string "S";
        use namespace "N"; use root "R"; use none "0"; {- a {- nested -} one -} -- {- to the end
        class ::= prefix ; prefix ::= class* ;"#;
    for cpp in ["", "#include <x>\n'", "class Node { \"", "class Node : Base { /* };"] {
        check(
            "g.tea",
            &format!("{settings}\n{cpp}"),
            "",
            "pub struct Class { prefix: Prefix } pub struct Prefix { classs: Vec<Class> }",
        );
    }
}

#[test]
fn only_fields_on_a_cycle_by_value_are_boxed() {
    check(
        "g.tea",
        "Top ::= Even ; Even ::= Odd? Leaf Top* ; Odd ::= Even ; Leaf ::= next:Leaf? ;",
        "",
        "pub struct Top { even: Even }
         pub struct Even { odd: Option<Subtree<Odd>>, leaf: Leaf, tops: Vec<Top> }
         pub struct Odd { even: Subtree<Even> }
         pub struct Leaf { next: Option<Subtree<Leaf>> }",
    );
}

#[test]
fn a_choice_passes_its_metadata_down_once() {
    check(
        "g.tea",
        "Top ::= Mid | NIL<> ; Mid ::= NIL | Leaf ; Leaf ::= ;",
        "rules(Top(meta(line: u32 = 1), pack = f), Mid(meta(line: u32 = 1)), Leaf(name = End))",
        "#[ast(pack = f)] #[ast(node)]
         pub enum Top { #[ast(member)] Mid(Mid), #[ast(member)] TokenNil(TokenNil) }
         #[ast(node)] pub enum Mid { #[ast(member)] TokenNil(TokenNil), #[ast(member)] End(End) }
         #[ast(meta(line: u32 = 1))] pub struct End;
         #[ast(meta(line: u32 = 1))] pub struct TokenNil;",
    );
}

#[test]
fn asdl_sums_products_and_attributes() {
    check(
        "g.asdl",
        r#"module M version "1" {
            expr = Add(expr, op, expr) | Call(identifier, expr?* args) | Self attributes (int? line)
            op = Plus | Minus
            pair = (string key, constant) attributes (int line)
        }"#,
        "types(constant = Vec<u8>, int = u32), rules(expr::Call(name = Apply, meta(pure: bool)))",
        "#[ast(meta(line: Option<u32>))] #[ast(node)] pub enum Expr {
            #[ast(name = ExprAdd)] Add(Expr, Op, Expr),
            #[ast(name = Apply)] #[ast(meta(pure: bool))]
            Call { identifier: String, args: Vec<Option<Expr>> },
            #[ast(name = ExprSelf)] Self_
         }
         #[ast(value)] pub enum Op { Plus, Minus }
         #[ast(meta(line: u32))] pub struct Pair { key: String, constant: Vec<u8> }",
    );
}

#[test]
fn a_sum_without_fields_is_a_node_when_it_must_be() {
    let node = "#[ast(node)] pub enum Op { #[ast(name = OpPlus)] Plus }";
    check("g.asdl", "module M { op = Plus }", "rules(op(node))", node);
    let with_line = format!("#[ast(meta(line: i64))] {node}");
    check("g.asdl", "module M { op = Plus attributes (int line) }", "", &with_line);
    check("g.asdl", "module M { op = Plus }", "rules(op(meta(line: i64)))", &with_line);
}

#[test]
fn only_a_product_of_values_may_become_a_value() {
    let text = "module M { pos = (int, side)  side = L | R  span = (pos, pos)  list = (list*)
                           top = (span)  attributes (pos start) }";
    let code = code(&outcome("g.asdl", text, "")).replace(' ', "");
    let is_node = |name| code.contains(&format!("#[ast(node)]pubstruct{name}"));
    assert_eq!(["Pos", "Span", "List", "Top"].map(is_node), [false, false, true, true]);
}

#[test]
fn a_definition_hides_a_built_in_type() {
    check(
        "g.asdl",
        "module M { bool = True | False  flag = (bool set) }",
        "",
        "#[ast(value)] pub enum Bool { True, False } pub struct Flag { set: Bool }",
    );
}

#[test]
fn a_marker_stays_text_in_the_docs() {
    let code = code(&outcome("g.tea", "Quote ::= tick:\"``<b>\"? ;", ""));
    assert!(code.contains(r#""```tick:\"``<b>\"?```""#), "{code}");
}
