"""Copies five crates from the registry into a folder, and has each adopt ast-core in place.

    adopt.py FOLDER

It only ever adds to their sources: derives, attributes and the one module. FOLDER/checks
is then a package that tests the results, with the SQL that sqlparser's package holds.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNTIME = HERE.parent.parent / "ast-core"
VERSIONS = {
    "sqlparser": "0.64.0",
    "minijinja": "2.24.0",
    "graphql-parser": "0.4.1",
    "lang-c": "0.15.1",
    "full_moon": "3.0.0",
}
DERIVE = "#[derive(ast_core::Node)]"
DECLARATION = r"pub (?:struct|enum) "

SQLPARSER = """
/// The walks of ast-core.
#[cfg(feature = "in_place")]
#[cfg_attr(feature = "only_visitors", ast_core::grammar(in_place, api(visit, visit_mut), roles(table: ObjectName)))]
#[cfg_attr(not(feature = "only_visitors"), ast_core::grammar(in_place, roles(table: ObjectName)))]
pub mod grammar {
    #[ast(node)]
    use crate::ast::{
        Expr, GroupByExpr, Ident, OrderBy, OrderByExpr, Query, Select, Statement, TableFactor,
        ValueWithSpan,
    };
    use crate::ast::ObjectName;
}
"""

MINIJINJA = """
/// The walks of ast-core.
#[ast_core::grammar(in_place, api(default, transform, observe), values(Span, crate::Value))]
pub mod grammar {
    use crate::compiler::{ast, tokens::Span};
    #[ast(node)]
    type Stmt<'a> = ast::Stmt<'a>;
    #[ast(node)]
    type Expr<'a> = ast::Expr<'a>;
    #[ast(node)]
    type Var<'a> = ast::Var<'a>;
    #[ast(node)]
    use ast::Const;
}
"""

GRAPHQL = """
/// The walks of ast-core.
#[ast_core::grammar(in_place, api(default, transform, observe), values(crate::Pos))]
pub mod grammar {
    use crate::query::{self, Text};
    #[ast(node)]
    type Document<'a, T: Text<'a>> = query::Document<'a, T>;
    #[ast(node)]
    type Field<'a, T: Text<'a>> = query::Field<'a, T>;
    #[ast(node)]
    type Value<'a, T: Text<'a>> = query::Value<'a, T>;
    #[ast(node)]
    type Schema<'a, T: Text<'a>> = crate::schema::Document<'a, T>;
    #[ast(node)]
    type FieldDefinition<'a, T: Text<'a>> = crate::schema::Field<'a, T>;
}
"""

LANG_C = """
extern crate ast_core;

/// The walks of ast-core.
#[ast_core::grammar(in_place, api(default, transform), values(crate::span::Span))]
pub mod grammar {
    #[ast(node)]
    use crate::ast::{Declarator, Expression, Identifier, Statement, TranslationUnit};
}
"""

FULL_MOON = """
/// The walks of ast-core.
#[ast_core::grammar(in_place, values(crate::tokenizer::Token))]
pub mod grammar {
    #[ast(node)]
    use crate::ast::{Ast, Block, Expression, FunctionCall, Stmt};
}
"""


def fetch(folder):
    """Each crate's sources, by name."""
    package = folder / "fetch"
    (package / "src").mkdir(parents=True)
    (package / "src/lib.rs").touch()
    pins = "".join(f'{name} = "={version}"\n' for name, version in VERSIONS.items())
    header = '[package]\nname = "fetch"\nedition = "2024"\n[workspace]\n[dependencies]\n'
    (package / "Cargo.toml").write_text(header + pins)
    command = ["cargo", "metadata", "--quiet", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=package))["packages"]
    return {own["name"]: Path(own["manifest_path"]).parent for own in packages}


def insert(path, pattern, addition):
    """Adds text before each match of `pattern`, and counts those."""
    text, count = re.subn(rf"(?m)(?={pattern})", addition, path.read_text())
    path.write_text(text)
    return count


def insert_before(path, pattern, line):
    return insert(path, f"^ *{pattern}", line + "\n")


def append(path, text):
    path.write_text(path.read_text() + text)


def depend(crate, more=""):
    dependency = f'\n[dependencies.ast-core]\npath = "{RUNTIME}"\n{more}\n[workspace]\n'
    append(crate / "Cargo.toml", dependency)


