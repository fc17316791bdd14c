//! `assert_round_trip!`.

use ast_core::print::*;

use crate::language::*;
use crate::panic_message;

#[test]
fn spans_do_not_count_and_the_text_is_returned() {
    let program = parse("  f( a ,b ) ;").unwrap();
    assert_eq!(assert_round_trip!(C, &program, parse), "f(a, b);\n");
}

#[test]
fn a_failure_shows_the_first_difference_and_the_text() {
    let program = Program::new(vec![Eval::new(Negate::new(Atom::new("a + b"))).into()]);
    let message = panic_message(|| assert_round_trip!(C, &program, parse));
    assert!(message.contains("the trees differ at `body[0].value`"), "{message}");
    assert!(message.ends_with("the text:\n-a + b;\n"), "{message}");
}

#[test]
fn any_tree_with_equality_and_debug_will_do() {
    let message = panic_message(|| assert_round_trip!(C, &12, |text| text[1..].parse::<u8>()));
    assert!(message.ends_with("\n  left: 12\n right: 2\nthe text:\n12"), "{message}");
    let message = panic_message(|| assert_round_trip!(C, &'a', |_| "".parse::<char>()));
    assert!(message.starts_with("the printed text does not parse: ParseCharError"), "{message}");
}

#[ast_core::grammar(api())]
mod bare {
    pub struct Word(String);
}

impl Print<C> for bare::Word {
    fn print(&self, out: &mut Printer<C>) {
        out.token(&self.0)
    }
}

#[test]
fn a_grammar_needs_no_api() {
    let word = bare::Word::new("a");
    assert_round_trip!(C, &word, |text| Some(bare::Word::new(text)));
    let message = panic_message(|| assert_round_trip!(C, &word, |_| Some(bare::Word::new("b"))));
    assert!(message.contains("\"b\""), "{message}");
}
