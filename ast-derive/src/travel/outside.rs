//! Gives each type from outside the module an alias inside it.
//!
//! The module's `use super::Span` is private, so other macros cannot name `Span` through it. The
//! module therefore gets `type __Outside0 = Span`, and the definition that travels imports that.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, GenericArgument, Generics, Path, PathArguments, Type, parse_quote};

use super::paths::is_name;
use crate::model::Parameters;
use crate::model::names::{is_builtin, is_prelude, is_primitive};
use crate::resolve::imports::{Imports, is_everywhere};
use crate::resolve::restrict;
use crate::syntax::inner_types;
use crate::tokens::{names_in, parameter_name, text};

/// The prefix of a generated module. A field's `a::Span` travels as `__outside0::a::Span`, where 0
/// is the alias's number.
pub const HOME: &str = "__outside";
/// The prefix of the import, such as `__Inherited0`, that a path into `__outside0` leads to.
pub const INHERITED: &str = "__Inherited";

pub struct Outside<'a> {
    module: &'a Ident,
    visibility: &'a TokenStream,
    /// The module's types, with the productions that variants declare.
    local: &'a HashSet<String>,
    imports: &'a Imports,
    /// The paths in `hooks(..)`, `roles(..)` and `values(..)`.
    pub sought: Vec<Path>,
    /// The number of each alias, by what it stands for.
    numbers: HashMap<String, usize>,
    /// The aliases that are imported under the type's own name, as in
    /// `use base::__Outside0 as Span`.
    pub named: HashMap<String, usize>,
    /// The hidden items to add to the grammar's own module.
    pub aliases: Vec<TokenStream>,
    /// The imports to add to the definition that travels.
    pub uses: TokenStream,
    initials: usize,
}

impl<'a> Outside<'a> {
    pub fn new(
        module: &'a Ident,
        visibility: &'a TokenStream,
        local: &'a HashSet<String>,
        imports: &'a Imports,
    ) -> Self {
        Outside {
            module,
            visibility,
            local,
            imports,
            sought: Vec::new(),
            numbers: HashMap::new(),
            named: HashMap::new(),
            aliases: Vec::new(),
            uses: TokenStream::new(),
            initials: 0,
        }
    }

