//! Takes the module's types apart into recipes, for `api(arbitrary)`.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Generics;

use super::holders::{MAPS, SETS, holder_called};
use super::{Shaper, cases_of, is_accessible, member};
use crate::errors::Errors;
use crate::limits::{MAX_NESTING, MAX_SLOTS};
use crate::model::names::located;
use crate::model::{Holder, Ingredient, Parameters, Recipe, RecipeCase, RecipeId, Size};
use crate::resolve::attributes::derives;
use crate::resolve::declare::Entry;
use crate::resolve::generics::restrict;
use crate::resolve::recipes::complete;
use crate::resolve::written::{Named, Syntax, Written};
use crate::syntax::{Definition, FieldSyntax, Fields, Item};
use crate::tokens::{substitute, text};

/// The collections that are known by name, even where they hold no node. Sets and maps are too.
const LISTS: &[&str] = &["LinkedList", "SmallVec", "ThinVec", "Vec", "VecDeque"];

struct Cook<'s, 'a> {
    shaper: &'s Shaper<'a>,
    recipes: Vec<Recipe>,
    ids: HashMap<String, RecipeId>,
    /// How many recipes are being written, one inside another.
    depth: usize,
}

impl Shaper<'_> {
    pub(super) fn recipes(&self, errors: &mut Errors) -> Vec<Recipe> {
        let mut cook = Cook { shaper: self, recipes: Vec::new(), ids: HashMap::new(), depth: 0 };
        let values = self.declared.entries.iter().filter_map(|entry| match entry {
            Entry::Item(Item::Definition(value)) if value.marks.origin.is_none() => Some(&**value),
            _ => None,
        });
        let nodes = self.declared.nodes.iter().map(|node| &node.definition);
        let definitions = Vec::from_iter(nodes.chain(values));
        for Definition { ident, generics, .. } in &definitions {
            let parameters = Parameters::of(generics);
            let (name, arguments) = (located(&text(ident), ident), parameters.angled());
            cook.reserve(quote!(#name #arguments), parameters);
        }
        for (id, definition) in definitions.iter().enumerate() {
            if !self.has_own_arbitrary(definition) {
                let cases = cook.cases(definition, &definition.generics, &Clone::clone);
                (cook.recipes[id].cases, cook.recipes[id].is_implemented) = (cases, true);
            }
        }
        complete(cook.recipes, &definitions[..self.declared.nodes.len()], errors)
    }

    /// Whether the user writes or derives the type's `Arbitrary`, or wants none.
    fn has_own_arbitrary(&self, definition: &Definition) -> bool {
        let mut without = self.options.without.iter().chain(&definition.marks.without);
        without.any(|name| name == "Arbitrary")
            || derives(&definition.attrs, "Arbitrary")
            || self.reader.scope.implements(&definition.ident, "Arbitrary")
    }
}

impl Cook<'_, '_> {
    /// Finds or adds the recipe of a type, and returns whether it is new.
    fn reserve(&mut self, ty: TokenStream, parameters: Parameters) -> (RecipeId, bool) {
        let key = format!("{ty} {} {}", parameters.declared, parameters.bounds);
        let id = *self.ids.entry(key).or_insert(self.recipes.len());
        let is_new = id == self.recipes.len();
        if is_new {
            self.recipes.push(Recipe {
                ty,
                parameters,
                cases: Vec::new(),
                is_implemented: false,
                is_in_tree: false,
                requirements: Vec::new(),
                size: Size::NOTHING,
            });
        }
        (id, is_new)
    }

    /// The recipe of `ty`, with the `cases` that are written if it is new. Past the limits, which only a
    /// wrapper that nests its own argument reaches, the type is left to its impl of `Arbitrary`.
    fn recipe(
        &mut self,
        ty: &TokenStream,
        generics: &Generics,
        cases: impl FnOnce(&mut Self) -> Vec<RecipeCase>,
    ) -> Ingredient {
        if self.depth > MAX_NESTING || self.recipes.len() > MAX_SLOTS + self.shaper.ids.len() {
            return Ingredient::Value(ty.clone());
        }
        let (id, is_new) =
            self.reserve(ty.clone(), Parameters::of(&restrict(generics, ty.clone())));
        if is_new {
            self.depth += 1;
            self.recipes[id].cases = cases(self);
            self.depth -= 1;
        }
        Ingredient::Recipe(id)
    }

    /// The cases of a node or a value. `instantiated` puts a wrapper's arguments in a field's type.
    fn cases(
        &mut self,
        definition: &Definition,
        generics: &Generics,
        instantiated: &dyn Fn(&FieldSyntax) -> FieldSyntax,
    ) -> Vec<RecipeCase> {
        let node = self.shaper.ids.get(&text(&definition.ident));
        let is_choice = node.is_some_and(|id| self.shaper.declared.nodes[*id].is_choice());
        let case = |(path, fields): (TokenStream, &Fields)| {
            let fields = fields.list.iter().enumerate().map(|(index, field)| {
                (member(index, field).0, self.field(&instantiated(field), &path, generics))
            });
            RecipeCase { fields: fields.collect(), path: Some(path), cost: usize::from(!is_choice) }
        };
        cases_of(definition).into_iter().map(case).collect()
    }

    /// `owner` is the path of the field's struct, which `Self` stands for in the user's expressions.
    fn field(
        &mut self,
        field: &FieldSyntax,
        owner: &TokenStream,
        generics: &Generics,
    ) -> Ingredient {
        let ty = field.ty.to_token_stream();
        // A choice's fields are bare tokens, so they are parsed here. A mistake in a type has been
        // reported with its shape.
        let written =
            syn::parse2(ty.clone()).and_then(|ty| self.shaper.reader.read(&ty, generics)).ok();
        let owner = TokenStream::from_iter(owner.clone().into_iter().take(1));
        let outside_impl = |tokens: &dyn ToTokens| {
            substitute(tokens.to_token_stream(), &|name, _| (name == "Self").then(|| owner.clone()))
        };
        match (&field.marks.arbitrary, written) {
            (Some(function), written) => Ingredient::Custom {
                ty,
                function: outside_impl(function),
                makes_nodes: written.is_some_and(|written| self.shaper.holds_node(&written)),
            },
            _ if field.marks.meta.is_some() => Ingredient::Initial {
                ty,
                value: field.marks.initial.as_ref().map(|own| outside_impl(own)),
            },
            (None, Some(written)) => self.ingredient(&written, generics),
            (None, None) => Ingredient::Value(ty),
        }
    }

    fn ingredient(&mut self, written: &Written, generics: &Generics) -> Ingredient {
        let ty = &written.tokens;
        let whole = Ingredient::Value(ty.clone());
        match &written.syntax {
            _ if written.is_listed => whole,
            Syntax::Path(named) => self.named(named, written, generics).unwrap_or(whole),
            Syntax::Tuple(elements) if !elements.is_empty() => {
                self.grouping(ty, generics, &[(None, Vec::from_iter(elements))])
            }
            Syntax::Array(item, length) => Ingredient::Array {
                // A named constant counts as 1, which is enough to tell whether a tree ends.
                length: length.to_string().parse().unwrap_or(1),
                item: self.ingredient(item, generics).into(),
            },
            _ => whole,
        }
    }

    /// `None` for a type that has to implement `Arbitrary` by itself.
    fn named(
        &mut self,
        named: &Named,
        written: &Written,
        generics: &Generics,
    ) -> Option<Ingredient> {
        let (shaper, ty) = (self.shaper, &written.tokens);
        if let Some(id) = shaper.ids.get(&named.name).filter(|_| named.is_local) {
            let node = &shaper.declared.nodes[*id];
            if shaper.has_own_arbitrary(&node.definition) {
                let function = quote!(<#ty as __arbitrary::Arbitrary<'_>>::arbitrary);
                return Some(Ingredient::Custom { ty: ty.clone(), function, makes_nodes: true });
            }
            return (named.arguments == node.parameters.names).then_some(Ingredient::Recipe(*id));
        }
        if let Some(definition) = shaper.values.get(&named.name).filter(|_| named.is_local) {
            let is_open = definition.fields().all(|field| is_accessible(definition, field));
            let instantiated = shaper.instantiator(definition, written, generics, 0);
            return (is_open && !shaper.has_own_arbitrary(definition)).then(|| {
                self.recipe(ty, generics, |cook| cook.cases(definition, generics, &instantiated))
            });
        }
        let variant = |name: TokenStream, fields| (Some(quote!(__ast::#name)), fields);
        match (named.name.as_str(), &named.types[..]) {
            ("Option", [item]) => {
                let cases = [variant(quote!(None), vec![]), variant(quote!(Some), vec![item])];
                Some(self.grouping(ty, generics, &cases))
            }
            ("Result", [ok, error]) => {
                let cases = [variant(quote!(Ok), vec![ok]), variant(quote!(Err), vec![error])];
                Some(self.grouping(ty, generics, &cases))
            }
            (name, [key, value, ..]) if MAPS.contains(&name) => {
                let item_ty = {
                    let [key, value] = [key, value].map(|own| &own.tokens);
                    quote!((#key, #value))
                };
                let item = self.grouping(&item_ty, generics, &[(None, vec![key, value])]).into();
                Some(Ingredient::List { ty: ty.clone(), item_ty, item })
            }
            _ => self.holder(named, written, generics),
        }
    }

    /// A pointer or a list. Any other type that holds a node is taken for a list.
    fn holder(
        &mut self,
        named: &Named,
        written: &Written,
        generics: &Generics,
    ) -> Option<Ingredient> {
        let (name, ty) = (named.name.as_str(), &written.tokens);
        let is_known = matches!(name, "Arc" | "Box" | "Cow" | "Rc" | "Subtree")
            || LISTS.contains(&name)
            || SETS.contains(&name);
        let argument = match is_known {
            true => named.types.first()?,
            false if self.shaper.holds_node(written) => {
                named.types.iter().find(|argument| self.shaper.holds_node(argument))?
            }
            false => return None,
        };
        let (holder, item) = holder_called(name, named, argument);
        let inner = Box::new(self.ingredient(item, generics));
        Some(match holder {
            // An owned `Cow` borrows nothing from the input, so it suits any lifetime.
            Holder::Cow => {
                let target = &item.tokens;
                let owned = Ingredient::Value(quote!(<#target as __arbitrary::ToOwned>::Owned));
                let target =
                    if matches!(*inner, Ingredient::Value(_)) { owned.into() } else { inner };
                Ingredient::Pointer { wrap: quote!(__ast::Cow::Owned), target }
            }
            // The target of a `Box<str>` cannot be made alone.
            Holder::Box | Holder::Subtree | Holder::Shared(_)
                if matches!(*inner, Ingredient::Value(_)) =>
            {
                return None;
            }
            Holder::Box | Holder::Subtree | Holder::Shared(_) => {
                Ingredient::Pointer { wrap: quote!(<#ty>::new), target: inner }
            }
            _ => Ingredient::List { ty: ty.clone(), item_ty: item.tokens.clone(), item: inner },
        })
    }

    /// The recipe of a tuple, an option or a `Result`, from the path and the fields of each case.
    fn grouping(
        &mut self,
        ty: &TokenStream,
        generics: &Generics,
        cases: &[(Option<TokenStream>, Vec<&Written>)],
    ) -> Ingredient {
        self.recipe(ty, generics, |cook| {
            let case = |(path, fields): &(Option<TokenStream>, Vec<&Written>)| {
                let fields = fields.iter().map(|field| cook.ingredient(field, generics));
                let fields = fields.enumerate().map(|(index, field)| (index.into(), field));
                RecipeCase { path: path.clone(), cost: 0, fields: fields.collect() }
            };
            cases.iter().map(case).collect()
        })
    }
}
