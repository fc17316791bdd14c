//! Text to tokens.

use logos::{Lexer, Logos};

pub const OUTSIDE: &str = "is outside the subset of PHP that this example reads";

/// What is wrong with a token, if that is known.
type Fault = Option<&'static str>;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(error = Fault, skip r"[ \t\r\n]+")]
#[logos(subpattern word = r"[a-zA-Z_[:^ascii:]][a-zA-Z0-9_[:^ascii:]]*")]
pub enum Lexeme {
    #[token("<?php", ignore(case))]
    Open,
    /// `?>` and the white space that ends the file.
    #[token("?>", close)]
    Close,
    #[token("//", line_comment)]
    #[token("#", line_comment)]
    #[token("/*", block_comment)]
    Comment,
    #[regex(r"\$(?&word)")]
    Variable,
    /// A keyword, or a name with or without a namespace.
    #[regex(r"\\?(?&word)(\\(?&word))*")]
    Name,
    /// Any number, so that `1.5` is refused and not read as `1 . 5`.
    #[regex(r"\.?[0-9][0-9a-zA-Z_]*(\.[0-9]*)?")]
    Number,
    #[token("'", |lexer| string(lexer, '\''))]
    SingleQuoted,
    #[token("\"", |lexer| string(lexer, '"'))]
    DoubleQuoted,
    #[regex(r"[-+*/%.<>=!(){},;]|->|[<>=!]=|[=!]==|&&|\|\|")]
    // Read as shorter tokens, some of these would have another meaning: `--$a`, `(int) -1`.
    #[regex(r"[\[\]&|^~?:@`$]|[-+*/%.]=|--|\+\+|\*\*|<<<?|>>|<=?>|=>|::|\?\?|#\[|<\?=?", outside)]
    #[regex(
        r"(?i-u)\([ \t]*(int|integer|bool|boolean|float|double|string|binary|array|object)[ \t]*\)",
        outside
    )]
    Symbol,
}

/// The keywords of the subset.
pub fn is_keyword(word: &str) -> bool {
    let keywords = "class echo else elseif extends function if include namespace new \
        private protected public return while";
    is_among(word, keywords)
}

/// PHP's other keywords. Some look like calls or constants, and are neither: `print(1) + 1`.
pub fn is_reserved(word: &str) -> bool {
    let reserved = "abstract and array as break callable case catch clone const continue \
        declare default die do empty enddeclare endfor endforeach endif endswitch endwhile eval \
        exit final finally fn for foreach global goto implements include_once instanceof \
        insteadof interface isset list match or print readonly require require_once static switch \
        throw trait try unset use var xor yield __class__ __dir__ __file__ __function__ \
        __halt_compiler __line__ __method__ __namespace__ __trait__";
    is_among(word, reserved)
        || word.split_once('\\').is_some_and(|(first, _)| first.eq_ignore_ascii_case("namespace"))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn outside(_: &mut Lexer<'_, Lexeme>) -> Result<(), Fault> {
    Err(Some(OUTSIDE))
}

fn close(lexer: &mut Lexer<'_, Lexeme>) -> Result<(), Fault> {
    if !lexer.remainder().trim_ascii().is_empty() {
        return Err(Some("must end the file; write `echo` for the text after it"));
    }
    lexer.bump(lexer.remainder().len());
    Ok(())
}

fn line_comment(lexer: &mut Lexer<'_, Lexeme>) {
    let line = lexer.remainder().split(['\n', '\r']).next().unwrap_or_default();
    lexer.bump(line.find("?>").unwrap_or(line.len()));
}

fn block_comment(lexer: &mut Lexer<'_, Lexeme>) -> Result<(), Fault> {
    let length = lexer.remainder().find("*/").ok_or("starts a comment that has no `*/`")?;
    lexer.bump(length + "*/".len());
    Ok(())
}

fn string(lexer: &mut Lexer<'_, Lexeme>, quote: char) -> Result<(), Fault> {
    let mut is_escaped = false;
    let length = lexer.remainder().find(|c: char| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    });
    lexer.bump(length.ok_or("starts a string that is never closed")? + 1);
    Ok(())
}
