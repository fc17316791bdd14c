//! What only the compiler can tell about the types in fields.
//!
//! A macro sees the name `Symbol`, and not the type behind it. So it emits code that fails to
//! compile if its assumption about that type is wrong.

use proc_macro2::TokenStream;

use super::Parameters;

pub struct Check {
    pub claim: Claim,
    /// The type that the claim is about, at which the error points.
    pub ty: TokenStream,
    pub parameters: Parameters,
    /// The error if the claim is false.
    pub message: String,
}

pub enum Claim {
    /// The type is not a node of another grammar, nor a container of such nodes.
    HoldsNoNodes,
    /// The type is a value of std, or a `Container` of such values. The tokens are the type with
    /// `()` for its arguments, as in `HashSet<()>`, since each argument has a claim of its own.
    IsKnown(TokenStream),
    /// The type neither is nor holds the given type, which has hooks. An outside
    /// `type Name = String` would otherwise hide a field from `hooks(text: String)`.
    Lacks(TokenStream),
    /// The type implements `Container`. Each pair is one use of it and the item expected there,
    /// such as `ThinVec<Expr>` and `Expr`.
    IsContainer(Vec<(TokenStream, TokenStream)>),
    /// The type, a wrapper, does not implement `Container`. The macro saw no such `impl` in the
    /// module, and so walks the wrapper's fields.
    IsNoContainer,
}
