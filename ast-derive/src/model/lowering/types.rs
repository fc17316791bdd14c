//! A field's type as a tree of names, so that a type of one grammar can be compared with a type of
//! another.

use std::fmt;

use proc_macro2::TokenStream;

use crate::model::NodeId;
use crate::tokens::spelled;

#[derive(Clone)]
pub struct Type {
    /// The type as it has to be written where the lowering's trait stands.
    pub tokens: TokenStream,
    /// `Vec` for `std::vec::Vec<T>`, and a constant such as `Type::TUPLE` for a tuple, an array, a
    /// slice or a reference. For any other type, all of its text.
    pub name: String,
    pub node: Option<NodeId>,
    pub home: Home,
    /// The types directly inside: type arguments, the elements of a tuple, or the item of an array.
    pub parts: Vec<Type>,
    /// The arguments that are not types, as text: lifetimes, constants, or an array's length.
    pub others: Vec<String>,
}

/// Where the outermost name of a type is declared.
#[derive(Clone, PartialEq, Eq)]
pub enum Home {
    /// In the language, in std's prelude, or as a parameter of the trait.
    Everywhere,
    /// In a grammar's module. The text is a name unique to that grammar.
    Grammar(String),
    /// In a trait of one of the grammar's parameters, as `T::Value` is. The tokens may not say in
    /// which trait.
    Associated,
    Unknown,
}

impl Type {
    pub const TUPLE: &str = "(..)";
    pub const ARRAY: &str = "[_; _]";
    pub const SLICE: &str = "[_]";
    pub const REFERENCE: &str = "&_";

    /// This type and all the types inside it, outermost first.
    pub fn walk(&self) -> Vec<&Type> {
        [self].into_iter().chain(self.parts.iter().flat_map(Type::walk)).collect()
    }

    /// Whether the two types are written alike, paths and lifetimes aside. `a::Name<'x>` is named
    /// like `b::Name<'y>`.
    pub fn is_named_like(&self, other: &Type) -> bool {
        let is_constant = |other: &&String| !other.starts_with('\'');
        let has_arguments_like = self.has_parts_like(other, Type::is_named_like)
            && self.others.iter().filter(is_constant).eq(other.others.iter().filter(is_constant));
        self.name == other.name && (has_arguments_like || self.node.or(other.node).is_some())
    }

    /// Whether the two are one type, as far as a macro can see. Types that hold a node never are,
    /// since each grammar has its own nodes.
    pub fn is_same(&self, other: &Type) -> bool {
        let is_apart = matches!((&self.home, &other.home), (Home::Grammar(_), Home::Grammar(_)))
            && self.home != other.home;
        self.name == other.name
            && self.others == other.others
            && !is_apart
            && self.node.or(other.node).is_none()
            && self.has_parts_like(other, Type::is_same)
    }

    fn has_parts_like(&self, other: &Type, is_like: fn(&Type, &Type) -> bool) -> bool {
        self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(|(own, other)| is_like(own, other))
    }

    /// Whether a reference to `owned` can be passed as this type, as a `&String` can as a `&str`.
    pub fn borrows(&self, owned: &Type) -> bool {
        let (Type::REFERENCE, [content]) = (&*self.name, &self.parts[..]) else { return false };
        content.is_named_like(owned)
            || content.name == "str" && owned.name == "String"
            || content.name == Type::SLICE
                && owned.name == "Vec"
                && content.has_parts_like(owned, Type::is_named_like)
    }

    /// The type's path without its arguments: `a::Name` for `a::Name<T>`.
    pub fn path(&self) -> String {
        spelled(&self.tokens).split('<').next().unwrap_or_default().to_owned()
    }

    /// Whether a type called `Vec`, say, may be the well-known one. It is not if the grammar
    /// declares it, or if it has a further argument, as `Vec<'arena, T>` does.
    pub fn may_be_container(&self) -> bool {
        !matches!(self.home, Home::Grammar(_))
            && (self.others.is_empty() || self.name == Type::ARRAY)
    }

    /// The `N` of `Vec<N>`.
    pub fn listed_node(&self) -> Option<NodeId> {
        let is_list = self.name == "Vec" && self.may_be_container();
        self.parts.first().filter(|_| is_list)?.node
    }
}

/// Shows the type without paths and lifetimes, for messages.
impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.parts.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        match &*self.name {
            Type::TUPLE => write!(formatter, "({parts})"),
            Type::ARRAY => write!(formatter, "[{parts}; {}]", self.others.concat()),
            Type::SLICE => write!(formatter, "[{parts}]"),
            Type::REFERENCE => write!(formatter, "&{parts}"),
            name if parts.is_empty() => formatter.write_str(name),
            name => write!(formatter, "{name}<{parts}>"),
        }
    }
}