    /// Rewrites a field's type so that it is valid elsewhere. An `initial` value such as
    /// `Span::NONE` becomes a call of a hidden function in the module.
    pub fn field(&mut self, ty: &mut Type, initial: Option<&mut Expr>, generics: &Generics) {
        if let Some(initial) = initial.filter(|initial| !matches!(initial, Expr::Lit(_))) {
            let names = names_in(quote!(#ty #initial));
            let mut parameters = generics.params.iter().map(parameter_name);
            if names.is_disjoint(self.local)
                && !names.iter().any(|name| name == "Self" || name.starts_with('\''))
                && !parameters.any(|name| names.contains(&name))
            {
                let (name, visibility) =
                    (format_ident!("__initial{}", self.initials), self.visibility);
                self.initials += 1;
                self.aliases.push(quote!(#visibility fn #name() -> #ty { #initial }));
                *initial = parse_quote!(__base::#name());
            }
        }
        self.rewrite(ty, generics);
    }

    /// Replaces the `function` of `#[ast(arbitrary = ..)]`, which may be private, by a hidden one that
    /// calls it. One for a type parameter stays as it is, since its bounds are not known.
    pub fn maker(&mut self, function: &mut Path, ty: &Type, generics: &Generics) {
        let parameters = Parameters::of(&restrict(generics, ty.to_token_stream()));
        if !parameters.types.is_empty() {
            return;
        }
        let (name, visibility) = (format_ident!("__maker{}", self.aliases.len()), self.visibility);
        let lifetimes = parameters.generics.lifetimes().map(|own| &own.lifetime);
        let declared = &parameters.declared;
        self.aliases.push(quote! {
            #visibility fn #name<'__input: #(#lifetimes +)*, #declared>(
                input: &mut __ast::arbitrary::Unstructured<'__input>,
            ) -> __ast::arbitrary::Result<#ty> { #function(input) }
        });
        *function = parse_quote!(__base::#name);
    }

    pub fn rewrite(&mut self, ty: &mut Type, generics: &Generics) {
        let mut takes_constants = false;
        if let Type::Path(path) = ty
            && path.qself.is_none()
        {
            self.respell(&mut path.path, generics);
            self.shorten(&mut path.path);
            takes_constants = arguments(&path.path).any(|argument| {
                !is_prelude(&last_name(&path.path)) && self.may_be_constant(argument, generics)
            });
            // `Buffer<4>` gets no alias, since that would have to declare the constant's type.
            if !takes_constants && self.is_outside(&path.path, generics) {
                self.alias(&mut path.path);
            }
        }
        for inner in inner_types(ty) {
            if !(takes_constants && self.may_name_constant(inner, generics)) {
                self.rewrite(inner, generics);
            }
        }
    }

    /// Spells a type as `hooks(..)`, `roles(..)` or `values(..)` do. After `use Symbol as Label`, a
    /// field's `Label` becomes `Symbol`, since an extended grammar does not see that `use`.
    fn respell(&mut self, path: &mut Path, generics: &Generics) {
        let origin = self.imports.origin(path);
        let same = self.sought.iter().find(|sought| self.imports.origin(sought) == origin);
        let Some(mut same) = same.filter(|same| last_name(same) != last_name(path)).cloned() else {
            return;
        };
        if let Some((last, own)) = same.segments.last_mut().zip(path.segments.last()) {
            last.arguments = own.arguments.clone();
        }
        // The extended grammar's own fields may still say `Label`, so that name travels too.
        if self.is_outside(path, generics) && arguments(path).next().is_none() {
            self.alias(path);
        }
        *path = same;
    }

    /// Takes `self::` or `super::module::` from the name of one of the module's types.
    fn shorten(&self, path: &mut Path) {
        let names: Vec<&Ident> = path.segments.iter().map(|segment| &segment.ident).collect();
        let leads_here = match names[..] {
            [root, _] => root == "self",
            [root, module, _] => root == "super" && module == self.module,
            _ => false,
        };
        if leads_here && self.local.contains(&last_name(path)) {
            path.segments = path.segments.last().cloned().into_iter().collect();
        }
    }

    fn is_outside(&self, path: &Path, generics: &Generics) -> bool {
        let Some(first) = path.segments.first().map(|first| text(&first.ident)) else {
            return false;
        };
        let is_known = match self.imports.named(&first) {
            Some(import) => import.is_everywhere(),
            None if path.segments.len() == 1 => is_builtin(&first),
            None => is_everywhere(&first),
        };
        !is_known
            && first != "Self"
            && !self.local.contains(&first)
            && !generics.params.iter().any(|parameter| parameter_name(parameter) == first)
            && path.segments.iter().rev().skip(1).all(|segment| segment.arguments.is_none())
    }

    fn may_be_constant(&self, argument: &GenericArgument, generics: &Generics) -> bool {
        match argument {
            GenericArgument::Lifetime(_) => false,
            GenericArgument::Type(ty) => self.may_name_constant(ty, generics),
            _ => true,
        }
    }

    fn may_name_constant(&self, ty: &Type, generics: &Generics) -> bool {
        let Type::Path(path) = ty else { return false };
        let Some(ident) = path.path.get_ident() else { return false };
        let name = text(ident);
        let looks_like_type = is_primitive(&name)
            || name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        generics.const_params().any(|own| own.ident == *ident)
            || self.imports.is_constant(&name)
            || !looks_like_type
                && !self.local.contains(&name)
                && !generics.type_params().any(|own| own.ident == *ident)
    }

    fn alias(&mut self, path: &mut Path) {
        let mut target = path.clone();
        let mut parameters = Vec::new();
        let Some(last) = target.segments.last_mut() else { return };
        if let PathArguments::AngleBracketed(angled) = &mut last.arguments {
            for (index, argument) in angled.args.iter_mut().enumerate() {
                let name = format_ident!("__P{index}");
                *argument = match argument {
                    GenericArgument::Lifetime(_) => GenericArgument::Lifetime(syn::Lifetime::new(
                        &format!("'__p{index}"),
                        name.span(),
                    )),
                    _ => parse_quote!(#name),
                };
                parameters.push(argument.to_token_stream());
            }
        }
        let mut name = last.ident.clone();
        name.set_span(proc_macro2::Span::call_site());
        let next = self.numbers.len();
        let number = *self.numbers.entry(target.to_token_stream().to_string()).or_insert(next);
        let keeps_name = path.leading_colon.is_none()
            && path.segments.len() == 1
            && *self.named.entry(text(&name)).or_insert(number) == number;
        let (alias, home) = (format_ident!("__Outside{number}"), format_ident!("{HOME}{number}"));
        // The rewritten path keeps its last two segments. Containers are recognised by the last,
        // and `hooks(..)` tells `a::Name` from `b::Name` by the one before.
        let before = path.segments.iter().rev().nth(1).map(|segment| segment.ident.clone());
        let before = before.filter(|name| is_name(&name.to_string()));
        if number == next {
            // The alias does not have the user's name for the type, or rustc would suggest
            // importing it from here.
            let visibility = self.visibility;
            self.aliases.push(quote!(#visibility type #alias<#(#parameters),*> = #target;));
            let inherited = format_ident!("{INHERITED}{number}");
            self.uses.extend(match &before {
                _ if keeps_name => quote!(use __base::#alias as #name;),
                Some(before) => quote! {
                    use __base::#alias as #inherited;
                    mod #home {
                        pub(super) mod #before { pub(in __super::__super) use __super::__super::#inherited as #name; }
                    }
                },
                None => quote! {
                    use __base::#alias as #inherited;
                    mod #home { pub(super) use __super::#inherited as #name; }
                },
            });
        }
        if !keeps_name {
            let last = path.segments.last().cloned();
            let before = [home].into_iter().chain(before).map(syn::PathSegment::from);
            *path = Path { leading_colon: None, segments: before.chain(last).collect() };
        }
    }
}

/// The paths in a type, its arguments included.
pub fn paths_in(ty: &mut Type) -> Vec<Path> {
    let own = match ty {
        Type::Path(path) if path.qself.is_none() => Some(path.path.clone()),
        _ => None,
    };
    own.into_iter().chain(inner_types(ty).into_iter().flat_map(paths_in)).collect()
}

fn last_name(path: &Path) -> String {
    path.segments.last().map(|last| text(&last.ident)).unwrap_or_default()
}

fn arguments(path: &Path) -> impl Iterator<Item = &GenericArgument> {
    let list = path.segments.last().and_then(|last| match &last.arguments {
        PathArguments::AngleBracketed(angled) => Some(&angled.args),
        _ => None,
    });
    list.into_iter().flatten()
}
