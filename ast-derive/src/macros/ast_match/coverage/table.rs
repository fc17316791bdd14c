//! Patterns as a plain `match`, so that rustc can say whether they add up.
//!
//! A plain pattern does not see through a `Box`. So each place that some pattern tests becomes a
//! *column*: a local that borrows what is behind the pointers there. For `Unary { op: Op::Not }` and
//! `Unary { op: Op::Neg, operand: Num(_) }`, the match is in short:
//!
//! ```text
//! match (Unary { op, op_fits, operand_fits, operand }) {
//!     Unary { op: Op::Not, op_fits: Ok(()), .. } => {}
//!     Unary { op: Op::Neg, op_fits: Ok(()), operand_fits: Ok(()), operand: Num { .. } } => {}
//! }
//! ```
//!
//! The type of `operand_fits` has an `Err`, because `Num(_)` picks a node out of a choice. That of
//! `op_fits` has none. The columns are matched as if they were independent, which allows more cases
//! than there are, and never fewer.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Member;

use super::Row;
use crate::macros::ast_match::alternatives::MAX_ALTERNATIVES;
use crate::macros::ast_match::pattern::{Compound, Leaf, Named, Pattern};
use crate::macros::ast_match::runtime::{Runtime, hidden, local};
use crate::macros::ast_match::spelling::Spelling;
use crate::tokens::text;

/// The type that a pattern is for, as far as its spelling tells. Patterns that are tested on one
/// place and agree in this share a column.
#[derive(Clone, PartialEq, Eq)]
pub enum ColumnType {
    Enum(String),
    /// A struct or a constant of this name.
    Alone(String),
    Scalar,
    Tuple,
}

impl ColumnType {
    /// `None` for a string, a list, and any pattern that tests nothing itself.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let path = match pattern {
            Pattern::Parts(Compound::Named(Named { path, .. }), ..) => path,
            Pattern::Leaf(Leaf::Constant, path, _) => path,
            Pattern::Leaf(Leaf::Scalar, ..) => return Some(ColumnType::Scalar),
            Pattern::Parts(Compound::Tuple, ..) => return Some(ColumnType::Tuple),
            _ => return None,
        };
        Some(match Spelling::of(path) {
            Spelling::Within { owner, .. } => ColumnType::Enum(owner),
            Spelling::Alone(name) => ColumnType::Alone(name),
            Spelling::Primitive => ColumnType::Scalar,
        })
    }

    pub fn is_no_node(&self) -> bool {
        matches!(self, ColumnType::Scalar | ColumnType::Tuple)
    }
}

/// The matched value, or a field in it.
struct Place {
    /// The column, the variant and the field that lead here. Empty for the matched value.
    key: String,
    /// What the error calls the place, such as `op` or `field_0`.
    name: String,
    /// The local that borrows the place.
    borrowed: Ident,
}

struct Column {
    place: usize,
    ty: ColumnType,
    /// The local that borrows the value, and the local that holds its `Found`.
    value: Ident,
    found: Ident,
    span: Span,
}

/// Plain patterns that all have to match, each with its column.
type Tests = Vec<(usize, TokenStream)>;

pub struct Table<'a> {
    runtime: &'a Runtime,
    /// Keeps the locals of the tables in one block apart.
    number: usize,
    span: Span,
    places: Vec<Place>,
    /// The first is for the matched value itself.
    columns: Vec<Column>,
    /// Each arm of the plain `match`, with its `#[cfg]`s.
    lines: Vec<(TokenStream, Tests)>,
    /// Whether a pattern may add places and columns.
    can_grow: bool,
    /// The statements that declare the locals.
    pub declarations: TokenStream,
}

impl<'a> Table<'a> {
    pub fn new(runtime: &'a Runtime, source: Ident, number: usize, span: Span) -> Self {
        Table {
            runtime,
            number,
            span,
            places: vec![Place { key: String::new(), name: "value".to_owned(), borrowed: source }],
            columns: Vec::new(),
            lines: Vec::new(),
            can_grow: true,
            declarations: TokenStream::new(),
        }
    }

    /// Declares only the column for the top of `row`.
    pub fn declare_top(&mut self, row: &Row) {
        self.column(row.pattern, 0);
    }

