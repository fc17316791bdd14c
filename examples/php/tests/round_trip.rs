//! Printing a random tree and reading it back gives the same tree.

use ast_core::ast_match;
use ast_core::print::assert_round_trip;
use fastrand::Rng;

use crate::common::Source;
use crate::common::printing::assert_no_spare_brackets;
use crate::common::random::spelt;
use crate::language::*;

const ALPHABET: &str = "\\\"'${}[-?>anux1 \n\r\t\0\x1b\u{85}é";

/// Makes a random tree one that the language can spell, and fills its strings with what needs escaping.
struct Spell<'a>(&'a mut Rng);

impl VisitMut for Spell<'_> {
    /// A namespace stands only at the top, and among other namespaces.
    fn pre_block(&mut self, block: &mut Vec<Statement>) {
        block.retain(|statement| !statement.is_namespace());
    }

    fn post_statement(&mut self, node: &mut Statement) {
        ast_match!(match node {
            Echo { values } if values.is_empty() => values.push(Int::new(1).into()),
            Function { name, params } => {
                *name = "f".into();
                params.fill("p".into());
            }
            Class { name, parent } =>
                (*name, *parent) = ("C".into(), parent.as_ref().map(|_| "B".into())),
            _ => {}
        })
    }

    fn post_property(&mut self, node: &mut Property) {
        node.name = "p".into();
    }

    fn post_method(&mut self, node: &mut Method) {
        node.name = "m".into();
        node.params.fill("p".into());
    }

    fn post_comment(&mut self, node: &mut Comment) {
        node.text = "// note".into();
    }

    fn post_place(&mut self, node: &mut Place) {
        ast_match!(match node {
            Var { name } | Access { name } => *name = "a".into(),
        })
    }

    fn post_expr(&mut self, node: &mut Expr) {
        ast_match!(match node {
            Call { name } | MethodCall { name } | New { class: name } | Constant { name } => {
                *name = "f".into()
            }
            Int(value) => *value = value.rem_euclid(10),
            Str(text) => {
                let alphabet: Vec<char> = ALPHABET.chars().collect();
                *text =
                    (0..self.0.usize(..6)).map(|_| *self.0.choice(&alphabet).unwrap()).collect();
            }
            _ => {}
        })
    }
}

pub fn script(rng: &mut Rng, bytes: usize) -> Script {
    spelt!(Script, rng, bytes, Spell(rng))
}

pub fn expr(rng: &mut Rng, bytes: usize) -> Expr {
    spelt!(Expr, rng, bytes, Spell(rng))
}

#[test]
fn a_printed_tree_reads_back_the_same_and_needs_all_its_brackets() {
    let read = |text: &str| parse(&Source::new("test", text));
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        assert_round_trip!(Php::default(), &script(rng, 2_000), read);

        let script = Script::new(vec![Eval::new(expr(rng, 400)).into()]);
        let text = assert_round_trip!(Php::default(), &script, read);
        assert_no_spare_brackets(&text, |text| {
            read(text).is_ok_and(|it| it.content_eq(&script) && !selects_from_atom(&it, text))
        });
    }
}

/// Our parser reads `1->a` and `new C()->a`, which PHP does not. The printer brackets every atom there.
fn selects_from_atom(script: &Script, text: &str) -> bool {
    let is_atom = |it: &&Expr| it.is_new() || it.is_constant() || it.is_int() || it.is_str();
    script
        .find_all::<Expr>()
        .filter(is_atom)
        .any(|it| text[it.span().range().end..].starts_with("->"))
}
