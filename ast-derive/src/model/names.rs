//! Case, keywords and spans of generated names.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal, Span};
use quote::ToTokens;
use syn::{Lifetime, Member};

use crate::tokens::text;

const PRELUDE: &str = "AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default \
    DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator \
    Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result \
    Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec";
const PRIMITIVES: &str =
    "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

/// The name of the macro that a grammar in place defines, and that each `#[derive(Node)]` calls. It
/// reads as advice, because rustc shows it when the macro is missing.
pub const OFFER_MACRO: &str = "the_derive_needs_a_grammar_in_place";

pub fn is_prelude(name: &str) -> bool {
    PRELUDE.split(' ').any(|known| known == name)
}

pub fn is_builtin(name: &str) -> bool {
    is_prelude(name) || is_primitive(name)
}

pub fn is_primitive(name: &str) -> bool {
    PRIMITIVES.split(' ').any(|known| known == name)
}

/// The generated names that a user's own could collide with. If the module has a `Kind` already,
/// the generated enum is called `AstKind`.
pub struct Names {
    pub visit: Ident,
    pub visit_mut: Ident,
    pub transform: Ident,
    pub try_transform: Ident,
    pub fold: Ident,
    pub observe: Ident,
    pub at: Ident,
    pub kind: Ident,
    pub node_ref: Ident,
    pub node_mut: Ident,
    pub patterns: Ident,
    /// The type parameter `R`, which a visitor's hooks return.
    pub flow: Ident,
    /// The lifetime `'ast`, for which the tree is borrowed.
    pub tree: Lifetime,
    /// The name of a hook's argument `node`.
    pub node: Ident,
    /// The name of a hook's argument `at`.
    pub surroundings: Ident,
}

impl Names {
    pub fn new(taken: &HashSet<String>) -> Self {
        let free = |name: &str, before: &str, after: &str| {
            let mut name = name.to_owned();
            while taken.contains(&name) {
                name = format!("{before}{name}{after}");
            }
            name
        };
        let ident =
            |name: &str, before: &str| Ident::new(&free(name, before, ""), Span::call_site());
        Names {
            visit: ident("Visit", "Ast"),
            visit_mut: ident("VisitMut", "Ast"),
            transform: ident("Transform", "Ast"),
            try_transform: ident("TryTransform", "Ast"),
            fold: ident("Fold", "Ast"),
            observe: ident("Observe", "Ast"),
            at: ident("At", "Ast"),
            kind: ident("Kind", "Ast"),
            node_ref: ident("NodeRef", "Ast"),
            node_mut: ident("NodeMut", "Ast"),
            patterns: ident("pat", "ast_"),
            flow: ident("R", "Ast"),
            node: ident("node", "ast_"),
            surroundings: ident("at", "ast_"),
            tree: Lifetime::new(&free("'ast", "", "_"), Span::call_site()),
        }
    }
}

/// A generated name that an editor traces to the user's token, and that lints leave alone.
pub fn located(name: &str, user: &Ident) -> Ident {
    let span = Span::call_site().located_at(user.span());
    if is_keyword(name) { Ident::new_raw(name, span) } else { Ident::new(name, span) }
}

/// Like [`located`], but a keyword gets a trailing underscore.
pub fn unreserved(name: &str, user: &Ident) -> Ident {
    located(&if is_keyword(name) { format!("{name}_") } else { name.to_owned() }, user)
}

/// Whether `name` is reserved. syn's list lacks `gen`, which edition 2024 reserves.
pub fn is_keyword(name: &str) -> bool {
    name.len() <= "continue".len()
        && (name == "gen"
            || syn::parse2::<Ident>(Ident::new(name, Span::call_site()).into_token_stream())
                .is_err())
}

/// A production's name with its choice in front: `ExprAdd` for `Expr::Add`.
pub fn prefixed(choice: &Ident, variant: &Ident) -> String {
    format!("{}{}", text(choice), text(variant))
}

/// A node's name as it appears in methods: `bin_op` for `BinOp`.
pub fn snake(name: &str) -> String {
    let snake = name.to_snake_case();
    // `_1` would give `1`, which is no identifier.
    if snake.starts_with(char::is_alphabetic) { snake } else { format!("node_{snake}") }
}

/// The number by which `walk_field!` picks a field, since a const parameter cannot be a string. It is
/// never 0, which stands for all fields.
pub fn field_hash(member: &Member) -> Literal {
    let mut hasher = DefaultHasher::new();
    match member {
        Member::Named(ident) => text(ident).hash(&mut hasher),
        Member::Unnamed(position) => position.index.hash(&mut hasher),
    }
    Literal::u64_unsuffixed(hasher.finish().max(1))
}

/// The methods by which a choice reaches a node: `as_add`, `as_add_mut` and `is_add`.
pub fn casts(snake: &str) -> [String; 3] {
    [format!("as_{snake}"), format!("as_{snake}_mut"), format!("is_{snake}")]
}

/// The methods for a field of metadata: `span`, `span_mut` and `with_span`.
pub fn accessors(name: &str) -> [String; 3] {
    [name.to_owned(), format!("{name}_mut"), format!("with_{name}")]
}
