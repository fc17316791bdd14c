//! A field's type as a small tree, with the module's aliases expanded.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{GenericArgument, GenericParam, Generics, ItemType, PathArguments, Type, TypePath};

use super::scope::Scope;
use crate::errors::Errors;
use crate::limits::{MAX_NESTING, MAX_TYPE_PARTS, too_deep};
use crate::model::names::is_prelude;
use crate::tokens::{names_in, parameter_name, substitute, text};

/// Generic types outside the prelude whose arguments are never constants. The `T` of `Rc<T>` is
/// surely a type, where the `N` of `Buffer<N>` may not be.
const TAKE_ONLY_TYPES: &[&str] =
    &["Arc", "BTreeMap", "BTreeSet", "Cow", "HashMap", "HashSet", "Rc", "Subtree", "VecDeque"];

/// A type as the user wrote it, parsed only as far as a walk needs.
pub struct Written {
    pub tokens: TokenStream,
    pub syntax: Syntax,
    /// Whether `values(..)` lists the type, so that nothing in it is walked.
    pub is_listed: bool,
}

pub enum Syntax {
    Path(Named),
    Tuple(Vec<Written>),
    Array(Box<Written>, TokenStream),
    Slice(Box<Written>),
    Reference(Box<Written>),
    Mutable(Box<Written>),
    /// A generic parameter of the type that has the field, or an associated type of one.
    Parameter,
    /// A type that cannot be walked, such as a function pointer. It keeps the names in the type, so
    /// that a node among them can be reported.
    Opaque(Vec<String>),
}

/// A type that is written as a path, such as `std::rc::Rc<Expr>`.
pub struct Named {
    /// The path's last segment. After `use std::rc::Rc as Shared`, it is `Rc` for `Shared` too.
    /// Only a type of std, of `ast-core` or of the module gets its first name back in this way.
    pub name: String,
    /// The whole path, with the module's imports spelled out.
    pub origin: Vec<String>,
    /// Whether `use .. as` gave the type another name.
    pub is_renamed: bool,
    /// Whether the path could name a type of this module, as `Expr` and `self::Expr` could, and
    /// `other::Expr` could not.
    pub is_local: bool,
    /// Whether this is a generic argument that may be a constant, such as the `N` of `Buffer<N>`. A
    /// constant's name parses as a type.
    pub may_be_constant: bool,
    pub types: Vec<Written>,
    /// All generic arguments, as text.
    pub arguments: Vec<String>,
}

impl Written {
    pub fn parts(&self) -> &[Written] {
        match &self.syntax {
            Syntax::Path(Named { types: parts, .. }) | Syntax::Tuple(parts) => parts,
            Syntax::Array(part, _)
            | Syntax::Slice(part)
            | Syntax::Reference(part)
            | Syntax::Mutable(part) => std::slice::from_ref(part),
            Syntax::Parameter | Syntax::Opaque(_) => &[],
        }
    }

    /// This type and all the types inside it, outermost first. A type that `values(..)` lists is
    /// included, but not entered.
    pub fn walk(&self) -> Vec<&Written> {
        self.walk_where(&|part| !part.is_listed)
    }

    /// This type and the types inside it, entering only those for which `enters` holds.
    /// `PhantomData<T>` and `Unwalked<T>` are never entered, since they have no `T` to walk.
    pub fn walk_where(&self, enters: &impl Fn(&Written) -> bool) -> Vec<&Written> {
        let is_phantom =
            self.named().is_some_and(|named| matches!(&*named.name, "PhantomData" | "Unwalked"));
        let parts = if is_phantom || !enters(self) { &[] } else { self.parts() };
        [self].into_iter().chain(parts.iter().flat_map(|part| part.walk_where(enters))).collect()
    }

    pub fn named(&self) -> Option<&Named> {
        match &self.syntax {
            Syntax::Path(named) => Some(named),
            _ => None,
        }
    }

    /// The names in this type that could be types of the module.
    pub fn mentions(&self) -> impl Iterator<Item = &String> {
        self.walk().into_iter().flat_map(|part| match &part.syntax {
            Syntax::Path(named) if named.is_local => std::slice::from_ref(&named.name),
            Syntax::Opaque(names) if !part.is_listed => names,
            _ => &[],
        })
    }
}

/// Turns syn's types into [`Written`]s, using what the module declares and imports.
pub struct Reader<'a> {
    pub scope: &'a Scope,
    pub module: &'a Ident,
    /// The entries of `values(..)`.
    pub listed: Vec<Written>,
}

/// Reads one field's type, and counts its parts against the limit.
struct FieldReader<'a> {
    reader: &'a Reader<'a>,
    generics: &'a Generics,
    field: &'a Type,
    parts: usize,
}

impl<'a> Reader<'a> {
    pub fn new(scope: &'a Scope, module: &'a Ident, values: &[Type], errors: &mut Errors) -> Self {
        let reader = Reader { scope, module, listed: Vec::new() };
        let read = |ty| errors.keep(reader.read(ty, &Generics::default()));
        Reader { listed: values.iter().filter_map(read).collect(), ..reader }
    }

    pub fn read(&self, ty: &Type, generics: &Generics) -> syn::Result<Written> {
        FieldReader { reader: self, generics, field: ty, parts: 0 }.read(ty, 0)
    }
}

