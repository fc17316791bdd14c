//! Grammars read from `.tea` and `.asdl` files have the whole API.

use ast_core::{Splice, Subtree, WILDCARD, grammar};

#[grammar(
    file = "tests/grammars/shell.tea",
    types("Os::Handle*" = u32),
    meta(line: u32),
    rules(Literal(meta(source: String)), Command(pack = group), Simple_command(name = Run)),
    derive(serde::Serialize, serde::Deserialize),
    api(visit, visit_mut, transform, try_transform, fold, patterns, reflect)
)]
mod shell {
    fn group(commands: Vec<Command>) -> Command {
        Group::new(commands).into()
    }

    impl Run {
        pub fn plain(words: Vec<Word>) -> Command {
            Run::new(false, false, words, None).into()
        }
    }
}

#[grammar(file = "tests/grammars/query.asdl", types(constant = Constant, int = u32))]
mod query {
    pub enum Constant {
        Int(i64),
    }
}

#[grammar(file = "tests/grammars/outline.asdl", rules(section(subtree)))]
mod outline {}

#[grammar(file = "tests/grammars/names.tea")]
mod names {}

mod tea {
    use super::shell::*;
    use super::*;

    fn echo(word: impl Into<Word>) -> Command {
        Run::plain(vec![TokenText::new("echo").into(), word.into()])
    }

    #[test]
    fn fields_have_the_documented_names_and_types() {
        let Run { is_negated, is_background, words, redirect, line } =
            Run::new(true, false, vec![], None);
        let fields: (bool, bool, Vec<Word>, Option<Redirect>, u32) =
            (is_negated, is_background, words, redirect, line);
        assert_eq!(fields, (true, false, vec![], None, 0));

        let _: fn(If) -> Option<Vec<Command>> = |node| node.else_;
        let _: fn(Array) -> Vec<Option<Word>> = |node| node.words;
        let _: fn(Redirect) -> Option<Subtree<Redirect>> = |node| node.next;
        let _: fn(TokenInt, TokenReal, TokenBool) -> (i64, f64, bool) =
            |int, real, bool| (int.value, real.value, bool.value);
        let _: fn(TokenText, TokenHandle) -> (String, u32) =
            |text, handle| (text.value, handle.value);
    }

