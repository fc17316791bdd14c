//! Turns syn's patterns into [`Pattern`]s. A mistake is reported, and replaced by the nearest valid
//! pattern.

use proc_macro2::{Ident, Span};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Error, Index, Lit, Member, Pat, PatIdent, PatOr, PatStruct, PatTupleStruct, QSelf};

use super::pattern::{Binding, Compound, Leaf, Named, Pattern};

pub struct PatternReader<'a>(pub &'a mut Vec<Error>);

impl PatternReader<'_> {
    pub fn pattern(&mut self, pat: &Pat) -> Pattern {
        match pat {
            Pat::Wild(_) => Pattern::Any,
            Pat::Paren(paren) => self.pattern(&paren.pat),
            Pat::Ident(ident) => self.identifier(ident),
            Pat::Or(or) => self.alternatives(or),
            Pat::Lit(literal) => match literal.lit {
                Lit::Str(_) => leaf(Leaf::Text, literal),
                Lit::ByteStr(_) => leaf(Leaf::Bytes, literal),
                _ => leaf(Leaf::Scalar, literal),
            },
            Pat::Range(range) => leaf(Leaf::Scalar, range),
            Pat::Path(path) => match path.path.segments.last() {
                Some(last) if path.qself.is_none() && names_a_type(&last.ident) => unit(path),
                _ => leaf(Leaf::Constant, path),
            },
            Pat::Struct(fields) => self.named_fields(fields),
            Pat::TupleStruct(fields) => self.numbered_fields(fields),
            Pat::Tuple(tuple) => {
                self.sequence(Compound::Tuple, &tuple.elems, tuple.paren_token.span.join())
            }
            Pat::Slice(slice) => {
                self.sequence(Compound::Slice, &slice.elems, slice.bracket_token.span.join())
            }
            Pat::Reference(reference) => {
                let and = reference.and_token; let mutability = reference.mutability;
                self.refuse(
                    quote!(#and #mutability),
                    "`ast_match!` sees through references: leave this out, and write `*name` where the arm needs a copy",
                );
                self.pattern(&reference.pat)
            }
            Pat::Rest(_) => self.refuse(
                pat,
                "`..` stands for several items, and `name @ ..` for those of a slice; write `_` or a name for one value",
            ),
            Pat::Macro(_) => self.refuse(
                pat,
                "`ast_match!` cannot look inside a macro: write the pattern out, or use the macro in a guard",
            ),
            _ => self.refuse(
                pat,
                "`ast_match!` does not take this kind of pattern: it sees through boxes unasked, and a guard can test the rest",
            ),
        }
    }

    fn refuse(&mut self, tokens: impl ToTokens, message: impl std::fmt::Display) -> Pattern {
        self.0.push(Error::new_spanned(tokens, message));
        Pattern::Any
    }

    /// A macro cannot resolve names, so case decides: `Break` is a type or a variant, `MAX` is a
    /// constant, and `other` is a binding.
    fn identifier(&mut self, pat: &PatIdent) -> Pattern {
        let is_alone = pat.by_ref.is_none() && pat.mutability.is_none() && pat.subpat.is_none();
        if is_alone && names_a_type(&pat.ident) {
            return unit(&pat.ident);
        }
        if is_alone && pat.ident.unraw().to_string().starts_with(char::is_uppercase) {
            return leaf(Leaf::Constant, &pat.ident);
        }
        let inner = pat.subpat.as_ref().map_or(Pattern::Any, |(_, pat)| self.pattern(pat));
        Pattern::Bind(binding(pat, false), Box::new(inner))
    }

    fn alternatives(&mut self, or: &PatOr) -> Pattern {
        let mut cases: Vec<Pattern> = or.cases.iter().map(|case| self.pattern(case)).collect();
        let Some((first, others)) = cases.split_first() else { return Pattern::Any };
        let mistake = others
            .iter()
            .find_map(|other| unshared(first, other).or_else(|| unshared(other, first)));
        if let Some(mistake) = mistake {
            self.0.push(mistake);
            // Keep the alternative with the most bindings, which leaves the fewest names in the
            // body undefined.
            cases.sort_by_key(|case| case.bindings().len());
            return cases.pop().unwrap_or(Pattern::Any);
        }
        Pattern::Or(cases)
    }

    fn named_fields(&mut self, pat: &PatStruct) -> Pattern {
        let mut parts = Vec::new();
        for field in &pat.fields {
            if let Some(attribute) = field.attrs.first() {
                self.refuse(
                    attribute,
                    "`ast_match!` takes attributes on arms only: move this to the arm",
                );
            }
            parts.push(match &*field.pat {
                Pat::Ident(name) if field.colon_token.is_none() => {
                    Pattern::Bind(binding(name, true), Box::new(Pattern::Any))
                }
                part => self.pattern(part),
            });
        }
        let members: Vec<Member> = pat.fields.iter().map(|field| field.member.clone()).collect();
        let named = Named { path: pat.path.to_token_stream(), members, full_list: None };
        self.named(pat.qself.as_ref(), named, parts)
    }

    fn numbered_fields(&mut self, pat: &PatTupleStruct) -> Pattern {
        let mut members = Vec::new();
        let mut parts = Vec::new();
        for (position, part) in pat.elems.iter().enumerate() {
            if !matches!(part, Pat::Rest(_)) {
                members
                    .push(Member::Unnamed(Index { span: part.span(), ..Index::from(parts.len()) }));
                parts.push(self.pattern(part));
            } else if position + 1 < pat.elems.len() {
                self.refuse(
                    part,
                    "`..` can only come last here, since `ast_match!` cannot count the fields: write `_` for each one skipped",
                );
            }
        }
        let full_list = (parts.len() == pat.elems.len()).then(|| pat.paren_token.span.join());
        let named = Named { path: pat.path.to_token_stream(), members, full_list };
        self.named(pat.qself.as_ref(), named, parts)
    }

    fn named(&mut self, qself: Option<&QSelf>, named: Named, parts: Vec<Pattern>) -> Pattern {
        if let Some(qself) = qself {
            self.refuse(&qself.ty, "a pattern cannot start with `<..>`: name the type directly");
        }
        let span = named.path.span();
        Pattern::Parts(Compound::Named(named), parts, span)
    }

    fn sequence<'p>(
        &mut self,
        compound: Compound,
        items: impl IntoIterator<Item = &'p Pat>,
        span: Span,
    ) -> Pattern {
        let mut parts = Vec::new();
        for item in items {
            let mut part = match item {
                Pat::Rest(_) => Pattern::Rest,
                Pat::Ident(name @ PatIdent { subpat: Some((_, inner)), .. })
                    if matches!((&compound, &**inner), (Compound::Slice, Pat::Rest(_))) =>
                {
                    Pattern::Bind(binding(name, false), Box::new(Pattern::Rest))
                }
                _ => self.pattern(item),
            };
            if part.is_rest() && parts.iter().any(Pattern::is_rest) {
                part = self.refuse(
                    item,
                    "a pattern can have only one `..`: write `_` for each item skipped",
                );
            }
            parts.push(part);
        }
        Pattern::Parts(compound, parts, span)
    }
}

