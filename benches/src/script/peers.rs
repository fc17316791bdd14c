//! Each peer's way of changing every expression of a tree.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use uniplate::Biplate;

use super::tokens::Token;
use super::usual::Expr;
use super::{GroupMut, change_usual, edit_usual};
use crate::work::Meter;

pub trait Edit {
    const IS_BOTTOM_UP: bool;

    fn edit(expr: &mut Expr);
}

#[derive(derive_visitor::VisitorMut)]
#[visitor(Expr(enter = "before", exit = "after"))]
struct Editor<E: Edit>(PhantomData<E>);

impl<E: Edit> Editor<E> {
    fn before(&mut self, expr: &mut Expr) {
        if !E::IS_BOTTOM_UP {
            E::edit(expr);
        }
    }

    fn after(&mut self, expr: &mut Expr) {
        if E::IS_BOTTOM_UP {
            E::edit(expr);
        }
    }
}

impl<E: Edit> GroupMut for Editor<E> {
    fn enter_expr(&mut self, expr: &mut Expr) {
        self.before(expr);
    }

    fn exit_expr(&mut self, expr: &mut Expr) {
        self.after(expr);
    }
}

impl<E: Edit> traversable::VisitorMut for Editor<E> {
    type Break = ();

    fn enter_mut(&mut self, node: &mut dyn Any) -> ControlFlow<()> {
        if let Some(expr) = node.downcast_mut() {
            self.before(expr);
        }
        ControlFlow::Continue(())
    }

    fn leave_mut(&mut self, node: &mut dyn Any) -> ControlFlow<()> {
        if let Some(expr) = node.downcast_mut() {
            self.after(expr);
        }
        ControlFlow::Continue(())
    }
}

pub fn with_group<E: Edit>(tokens: &[Token], meter: Meter<'_>) -> u64 {
    edit_usual(tokens, meter, |tree| GroupMut::visit(&mut Editor::<E>(PhantomData), tree))
}

pub fn with_traversable<E: Edit>(tokens: &[Token], meter: Meter<'_>) -> u64 {
    edit_usual(tokens, meter, |tree| {
        let _ = traversable::TraversableMut::traverse_mut(tree, &mut Editor::<E>(PhantomData));
    })
}

pub fn with_derive_visitor<E: Edit>(tokens: &[Token], meter: Meter<'_>) -> u64 {
    edit_usual(tokens, meter, |tree| {
        derive_visitor::DriveMut::drive_mut(tree, &mut Editor::<E>(PhantomData));
    })
}

pub fn with_uniplate<E: Edit>(tokens: &[Token], meter: Meter<'_>) -> u64 {
    change_usual(tokens, meter, |tree| {
        tree.transform_bi(&|mut expr: Expr| {
            E::edit(&mut expr);
            expr
        })
    })
}
