//! Where the metadata is in a type, for `for_each_meta`.
//!
//! A shape will not do for this: it stops at metadata, and at a wrapper that holds no node.

use proc_macro2::TokenStream;

use super::Parameters;

/// An index into the list of carriers of a grammar, or of a derived type.
pub type CarrierId = usize;

/// A type that is metadata, or that may hold some.
pub struct Carrier {
    pub ty: TokenStream,
    pub parameters: Parameters,
    /// Whether a search for `ty` gets the value itself.
    pub is_offered: bool,
    pub inside: Inside,
}

pub enum Inside {
    /// A node as a field names it. The given carrier has its fields.
    Node(CarrierId),
    /// The fields of a node or a wrapper, variant by variant.
    Variants(Vec<CarrierVariant>),
    /// What a container or a tuple holds.
    Layers(Vec<Layer>),
    /// Metadata that is spelled as a bare name, and so may be an alias of a container.
    Unknown,
}

pub struct CarrierVariant {
    pub path: TokenStream,
    pub fields: Vec<(syn::Member, CarrierId)>,
}

pub struct Layer {
    pub position: Position,
    /// Whether reaching `inner` may copy it, as in an `Rc`.
    pub is_shared: bool,
    /// Whether it is an error, and not just a wrong guess, if the type has no such inside.
    pub is_certain: bool,
    pub inner: CarrierId,
}

#[derive(Clone, Copy)]
pub enum Position {
    /// The items of a `Container`.
    Items,
    /// What a `&mut` or a `Cow` points to.
    Target,
    /// An element of a tuple, or a side of a `Result`.
    Element(usize),
}

/// The carriers of a module.
#[derive(Default)]
pub struct Carriers {
    pub all: Vec<Carrier>,
    /// The carriers of the nodes and of the wrappers on which a search can start.
    pub roots: Vec<CarrierId>,
}