    #[test]
    fn a_visitor_sees_tokens_in_order() {
        struct Texts(Vec<String>);
        impl Visit<'_> for Texts {
            fn pre_token_text(&mut self, node: &TokenText) {
                self.0.push(node.value.clone());
            }
        }
        let array = Array::new(vec![None, Some(TokenText::new("b").into())]);
        let mut texts = Texts(Vec::new());
        Pipeline::new(echo(TokenText::new("a")), echo(array)).visit(&mut texts);
        assert_eq!(texts.0, ["echo", "a", "echo", "b"]);
    }

    #[test]
    fn pack_lets_a_command_become_two_in_any_slot() {
        struct Twice;
        impl Transform for Twice {
            fn post_nop(&mut self, _: Box<Nop>) -> Splice<Command> {
                [echo(TokenInt::new(1)), echo(TokenInt::new(2))].into()
            }
        }
        let two = || vec![echo(TokenInt::new(1)), echo(TokenInt::new(2))];
        let script = Script::new(vec![If::new(Nop::new(), vec![Nop::new().into()], None).into()]);
        let expected = Script::new(vec![If::new(Group::new(two()), two(), None).into()]);
        assert_eq!(script.transform(&mut Twice), expected);
    }

    #[test]
    fn metadata_of_a_choice_is_on_each_production_below_it() {
        let hex = TokenInt { source: "0x10".into(), ..TokenInt::new(16) };
        assert_ne!(hex, TokenInt::new(16));
        assert!(hex.content_eq(&TokenInt::new(16)));
        assert!(hex.matches(pat::token_int(16)));
        assert_eq!(Literal::from(hex).source(), "0x10");
        assert_eq!(TokenNil::new().source, "");
    }

    #[test]
    fn derives_reach_every_rule() {
        let command = echo(TokenReal::new(0.5));
        let json = serde_json::to_string(&command).unwrap();
        assert!(json.contains(r#"{"Literal":{"TokenReal":{"value":0.5,"#), "{json}");
        assert_eq!(serde_json::from_str::<Command>(&json).unwrap(), command);
    }

    #[test]
    fn a_rule_that_contains_itself_is_safe_at_any_depth() {
        let mut chain = Redirect::new(TokenFd::new(0), TokenNil::new(), None);
        for _ in 0..100_000 {
            chain = Redirect::new(TokenFd::new(1), TokenNil::new(), Some(chain.into()));
        }
        assert!(chain.clone() == chain);
        assert_eq!(chain.find_all::<TokenFd>().count(), 100_001);
    }
}

mod asdl {
    use super::query::*;
    use super::*;

    fn int(value: i64) -> Expr {
        ExprLiteral::new(Constant::Int(value)).into()
    }

    fn select(filter: Expr) -> Query {
        let columns = vec![Column::new(ExprStar::new(), None)];
        QuerySelect::new(columns, "t", Some(filter), Some(1u32)).into()
    }

    #[test]
    fn constructors_are_prefixed_productions() {
        let Query::Union(union) = QueryUnion::new(select(int(1)), select(int(2))).into() else {
            panic!("not a union");
        };
        assert_eq!(union.1.as_query_select().unwrap().where_, Some(int(2)));
        let call = ExprCall::new("f", vec![None, Some(ExprQuery::new(select(int(1))).into())]);
        assert_eq!(call.identifier, "f");
        let kinds: Vec<_> = call.descendants().map(|node| node.kind().name()).collect();
        assert_eq!(
            kinds,
            ["ExprCall", "ExprQuery", "QuerySelect", "Column", "ExprStar", "ExprLiteral"]
        );
    }

    #[test]
    fn patterns_and_rewrites_work() {
        let sum = ExprBinOp::new(int(7), Operator::Add, int(0));
        let simpler = select(sum.into()).rewrite(|expr: Expr| {
            let zero = pat::expr_literal(Constant::Int(0));
            let adds_zero = expr.matches(pat::expr_bin_op(WILDCARD, Operator::Add, zero));
            match expr {
                Expr::BinOp(sum) if adds_zero => sum.into_inner().left,
                other => other,
            }
        });
        assert_eq!(simpler, select(int(7)));
    }

    #[test]
    fn attributes_are_metadata() {
        let folded = int(3).with_line(9).with_original(Some(int(1)));
        assert_eq!(*folded.line(), 9);
        assert!(folded.content_eq(&int(3)));
        assert_eq!(folded.descendants().count(), 1);
        assert_eq!(Column::new(folded, None).place, Place { line: 0, side: Side::Left });
    }
}

#[test]
fn subtree_makes_a_cycle_through_a_list_safe_at_any_depth() {
    let mut section = outline::Section::new("leaf", vec![]);
    for _ in 0..100_000 {
        section = outline::Section::new("part", vec![Subtree::new(section)]);
    }
    assert!(section.clone() == section);
}

/// Cargo rebuilds a crate when a file in its dependency list changes.
#[test]
fn a_grammar_file_is_an_input_of_the_crate() {
    let inputs = std::fs::read_to_string(std::env::current_exe().unwrap().with_extension("d"));
    assert!(inputs.unwrap().contains("shell.tea"));
}

#[test]
fn rules_may_take_the_names_that_generated_code_uses() {
    use names::*;
    let text = String::new(TokenText::new("a"), std::option::Option::Some(Self_.into()));
    let tree = Option::from(Vec::new(vec![text.into(), None.into()]));
    let kinds = tree.descendants().map(|node| node.kind().name());
    assert!(kinds.eq(["Vec", "String", "TokenText", "Self_", "None"]));
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unlisted;

#[grammar(file = "tests/grammars/query.asdl", types(constant = super::Unlisted), api(reflect))]
mod unlisted {}

#[test]
fn a_type_that_types_names_is_known_also_to_a_derived_grammar() {
    #[grammar(extends = super::unlisted)]
    mod longer {
        pub struct Added(pub crate::Unlisted);
    }

    assert_eq!(longer::Kind::ALL.len(), unlisted::Kind::ALL.len() + 1);
}
