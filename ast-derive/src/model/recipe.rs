//! How `api(arbitrary)` makes a value of each type.

use proc_macro2::TokenStream;

use super::Parameters;

/// An index into `Grammar::recipes`. The nodes come first, so a node's id is also that of its recipe.
pub type RecipeId = usize;

/// One generated function. It makes a node, a declared value, or an option, a `Result` or a tuple
/// that holds one of those.
pub struct Recipe {
    pub ty: TokenStream,
    pub parameters: Parameters,
    pub cases: Vec<RecipeCase>,
    /// Whether the type gets an impl of `Arbitrary`, which calls the function.
    pub is_implemented: bool,
    /// Whether some node can hold the type, other than as metadata.
    pub is_in_tree: bool,
    pub requirements: Vec<Requirement>,
    pub size: Size,
}

/// A struct, a tuple, or one variant of an enum.
pub struct RecipeCase {
    /// `None` for a tuple.
    pub path: Option<TokenStream>,
    /// What the case adds to the size of a tree: 1, or 0 if it only picks or groups its fields.
    pub cost: usize,
    pub fields: Vec<(syn::Member, Ingredient)>,
}

/// How one field, or one level of its type, is made.
pub enum Ingredient {
    Recipe(RecipeId),
    /// A type with an impl of `Arbitrary` from elsewhere.
    Value(TokenStream),
    /// A call of the user's function.
    Custom {
        ty: TokenStream,
        function: TokenStream,
        makes_nodes: bool,
    },
    /// The initial value of metadata. `None` stands for its `Default`.
    Initial {
        ty: TokenStream,
        value: Option<TokenStream>,
    },
    /// A call of `wrap`, such as `Box::new`.
    Pointer {
        wrap: TokenStream,
        target: Box<Ingredient>,
    },
    /// A collection with `FromIterator`. The item of a map is a pair.
    List {
        ty: TokenStream,
        item_ty: TokenStream,
        item: Box<Ingredient>,
    },
    Array {
        length: usize,
        item: Box<Ingredient>,
    },
}

/// A bound that a recipe needs of a type that it holds, such as `T: Arbitrary`.
#[derive(Clone)]
pub enum Requirement {
    Arbitrary(TokenStream),
    Default(TokenStream),
    Collects { ty: TokenStream, item_ty: TokenStream },
}

/// How large the values of a type can be, counted in productions and declared values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The size of the smallest, or [`Size::ENDLESS`] if there is none.
    pub least: usize,
    pub growth: Growth,
    /// How much more than `least` is enough to show every variant and a few items of each list.
    pub enough: usize,
}

/// How far a value can grow. Of a production's fields, those that grow most get nearly all the input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Growth {
    Bounded,
    /// It has a list.
    Wide,
    /// It leads to a type that holds itself.
    Deep,
}

impl Size {
    pub const ENDLESS: usize = usize::MAX;
    /// The size of what is made without a recipe.
    pub const NOTHING: Size = Size { least: 0, growth: Growth::Bounded, enough: 0 };
}

impl Ingredient {
    /// This ingredient and those inside it, outermost first.
    pub fn levels(&self) -> impl Iterator<Item = &Ingredient> {
        std::iter::successors(Some(self), |level| match level {
            Ingredient::Pointer { target: inner, .. }
            | Ingredient::List { item: inner, .. }
            | Ingredient::Array { item: inner, .. } => Some(inner),
            _ => None,
        })
    }

    pub fn recipe(&self) -> Option<RecipeId> {
        match self.levels().last() {
            Some(Ingredient::Recipe(id)) => Some(*id),
            _ => None,
        }
    }
}

impl Recipe {
    pub fn ingredients(&self) -> impl Iterator<Item = &Ingredient> {
        self.cases.iter().flat_map(|case| &case.fields).map(|(_, ingredient)| ingredient)
    }
}
