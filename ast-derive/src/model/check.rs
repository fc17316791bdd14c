//! What only the compiler can tell about the types in fields.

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
    /// The type is no node of another grammar, and no container of such nodes.
    HoldsNoNodes,
    /// It is a value of std, or a `Container` of such values. This is the type with `()` for its
    /// arguments, which have claims of their own.
    IsKnown(TokenStream),
    /// It is not this hooked type under another name, and does not hold it.
    Lacks(TokenStream),
    /// It is a `Container`. These are all its uses, each with the type of its items.
    IsContainer(Vec<(TokenStream, TokenStream)>),
    IsNoContainer,
}
