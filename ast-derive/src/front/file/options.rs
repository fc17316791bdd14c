//! The options of `#[grammar(..)]` that concern a file: `file`, `types` and `rules`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Path, Token, Type};

use super::syntax::type_key;
use crate::errors::{Errors, unknown};
use crate::front::arguments::{each_option, flag, list, shared_fields, value};
use crate::syntax::{Options, SharedField};
use crate::tokens::text;

const RULE_OPTIONS: &[&str] = &["meta", "name", "node", "pack", "subtree"];

#[derive(Default)]
pub struct FileOptions {
    pub(super) path: Option<LitStr>,
    pub(super) types: Vec<TypeOption>,
    pub(super) rules: Vec<RuleOptions>,
    /// The first `types` or `rules`, which mean nothing without `file`.
    pub(super) dependent: Option<Ident>,
    /// Whether `file`, `types` or `rules` was malformed. Errors in the file that may follow from
    /// that are then not reported.
    pub(super) is_broken: bool,
}

impl FileOptions {
    /// Reads `file`, `types` or `rules`.
    pub fn parse(&mut self, option: &ParseNestedMeta<'_>, errors: &mut Errors) -> syn::Result<()> {
        let name = option.path.require_ident()?;
        if name != "file" {
            self.dependent.get_or_insert_with(|| name.clone());
        }
        let result = if name == "file" {
            self.file(option)
        } else if name == "types" {
            list(option, "types(constant = MyConstant)` or `types(\"IR::Node*\" = ())")
                .map(|types| self.types.extend(types))
        } else {
            list(option, "rules(INT(meta(source: String)))")
                .map(|rules| self.rules.extend(rules.into_iter().map(|rule| read(rule, errors))))
        };
        self.is_broken |= result.is_err();
        result
    }

    /// Records the types of `types(..)` as known, so that they need no entry in `values(..)`, here
    /// or in an extended grammar.
    pub fn vouch_for_types(&self, options: &mut Options) {
        let types = Vec::from_iter(self.types.iter().map(|entry| entry.ty.clone()));
        if !types.is_empty() {
            options.written.push(quote!(__known(#(#types),*)));
            options.known.extend(types);
        }
    }

    fn file(&mut self, option: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let path = value(option, "file = \"grammar.tea\"")?;
        if self.path.is_some() {
            return Err(option.error("a grammar has one file; remove one `file`"));
        }
        self.path = Some(path);
        Ok(())
    }
}

/// One entry of `types(..)`, such as `constant = MyConstant` or `"IR::Node*" = ()`.
pub struct TypeOption {
    pub key: String,
    pub span: Span,
    pub ty: Type,
}

impl Parse for TypeOption {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let key = match input.parse::<Option<LitStr>>()? {
            Some(quoted) => type_key(&quoted.value()),
            None => text(&Ident::parse_any(input)?),
        };
        input.parse::<Token![=]>()?;
        Ok(TypeOption { key, span, ty: input.parse()? })
    }
}

/// One entry of `rules(..)`, such as `INT(..)` or `expr::BinOp(..)`, with its options still
/// unparsed.
struct RuleEntry {
    key: String,
    span: Span,
    arguments: TokenStream,
}

impl Parse for RuleEntry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let mut key = text(&Ident::parse_any(input)?);
        if input.parse::<Option<Token![::]>>()?.is_some() {
            key = format!("{key}::{}", text(&Ident::parse_any(input)?));
        }
        let arguments: syn::parse::ParseBuffer<'_>;
        syn::parenthesized!(arguments in input);
        Ok(RuleEntry { key, span, arguments: arguments.parse()? })
    }
}

pub struct RuleOptions {
    pub key: String,
    pub span: Span,
    pub name: Option<Ident>,
    pub meta: Vec<RuleMetadata>,
    pub pack: Option<Path>,
    pub node: Option<Ident>,
    pub subtree: Option<Ident>,
}

impl RuleOptions {
    /// Whether these options ask for something that only a node can have.
    pub fn needs_node(&self) -> bool {
        self.node.is_some()
            || self.subtree.is_some()
            || self.pack.is_some()
            || !self.meta.is_empty()
    }
}

pub struct RuleMetadata {
    pub name: String,
    pub tokens: TokenStream,
}

impl From<SharedField> for RuleMetadata {
    fn from(SharedField { attrs, ident, ty, initial }: SharedField) -> Self {
        let initial = initial.iter();
        RuleMetadata { name: text(&ident), tokens: quote!(#(#attrs)* #ident: #ty #(= #initial)*) }
    }
}

fn read(RuleEntry { key, span, arguments }: RuleEntry, errors: &mut Errors) -> RuleOptions {
    let mut rule = RuleOptions {
        key,
        span,
        name: None,
        meta: Vec::new(),
        pack: None,
        node: None,
        subtree: None,
    };
    each_option(arguments, errors, |name, option, _| {
        let is_repeated = match name {
            "meta" => {
                rule.meta.extend(shared_fields(option)?.into_iter().map(RuleMetadata::from));
                false
            }
            "name" => rule.name.replace(value(option, "name = NewName")?).is_some(),
            "node" => rule.node.replace(flag(option)?).is_some(),
            "pack" => rule.pack.replace(value(option, "pack = path::to::function")?).is_some(),
            "subtree" => rule.subtree.replace(flag(option)?).is_some(),
            _ => {
                return Err(option.error(unknown("option", name, RULE_OPTIONS)));
            }
        };
        if is_repeated {
            return Err(option.error(format!("`{name}` is given twice; remove one")));
        }
        Ok(())
    });
    rule
}
