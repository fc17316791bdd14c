//! Which variables a guard or a body may use.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::Lit;
use syn::ext::IdentExt;

/// The names that some code may use as variables. It errs towards too many: a `{name}` in any
/// string counts, and so does a name that is shadowed.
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
                        self.collect_placeholders(&text.value());
                    }
                }
                TokenTree::Ident(_) | TokenTree::Punct(_) => {}
            }
            dots = if is_dot { dots + 1 } else { 0 };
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
