//! Generic parameters, in the forms that generated code needs.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{GenericParam, Generics, WherePredicate};

use crate::resolve::written::{Reader, Syntax, Written};
use crate::syntax::Item;
use crate::tokens::names_in;

/// Each list of tokens ends in a comma, so that more can follow it.
#[derive(Clone, Default)]
pub struct Parameters {
    /// As they are written, lifetimes with their tick.
    pub names: Vec<String>,
    /// The names of the type parameters.
    pub types: Vec<proc_macro2::Ident>,
    /// `'a, T, const N: usize,`
    pub declared: TokenStream,
    /// The same, with the defaults that a trait can keep.
    pub with_defaults: TokenStream,
    /// `'a, T, N,`
    pub arguments: TokenStream,
    /// `T, N,`
    pub turbofish: TokenStream,
    /// `&'a (), *const T,`: types that use the parameters.
    pub phantoms: TokenStream,
    /// All bounds, for a `where` clause.
    pub bounds: TokenStream,
}

impl Parameters {
    pub fn of(generics: &Generics) -> Self {
        Self::union([generics])
    }

    /// Parameters of one name are one parameter, with all their bounds.
    pub fn union<'a>(all: impl IntoIterator<Item = &'a Generics>) -> Self {
        let mut list = Vec::new();
        let mut seen = HashSet::new();
        let mut result = Parameters::default();
        for generics in all {
            list.extend(generics.params.iter().filter(|parameter| seen.insert(name(parameter))));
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
        self.names.push(name(parameter));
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

fn name(parameter: &GenericParam) -> String {
    match parameter {
        GenericParam::Lifetime(parameter) => parameter.lifetime.to_string(),
        GenericParam::Type(parameter) => parameter.ident.to_string(),
        GenericParam::Const(parameter) => parameter.ident.to_string(),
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

/// The parameters that `types` use, with the bounds that mention no others.
pub fn restrict(generics: &Generics, types: TokenStream) -> Generics {
    let mut kept = generics.clone();
    if generics.params.is_empty() {
        return kept;
    }
    let used = names_in(types);
    let dropped: HashSet<String> =
        generics.params.iter().map(name).filter(|name| !used.contains(name)).collect();
    let stands = |tokens: &dyn ToTokens| names_in(tokens.to_token_stream()).is_disjoint(&dropped);
    retain(&mut kept.params, |parameter| !dropped.contains(&name(parameter)));
    for parameter in &mut kept.params {
        match parameter {
            GenericParam::Lifetime(parameter) => {
                retain(&mut parameter.bounds, |bound| stands(bound))
            }
            GenericParam::Type(parameter) => {
                retain(&mut parameter.bounds, |bound| stands(bound));
                parameter.default = parameter.default.take().filter(|(_, ty)| stands(ty));
            }
            GenericParam::Const(_) => {}
        }
    }
    if let Some(clause) = &mut kept.where_clause {
        retain(&mut clause.predicates, |predicate: &WherePredicate| stands(predicate));
    }
    kept
}

/// A parameter, and a lifetime that it has to outlive.
pub type Outlives = (String, String);

/// What `&'a T` or `Cow<'a, T>` in a field demands. The compiler infers that for a type, but not
/// for a trait whose methods mention the type.
pub fn outlives(items: &[Item], reader: &Reader<'_>) -> Vec<Outlives> {
    let mut pairs = BTreeSet::new();
    for item in items {
        let Item::Definition(definition) = item else { continue };
        if definition.generics.params.len() < 2 {
            continue;
        }
        let types = definition
            .fields()
            .filter_map(|field| reader.read(&field.ty, &definition.generics).ok());
        for part in Vec::from_iter(types).iter().flat_map(Written::walk) {
            let (lifetime, held): (Option<String>, &Written) = match &part.syntax {
                Syntax::Reference(held) => {
                    (part.tokens.clone().into_iter().nth(2).map(|name| format!("'{name}")), held)
                }
                Syntax::Path(named) if !reader.scope.definitions.contains_key(&named.name) => {
                    let Some(held) = named.types.first() else { continue };
                    (named.arguments.first().cloned(), held)
                }
                _ => continue,
            };
            let Some(lifetime) = lifetime.filter(|lifetime| lifetime.starts_with('\'')) else {
                continue;
            };
            let names = names_in(held.tokens.clone()).into_iter().filter(|name| *name != lifetime);
            pairs.extend(names.map(|name| (name, lifetime.clone())));
        }
    }
    pairs.into_iter().collect()
}

/// Adds those of the bounds whose two sides are among `generics`.
pub fn state(generics: &mut Generics, outlives: &[Outlives]) {
    for (longer, shorter) in outlives {
        let find = |wanted: &String| {
            generics.params.iter().find(|parameter| name(parameter) == *wanted).and_then(
                |parameter| match parameter {
                    GenericParam::Lifetime(parameter) => Some(parameter.lifetime.to_token_stream()),
                    GenericParam::Type(parameter) => Some(parameter.ident.to_token_stream()),
                    GenericParam::Const(_) => None,
                },
            )
        };
        if let (Some(longer), Some(shorter)) = (find(longer), find(shorter)) {
            generics.make_where_clause().predicates.push(syn::parse_quote!(#longer: #shorter));
        }
    }
}

fn retain<T, P: Default>(list: &mut Punctuated<T, P>, keep: impl Fn(&T) -> bool) {
    *list = std::mem::take(list).into_iter().filter(keep).collect();
}
