//! Parses the Abstract Syntax Description Language.

use super::cursor::{Cursor, Stuck};
use super::lexer::{Class, is_valid_name};
use super::syntax::{Constructor, Content, Format, ParsedFile, Rule, RuleBody, Term};
use crate::errors::file::Report;

pub fn parse<'a>(text: &'a str, report: &mut Report) -> ParsedFile<'a> {
    let mut cursor = Cursor::new(text, Format::Asdl, report);
    let mut rules = Vec::new();
    let opened = header(&mut cursor).is_ok();
    if !opened {
        cursor.skip_until(at_boundary);
    }
    while !cursor.at(Class::End) && !cursor.sees(0, "}") {
        if definition(&mut cursor, &mut rules).is_err() {
            cursor.skip_until(at_boundary);
        }
    }
    if rules.is_empty() && !cursor.report.has_mistakes_in_file() {
        expected(&mut cursor, "a definition, such as `expr = Num(int value)`");
    }
    if cursor.eat("}") {
        if !cursor.at(Class::End) {
            expected(&mut cursor, "nothing after the module's `}`");
            cursor.skip_until(|_| false);
        }
    } else if opened && !cursor.gaps.skipped.contains("}") {
        cursor.missing("the module has no end; write `}`");
    }
    ParsedFile { rules, gaps: cursor.gaps }
}

/// Whether parsing can resume here after a syntax error: at a definition, or at the file's last
/// `}`.
fn at_boundary(cursor: &Cursor<'_, '_>) -> bool {
    cursor.at_definition() || (cursor.sees(0, "}") && cursor.peek(1).class == Class::End)
}

fn header(cursor: &mut Cursor<'_, '_>) -> Result<(), Stuck> {
    if !cursor.eat("module") {
        return Err(expected(cursor, "`module Name { ... }` around the definitions"));
    }
    cursor.expect(Class::Name, "the module's name")?;
    if cursor.eat("version") {
        cursor.expect(Class::Quoted, "quoted text, as in `version \"1\"`")?;
    }
    if cursor.eat("{") { Ok(()) } else { Err(expected(cursor, "`{`")) }
}

/// Parses `name = ..`. A definition with a syntax error is kept as far as it was read, so that its
/// uses are not reported as undefined.
fn definition<'a>(cursor: &mut Cursor<'a, '_>, rules: &mut Vec<Rule<'a>>) -> Result<(), Stuck> {
    if !cursor.at_definition() {
        return Err(expected(cursor, "a definition, such as `name = A | B` or `name = (fields)`"));
    }
    let name = cursor.definition("=");
    let (body, mut outcome) = if cursor.sees(0, "(") {
        let mut found = Vec::new();
        let outcome = fields(cursor, &mut found);
        (RuleBody::Product(found), outcome)
    } else {
        let mut found = Vec::new();
        let outcome = constructors(cursor, &mut found);
        (RuleBody::Sum(found), outcome)
    };
    let mut attributes = Vec::new();
    if outcome.is_ok() && !cursor.at_definition() && cursor.eat("attributes") {
        outcome = fields(cursor, &mut attributes);
    }
    rules.push(Rule { name, body, attributes });
    outcome
}

fn constructors<'a>(
    cursor: &mut Cursor<'a, '_>,
    found: &mut Vec<Constructor<'a>>,
) -> Result<(), Stuck> {
    loop {
        if cursor.at_definition() {
            cursor.missing("a constructor is missing here; write one, such as `Name(fields)`");
            return Err(Stuck);
        }
        let name = cursor
            .take(Class::Name)
            .ok_or_else(|| expected(cursor, "a constructor, such as `Name(fields)`"))?;
        if cursor.sees(0, ".") {
            return Err(expected(cursor, "`(`"));
        }
        if is_valid_name(name.text) && !name.text.starts_with(char::is_uppercase) {
            let message = format!(
                "a constructor starts with a capital letter; to hold one `{name}`, write `Name({name})`"
            );
            cursor.report.add(name, &message);
            return Err(Stuck);
        }
        let mut own = Vec::new();
        let outcome = if cursor.sees(0, "(") { fields(cursor, &mut own) } else { Ok(()) };
        found.push(Constructor { name, fields: own });
        outcome?;
        if cursor.eat("|") {
            continue;
        }
        if cursor.at_definition() || !cursor.peek(0).word.text.starts_with(char::is_uppercase) {
            return Ok(());
        }
        expected(cursor, "`|` between constructors");
    }
}

fn fields<'a>(cursor: &mut Cursor<'a, '_>, found: &mut Vec<Term<'a>>) -> Result<(), Stuck> {
    if !cursor.eat("(") {
        return Err(expected(cursor, "`(` and a list of fields"));
    }
    while !cursor.eat(")") {
        if cursor.at_definition() {
            cursor.missing("this list of fields has no end; write `)`");
            return Err(Stuck);
        }
        let symbol = cursor
            .take(Class::Name)
            .ok_or_else(|| expected(cursor, "a field, such as `expr* values`, or `)`"))?;
        let content = Content::Symbol(symbol, cursor.count());
        let label = if cursor.at_definition() { None } else { cursor.take(Class::Name) };
        if !cursor.eat(",") && !cursor.sees(0, ")") && !cursor.at_definition() {
            // What was read may not be a field at all. In `left: expr`, `left` should not be
            // reported as an undefined type.
            cursor.gaps.skipped.insert(symbol.text);
            return Err(expected(cursor, "`,` or `)` after a field, which is written `type name`"));
        }
        found.push(Term { label, content });
    }
    Ok(())
}

/// Reports the next lexeme as unexpected. If it belongs to a known dialect of ASDL, as `import`
/// does, the message says what to write instead.
fn expected(cursor: &mut Cursor<'_, '_>, wanted: &str) -> Stuck {
    let word = cursor
        .peek(usize::from(cursor.sees(0, "(") && cursor.peek(1).word.text.starts_with("import")))
        .word;
    let message = match word.text {
        "import" | "imports" | "include" | "use" => {
            "imports are not supported; copy the definitions into this module, or give each a Rust type with `types(name = YourType)` in `#[grammar]`"
        }
        "." => {
            "a type of another module, as in `Module.name`, is not supported; write `name` alone, and define it here or add `types(name = YourType)` to `#[grammar]`"
        }
        "module" => {
            "several modules in one file are not supported; merge them, or give each its own file and `#[grammar]`"
        }
        "%" => {
            "`%`, which some dialects have for shared variants or comments, is not supported; write a constructor such as `Name(name)`, or `--` before a comment"
        }
        "[" => {
            "type arguments, as in `List[name]`, are not supported; write `name*` or `name?`, or a name with `types(name = YourType)` in `#[grammar]`"
        }
        "view" | "primitive" => "views and primitive modules are not supported; remove this one",
        _ => return cursor.expected(wanted),
    };
    cursor.report.add(word, message);
    // An import or a further module may define any name, so none is reported as undefined.
    cursor.gaps.cut_short |= word.text.starts_with(char::is_alphabetic);
    Stuck
}
