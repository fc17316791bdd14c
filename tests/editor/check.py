"""What a user of rust-analyzer relies on. Takes the server, and a folder to make a crate in."""

import sys
from pathlib import Path

import insertions
from client import Editor

GRAMMAR = """
#[ast_core::grammar]
mod lang {
    pub struct Script { statements: Vec<Stmt> }
    pub enum Stmt {
        Echo { value: Expr },
    }
    pub enum Expr {
        BinOp { left: Expr, right: Expr },
        Num(i64),
        MORE
    }
}
use lang::*;
struct Pass;
"""
HOOK = "impl Transform for Pass { fn post_$ }"


def source(code, more=""):
    return GRAMMAR.replace("MORE", more) + code + "\nfn main() {}\n"


def contains(found, *wanted):
    assert all(word in found for word in wanted), f"{wanted} not in: {found}"


server, crate = sys.argv[1], Path(sys.argv[2])
runtime = Path(__file__).resolve().parents[2] / "ast-core"
(crate / "src").mkdir(parents=True, exist_ok=True)
(crate / "src/main.rs").write_text(source(""))
(crate / "Cargo.toml").write_text(
    f'[package]\nname = "edited"\nedition = "2024"\n[dependencies]\nast-core = {{ path = "{runtime}" }}\n[workspace]\n'
)
editor = Editor(server, crate)

contains(editor.completions(source(HOOK)), "post_bin_op", "post_echo")
contains(editor.completions(source("fn f(e: Expr) { e.$ }")), "as_bin_op", "transform", "descendants")
contains(editor.completions(source("fn f(e: Expr) { e.as_bin_op().unwrap().$ }")), "left")

variant = "BinOp { left: Expr, right: Expr },"
assert editor.definitions(source("fn f(_: Bin$Op) {}")) == {variant}
# For a name that is only generated, the attribute is offered too.
contains(editor.definitions(source("fn f(e: Expr) { e.as_bin$_op(); }")), variant)
contains(editor.definitions(source("fn f() { pat::bin$_op; }")), variant)
assert editor.definitions(source("fn f(n: BinOp) { n.ri$ght; }")) == {"right: Expr },"}

for half_typed in ["Neg { inner: }", "Neg { inner }", "Neg { inner: Ex }", "Neg(Vec<)", "Neg { inner: Expr, b }", "Neg Pos"]:
    contains(editor.completions(source(HOOK, half_typed)), "post_bin_op", "post_neg")

# A prefix may be unknown, a likely misspelling, a node or a value, and each changes what is generated.
FIELDS = [f"Neg {{ inner: {prefix}$ }}" for prefix in ["", "E", "Ex", "Exp", "Expr", "Stm", "Num", "u8"]]
FIELDS += ["Neg(Exp$)", "Neg(Vec<Exp$>)", "Neg(u8, Option<(Expr, Exp$r)>)", "Expr(Exp$)"]
APIS = ["visit", "visit_mut", "transform", "try_transform", "patterns", "reflect", "fold"]
for options in ["", "api()", "meta(line: u32)", f"api({', '.join(APIS)})"] + [f"api({api})" for api in APIS]:
    for field in FIELDS:
        found = editor.completions(source("", field).replace("grammar]", f"grammar({options})]")).split()
        assert "Expr" in found and "Stmt" in found, f"grammar({options}) with {field}: {found}"

GENERIC = "#[ast_core::grammar(api(visit))] mod typed { pub enum Term<Note> { Pair(Term<Note>, Note), FIELD } }"
for field in ["One(No$)", "One(Note$)", "One(Vec<Ter$>)"]:
    contains(editor.completions(source(GENERIC.replace("FIELD", field))), "Note", "Term")

configured = editor.completions(source(HOOK, "#[cfg(all())] On, #[cfg(any())] Off,"))
contains(configured, "post_bin_op", "post_on")
assert "post_off" not in configured

matching = "fn f(e: &Expr) { ast_core::ast_match!(match e { BinOp { left: Num(number), .. } => { ARM } _ => {} }) }"
contains(editor.completions(source(matching.replace("ARM", "number.p$;"))), "pow")

