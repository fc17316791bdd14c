//! Where one token ends and the next begins, as far as a style says.

use super::Style;

/// Whether a byte belongs to a name or a number. Every character outside ASCII does.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    const IS_WORD: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte: u8 = 0;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_WORD[byte as usize]
}

/// The length of the word that `text` starts with, or else 1 for its first sign.
pub fn word_or_sign(text: &str) -> usize {
    text.bytes().take_while(|byte| is_word_byte(*byte)).count().max(1)
}

/// The length of the token that a template's `text` starts with.
pub fn first_token<S: Style>(text: &str) -> usize {
    let declared = S::TOKENS.iter().filter(|token| text.starts_with(**token));
    declared.map(|token| token.len()).fold(word_or_sign(text), usize::max)
}

/// Whether `text` starts with `token`, and not with a longer word.
pub fn starts_with_token(text: &str, token: &str) -> bool {
    text.strip_prefix(token).is_some_and(|rest| !joins_words(token, rest))
}

/// Whether the two texts would form a word, one of `S::TOKENS` or the start of a comment where they
/// touch.
#[inline]
pub fn fuses<S: Style>(before: &str, after: &str) -> bool {
    let Some(&first) = after.as_bytes().first() else { return false };
    joins_words(before, after)
        || const { &later_bytes::<S>() }[first as usize] && forms_token::<S>(before, after)
}

#[inline]
fn joins_words(before: &str, after: &str) -> bool {
    after.bytes().next().is_some_and(is_word_byte)
        && before.bytes().next_back().is_some_and(is_word_byte)
}

fn forms_token<S: Style>(before: &str, after: &str) -> bool {
    let (before, after) = (before.as_bytes(), after.as_bytes());
    let mut tokens = S::TOKENS.iter().chain(S::COMMENTS.iter().map(|(open, _)| open));
    tokens.any(|token| {
        let token = token.as_bytes();
        (1..token.len())
            .any(|cut| after.starts_with(&token[cut..]) && before.ends_with(&token[..cut]))
    })
}

/// For each byte, whether a token of the style has it after its first. Most pieces start with no
/// such byte, and need no search.
const fn later_bytes<S: Style>() -> [bool; 256] {
    let mut table = [false; 256];
    let mut index = 0;
    while index < S::TOKENS.len() + S::COMMENTS.len() {
        let token = match index.checked_sub(S::TOKENS.len()) {
            Some(comment) => S::COMMENTS[comment].0,
            None => S::TOKENS[index],
        };
        let mut position = 1;
        while position < token.len() {
            table[token.as_bytes()[position] as usize] = true;
            position += 1;
        }
        index += 1;
    }
    table
}

/// How the comment that `text` starts with opens and closes. The longest opening wins, as `--[[`
/// does over `--` in Lua.
pub fn comment_at(
    comments: &[(&'static str, &'static str)],
    text: &str,
) -> Option<(&'static str, &'static str)> {
    let fitting = comments.iter().filter(|(open, _)| !open.is_empty() && text.starts_with(open));
    fitting.max_by_key(|(open, _)| open.len()).copied()
}

/// Whether `token` is a comment that runs to the end of its line.
pub fn is_line_comment(comments: &[(&'static str, &'static str)], token: &str) -> bool {
    comment_at(comments, token).is_some_and(|(_, close)| close == "\n")
}
