"""The signatures that rust-analyzer inserts for each generated trait must compile as they are."""

import itertools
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
#[ast_core::grammar(in_place, api(default, transform, try_transform, observe))]
pub mod grammar { #[ast(node)] use crate::{Tree, Word}; }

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
    ("impl<'ast> lang::Fold<'ast>", RESULTS, "fold_script"),
    ("impl<'a> lang::Observe<'a>", "", "post_concat"),
    ("impl lang::Observe<'_>", "", "leave_node"),
    ("impl extended::Transform", "", "post_neg"),
    ("impl read::VisitMut", "", "post_text"),
    ("impl read::Transform", "", "post_arguments"),
    ("impl<'ast> read::Fold<'ast>", "type Expr = u8;", "fold_expr_call"),
    ("impl<'a> generic::Visit<'a, 'a, u8>", "", "post_pair"),
    ("impl<'s> generic::Transform<'s, u8>", "", "post_pair"),
    ("impl<'a> grammar::Visit<'a>", "", "post_word"),
    ("impl grammar::VisitMut", "", "post_word"),
    ("impl grammar::Transform", "", "post_tree"),
    ("impl grammar::TryTransform", ERROR, "post_tree"),
    ("impl<'a> grammar::Observe<'a>", "", "post_word"),
    ("impl Lower", "", "lower_stmt_list"),
    ("impl TryLower", ERROR, "lower_stmt_list"),
]
# The glob also brings in the private names beside a lowering, as if the impl stood next to it.
IMPORTS = ["use crate::{Lower, TryLower, extended, generic, grammar, lang, read};", "use crate::*;"]
# The traits with required methods. "Implement missing members" copies these word for word, so the
# impl has to import the nodes, and call its lifetime what the trait does.
REQUIRING = [
    ("use crate::lang::{self, *};", "impl<'ast> lang::Fold<'ast>", RESULTS),
    ("use crate::read::{self, *};", "impl<'ast> read::Fold<'ast>", "type Expr = u8;"),
    (IMPORTS[0], "impl Lower", ""),
    (IMPORTS[0], "impl TryLower", ERROR),
]


def program(modules):
    return f"#![allow(unused)]\n{GRAMMARS}{modules}\nfn main() {{}}\n"


def module(name, imports, start, items):
    return f"mod {name} {{ {imports} struct Pass;\n{start} for Pass {{\n{items}\n}} }}\n"


def check(editor, crate):
    (crate / "inserted.asdl").write_text(ASDL)
    impls = []

    def add(imports, start, items):
        # `lowered` is for calling and not for overriding, so its bounds may be hidden.
        shown = re.sub(r"fn lowered<.*", "", items)
        assert "__" not in shown, f"{start}: a hidden name is inserted: {items}"
        impls.append(module(f"inserted_{len(impls)}", imports, start, items))

    for imports, (start, types, wanted) in itertools.product(IMPORTS, IMPLS):
        offered = editor.insertions(program(module("asking", imports, start, types + " fn $")))
        signatures = [text for text in offered if re.search(r"^fn (?!__)", text, re.MULTILINE)]
        assert any(f"fn {wanted}(" in text for text in signatures), f"{start}: no {wanted} in {offered}"
        add(imports, start, types + "".join(f"\n{text} todo!() }}" for text in signatures))
    for imports, start, types in REQUIRING:
        asking = program(module("asking", imports, start, types + " $"))
        add(imports, start, types + editor.edits("Implement missing members", asking))
    editor.file.write_text(program("".join(impls)))
    subprocess.run(["cargo", "check", "--quiet"], cwd=crate, check=True)
