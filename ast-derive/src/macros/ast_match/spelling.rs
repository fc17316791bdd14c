//! What the spelling of a path says about it. A macro cannot resolve names, so case decides.

use proc_macro2::TokenStream;
use syn::Path;

use crate::tokens::text;

/// The names in a pattern's path that tell it from its neighbours.
#[derive(Clone, PartialEq, Eq)]
pub enum Spelling {
    /// `Op::Add`, `Self::Add` or `Some`: a variant or a constant of the type called `owner`.
    Within { owner: String, name: String },
    /// `Neg` or `calc::Neg`: a struct or a constant, unless it is a variant that was imported.
    Alone(String),
    /// `i64::MAX`
    Primitive,
}

/// Without `bool` and `str`, which have no constants and may name a grammar's module.
const PRIMITIVES: [&str; 15] = [
    "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64",
    "u128", "usize",
];

impl Spelling {
    pub fn of(path: &TokenStream) -> Self {
        let Ok(Path { segments, .. }) = syn::parse2(path.clone()) else {
            return Spelling::Alone(path.to_string());
        };
        let mut names = segments.iter().rev().map(|segment| text(&segment.ident));
        let name = names.next().unwrap_or_default();
        let owner = match (names.next(), name.as_str()) {
            (Some(owner), _) if PRIMITIVES.contains(&owner.as_str()) => return Spelling::Primitive,
            (Some(owner), _) if owner.starts_with(char::is_uppercase) => owner,
            (None, "Some" | "None") => "Option".to_owned(),
            (None, "Ok" | "Err") => "Result".to_owned(),
            _ => return Spelling::Alone(name),
        };
        Spelling::Within { owner, name }
    }
}
