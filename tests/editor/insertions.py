"""The signatures that rust-analyzer inserts for each generated trait must compile as they are."""

import re
import subprocess

# Each form of signature is here: boxed and plain nodes, every kind of result, hooks on other types,
# the fields that `Fold` passes on, the types that a grammar file leads to, and parameters.
GRAMMARS = """
#[ast_core::grammar(api(default, try_transform, fold, observe), hooks(names: Vec<String>))]
pub mod lang {
    pub struct Script { statements: Vec<Stmt>, doc: Option<Doc>, cells: Vec<Option<Cell>> }
    pub enum Stmt { Echo(Expr), Global(Vec<String>) }
    pub enum Expr { Concat(Expr, Expr), Num(i64) }
    pub struct Doc(String);
    pub struct Cell(u8);
}
#[ast_core::grammar(extends = super::lang, remove(Global, Concat))]
pub mod extended { pub enum Expr { Neg(Expr) } }
#[ast_core::grammar(file = "inserted.asdl", api(default, fold), hooks(text: String, arguments: Vec<Expr>))]
pub mod read {}
#[ast_core::grammar]
pub mod generic { pub enum Term<'src, Note> { Pair(Vec<Term<'src, Note>>, Note), Name(&'src str) } }

#[derive(ast_core::Node)] pub enum Tree { Fork(Vec<Tree>, Word), Tip }
#[derive(ast_core::Node)] pub struct Word { pub text: String }
#[ast_core::grammar(in_place, api(default, try_transform, observe))]
pub mod listed { #[ast(node)] use crate::{Tree, Word}; }

#[ast_core::lowering(from = lang, to = extended)]
pub trait Lower {}
#[ast_core::lowering(from = &lang, to = extended)]
pub trait TryLower { type Error; }
"""
ASDL = "module Calls { expr = Call(identifier function, expr* arguments, expr? rest) | Name(identifier id) }"

ERROR = "type Error = ();"
RESULTS = "".join(f"type {node} = u8;" for node in ["Script", "Stmt", "Expr", "Doc", "Cell"])
# The start of an impl, its associated types, and a method that has to be among those offered.
IMPLS = [
    ("impl<'a> lang::Visit<'a>", "", "enter_node"),
    ("impl lang::Visit<'_>", "", "pre_names"),
    ("impl<'a> lang::Visit<'a, Result<(), u8>>", "", "post_concat"),
    ("impl lang::VisitMut", "", "post_concat"),
    ("impl lang::Transform", "", "post_concat"),
    ("impl lang::TryTransform", ERROR, "post_names"),
    ("impl<'a> lang::Fold<'a>", RESULTS, "fold_script"),
    ("impl<'a> lang::Observe<'a>", "", "post_concat"),
    ("impl lang::Observe<'_>", "", "leave_node"),
    ("impl extended::Transform", "", "post_neg"),
    ("impl read::VisitMut", "", "post_text"),
    ("impl read::Transform", "", "post_arguments"),
    ("impl<'a> read::Fold<'a>", "type Expr = u8;", "fold_expr_call"),
    ("impl<'a> generic::Visit<'a, 'a, u8>", "", "post_pair"),
    ("impl<'s> generic::Transform<'s, u8>", "", "post_pair"),
    ("impl<'a> listed::Visit<'a>", "", "post_word"),
    ("impl listed::VisitMut", "", "post_word"),
    ("impl listed::Transform", "", "post_tree"),
    ("impl listed::TryTransform", ERROR, "post_tree"),
    ("impl<'a> listed::Observe<'a>", "", "post_word"),
    ("impl Lower", "", "lower_stmt_list"),
    ("impl TryLower", ERROR, "lower_stmt_list"),
]


def program(modules):
    return f"#![allow(unused)]\n{GRAMMARS}{modules}\nfn main() {{}}\n"


def module(name, start, items):
    """The impl is in a module of its own, where no private name of a grammar or lowering is in scope."""
    imports = "use crate::{Lower, TryLower, extended, generic, lang, listed, read};"
    return f"mod {name} {{ {imports} struct Pass;\n{start} for Pass {{\n{items}\n}} }}\n"


def check(editor, crate):
    (crate / "inserted.asdl").write_text(ASDL)
    modules = ""
    for number, (start, types, wanted) in enumerate(IMPLS):
        offered = editor.insertions(program(module("asking", start, types + " fn $")))
        signatures = [text for text in offered if re.search(r"^fn (?!__)", text, re.MULTILINE)]
        assert any(f"fn {wanted}(" in text for text in signatures), f"{start}: no {wanted} in {offered}"
        hidden = [text for text in signatures if "__" in text]
        assert not hidden, f"{start}: a hidden name is inserted: {hidden}"
        methods = "".join(f"\n{text} todo!() }}" for text in signatures)
        modules += module(f"completed_{number}", start, types + methods)
    for number, (start, types, _) in enumerate(IMPLS):
        if "Fold" in start or "Lower" in start:
            methods = editor.edits("Implement missing members", program(module("asking", start, types + " $")))
            assert "fn " in methods and "__" not in methods, f"{start}: {methods}"
            modules += module(f"implemented_{number}", start, types + methods)
    editor.file.write_text(program(modules))
    subprocess.run(["cargo", "check", "--quiet"], cwd=crate, check=True)
