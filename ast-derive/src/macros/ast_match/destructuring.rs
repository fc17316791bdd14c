//! A pattern as a flat run of `let .. else` statements.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Lifetime;
use syn::spanned::Spanned;

use super::pattern::{Binding, Compound, Leaf, Named, Pattern};
use super::runtime::{Runtime, hidden, local};
use super::scrutinee::error_probe;
use super::spelling::Spelling;

/// What the generated locals hold while a pattern is taken apart.
#[derive(Clone)]
pub enum Mode {
    /// What the arm's body will get: values, or references of either kind.
    Taking,
    /// Shared references, with the bindings visible, as a guard needs. The tokens are a `ByValue`
    /// or a `ByReference`, which says what type a binding would have in the body.
    Looking(TokenStream),
    /// Shared references, only to test the pattern. The bindings are not needed.
    Testing,
}

/// The statements written so far for one pattern, and the bindings that they make.
pub struct Destructuring<'a> {
    runtime: &'a Runtime,
    /// What to do when the value does not fit.
    failure: TokenStream,
    locals: usize,
    pub statements: TokenStream,
    /// Each binding, with the place that holds its value.
    pub bound: Vec<(Binding, TokenStream)>,
}

impl<'a> Destructuring<'a> {
    pub fn new(runtime: &'a Runtime, failure: TokenStream) -> Self {
        Destructuring {
            runtime,
            failure,
            locals: 0,
            statements: TokenStream::new(),
            bound: Vec::new(),
        }
    }