impl FieldReader<'_> {
    fn read(&mut self, ty: &Type, depth: usize) -> syn::Result<Written> {
        self.parts += 1;
        if depth > MAX_NESTING {
            return Err(syn::Error::new_spanned(self.field, too_deep()));
        }
        if self.parts > MAX_TYPE_PARTS {
            let message =
                format!("this type has more than {MAX_TYPE_PARTS} parts; move some into a struct");
            return Err(syn::Error::new_spanned(self.field, message));
        }
        let tokens = ty.to_token_stream();
        let mut part = |ty: &Type| self.read(ty, depth + 1);
        let syntax = match ty {
            Type::Paren(paren) => return part(&paren.elem),
            Type::Tuple(tuple) => {
                Syntax::Tuple(tuple.elems.iter().map(part).collect::<Result<_, _>>()?)
            }
            Type::Array(array) => {
                Syntax::Array(part(&array.elem)?.into(), array.len.to_token_stream())
            }
            Type::Slice(slice) => Syntax::Slice(part(&slice.elem)?.into()),
            Type::Reference(reference) if reference.mutability.is_none() => {
                Syntax::Reference(part(&reference.elem)?.into())
            }
            Type::Reference(reference) => Syntax::Mutable(part(&reference.elem)?.into()),
            Type::Path(path) if path.qself.is_none() => return self.path(path, tokens, depth),
            _ => {
                let mut names: Vec<String> = names_in(tokens.clone()).into_iter().collect();
                names.sort();
                Syntax::Opaque(names)
            }
        };
        Ok(self.written(tokens, syntax))
    }

    fn written(&self, tokens: TokenStream, syntax: Syntax) -> Written {
        let written = Written { tokens, syntax, is_listed: false };
        Written { is_listed: self.reader.is_listed(&written), ..written }
    }

    fn path(&mut self, path: &TypePath, tokens: TokenStream, depth: usize) -> syn::Result<Written> {
        let segments: Vec<String> =
            path.path.segments.iter().map(|part| text(&part.ident)).collect();
        let origin = self.reader.scope.imports.origin(&path.path);
        let is_renamed = origin.last() != segments.last();
        // Another crate's `Vec`, imported as `TheirVec`, must not pass for std's.
        let is_familiar = is_standard(&origin) || origin.first().is_some_and(|root| root == "self");
        let meant = if is_renamed && is_familiar { &origin } else { &segments };
        let (Some((name, before)), Some(last)) = (meant.split_last(), path.path.segments.last())
        else {
            return Ok(self.written(tokens, Syntax::Opaque(Vec::new())));
        };
        if self.generics.params.iter().any(|parameter| parameter_name(parameter) == segments[0]) {
            return Ok(self.written(tokens, Syntax::Parameter));
        }
        let is_local = path.path.leading_colon.is_none()
            && match before {
                [] => true,
                [only] => only == "self",
                [root, module] => root == "super" && *module == text(self.reader.module),
                _ => false,
            };
        let arguments = match &last.arguments {
            PathArguments::AngleBracketed(angled) => angled.args.iter().collect(),
            _ => Vec::new(),
        };
        let scope = self.reader.scope;
        if let Some(alias) = scope.aliases.get(name).filter(|_| is_local) {
            return self.read(&expand(alias, &arguments)?, depth + 1);
        }
        let mut named = Named {
            name: scope.misspelt.get(name).filter(|_| is_local).unwrap_or(name).clone(),
            origin: origin.clone(),
            is_renamed,
            is_local,
            may_be_constant: false,
            types: Vec::new(),
            arguments: arguments
                .iter()
                .map(|argument| argument.to_token_stream().to_string())
                .collect(),
        };
        for argument in arguments {
            if let GenericArgument::Type(ty) = argument {
                let mut argument = self.read(ty, depth + 1)?;
                if let Syntax::Path(inner) = &mut argument.syntax {
                    let is_type = argument.is_listed
                        || !inner.arguments.is_empty()
                        || inner.is_local && scope.definitions.contains_key(&inner.name)
                        || is_prelude(name)
                        || TAKE_ONLY_TYPES.contains(&name.as_str());
                    // An imported name could be either, so one in capitals, such as `MAX`, is taken
                    // for a possible constant.
                    inner.may_be_constant = !is_type
                        && (scope.constants.contains(&inner.name)
                            || !inner.name.contains(char::is_lowercase));
                }
                named.types.push(argument);
            }
        }
        Ok(self.written(tokens, Syntax::Path(named)))
    }
}

/// Whether a path starts in std or in `ast-core`.
pub fn is_standard(origin: &[String]) -> bool {
    origin.first().is_some_and(|root| matches!(&**root, "std" | "core" | "alloc" | "ast_core"))
}

/// What `alias` stands for with these `arguments`. Further aliases in the result are not expanded.
pub fn expand(alias: &ItemType, arguments: &[&GenericArgument]) -> syn::Result<Type> {
    let mut given = arguments.iter().map(ToTokens::to_token_stream);
    let mut values = HashMap::new();
    for parameter in &alias.generics.params {
        let default = match parameter {
            GenericParam::Lifetime(_) => None,
            GenericParam::Type(parameter) => {
                parameter.default.as_ref().map(|(_, ty)| ty.to_token_stream())
            }
            GenericParam::Const(parameter) => {
                parameter.default.as_ref().map(|(_, value)| value.to_token_stream())
            }
        };
        values.extend(given.next().or(default).map(|value| (parameter_name(parameter), value)));
    }
    let expanded = substitute(alias.ty.to_token_stream(), &|name, _| values.get(name).cloned());
    // A chain of aliases such as `type A<T> = B<(T, T)>` doubles in size at every step.
    if expanded.to_string().len() > MAX_TYPE_PARTS * 64 {
        let message = "this alias expands to too large a type; move part of it into a struct";
        return Err(syn::Error::new_spanned(&alias.ident, message));
    }
    syn::parse2(expanded)
}
