//! The impls of `Arbitrary`, and a function for each recipe. For `enum Expr { Add(Expr, Expr), Num(i64) }`:
//!
//! ```text
//! fn __grow_0(input: &mut Unstructured, spare: usize) -> Result<Expr> {
//!     let (variant, spare) = choose(input, spare, &[(2, ANY), (0, 0)])?;
//!     Ok(match variant {
//!         0 => Expr::Add(Subtree::new(grow(input, spare, __grow_1)?)),
//!         _ => Expr::Num(Subtree::new(grow(input, 0, __grow_2)?)),
//!     })
//! }
//! fn __grow_1(input: &mut Unstructured, spare: usize) -> Result<Add> {
//!     let mut unshared = spare;
//!     Ok(Add {
//!         0: { let spare = share(input, &mut unshared, 2)?; grow(input, spare, __grow_0)? },
//!         1: { let spare = share(input, &mut unshared, 1)?; grow(input, spare, __grow_0)? },
//!     })
//! }
//! ```
//!
//! `private/arbitrary.rs` in `ast-core` explains the spare.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::Output;
use super::code::{helper, number};
use crate::analysis::tree_sizes::{of_case, of_ingredient};
use crate::model::{Grammar, Growth, Ingredient, Recipe, RecipeCase, RecipeId, Requirement, Size};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let recipes = &grammar.recipes;
    let items = (0..recipes.len()).map(|id| items(recipes, id));
    output.hidden.extend(quote! {
        __ast::with_arbitrary! { const _: () = { use __ast::arbitrary as __arbitrary; #(#items)* }; }
    });
}

fn items(recipes: &[Recipe], id: RecipeId) -> TokenStream {
    let recipe @ Recipe { ty, parameters, .. } = &recipes[id];
    let (declared, bounds, name) = (&parameters.declared, bounds(recipe), helper("grow", id));
    let (body, function) = (body(recipes, recipe), function(recipes, id));
    let implementation = recipe.is_implemented.then(|| quote! {
        impl<'__input, #declared> __arbitrary::Arbitrary<'__input> for #ty where #bounds {
            fn arbitrary(__input: &mut __arbitrary::Unstructured<'__input>) -> __arbitrary::Result<Self> {
                __arbitrary::start(__input, #function)
            }
        }
    });
    quote! {
        fn #name<'__input, #declared>(__input: &mut __arbitrary::Unstructured<'__input>, __spare: __ast::usize)
            -> __arbitrary::Result<#ty> where #bounds { #body }
        #implementation
    }
}

fn bounds(Recipe { parameters, requirements, .. }: &Recipe) -> TokenStream {
    let lifetimes = parameters.generics.lifetimes().map(|own| &own.lifetime);
    // With `for`, a bound that does not hold is no error until the impl is used.
    let requirements = requirements.iter().map(|requirement| match requirement {
        Requirement::Arbitrary(ty) => quote!(#ty: __arbitrary::Made<'__input>),
        Requirement::Default(ty) => quote!(for<'__any> #ty: __ast::Initial),
        Requirement::Collects { ty, item_ty } => {
            quote!(for<'__any> #ty: __arbitrary::Collects<#item_ty>)
        }
    });
    let bounds = &parameters.bounds;
    quote!(#bounds #('__input: #lifetimes,)* #(#requirements,)*)
}

fn function(recipes: &[Recipe], id: RecipeId) -> TokenStream {
    let (name, turbofish) = (helper("grow", id), &recipes[id].parameters.turbofish);
    quote!(#name::<#turbofish>)
}

/// A size as a literal. One that could not be one on every target is too large to make anyway.
fn amount(size: usize) -> TokenStream {
    match u32::try_from(size) {
        Ok(_) => number(size).into_token_stream(),
        Err(_) => quote!(__arbitrary::ANY),
    }
}

fn body(recipes: &[Recipe], recipe: &Recipe) -> TokenStream {
    let cases = recipe.cases.iter().map(|case| (case, of_case(case, recipes)));
    let finite = Vec::from_iter(cases.filter(|(_, size)| size.least != Size::ENDLESS));
    let values = Vec::from_iter(finite.iter().map(|(case, size)| value(recipes, case, *size)));
    let Some((last, others)) = values.split_last() else {
        return quote!(__arbitrary::uninhabited());
    };
    if others.is_empty() {
        return quote!(__ast::Ok(#last));
    }
    let ranges = finite.iter().map(|(_, size)| {
        let least = size.least - recipe.size.least;
        let most = if takes_share(*size, recipe.size) {
            Size::ENDLESS
        } else {
            least.saturating_add(size.enough)
        };
        let [least, most] = [least, most].map(amount);
        quote!((#least, #most))
    });
    let numbers = (0..others.len()).map(number);
    quote! {
        let (__variant, __spare) = __arbitrary::choose(__input, __spare, &[#(#ranges),*])?;
        __ast::Ok(match __variant { #(#numbers => #others,)* _ => #last })
    }
}

/// Whether a `part` is among those that grow most in the `whole`, and so can use any spare.
fn takes_share(part: Size, whole: Size) -> bool {
    part.growth == whole.growth && part.growth > Growth::Bounded
}

/// An expression that makes one case, whose size is `whole`, and spends `__spare` on its fields.
fn value(recipes: &[Recipe], case: &RecipeCase, whole: Size) -> TokenStream {
    let sizes = Vec::from_iter(case.fields.iter().map(|(_, field)| of_ingredient(field, recipes)));
    let mut takers = sizes.iter().filter(|size| takes_share(**size, whole)).count();
    let is_shared = takers > 1;
    let values = case.fields.iter().zip(&sizes).map(|((_, field), size)| {
        let value = made(recipes, field);
        let spare = if takes_share(*size, whole) {
            let count = number(takers);
            takers -= 1;
            is_shared.then(|| quote!(__arbitrary::share(__input, &mut __unshared, #count)?))
        } else {
            let enough = number(size.enough);
            (size.enough > 0).then(|| quote!(__arbitrary::pinch(__input, __spare, #enough)?))
        };
        spare.map_or(value.clone(), |spare| quote!({ let __spare = #spare; #value }))
    });
    let members = case.fields.iter().map(|(member, _)| member);
    let value = match &case.path {
        Some(path) => quote!(#path { #(#members: #values),* }),
        None => quote!((#(#values,)*)),
    };
    if is_shared { quote!({ let mut __unshared = __spare; #value }) } else { value }
}

/// An expression that makes the ingredient from `__input` and `__spare`.
fn made(recipes: &[Recipe], ingredient: &Ingredient) -> TokenStream {
    let (input, spare) = (quote!(__input), quote!(__spare));
    let closure = |item: &Ingredient| {
        let item = made(recipes, item);
        quote!(|__input, __spare| __ast::Ok(#item))
    };
    let call = match ingredient {
        Ingredient::Recipe(id) => {
            let function = function(recipes, *id);
            quote!(__arbitrary::grow(__input, __spare, #function))
        }
        Ingredient::Value(ty) => quote_spanned!(ty.span()=> __arbitrary::value(#input)),
        Ingredient::Custom { ty, function, makes_nodes } => {
            let spare = if *makes_nodes { spare } else { quote!(0) };
            quote_spanned!(function.span()=> __arbitrary::custom::<#ty>(#input, #spare, #function))
        }
        Ingredient::Initial { value: Some(value), .. } => return value.clone(),
        Ingredient::Initial { ty, value: None } => {
            return quote_spanned!(ty.span()=> <#ty as __ast::Initial>::initial());
        }
        Ingredient::Pointer { wrap, target } => {
            let target = made(recipes, target);
            return quote!(#wrap(#target));
        }
        Ingredient::List { ty, item_ty, item } => {
            let size = of_ingredient(item, recipes);
            let (least, can_grow) = (amount(size.least.max(1)), size.growth > Growth::Bounded);
            let item = closure(item);
            quote!(__arbitrary::list::<#ty, #item_ty>(__input, __spare, (#least, #can_grow), #item))
        }
        Ingredient::Array { item, .. } => {
            let item = closure(item);
            quote!(__arbitrary::array(__input, __spare, #item))
        }
    };
    quote!(#call?)
}