    /// The table with the lines for `rows`. `None` if none of them counts.
    pub fn filled<'r>(mut self, rows: impl IntoIterator<Item = &'r Row<'r>>) -> Option<Self> {
        let (certain, conditional): (Vec<&Row>, Vec<&Row>) =
            rows.into_iter().partition(|row| row.is_certain());
        for row in certain.into_iter().chain(conditional) {
            // A row under `#[cfg]` may name what does not exist, so no declaration may come from it.
            self.can_grow = row.is_certain();
            let ways = self.ways(row.pattern, 0);
            self.lines.extend(ways.into_iter().map(|tests| (row.conditions.clone(), tests)));
        }
        let mut lines = std::mem::take(&mut self.lines);
        lines.retain(|(_, tests)| !tests.iter().any(|(column, _)| self.has_rival(*column)));
        (!lines.is_empty()).then_some(Table { lines, ..self })
    }

    /// Whether two lone names are tested on one field. They are productions of a choice, or imported
    /// variants, and neither kind counts there.
    fn has_rival(&self, column: usize) -> bool {
        let is_alone = |column: &&Column| matches!(column.ty, ColumnType::Alone(_));
        let own = &self.columns[column];
        let alone = self.columns.iter().filter(is_alone);
        is_alone(&own) && alone.filter(|other| other.place == own.place).count() > 1
    }

    /// The ways in which `pattern` can match at `place`. Leaving one out only makes the check
    /// stricter, so there are none for a string or a list, and at most [`MAX_ALTERNATIVES`].
    fn ways(&mut self, pattern: &Pattern, place: usize) -> Vec<Tests> {
        match pattern {
            Pattern::Any | Pattern::Rest => vec![Vec::new()],
            Pattern::Bind(_, inner) => self.ways(inner, place),
            Pattern::Or(cases) => merged(cases.iter().flat_map(|case| self.ways(case, place))),
            Pattern::Leaf(_, tokens, _) => {
                Vec::from_iter(self.column(pattern, place).map(|at| vec![(at, tokens.clone())]))
            }
            Pattern::Parts(compound, parts, span) => {
                let Some(column) = self.column(pattern, place) else { return Vec::new() };
                let mut ways = vec![vec![(column, outline(compound, parts, None, *span))]];
                for (position, part) in parts.iter().enumerate() {
                    if part.is_catch_all() {
                        continue;
                    }
                    let field = self.field(column, compound, parts, position, *span);
                    let inner = field.map_or(Vec::new(), |field| self.ways(part, field));
                    let pairs = ways.iter().flat_map(|way| inner.iter().map(move |it| (way, it)));
                    let joined = pairs.map(|(way, inner)| [&way[..], inner].concat());
                    ways = joined.take(MAX_ALTERNATIVES).collect();
                }
                ways
            }
        }
    }

    fn fresh(&self, role: &str, number: usize, span: Span) -> Ident {
        local(&format!("{role}{}_", self.number), number, span)
    }

    /// The column on which the top of `pattern` is tested at `place`.
    fn column(&mut self, pattern: &Pattern, place: usize) -> Option<usize> {
        let ty = ColumnType::of(pattern)?;
        let known = self.columns.iter().position(|own| own.place == place && own.ty == ty);
        if known.is_some() || !self.can_grow {
            return known;
        }
        let (Pattern::Leaf(_, _, span) | Pattern::Parts(_, _, span)) = pattern else { return None };
        let span = hidden(*span);
        let (private, support) = (self.runtime.private(span), self.runtime.matching(span));
        let mut source = self.places[place].borrowed.clone();
        source.set_span(span);
        let locate =
            |sought| quote_spanned!(span=> #support::Subject(#source).locate(#support::#sought()));
        let (outline, located) = match pattern {
            Pattern::Leaf(Leaf::Constant, path, _) => (
                quote_spanned!(span=> _),
                quote_spanned!(span=> #support::Constant(&#path).locate(#source)),
            ),
            Pattern::Leaf(_, tokens, _) => (tokens.clone(), locate(Ident::new("named", span))),
            Pattern::Parts(compound, parts, _) => {
                let sought = if ty == ColumnType::Tuple { "tuple" } else { "named" };
                (outline(compound, parts, None, span), locate(Ident::new(sought, span)))
            }
            _ => return None,
        };
        let number = self.columns.len();
        let (value, found) =
            (self.fresh("column", number, span), self.fresh("found", number, self.span));
        self.declarations.extend(quote_spanned! {span=>
            let #private::Some((#value @ &(#outline), #found)) = #located else { #support::mismatch() };
        });
        self.columns.push(Column { place, ty, value, found, span });
        Some(number)
    }

    /// The place on which `parts[position]` is tested, inside the value of `column`.
    fn field(
        &mut self,
        column: usize,
        compound: &Compound,
        parts: &[Pattern],
        position: usize,
        span: Span,
    ) -> Option<usize> {
        let (variant, name) = match compound {
            Compound::Named(Named { path, members, .. }) => {
                let variant = match Spelling::of(path) {
                    Spelling::Within { name, .. } => name,
                    Spelling::Alone(_) | Spelling::Primitive => String::new(),
                };
                match &members[position] {
                    Member::Named(name) => (variant, text(name)),
                    Member::Unnamed(index) => (variant, format!("field_{}", index.index)),
                }
            }
            _ if parts[..position].iter().any(Pattern::is_rest) => {
                (String::new(), format!("from_end_{}", parts.len() - position))
            }
            _ => (String::new(), format!("field_{position}")),
        };
        let key = format!("{column} {variant} {name}");
        let known = self.places.iter().position(|place| place.key == key);
        if known.is_some() || !self.can_grow {
            return known;
        }
        let span = hidden(span);
        let (private, support) = (self.runtime.private(span), self.runtime.matching(span));
        let borrowed = self.fresh("place", self.places.len(), span);
        let outline = outline(compound, parts, Some((position, &borrowed)), span);
        let value = &self.columns[column].value;
        self.declarations.extend(quote_spanned! {span=>
            let #private::Some(#outline) = #private::Some(#value) else { #support::mismatch() };
        });
        self.places.push(Place { key, name, borrowed });
        Some(self.places.len() - 1)
    }

    /// The local that says how the rows' own type is found in the matched value.
    pub fn found_at_top(&self) -> &Ident {
        &self.columns[0].found
    }

    pub fn span_at_top(&self) -> Span {
        self.columns[0].span
    }

    /// The columns whose pattern may pick a node out of a choice, or be a string constant. The caller
    /// sees to the first.
    fn uncertain_columns(&self) -> impl Iterator<Item = usize> {
        (1..self.columns.len()).filter(|column| !self.columns[*column].ty.is_no_node())
    }

    /// An expression of type `Yes` if some line picks nothing out of a choice, and else `No`.
    pub fn has_row_that_counts(&self) -> TokenStream {
        let span = self.span;
        let lines = self.lines.iter().map(|(_, tests)| {
            let tested =
                self.uncertain_columns().filter(|column| test_of(tests, *column).is_some());
            let found = tested.map(|column| &self.columns[column].found);
            quote_spanned!(span=> __coverage::Yes #(.and(#found.is_direct()))*)
        });
        quote_spanned!(span=> __coverage::No #(.or(#lines))*)
    }

    /// The plain `match`, whose error is shown at `span`. It accepts any arms if the expression
    /// `is_covered` is of type `Yes`.
    pub fn matching(&self, is_covered: Option<TokenStream>, span: Span) -> TokenStream {
        let private = self.runtime.private(span);
        // rustc suggests a new arm after the last one, which would land in the middle of the user's
        // token. It suggests nothing if the last two arms differ in hygiene.
        let no_suggestion = quote!(_ if false => {});
        let (conditions, lines): (Vec<&TokenStream>, Vec<&Tests>) =
            self.lines.iter().map(|(conditions, tests)| (conditions, tests)).unzip();
        if let ([Column { value, .. }], None) = (&self.columns[..], &is_covered) {
            let mut value = value.clone();
            value.set_span(span);
            let patterns = lines.iter().map(|tests| &tests[0].1);
            return quote_spanned!(span=> match *#value { #(#conditions #patterns => {})* #no_suggestion });
        }

        let fields = self.fields(span);
        let names = Vec::from_iter(fields.iter().map(|(name, _)| name));
        let values = fields.iter().map(|(_, field)| match field {
            Field::Value(column) => self.columns[*column].value.to_token_stream(),
            Field::Outcome(column) => {
                let found = &self.columns[*column].found;
                quote_spanned!(span=> #found.outcome())
            }
        });
        let patterns = lines.iter().map(|tests| {
            let tested = fields.iter().filter_map(|(name, field)| match field {
                Field::Value(column) => {
                    test_of(tests, *column).map(|test| quote_spanned!(span=> #name: &(#test)))
                }
                Field::Outcome(column) => {
                    test_of(tests, *column).map(|_| quote_spanned!(span=> #name: #private::Ok(())))
                }
            });
            quote_spanned!(span=> __Case { #(#tested,)* .. })
        });
        let is_covered = is_covered.unwrap_or(quote_spanned!(span=> __coverage::No));
        let parameters = Vec::from_iter((0..names.len()).map(|number| local("T", number, span)));
        let title = match &self.columns[0].ty {
            ColumnType::Alone(name) | ColumnType::Enum(name) if name != "Self" => name,
            _ => "Value",
        };
        let title = syn::parse_str(title).map_or(Ident::new("Value", span), |mut title: Ident| {
            title.set_span(span);
            title
        });
        // The struct has the user's names, because rustc prints the missing case with them.
        quote_spanned! {span=> if false {
            mod __arms {
                pub(super) struct #title<#(#parameters,)* __Needed> { #(pub(super) #names: #parameters,)* pub(super) __needed: __Needed }
            }
            use __arms::#title as __Case;
            match (__Case { #(#names: #values,)* __needed: #is_covered.unless() }) {
                #(#conditions #patterns => {})*
                #no_suggestion
            }
        }}
    }

    /// The fields of the matched struct. rustc's example of a missing case stops at the first field
    /// that no arm fits, so the fields that say least come last.
    fn fields(&self, span: Span) -> Vec<(Ident, Field)> {
        let (telling, others): (Vec<usize>, Vec<usize>) = (0..self.columns.len()).partition(|at| {
            matches!(self.columns[*at].ty, ColumnType::Enum(_) | ColumnType::Scalar)
        });
        let fields = (telling.into_iter().map(Field::Value))
            .chain(self.uncertain_columns().map(Field::Outcome))
            .chain(others.into_iter().map(Field::Value));
        let mut named: Vec<(Ident, Field)> = Vec::new();
        for field in fields {
            let (Field::Value(column) | Field::Outcome(column)) = field;
            let mut name = Ident::new_raw(&self.places[self.columns[column].place].name, span);
            if let Field::Outcome(_) = field {
                name = format_ident!("{name}_fits");
            }
            while named.iter().any(|(taken, _)| text(taken) == text(&name)) {
                name = format_ident!("{name}_{}", named.len());
            }
            named.push((name, field));
        }
        named
    }
}

/// A field of the struct that the plain `match` takes apart, with its column.
#[derive(Clone, Copy)]
enum Field {
    Value(usize),
    Outcome(usize),
}

fn test_of(tests: &Tests, column: usize) -> Option<&TokenStream> {
    tests.iter().find(|(own, _)| *own == column).map(|(_, test)| test)
}

/// Joins neighbours that test only one and the same column, so that `Op::Add | Op::Sub` is one way.
fn merged(ways: impl Iterator<Item = Tests>) -> Vec<Tests> {
    let mut merged: Vec<Tests> = Vec::new();
    for way in ways {
        match (merged.last_mut().map(Vec::as_mut_slice), &way[..]) {
            (Some([(last, either)]), [(column, test)]) if last == column => {
                either.extend(quote!(| #test));
            }
            _ => merged.push(way),
        }
    }
    merged
}

/// The plain pattern for the top of a struct, a variant or a tuple. It binds at most one part, given
/// by its position.
fn outline(
    compound: &Compound,
    parts: &[Pattern],
    bound: Option<(usize, &Ident)>,
    span: Span,
) -> TokenStream {
    let span = hidden(span);
    if let Compound::Named(Named { path, members, .. }) = compound {
        let field = bound.map(|(position, name)| {
            let member = &members[position];
            quote_spanned!(span=> #member: #name,)
        });
        return quote_spanned!(span=> #path { #field .. });
    }
    let slots = parts.iter().enumerate().map(|(position, part)| match (part, bound) {
        (Pattern::Rest, _) => quote_spanned!(span=> ..),
        (_, Some((at, name))) if at == position => name.to_token_stream(),
        _ => quote_spanned!(span=> _),
    });
    quote_spanned!(span=> (#(#slots,)*))
}
