//! Users' text, made safe to place in a view.

use alloc::format;
use alloc::string::String;
use core::fmt::{self, Write};

/// Formats `text` on one line, with line breaks and other unprintable characters escaped. Quotes
/// and backslashes are left alone, so a string that `Debug` has already escaped is not escaped
/// twice.
pub(super) fn printable(text: fmt::Arguments<'_>) -> String {
    let text = alloc::fmt::format(text);
    let is_plain = |c: char| matches!(c, ' '..='~');
    if text.chars().all(is_plain) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_plain(c) { escaped.push(c) } else { escaped.extend(c.escape_debug()) }
    }
    escaped
}

/// The first `limit` characters of `text`, followed by `…` if there were more.
pub(super) fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Displays [`printable`] text with some of its characters replaced.
pub(super) struct Replaced<'t>(pub &'t str, pub &'static [(char, &'static str)]);

impl fmt::Display for Replaced<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Replaced(text, replacements) = self;
        text.chars().try_for_each(|c| match replacements.iter().find(|(from, _)| *from == c) {
            Some((_, to)) => formatter.write_str(to),
            None => formatter.write_char(c),
        })
    }
}
