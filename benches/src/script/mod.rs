//! A scripting language of 21 node kinds with spans and strings, and a file for each job on it.

mod by_hand;
pub mod constants;
pub mod count;
pub mod lifecycle;
pub mod lint;
pub mod lower;
mod ours;
pub mod patterns;
mod peers;
pub mod print;
pub mod rename;
pub mod statements;
mod tokens;
mod usual;

use derive_generic_visitor::*;

use self::ours::flat;
use self::tokens::Token;
use self::usual::{Expr, Function, Param, Program, Stmt};
use crate::work::Meter;

#[visitable_group(
    visitor(drive_group(&Group), infallible),
    visitor(drive_group_mut(&mut GroupMut), infallible),
    drive(Program, Function, Param),
    drive(for<T: Member> Box<T>, for<T: Member> Vec<T>, for<T: Member> Option<T>),
    override(Stmt, Expr),
)]
trait Member {}

/// Measures a pass that counts something in `tree`.
fn read<T>(tree: T, meter: Meter<'_>, pass: impl FnOnce(&T) -> usize) -> u64 {
    meter.measure(|| pass(&tree)) as u64
}

/// Measures a pass that changes a tree of the usual layout.
fn change_usual(tokens: &[Token], meter: Meter<'_>, pass: impl FnOnce(Program) -> Program) -> u64 {
    let tree = usual::parse(tokens);
    by_hand::digest(&meter.measure(|| pass(tree)))
}

fn edit_usual(tokens: &[Token], meter: Meter<'_>, pass: impl FnOnce(&mut Program)) -> u64 {
    change_usual(tokens, meter, |mut tree| {
        pass(&mut tree);
        tree
    })
}

fn change_ours(
    tokens: &[Token],
    meter: Meter<'_>,
    pass: impl FnOnce(flat::Program) -> flat::Program,
) -> u64 {
    let tree = flat::parse(tokens);
    ours::digest(&meter.measure(|| pass(tree)))
}
