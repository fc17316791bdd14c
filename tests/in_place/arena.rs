//! A tree that lives in a bumpalo arena is walked and changed where it is.

use bumpalo::Bump;
use bumpalo::boxed::Box;
use bumpalo::collections::Vec;

use self::grammar::*;

#[derive(ast_core::Node)]
#[ast(grammar = grammar)]
pub enum Expr<'a> {
    Call(&'a str, Vec<'a, Expr<'a>>),
    Not(Box<'a, Expr<'a>>),
    Tuple(&'a mut [Expr<'a>]),
    Var(&'a str),
    Omitted,
}

#[ast_core::grammar(in_place, hooks(name: &'a str, arguments: bumpalo::collections::Vec<'a, Expr<'a>>))]
mod grammar {
    #[ast(node)]
    type Expr<'a> = super::Expr<'a>;
}

struct Tidy<'a>(&'a Bump);

impl<'a> VisitMut<'a> for Tidy<'a> {
    fn pre_name(&mut self, name: &mut &'a str) {
        *name = self.0.alloc_str(&name.to_uppercase());
    }

    fn post_arguments(&mut self, arguments: &mut Vec<'a, Expr<'a>>) {
        arguments.retain(|argument| !matches!(argument, Expr::Omitted));
    }
}

#[test]
fn names_are_reallocated_and_a_list_is_shortened() {
    let arena = Bump::new();
    let pair = Expr::Tuple(arena.alloc([Expr::Var("x"), Expr::Omitted]));
    let negated = Expr::Not(Box::new_in(pair, &arena));
    let mut call = Expr::Call("f", bumpalo::vec![in &arena; Expr::Omitted, negated]);
    assert_eq!(call.find_all::<Expr<'_>>().count(), 6);

    call.visit_mut(&mut Tidy(&arena));
    assert_eq!(
        call.dump().compact().to_string(),
        r#"Expr::Call("F", [Expr::Not(Expr::Tuple([Expr::Var("X"), Expr::Omitted]))])"#
    );
}