def sqlparser(crate):
    """Behind features, so that the cost can be measured. Its own visitor marks types and tables."""
    derive = '#[cfg_attr(feature = "in_place", derive(ast_core::Node))]'
    role = '#[cfg_attr(feature = "in_place", ast(role = table))]'
    own_derive = r'#\[cfg_attr\(\s*feature = "visitor",\s*derive\(Visit, VisitMut\)'
    own_role = r'#\[cfg_attr\(feature = "visitor", visit\(with = "visit_relation"\)'
    files = [path for path in (crate / "src").rglob("*.rs") if path.name != "visitor.rs"]
    types = sum(insert_before(path, own_derive, derive) for path in files)
    types += insert_before(crate / "src/ast/mod.rs", r"pub struct Ident \{", derive)
    roles = sum(insert(path, own_role, role + " ") for path in files)
    append(crate / "src/lib.rs", SQLPARSER)
    features = 'in_place = ["dep:ast-core"]\nonly_visitors = ["in_place"]'
    insert_before(crate / "Cargo.toml", r"std = \[\]", features)
    depend(crate, "optional = true")
    return f"{types} types, {roles} roles"


def minijinja(crate):
    types = insert_before(crate / "src/compiler/ast.rs", DECLARATION + "(?!CallType)", DERIVE)
    append(crate / "src/lib.rs", MINIJINJA)
    depend(crate)
    return f"{types} types"


def graphql_parser(crate):
    files = ["common.rs", "query/ast.rs", "schema/ast.rs"]
    pattern = DECLARATION + "(?!InvalidDirectiveLocation)"
    types = sum(insert_before(crate / "src" / name, pattern, DERIVE) for name in files)
    append(crate / "src/lib.rs", GRAPHQL)
    depend(crate)
    return f"{types} types"


def lang_c(crate):
    types = insert_before(crate / "src/ast.rs", DECLARATION, DERIVE)
    types += insert_before(crate / "src/span.rs", DECLARATION + "Node", DERIVE)
    append(crate / "src/lib.rs", LANG_C)
    depend(crate)
    return f"{types} types"


def full_moon(crate):
    """The feature `forgetful` leaves out the derive of the type that the most fields hold."""
    files = ["mod", "compound", "lua52", "lua54", "luau", "punctuated", "span"]
    pattern = DECLARATION + "(?!AstError|IntoIter|Iter)"
    types = sum(insert_before(crate / f"src/ast/{name}.rs", pattern, DERIVE) for name in files)
    derive = '#[cfg_attr(not(feature = "forgetful"), derive(ast_core::Node))]'
    types += insert_before(crate / "src/tokenizer/structs.rs", DECLARATION + "TokenReference", derive)
    append(crate / "src/lib.rs", FULL_MOON)
    insert_before(crate / "Cargo.toml", r"lua52 = \[\]", "forgetful = []")
    depend(crate)
    return f"{types} types"


def sql_in(crate):
    """Every string, code block and code span. The checks keep those that parse."""
    found = []
    for path in sorted([*crate.rglob("*.rs"), *crate.rglob("*.md")]):
        text = re.sub(r"(?m)^\s*//[/!] ?", "", path.read_text())
        found += re.findall(r"(?s)```\w*\n(.*?)```", text)
        found += re.findall(r"`([^`\n]+)`", text)
        found += re.findall(r'(?s)r#"(.*?)"#', text)
        # Each quote is tried as a start, so that a stray one hides nothing.
        for string in re.findall(r'(?s)"(?=((?:[^"\\]|\\.)*)")', text):
            found.append(re.sub(r"\\\n\s*", "", string).replace('\\"', '"').replace("\\n", "\n"))
    # What lies between two strings is Rust.
    return sorted({text for text in found if not re.search(r"\blet |assert|=> \{|\bfn ", text)})


def main():
    folder = Path(sys.argv[1])
    sources = fetch(folder)
    for name, adopt in zip(VERSIONS, [sqlparser, minijinja, graphql_parser, lang_c, full_moon]):
        shutil.copytree(sources[name], folder / name)
        print(f"{name}: {adopt(folder / name)}")
    shutil.copytree(HERE / "checks", folder / "checks")
    manifest = (HERE / "checks/manifest.toml").read_text()
    (folder / "checks/Cargo.toml").write_text(manifest.replace("RUNTIME", str(RUNTIME)))
    (folder / "checks/sql.txt").write_text("\0".join(sql_in(sources["sqlparser"])))


if __name__ == "__main__":
    main()
