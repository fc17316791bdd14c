//! Generic parameters, in the forms that generated code needs.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Path, TypeParamBound, WherePredicate};

use crate::tokens::{names_in, parameter_name, projected_in, text};

/// The generic parameters of a type. The examples below are for `<'a, T, const N: usize>`.
///
/// Each list of tokens ends in a comma, so that more can follow it.
#[derive(Clone, Default)]
pub struct Parameters {
    /// `["'a", "T", "N"]`
    pub names: Vec<String>,
    /// The names of the type parameters.
    pub types: Vec<proc_macro2::Ident>,
    /// `'a, T, const N: usize,`
    pub declared: TokenStream,
    /// Like `declared`, but with defaults such as `T = ()`. A default is dropped if a later
    /// parameter has none, since Rust would refuse it.
    pub with_defaults: TokenStream,
    /// `'a, T, N,`
    pub arguments: TokenStream,
    /// `T, N,`
    pub turbofish: TokenStream,
    /// `&'a (), *const T,`: types that use the parameters.
    pub phantoms: TokenStream,
    /// All bounds, for a `where` clause.
    pub bounds: TokenStream,
    /// The parameters and bounds as syntax, for a further [`Parameters::union`].
    pub generics: Generics,
}

impl Parameters {
    pub fn of(generics: &Generics) -> Self {
        Self::union([generics])
    }

    /// Merges the parameters of several types. Two parameters called `T` become one, which has the
    /// bounds of both.
    pub fn union<'a>(all: impl IntoIterator<Item = &'a Generics>) -> Self {
        let mut list = Vec::new();
        let mut seen = HashSet::new();
        let mut result = Parameters::default();
        for generics in all {
            result.generics.params.extend(generics.params.iter().cloned());
            let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
            result.generics.make_where_clause().predicates.extend(clauses.cloned());
            list.extend(
                generics.params.iter().filter(|parameter| seen.insert(parameter_name(parameter))),
            );
            let inline = generics.params.iter().filter_map(inline_bound);
            let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
            for bound in inline.chain(clauses.map(ToTokens::to_token_stream)) {
                if seen.insert(bound.to_string()) {
                    result.bounds.extend(quote!(#bound,));
                }
            }
        }
        list.sort_by_key(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
        let last_without = list.iter().rposition(|parameter| default(parameter).is_none());
        for (position, parameter) in list.into_iter().enumerate() {
            result.push(parameter, default(parameter).filter(|_| Some(position) > last_without));
        }
        result
    }

    fn push(&mut self, parameter: &GenericParam, default: Option<TokenStream>) {
        let (declared, argument) = match parameter {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                self.phantoms.extend(quote!(&#lifetime (),));
                (quote!(#lifetime), quote!(#lifetime))
            }
            GenericParam::Type(syn::TypeParam { ident, .. }) => {
                self.types.push(ident.clone());
                self.phantoms.extend(quote!(*const #ident,));
                self.turbofish.extend(quote!(#ident,));
                (quote!(#ident), quote!(#ident))
            }
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => {
                self.turbofish.extend(quote!(#ident,));
                (quote!(const #ident: #ty), quote!(#ident))
            }
        };
        self.names.push(parameter_name(parameter));
        self.declared.extend(quote!(#declared,));
        self.with_defaults.extend(quote!(#declared #default,));
        self.arguments.extend(quote!(#argument,));
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// `<'a, T>`, or nothing.
    pub fn angled(&self) -> TokenStream {
        let arguments = &self.arguments;
        if self.is_empty() { TokenStream::new() } else { quote!(<#arguments>) }
    }

    /// `impl<..> #subject where ..`, without the parts that would be empty.
    pub fn implement(&self, subject: TokenStream) -> TokenStream {
        let Parameters { declared, bounds, .. } = self;
        if self.is_empty() && bounds.is_empty() {
            quote!(impl #subject)
        } else {
            quote!(impl<#declared> #subject where #bounds)
        }
    }

    pub fn has_type_in(&self, ty: &TokenStream) -> bool {
        !self.types.is_empty() && {
            let used = names_in(ty.clone());
            self.types.iter().any(|parameter| used.contains(&parameter.to_string()))
        }
    }
}

fn default(parameter: &GenericParam) -> Option<TokenStream> {
    match parameter {
        GenericParam::Lifetime(_) => None,
        GenericParam::Type(parameter) => parameter.default.as_ref().map(|(_, ty)| quote!(= #ty)),
        GenericParam::Const(parameter) => {
            parameter.default.as_ref().map(|(_, value)| quote!(= #value))
        }
    }
}

fn inline_bound(parameter: &GenericParam) -> Option<TokenStream> {
    match parameter {
        GenericParam::Lifetime(syn::LifetimeParam { lifetime, bounds, .. })
            if !bounds.is_empty() =>
        {
            Some(quote!(#lifetime: #bounds))
        }
        GenericParam::Type(syn::TypeParam { ident, bounds, .. }) if !bounds.is_empty() => {
            Some(quote!(#ident: #bounds))
        }
        _ => None,
    }
}

/// The traits from which `T::Value` may come, where `name` is `T`. These are the bounds of `T`,
/// less well-known traits such as `Clone`, which have no associated type.
pub fn providers<'g>(generics: &'g Generics, name: &'g str) -> impl Iterator<Item = &'g Path> {
    const WITHOUT_TYPES: &str = "AsMut AsRef Borrow BorrowMut Clone Copy Debug Default Deserialize \
        DeserializeOwned Display Eq From Hash Into Ord PartialEq PartialOrd Send Serialize Sized Sync \
        ToString Unpin";
    let inline = generics.type_params().filter(move |own| text(&own.ident) == name);
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let in_clauses = clauses.filter_map(move |predicate| match predicate {
        WherePredicate::Type(own) if own.bounded_ty.to_token_stream().to_string() == name => {
            Some(&own.bounds)
        }
        _ => None,
    });
    inline.map(|own| &own.bounds).chain(in_clauses).flatten().filter_map(|bound| {
        let TypeParamBound::Trait(bound) = bound else { return None };
        let last = &bound.path.segments.last()?.ident;
        WITHOUT_TYPES.split(' ').all(|known| last != known).then_some(&bound.path)
    })
}

/// Whether each `T::Value` in `tokens` still has a bound that could supply `Value`, after the
/// generics `all` were cut down to `kept`.
pub fn keeps_providers(all: &Generics, kept: &Generics, tokens: TokenStream) -> bool {
    let has = |generics: &Generics, name: &str| providers(generics, name).next().is_some();
    projected_in(tokens).iter().all(|name| has(kept, name) || !has(all, name))
}
