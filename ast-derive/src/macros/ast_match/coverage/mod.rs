//! The check that arms without a catch-all cover every case.
//!
//! The macro knows no types, so it writes code that never runs and that rustc checks. Which
//! productions of a choice have an arm is worked out by the traits in the runtime's
//! `matching/coverage`. Whether the arms for one type add up, as `Binary { op: Op::Add }` and
//! `Binary { op: Op::Sub }` may, is left to a plain `match` over a [`Table`].

mod table;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};

use self::table::{ColumnType, Table};
use super::checked_arm::CheckedArm;
use super::pattern::{Compound, Named, Pattern};
use super::runtime::{Runtime, hidden, local};
use super::scrutinee::Scrutinee;
use super::spelling::Spelling;

/// One alternative of an arm without a guard, with any `name @` at its top removed.
struct Row<'a> {
    pattern: &'a Pattern,
    column_type: ColumnType,
    /// The arm's `#[cfg]` and `#[cfg_attr]` attributes. The row counts only where they hold.
    conditions: TokenStream,
}

impl Row<'_> {
    /// The struct or variant that the row names, if it matches whatever the fields hold.
    fn whole(&self) -> Option<&Named> {
        match self.pattern {
            Pattern::Parts(Compound::Named(named), parts, _) => {
                parts.iter().all(Pattern::is_catch_all).then_some(named)
            }
            _ => None,
        }
    }

    fn is_certain(&self) -> bool {
        self.conditions.is_empty()
    }
}

/// A block that compiles only if the arms cover every case. `None` if none of them counts.
pub fn check(
    runtime: &Runtime,
    scrutinee: &Scrutinee,
    arms: &[CheckedArm],
    keyword: Span,
) -> Option<TokenStream> {
    let mut rows = Vec::new();
    for checked in arms.iter().filter(|checked| checked.arm.guard.is_none()) {
        let conditions = checked.arm.conditions();
        checked.alternatives.iter().for_each(|pattern| add_rows(pattern, &conditions, &mut rows));
    }
    let span = hidden(keyword);
    let support = runtime.matching(span);
    let checker = Checker { runtime, source: local("covered", 0, span), span };
    let first = rows.iter().find(|row| row.is_certain())?;
    let is_for_one_type = rows.iter().all(|row| row.column_type == first.column_type)
        || rows.iter().any(|row| row.column_type.is_no_node());
    let statements = match is_for_one_type {
        true => checker.one_type(&rows)?,
        false => checker.choice(&rows)?,
    };
    let (source, place) = (&checker.source, &scrutinee.place);
    Some(quote_spanned! {span=>
        #[allow(
            deprecated,
            non_contiguous_range_endpoints,
            overlapping_range_endpoints,
            unreachable_code,
            unreachable_patterns,
        )]
        if false {
            use #support::coverage::{self as __coverage, Bool as _, Foreign as _, LocateConstant as _};
            let #source = &#place;
            #statements
        }
    })
}

fn add_rows<'a>(pattern: &'a Pattern, conditions: &TokenStream, rows: &mut Vec<Row<'a>>) {
    match pattern {
        Pattern::Bind(_, inner) => add_rows(inner, conditions, rows),
        Pattern::Or(cases) => cases.iter().for_each(|case| add_rows(case, conditions, rows)),
        _ => rows.extend(ColumnType::of(pattern).map(|column_type| Row {
            pattern,
            column_type,
            conditions: conditions.clone(),
        })),
    }
}

struct Checker<'a> {
    runtime: &'a Runtime,
    /// The local that borrows the matched value.
    source: Ident,
    span: Span,
}

impl<'a> Checker<'a> {
    fn table(&self, number: usize) -> Table<'a> {
        Table::new(self.runtime, self.source.clone(), number, self.span)
    }

    /// The check for rows that all name one enum or one struct, or that match literals or tuples.
    fn one_type(&self, rows: &[Row]) -> Option<TokenStream> {
        let span = self.span;
        let table = self.table(0).filled(rows)?;
        let (declarations, found) = (&table.declarations, table.found_at_top());
        let matching = table.matching(None, span);
        Some(quote_spanned! {span=>
            #declarations
            __coverage::report(__coverage::missing_beside(&#found, #found.base().__is_local()));
            #matching
        })
    }

    /// The check for rows that name several nodes of a choice.
    fn choice(&self, rows: &[Row]) -> Option<TokenStream> {
        let span = self.span;
        let whole: TokenStream = rows.iter().filter_map(|row| self.whole_row(row)).collect();
        let tables = partial_groups(rows).into_iter().enumerate();
        let tables =
            Vec::from_iter(tables.filter_map(|(number, group)| self.table(number).filled(group)));
        if tables.is_empty() && !rows.iter().any(|row| row.is_certain() && counts_whole(row)) {
            return None;
        }
        let declarations = tables.iter().map(|table| &table.declarations);
        let found = Vec::from_iter(tables.iter().map(Table::found_at_top));
        let counts = tables.iter().map(Table::has_row_that_counts);
        let matches = tables.iter().zip(&found).map(|(table, found)| {
            let is_covered = quote_spanned!(span=> __coverage::is_covered(&__missing, &#found));
            table.matching(Some(is_covered), table.span_at_top())
        });
        Some(quote_spanned! {span=>
            let __arms = __coverage::no_arms();
            #whole
            #(#declarations __coverage::relate(&__arms, &#found);)*
            let __is_local = __arms.base().__is_local();
            let __missing = __coverage::missing(__arms, __is_local);
            #(#matches)*
            #(let __missing = __coverage::without(__missing, &#found, #counts);)*
            __coverage::report(__missing);
        })
    }

    /// The statement that adds a row such as `Neg(_)` or `Expr::Lit(_)` to `__arms`.
    fn whole_row(&self, row: &Row) -> Option<TokenStream> {
        let span = self.span;
        let Named { path, .. } = row.whole().filter(|_| counts_whole(row))?;
        let mut table = self.table(0);
        table.declare_top(row);
        let (declarations, found) = (&table.declarations, table.found_at_top());
        let added = match row.column_type {
            ColumnType::Enum(_) => quote_spanned!(span=> with_variant(__arms, &#found, #path)),
            _ => quote_spanned!(span=> with_production(__arms, &#found)),
        };
        let conditions = &row.conditions;
        Some(quote_spanned!(span=> #conditions let __arms = { #declarations __coverage::#added };))
    }
}

/// Whether the row covers a production, or a variant that can be one of a choice.
fn counts_whole(row: &Row) -> bool {
    row.whole().is_some_and(|Named { path, members, .. }| match Spelling::of(path) {
        Spelling::Within { .. } => members.iter().all(|at| at.to_token_stream().to_string() == "0"),
        Spelling::Alone(_) | Spelling::Primitive => true,
    })
}

/// The rows of each production that no single row is certain to cover.
fn partial_groups<'r, 'a>(rows: &'r [Row<'a>]) -> Vec<Vec<&'r Row<'a>>> {
    let mut groups: Vec<Vec<&Row>> = Vec::new();
    for row in rows.iter().filter(|row| matches!(row.column_type, ColumnType::Alone(_))) {
        match groups.iter_mut().find(|group| group[0].column_type == row.column_type) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups.retain(|group| !group.iter().any(|row| row.is_certain() && row.whole().is_some()));
    groups
}
