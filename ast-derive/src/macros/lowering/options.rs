//! The options of `#[lowering(..)]`.

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{GenericArgument, Path, PathArguments, Token, parse_quote};

use crate::errors::unknown;
use crate::model::lowering::Rename;
use crate::model::{Depth, Handed};

const OPTIONS: &[&str] = &["from", "to", "inherit", "keep", "rename", "unreachable", "crate"];

pub struct Options {
    pub from: Instance,
    pub to: Instance,
    pub borrows: bool,
    pub handed: Vec<Handed>,
    pub renames: Vec<Rename>,
    pub unreachable: Vec<Ident>,
    pub runtime: Path,
}

/// The value of `from` or `to`: a grammar's module and any arguments, as in `typed<'src, Type>`.
pub struct Instance {
    pub path: Path,
    pub arguments: Option<Vec<GenericArgument>>,
}

impl Parse for Options {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        crate::front::nesting::check(input.fork().parse()?)?;
        let (mut from, mut to, mut borrows) = (None, None, false);
        let (mut handed, mut renames, mut unreachable) = (Vec::new(), Vec::new(), Vec::new());
        let mut runtime = parse_quote!(::ast_core);
        let mut seen = Vec::new();
        while !input.is_empty() {
            let name = input.call(Ident::parse_any)?;
            let refuse = |message: String| syn::Error::new(name.span(), message);
            let like = |example: &str| refuse(format!("write it as `{example}`"));
            if seen.contains(&name) {
                return Err(refuse(format!("`{name}` is given twice; remove one")));
            }
            match &*name.to_string() {
                "from" => {
                    borrows = input.peek2(Token![&]);
                    from = Some(
                        instance(input, borrows)
                            .map_err(|_| like("from = source` or `from = &source"))?,
                    );
                }
                "to" => to = Some(instance(input, false).map_err(|_| like("to = target"))?),
                "inherit" => {
                    let names = list(input).map_err(|_| like("inherit(span)"))?;
                    handed.extend(Handed::all(names, Depth::AllNewNodes));
                }
                "keep" => {
                    handed.extend(Handed::all(
                        list(input).map_err(|_| like("keep(ty)"))?,
                        Depth::Top,
                    ));
                }
                "rename" => {
                    renames =
                        list(input).map_err(|_| like("rename(Dec = Stmt, If.expr = test)"))?;
                }
                "unreachable" => {
                    unreachable = list(input).map_err(|_| like("unreachable(Do, For)"))?
                }
                "crate" => runtime = path(input).map_err(|_| like("crate = path::to::ast_core"))?,
                other => return Err(refuse(unknown("option", other, OPTIONS))),
            }
            seen.push(name);
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        let (Some(from), Some(to)) = (from, to) else {
            let message = "name both grammars: `#[lowering(from = source, to = target)]`";
            return Err(syn::Error::new(Span::call_site(), message));
        };
        Ok(Options { from, to, borrows, handed, renames, unreachable, runtime })
    }
}

fn path(input: ParseStream<'_>) -> syn::Result<Path> {
    input.parse::<Token![=]>()?;
    input.parse()
}

fn instance(input: ParseStream<'_>, is_borrowed: bool) -> syn::Result<Instance> {
    input.parse::<Token![=]>()?;
    if is_borrowed {
        input.parse::<Token![&]>()?;
    }
    let mut path: Path = input.parse()?;
    let arguments = match path.segments.last_mut().map(|last| std::mem::take(&mut last.arguments)) {
        Some(PathArguments::AngleBracketed(angled)) => Some(Vec::from_iter(angled.args)),
        _ => None,
    };
    Ok(Instance { path, arguments })
}

fn list<T: Parse>(input: ParseStream<'_>) -> syn::Result<Vec<T>> {
    let content;
    syn::parenthesized!(content in input);
    content.parse_terminated(T::parse, Token![,]).map(Vec::from_iter)
}

impl Parse for Rename {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let node = input.parse()?;
        let field = input.parse::<Option<Token![.]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Token![=]>()?;
        Ok(match field {
            Some(from) => Rename::Field { node, from, to: input.parse()? },
            None => Rename::Node { from: node, to: input.parse()? },
        })
    }
}