LOWERING = """
#[ast_core::grammar(api())]
mod plain {
    pub struct Script { statements: Vec<Stmt> }
    pub enum Stmt { Print(Expr) }
    pub enum Expr { BinOp { left: Num, right: Expr }, Num(i64) }
}
#[ast_core::lowering(from = lang, to = plain)]
trait Lower {}
impl Lower for Pass { BODY }
"""
required = [
    "fn lower_echo(&mut self, node: lang::Echo) -> ::ast_core::Splice<plain::Stmt>",
    "fn lower_expr_to_num(&mut self, node: lang::Expr) -> plain::Num",
]
offered = editor.edits("Implement missing members", source(LOWERING.replace("BODY", "$")))
contains("".join(offered.split()), *("".join(hook.split()) for hook in required))
assert offered.count("fn ") == len(required), offered
contains(editor.completions(source(LOWERING.replace("BODY", "fn lower_$"))), "lower_echo", "lower_stmt_list")
contains(editor.completions(source(LOWERING.replace("BODY", "fn lower_echo(&mut self) { self.$ }"))), "rebuild_bin_op")

EXTENDED = "#[ast_core::grammar(extends = super::lang, remove(Num))] mod extended { pub enum Expr { FIELD } }"
for field in [*FIELDS[:6], *FIELDS[7:], "BinOp { left: Stm$ }"]:
    contains(editor.completions(source(EXTENDED.replace("FIELD", field))).split(), "Expr", "Stmt")
inherited = editor.completions(source(EXTENDED.replace("FIELD", "Neg(Expr)") + HOOK.replace("Tr", "extended::Tr")))
contains(inherited, "post_bin_op", "post_neg")
assert "post_num" not in inherited

IN_PLACE = """
#[derive(ast_core::Node)] pub enum Term { Pair(Box<Term>, Word), FIELD }
#[derive(ast_core::Node)] pub struct Word { text: String }
#[ast_core::grammar(in_place)] mod grammar { #[ast(node)] use crate::{Term, Word}; }
"""
for field, code, wanted in [
    ("", "impl grammar::Visit<'_> for Pass { fn pre_$ }", ["pre_term", "pre_word"]),
    ("One(Vec<)", "impl grammar::Visit<'_> for Pass { fn pre_$ }", ["pre_term", "pre_word"]),
    ("", "fn f(t: Term) { t.$ }", ["visit", "find_all"]),
    ("", "fn f(t: Term) { t.find_all::<Word>().next().unwrap().$ }", ["text"]),
    ("One(Wo$)", "", ["Word"]),
]:
    contains(editor.completions(source(IN_PLACE.replace("FIELD", field) + code)), *wanted)

# What the manual says of an edit to a grammar file.
FROM_FILE = '#[ast_core::grammar(file = "edited.tea")] mod read {BODY} fn f() { read::$ }'
(crate / "edited.tea").write_text("Before ::= NAME ;")
contains(editor.completions(source(FROM_FILE.replace("BODY", ""))), "Before")
(crate / "edited.tea").write_text("After ::= NAME ;")
contains(editor.completions(source(FROM_FILE.replace("BODY", ""))), "Before")
contains(editor.completions(source(FROM_FILE.replace("BODY", "\n"))), "After")

insertions.check(editor, crate)

# The size that the manual promises. Each API comes from an expansion of its own.
EVERY_API = "api(default, try_transform, fold, observe, content_hash)"
LARGE = f"#[ast_core::grammar({EVERY_API}, meta(line: u32))] mod large {{\n"
for choice in range(300):
    fields = f"a: C{(choice + 1) % 300}<'src>, b: Vec<C{choice}<'src>>, c: &'src str"
    variants = "".join(f"P{choice}x{n} {{ {fields} }}, " for n in range(9))
    LARGE += f"pub enum C{choice}<'src> {{ {variants}}}\n"
LARGE += "}\nstruct Pass;\n"


def in_large(code):
    return editor.completions(LARGE + code + "\nfn main() {}\n")


traits = ["Visit", "VisitMut", "Transform", "TryTransform", "Fold", "Observe"]
contains(in_large("fn f() { large::$ }").split(), "P299x8", "Kind", "pat", *traits)
contains(in_large("fn f(e: large::C299) { e.$ }"), "as_p299x8", "with_line")
contains(in_large("use large::*; fn f(e: C299) { e.$ }"), "transform", "descendants", "content_eq")
contains(in_large("fn f() { large::pat::p299$ }"), "p299x8")

editor.process.kill()
print("rust-analyzer completes with code that compiles, navigates, and survives half-typed code")
