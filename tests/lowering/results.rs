//! What hooks return, and how it is fitted into its place.

use ast_core::{Splice, grammar, lowering};

macro_rules! language {
    ($name:ident) => {
        #[grammar(api())]
        mod $name {
            #[ast(pack = block)]
            pub enum Stmt {
                Loop(Stmt),
                Guard(Option<Stmt>),
                Block(Vec<Stmt>),
                Print { format: Option<Box<Format>>, columns: Vec<Option<Column>> },
                Assign(Place, Expr),
                Times(u8),
            }

            pub struct Format(String);
            pub struct Column(u8);
            pub enum Expr {
                Var(Var),
                Place(Place),
                Zero,
            }
            pub enum Place {
                Var(Var),
                Deref(Expr),
            }
            pub struct Var(String);

            /// No field holds it.
            pub enum Any {
                Stmt(Stmt),
                Format(Format),
                Expr(Expr),
            }

            /// Its hooks have the name that those of `Vec<Stmt>` would.
            pub struct StmtList(Vec<Stmt>);

            fn block(body: Vec<Stmt>) -> Stmt {
                Block(body).into()
            }
        }
    };
}
language!(a);
language!(b);

#[lowering(from = a, to = b)]
trait AToB {}

struct Pass;

impl AToB for Pass {
    fn lower_times(&mut self, node: a::Times) -> Splice<b::Stmt> {
        vec![b::Times(1).into(); node.0.into()].into()
    }

    fn lower_format(&mut self, node: a::Format) -> Option<b::Format> {
        (!node.0.is_empty()).then(|| self.rebuild_format(node))
    }

    fn lower_column(&mut self, node: a::Column) -> Splice<Option<b::Column>> {
        (0..node.0).map(|at| (at > 0).then_some(b::Column(at))).collect()
    }
}

#[test]
fn a_place_for_one_packs_any_other_number() {
    let once = || b::Stmt::from(b::Times(1));
    let looped = |times| Pass.rebuild_loop(a::Loop::new(a::Times(times))).0;
    assert_eq!(looped(0), b::Block(vec![]).into());
    assert_eq!(looped(1), once());
    assert_eq!(looped(2), b::Block(vec![once(); 2]).into());

    let guarded = |times| Pass.rebuild_guard(a::Guard(Some(a::Times(times).into()))).0;
    assert_eq!([guarded(0), guarded(1), guarded(2)], [None, Some(once()), Some(looped(2))]);
}

#[test]
fn a_node_that_only_options_hold_can_vanish() {
    let print = |text| a::Print::new(Some(Box::new(a::Format::new(text))), vec![]);
    assert_eq!(Pass.rebuild_print(print("")).format, None);
    assert_eq!(Pass.rebuild_print(print("%d")).format, Some(Box::new(b::Format::new("%d"))));

    let columns = vec![Some(a::Column(0)), None, Some(a::Column(2))];
    let lowered = Pass.rebuild_print(a::Print::new(None, columns));
    assert_eq!(lowered.columns, [None, None, Some(b::Column(1))]);
}

#[test]
fn a_choice_that_no_field_holds_returns_what_its_members_do() {
    assert_eq!(*Pass.lower_any(a::Format::new("").into()), [None]);
    assert_eq!(*Pass.lower_any(a::Zero.into()), [Some(b::Zero.into())]);
    assert_eq!(*Pass.lower_any(a::Times(2).into()), vec![Some(b::Times(1).into()); 2]);
}

#[test]
fn a_node_keeps_its_route() {
    let direct = Pass.lower_expr(a::Var::new("x").into());
    assert_eq!(direct, b::Var::new("x").into());
    let as_place = Pass.lower_expr(a::Expr::Place(a::Var::new("x").into()));
    assert_eq!(as_place, b::Expr::Place(b::Var::new("x").into()));
}

#[test]
fn a_taken_name_gets_an_underscore() {
    let list = || vec![a::Times(2).into()];
    assert_eq!(Pass.lower_stmt_list(a::StmtList(list())).0, Pass.lower_stmt_list_(list()));
}

#[grammar(api())]
mod wide {
    pub enum Expr {
        Lit(Lit),
        Var(Var),
        Set(Place, Expr),
    }
    #[ast(node)]
    pub enum Lit {
        Num(i64),
        Text(String),
    }
    pub enum Place {
        Var(Var),
        Deref(Expr),
    }
    pub struct Var(String);
    pub struct Comment(String);
}

#[grammar(api())]
mod narrow {
    pub enum Expr {
        Lit(String),
        Slot(Slot),
        Set(Place, Expr),
    }
    pub enum Place {
        Slot(Slot),
        Deref(Expr),
    }
    pub struct Slot(usize);
}

#[lowering(from = wide, to = narrow)]
trait WideToNarrow {}

impl WideToNarrow for () {
    fn lower_num(&mut self, node: wide::Num) -> narrow::Expr {
        narrow::Lit(node.0.to_string()).into()
    }

    fn lower_text(&mut self, node: wide::Text) -> narrow::Expr {
        narrow::Lit(node.0).into()
    }

    fn lower_var(&mut self, node: wide::Var) -> narrow::Expr {
        narrow::Slot(node.0.len()).into()
    }

    fn lower_var_to_place(&mut self, node: wide::Var) -> narrow::Place {
        narrow::Slot(node.0.len() + 10).into()
    }
}

#[test]
fn a_node_that_is_gone_is_lowered_for_each_choice_that_it_was_in() {
    let inner = wide::Set::new(wide::Deref::new(wide::Var::new("ab")), wide::Num(7));
    let lowered = ().rebuild_set(wide::Set::new(wide::Var::new("a"), inner));
    let inner = narrow::Set::new(narrow::Deref::new(narrow::Slot(2)), narrow::Lit::new("7"));
    assert_eq!(lowered, narrow::Set::new(narrow::Slot(11), inner));
}