/// Whether a lone name is taken for a type or a variant. `Break` and `I32` are, and `MAX`, `N` and
/// `other` are not.
fn names_a_type(name: &Ident) -> bool {
    let name = name.unraw().to_string();
    name.strip_prefix(char::is_uppercase)
        .is_some_and(|tail| tail.contains(char::is_lowercase) || tail.parse::<u64>().is_ok())
}

/// The pattern for a lone `Name`. It becomes `Name { .. }`, which fits a unit struct, a struct that
/// holds only metadata, and a variant.
fn unit(path: &impl ToTokens) -> Pattern {
    let named = Named { path: path.to_token_stream(), members: Vec::new(), full_list: None };
    Pattern::Parts(Compound::Named(named), Vec::new(), path.span())
}

fn leaf(kind: Leaf, pat: &impl ToTokens) -> Pattern {
    let tokens = pat.to_token_stream();
    Pattern::Leaf(kind, tokens, pat.span())
}

fn binding(pat: &PatIdent, is_shorthand: bool) -> Binding {
    let by_ref = pat.by_ref.is_some();
    let mutability = pat.mutability;
    Binding { name: pat.ident.clone(), by_ref, mutability, is_shorthand }
}

/// An error for the first binding of `case` that `other` lacks, or makes with another `ref` or
/// `mut`.
fn unshared(case: &Pattern, other: &Pattern) -> Option<Error> {
    let others = other.bindings();
    case.bindings().into_iter().find_map(|binding| {
        let name = &binding.name;
        let way = |binding: &Binding| (binding.by_ref, binding.mutability.is_some());
        let message = match others.iter().find(|other| other.name.unraw() == name.unraw()) {
            Some(other) if way(other) == way(binding) => return None,
            Some(_) => format!("`{name}` needs the same `ref` and `mut` in every alternative"),
            None => format!(
                "`{name}` is not bound in every alternative: bind it in each, or write `_` here"
            ),
        };
        Some(Error::new(name.span(), message))
    })
}