    /// Adds `let local = value;`.
    pub fn declare(&mut self, value: TokenStream, span: Span) -> Ident {
        let name = self.fresh(span);
        self.statements.extend(quote_spanned!(hidden(span)=> let #name = #value;));
        name
    }

    fn fresh(&mut self, span: Span) -> Ident {
        self.locals += 1;
        local("part", self.locals, span)
    }

    /// Adds `let Some(pattern) = value else { failure };`.
    fn require(&mut self, pattern: impl ToTokens, value: TokenStream, span: Span) {
        let private = self.runtime.private(span);
        let failure = &self.failure;
        self.statements.extend(
            quote_spanned!(hidden(span)=> let #private::Some(#pattern) = #value else { #failure };),
        );
    }

    pub fn walk(&mut self, pattern: &Pattern, source: &Ident, mode: &Mode) {
        match pattern {
            Pattern::Any | Pattern::Rest => {}
            Pattern::Bind(binding, inner) => self.bind(binding, inner, source, mode),
            Pattern::Or(cases) => self.any_of(cases, source),
            Pattern::Leaf(leaf, tokens, span) => self.leaf(*leaf, tokens, source, *span),
            Pattern::Parts(compound, parts, span) => {
                let mode = self.mode_within(pattern, source, mode, *span);
                let sources = match compound {
                    Compound::Slice => self.split_list(parts, source, *span),
                    Compound::Named(..) | Compound::Tuple => {
                        self.split_fields(compound, parts, source, &mode, *span)
                    }
                };
                self.spread_error(sources.iter().flatten(), *span);
                for (part, source) in parts.iter().zip(sources) {
                    source.inspect(|source| self.walk(part, source, &mode));
                }
            }
        }
    }

    /// Gives the locals an erroneous type if the matched expression has one, since a tuple with one
    /// such part is erroneous as a whole. rustc would otherwise guess their types, and report each use
    /// that does not fit.
    fn spread_error<'l>(&mut self, locals: impl IntoIterator<Item = &'l Ident>, span: Span) {
        let (locals, probe) = (locals.into_iter(), error_probe(span));
        self.statements
            .extend(quote_spanned!(hidden(span)=> #(let #locals = (#locals, #probe).0;)*));
    }

    fn bind(&mut self, binding: &Binding, inner: &Pattern, source: &Ident, mode: &Mode) {
        let span = hidden(binding.name.span());
        let place = match mode {
            Mode::Looking(way) if !inner.is_rest() => quote_spanned!(span=> *#way.place(&#source)),
            _ => moved_to(source, span).into_token_stream(),
        };
        self.bound.push((binding.clone(), place));
        if matches!(mode, Mode::Taking) && inner.binds() {
            self.copy_out(inner, source, span);
        } else {
            self.walk(inner, source, mode);
        }
    }

    /// Binds the inside of `whole @ Node { part }`. As in Rust, `part` has to be a copy or a shared
    /// reference, since `whole` takes the value.
    fn copy_out(&mut self, inner: &Pattern, source: &Ident, span: Span) {
        let support = self.runtime.matching(span);
        let borrowed = self.declare(quote_spanned!(span=> &#source), span);
        let outer = self.bound.len();
        self.walk(inner, &borrowed, &Mode::Looking(quote_spanned!(span=> #support::ByValue)));
        for (binding, place) in self.bound.split_off(outer) {
            let copy = self.declare(place, binding.name.span());
            self.bound.push((binding, copy.into_token_stream()));
        }
    }

    /// Tests `a | b`. These alternatives bind nothing, since those that do were multiplied out.
    fn any_of(&mut self, cases: &[Pattern], source: &Ident) {
        let span = source.span();
        // rustc warns of a label that shadows another, even in a macro.
        let label = Lifetime { apostrophe: span, ident: self.fresh(span) };
        let tests = cases.iter().map(|case| {
            let failure = quote_spanned!(span=> break #label false);
            let mut destructuring =
                Destructuring { locals: self.locals, ..Destructuring::new(self.runtime, failure) };
            destructuring.walk(case, source, &Mode::Testing);
            let statements = destructuring.statements;
            quote_spanned!(span=> (#label: { #statements true }))
        });
        let failure = &self.failure;
        let statement = quote_spanned!(span=> if !(#(#tests)||*) { #failure });
        self.statements.extend(statement);
    }

    fn leaf(&mut self, leaf: Leaf, tokens: &TokenStream, source: &Ident, span: Span) {
        let span = hidden(span);
        let private = self.runtime.private(span);
        let support = self.runtime.matching(span);
        let source = moved_to(source, span);
        let value = match leaf {
            Leaf::Text => quote_spanned!(span=> #private::Some(#support::text(#source))),
            Leaf::Bytes => quote_spanned!(span=> #private::Some(#support::bytes(#source))),
            Leaf::Scalar => self.open(&source, "named", span),
            Leaf::Constant => {
                let value = quote_spanned!(span=> #support::Constant(&#tokens).compared(#source).as_deref());
                return self.require(quote_spanned!(span=> &#tokens), value, span);
            }
        };
        self.require(tokens, value, span);
    }

    fn open(&self, source: &Ident, sought: &str, span: Span) -> TokenStream {
        let span = hidden(span);
        let support = self.runtime.matching(span);
        let source = moved_to(source, span);
        let sought = Ident::new(sought, span);
        quote_spanned!(span=> #support::Subject(#source).open(#support::#sought()))
    }

    fn mode_within(&mut self, pattern: &Pattern, source: &Ident, mode: &Mode, span: Span) -> Mode {
        match mode {
            Mode::Looking(outer) if pattern.binds() => {
                let support = self.runtime.matching(span);
                let way = quote_spanned!(hidden(span)=> #support::Peek(#source).mode(#outer));
                Mode::Looking(self.declare(way, span).into_token_stream())
            }
            _ => mode.clone(),
        }
    }

    /// A local for each part that needs one.
    fn locals_for(&mut self, parts: &[Pattern], span: Span) -> Vec<Option<Ident>> {
        let is_needed = |part: &Pattern| !matches!(part, Pattern::Any | Pattern::Rest);
        parts.iter().map(|part| is_needed(part).then(|| self.fresh(span))).collect()
    }

    fn split_fields(
        &mut self,
        compound: &Compound,
        parts: &[Pattern],
        source: &Ident,
        mode: &Mode,
        span: Span,
    ) -> Vec<Option<Ident>> {
        let span = hidden(span);
        let locals = self.locals_for(parts, span);
        let slots = parts.iter().zip(&locals).map(|(part, local)| match part {
            Pattern::Rest => quote_spanned!(span=> ..),
            _ => slot(local.as_ref(), span),
        });
        let Compound::Named(Named { path, members, full_list }) = compound else {
            let pattern = quote_spanned!(span=> (#(#slots,)*));
            self.require(pattern, self.open(source, "tuple", span), span);
            return locals;
        };
        let value = self.open(source, "named", span);
        // A variant has no metadata of the grammar's making, so rustc can count its fields.
        if let (Some(parentheses), Spelling::Within { .. }) = (full_list, Spelling::of(path)) {
            let slots = locals.iter().zip(members).map(|(local, member)| {
                let at = hidden(member.span());
                slot(local.as_ref().map(|local| moved_to(local, at)).as_ref(), at)
            });
            self.require(quote_spanned!(hidden(*parentheses)=> #path(#(#slots),*)), value, span);
            return locals;
        }
        let pattern = quote_spanned!(span=> #path { #(#members: #slots,)* .. });
        if full_list.is_some() && !matches!(mode, Mode::Taking) {
            let node = self.fresh(span);
            self.require(quote_spanned!(span=> #node @ #pattern), value, span);
            self.spread_error([&node], span);
            self.count_fields(&node, parts.len(), span);
        } else {
            self.require(pattern, value, span);
        }
        locals
    }

    /// Adds a statement that compiles unless `node` is a production with more than `listed` fields.
    fn count_fields(&mut self, node: &Ident, listed: usize, span: Span) {
        let support = self.runtime.matching(span);
        let none = quote_spanned!(span=> ());
        let listed = (0..listed).fold(none, |fewer, _| quote_spanned!(span=> (#fewer,)));
        self.statements.extend(
            quote_spanned!(span=> if false { #support::FieldCount(#node).__require(#listed); }),
        );
    }

    fn split_list(&mut self, parts: &[Pattern], source: &Ident, span: Span) -> Vec<Option<Ident>> {
        let span = hidden(span);
        let support = self.runtime.matching(span);
        let list = self.fresh(span);
        let items = self.fresh(span);
        self.require(&list, self.open(source, "slice", span), span);

        let gap = parts.iter().position(Pattern::is_rest);
        let fixed = parts.len() - usize::from(gap.is_some());
        let lengths = match gap {
            Some(_) => quote_spanned!(span=> #fixed..),
            None => fixed.into_token_stream(),
        };
        let private = self.runtime.private(span);
        self.statements.extend(quote_spanned!(span=> let mut #items = #support::items(#list);));
        self.require(
            lengths,
            quote_spanned!(span=> #private::Some(#support::length(&#items))),
            span,
        );

        let locals = self.locals_for(parts, span);
        let (before, from_gap) = locals.split_at(gap.unwrap_or(parts.len()));
        for local in before {
            let item = quote_spanned!(span=> #support::front(&mut #items));
            self.require(slot(local.as_ref(), span), item, span);
        }
        for local in from_gap.iter().skip(1).rev() {
            let item = quote_spanned!(span=> #support::back(&mut #items));
            self.require(slot(local.as_ref(), span), item, span);
        }
        if let Some(Some(rest)) = from_gap.first() {
            self.statements.extend(quote_spanned!(span=> let #rest = #support::rest(#items);));
        }
        locals
    }
}

fn slot(local: Option<&Ident>, span: Span) -> TokenStream {
    local.map_or_else(|| quote_spanned!(span=> _), Ident::to_token_stream)
}

/// A copy of `local` whose errors are shown at `span`.
fn moved_to(local: &Ident, span: Span) -> Ident {
    let mut local = local.clone();
    local.set_span(hidden(span));
    local
}
