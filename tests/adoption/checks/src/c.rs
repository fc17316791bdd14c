//! lang-c, whose nodes stand in a wrapper with a span.

use lang_c::ast::{Declarator, Expression, Identifier, Statement, TranslationUnit};
use lang_c::driver::{Config, parse_preprocessed};
use lang_c::grammar::*;
use lang_c::span::Span;
use lang_c::visit as own;

const PROGRAM: &str = r#"
typedef struct cell { int value : 4; struct cell *next; } cell;
enum colour { RED = 1 << 0, GREEN = RED + 1 };
static const int table[2][2] = { [0] = { 1, 2 }, [1][1] = sizeof(cell) };
_Static_assert(GREEN > RED, "order");

int sum(const cell *list, int (*weigh)(int, enum colour), ...) {
    int total = 0, sizes[GREEN * 2];
    for (int step = 0; list && step < 100; list = list->next, step++) {
        switch (list->value) {
        case RED: continue;
        default: total += weigh((int) list->value, GREEN) ? sizes[step % 4] : -1;
        }
        if (total > 9) goto done; else do { total--; } while (total & 1);
    }
done:
    return _Generic(total, int: ((cell) { .value = total }).value, default: ({ 0; }));
}
"#;

fn program() -> TranslationUnit {
    parse_preprocessed(&Config::with_gcc(), PROGRAM.to_owned()).unwrap().unit
}

#[derive(Default)]
struct Seen<'ast> {
    names: Vec<&'ast str>,
    expressions: usize,
    statements: usize,
    declarators: usize,
}

impl<'ast> own::Visit<'ast> for Seen<'ast> {
    fn visit_identifier(&mut self, identifier: &'ast Identifier, _: &'ast Span) {
        self.names.push(&identifier.name);
    }

    fn visit_expression(&mut self, expression: &'ast Expression, span: &'ast Span) {
        self.expressions += 1;
        own::visit_expression(self, expression, span);
    }

    fn visit_statement(&mut self, statement: &'ast Statement, span: &'ast Span) {
        self.statements += 1;
        own::visit_statement(self, statement, span);
    }

    fn visit_declarator(&mut self, declarator: &'ast Declarator, span: &'ast Span) {
        self.declarators += 1;
        own::visit_declarator(self, declarator, span);
    }
}

#[test]
fn searches_find_what_its_own_visitor_does() {
    let (program, mut seen) = (program(), Seen::default());
    own::Visit::visit_translation_unit(&mut seen, &program);
    assert!(seen.expressions > 50);

    assert_eq!(Vec::from_iter(program.find_all::<Identifier>().map(|it| &it.name)), seen.names);
    assert_eq!(program.find_all::<Expression>().count(), seen.expressions);
    assert_eq!(program.find_all::<Statement>().count(), seen.statements);
    assert_eq!(program.find_all::<Declarator>().count(), seen.declarators);
}

#[test]
fn a_rewrite_renames_every_use() {
    let renamed = program().rewrite(|Identifier { name }| Identifier { name: name.to_uppercase() });
    let uses = renamed.find_all::<Identifier>().filter(|it| it.name == "TOTAL");
    assert_eq!(uses.count(), PROGRAM.matches("total").count());
}
