//! Replaces calls of small functions by copies of their bodies, with fresh names:
//!
//! ```text
//! int twice(int n) { return n + n; }
//! x = twice(3);    int twice1; { int n2 = 3; twice1 = n2 + n2; } x = twice1;
//! ```
//!
//! In three-address form, a call is a statement's whole value. Copies are not searched
//! again, so recursion does no harm.

use std::collections::{HashMap, HashSet};
use std::mem;

use ast_core::{Splice, ast_match};

use crate::common::FreshNames;
use crate::grammar::simple::*;
use crate::rename::rename_locals;
use crate::returns;

const MAX_NODES: usize = 50;

pub fn inline(mut program: Program) -> Program {
    let mut names = FreshNames::avoiding(program.find_all::<Var>().map(|var| &var.name));

    // A copy that uses a global must not find a local of the same name at its new place.
    let globals: HashSet<String> =
        program.find_all::<Global>().map(|global| global.variable.name.clone()).collect();
    program.for_each_mut(|function: &mut Function| {
        rename_locals(function, &mut names, |name| globals.contains(name));
    });

    let small: HashMap<String, Function> = (program.find_all::<Function>())
        .filter(|function| function.descendants().nth(MAX_NODES).is_none())
        .filter(|function| returns::can_be_removed(function))
        .map(|function| (function.name.clone(), function.clone()))
        .collect();
    program.transform(&mut Inline { small, names })
}

struct Inline {
    small: HashMap<String, Function>,
    names: FreshNames,
}

impl Transform for Inline {
    fn post_stmt(&mut self, mut node: Stmt) -> Splice<Stmt> {
        let Some(value) = node.value_mut() else { return node.into() };
        let (mut copy, args) = ast_match!(match &mut *value {
            Call { function, args } if self.small.contains_key(function) => {
                (self.small[function].clone(), mem::take(args))
            }
            _ => return node.into(),
        });
        rename_locals(&mut copy, &mut self.names, |_| true);

        let result = Var::new(self.names.make(&copy.name)).with_ty(copy.result);
        let body: Vec<Stmt> = (copy.parameters.iter().zip(args))
            .map(|(parameter, argument)| Declare::of(&parameter.variable, Some(argument.into())))
            .chain(returns::remove(copy.body, &result))
            .collect();
        let body: Stmt = Block::new(body).into();
        if result.ty == Type::Void {
            return body.into();
        }
        *value = result.clone().into();
        [Declare::of(&result, None), body, node].into()
    }
}
