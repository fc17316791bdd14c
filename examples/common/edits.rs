//! Random edits to a tree, for testing `reprint`. The check against CPython uses this file too.

use std::mem;
use std::ops::Range;

use fastrand::Rng;

pub trait Editable: Clone {
    type Expr;
    type Stmt;

    /// Calls `visit` on each expression that any other could replace.
    fn each_expr(&mut self, visit: &mut dyn FnMut(&mut Self::Expr));
    /// Calls `visit` on each list that any statement could be in.
    fn each_block(&mut self, visit: &mut dyn FnMut(&mut Vec<Self::Stmt>));
    /// The spans of an expression and of all in it, some of which may have moved there.
    fn expr_spans(expr: &Self::Expr) -> Vec<Range<usize>>;
    fn stmt_spans(stmt: &Self::Stmt) -> Vec<Range<usize>>;
    fn new_expr(rng: &mut Rng) -> Self::Expr;
    fn new_stmt(rng: &mut Rng) -> Self::Stmt;
    /// A new statement with `body` inside it.
    fn wrap(body: Vec<Self::Stmt>) -> Self::Stmt;
    /// The name of a variable or function.
    fn name(expr: &mut Self::Expr) -> Option<&mut String>;
    /// The arguments of a call.
    fn arguments(expr: &mut Self::Expr) -> Option<&mut Vec<Self::Expr>>;
    /// For a binary operation, a function that gives it a random operator.
    fn operator(expr: &mut Self::Expr) -> Option<impl FnOnce(&mut Rng)>;
}

/// Makes one edit, if the tree has a place for it, and returns the spans of any nodes that it deleted.
pub fn edit<T: Editable>(tree: &mut T, rng: &mut Rng) -> Option<Vec<Range<usize>>> {
    let swap_in = |tree: &mut T, rng: &mut Rng, new: T::Expr| {
        in_expr(tree, rng, |_| true, |expr, _| mem::replace(expr, new))
    };
    // A block keeps one statement, since Python's has to.
    let take_stmt = |tree: &mut T, rng: &mut Rng| {
        in_block(tree, rng, 2, |block, rng| block.remove(rng.usize(..block.len())))
    };
    let insert_stmt = |tree: &mut T, rng: &mut Rng, stmt: T::Stmt| {
        in_block(tree, rng, 1, |block, rng| block.insert(rng.usize(..=block.len()), stmt));
    };
    match rng.u8(..11) {
        0 => {
            let new = T::new_expr(rng);
            return swap_in(tree, rng, new).map(|old| T::expr_spans(&old));
        }
        1 => {
            return in_block(tree, rng, 1, |block, rng| {
                let index = rng.usize(..block.len());
                T::stmt_spans(&mem::replace(&mut block[index], T::new_stmt(rng)))
            });
        }
        2 => return take_stmt(tree, rng).map(|old| T::stmt_spans(&old)),
        3 => {
            let has_any = |expr: &mut T::Expr| T::arguments(expr).is_some_and(|it| !it.is_empty());
            return in_expr(tree, rng, has_any, |expr, rng| {
                let arguments = T::arguments(expr).unwrap();
                T::expr_spans(&arguments.remove(rng.usize(..arguments.len())))
            });
        }
        4 => {
            let new = T::new_expr(rng);
            let moved = swap_in(tree, rng, new)?;
            return swap_in(tree, rng, moved).map(|old| T::expr_spans(&old));
        }
        5 => {
            let moved = take_stmt(tree, rng)?;
            insert_stmt(tree, rng, moved);
        }
        6 => {
            let new = T::new_stmt(rng);
            insert_stmt(tree, rng, new);
        }
        7 => in_expr(
            tree,
            rng,
            |expr| T::arguments(expr).is_some(),
            |expr, rng| {
                let arguments = T::arguments(expr).unwrap();
                arguments.insert(rng.usize(..=arguments.len()), T::new_expr(rng));
            },
        )?,
        8 => in_block(tree, rng, 1, |block, rng| {
            let start = rng.usize(..block.len());
            let end = rng.usize(start + 1..=block.len().min(start + 3));
            let body = block.drain(start..end).collect();
            block.insert(start, T::wrap(body));
        })?,
        9 => in_expr(
            tree,
            rng,
            |expr| T::name(expr).is_some(),
            |expr, _| {
                T::name(expr).unwrap().push_str("_renamed");
            },
        )?,
        _ => in_expr(
            tree,
            rng,
            |expr| T::operator(expr).is_some(),
            |expr, rng| {
                T::operator(expr).unwrap()(rng);
            },
        )?,
    }
    None
}

fn in_expr<T: Editable, R>(
    tree: &mut T,
    rng: &mut Rng,
    fits: impl Fn(&mut T::Expr) -> bool,
    change: impl FnOnce(&mut T::Expr, &mut Rng) -> R,
) -> Option<R> {
    in_one(|visit| tree.each_expr(visit), rng, fits, change)
}

fn in_block<T: Editable, R>(
    tree: &mut T,
    rng: &mut Rng,
    least: usize,
    change: impl FnOnce(&mut Vec<T::Stmt>, &mut Rng) -> R,
) -> Option<R> {
    in_one(|visit| tree.each_block(visit), rng, |block| block.len() >= least, change)
}

/// Changes a random one of the items that `each` visits and that fit.
fn in_one<N, R>(
    mut each: impl FnMut(&mut dyn FnMut(&mut N)),
    rng: &mut Rng,
    fits: impl Fn(&mut N) -> bool,
    change: impl FnOnce(&mut N, &mut Rng) -> R,
) -> Option<R> {
    let mut count: usize = 0;
    each(&mut |item| count += usize::from(fits(item)));
    let chosen = rng.usize(0..=count.checked_sub(1)?);
    let (mut seen, mut change, mut result) = (0, Some(change), None);
    each(&mut |item| {
        seen += usize::from(fits(item));
        if seen == chosen + 1
            && let Some(change) = change.take()
        {
            result = Some(change(item, rng));
        }
    });
    result
}
