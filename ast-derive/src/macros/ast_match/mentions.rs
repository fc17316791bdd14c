//! Which variables a guard or a body may use.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::Lit;
use syn::ext::IdentExt;

/// The names that some code may use as variables. It errs towards too many: a `{name}`, `$name`
/// or `${name}` in any string counts, and so does a name that is shadowed.
#[derive(Default)]
pub struct Mentions(HashSet<String>);

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.collect(tokens);
        mentions
    }

    pub fn contains(&self, name: &Ident) -> bool {
        self.0.contains(&name.unraw().to_string())
    }

    fn collect(&mut self, tokens: TokenStream) {
        let mut dots = 0;
        for token in tokens {
            let is_dot = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.');
            match token {
                TokenTree::Group(group) => self.collect(group.stream()),
                // After one dot comes a field or a method; after two, the end of a range.
                TokenTree::Ident(name) if dots != 1 => {
                    self.0.insert(name.unraw().to_string());
                }
                TokenTree::Literal(literal) => {
                    if let Lit::Str(text) = Lit::new(literal) {
                        let text = text.value();
                        self.collect_placeholders(&text);
                        self.collect_holes(&text);
                    }
                }
                TokenTree::Ident(_) | TokenTree::Punct(_) => {}
            }
            dots = if is_dot { dots + 1 } else { 0 };
        }
    }

    /// Collects the `$name`s of a `template!`. Its `${name}` is found as a placeholder.
    fn collect_holes(&mut self, text: &str) {
        let ends_name = |letter: char| {
            letter.is_whitespace()
                || letter.is_ascii() && !letter.is_alphanumeric() && letter != '_'
        };
        for hole in text.split('$').skip(1) {
            let word = hole.trim_start_matches("r#").split(ends_name).next().unwrap_or_default();
            // Outside ASCII, a sign such as `→` may end the name as well.
            let ends =
                word.match_indices(|letter: char| !letter.is_ascii() && !letter.is_alphanumeric());
            self.0.extend(ends.take(1).map(|(end, _)| word[..end].to_owned()));
            self.0.insert(word.to_owned());
        }
    }

    fn collect_placeholders(&mut self, text: &str) {
        for opened in text.split('{').skip(1) {
            let inside = opened.split_once('}').map_or(opened, |(inside, _)| inside);
            let words = inside.split(|letter: char| letter.is_ascii_punctuation() && letter != '_');
            // A width may follow a flag: `{:0width$}`.
            let names = words.map(|word| word.trim().trim_start_matches('0'));
            self.0.extend(names.map(str::to_owned));
        }
    }
}
