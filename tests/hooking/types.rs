//! `hooks(..)` and `roles(..)`.

use ast_core::{grammar, prune};

use crate::language::*;

#[derive(Clone, Debug, PartialEq)]
enum Event {
    Symbol(u32),
    Binder(u32),
    BinderEnds(u32),
    Body(usize),
    BodyEnds(usize),
}

/// The events of a program, from a walk that owes nothing to the generated ones.
#[derive(Default)]
struct ByHand(Vec<Event>);

impl ByHand {
    fn of(program: &Program) -> Vec<Event> {
        let mut walk = ByHand::default();
        walk.body(&program.body);
        walk.0
    }

    fn body(&mut self, body: &[Stmt]) {
        self.0.push(Event::Body(body.len()));
        body.iter().for_each(|statement| self.statement(statement));
        self.0.push(Event::BodyEnds(body.len()));
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Let(node) => {
                for Symbol(name) in node.names.clone() {
                    self.0.extend(
                        [Event::Binder, Event::Symbol, Event::BinderEnds].map(|of| of(name)),
                    );
                }
                node.value.iter().for_each(|value| self.expression(value));
            }
            Stmt::While(node) => {
                self.expression(&node.0);
                self.statement(&node.1);
            }
            Stmt::Switch(node) => {
                for (label, body) in &node.arms {
                    self.0.extend(label.iter().map(|label| Event::Symbol(label.0)));
                    self.body(body);
                }
            }
            Stmt::Break(_) => {}
        }
    }

    fn expression(&mut self, expression: &Expr) {
        match expression {
            Expr::Var(node) => self.0.push(Event::Symbol(node.0.0)),
            Expr::Call(node) => {
                self.0.push(Event::Symbol(node.callee.label.0));
                self.expression(&node.callee.item);
                node.rows.iter().flatten().for_each(|argument| self.expression(argument));
            }
            Expr::Record(node) => node.0.values().for_each(|value| self.expression(value)),
            Expr::Closure(node) => self.body(&node.0),
            Expr::Literal(_) => {}
        }
    }
}

/// A pass that implements every trait, with the hooks given.
macro_rules! recorder {
    ($name:ident $(#[$prune:meta])?: $($hook:ident($item:ident: $ty:ty) => $event:expr,)*) => {
        #[derive(Default)]
        struct $name(Vec<Event>);

        $(#[$prune])?
        impl Visit<'_> for $name {
            $(fn $hook(&mut self, $item: &$ty) { self.0.push($event) })*
        }
        $(#[$prune])?
        impl VisitMut for $name {
            $(fn $hook(&mut self, $item: &mut $ty) { self.0.push($event) })*
        }
        $(#[$prune])?
        impl Observe<'_> for $name {
            $(fn $hook(&mut self, $item: &$ty, _: &At<'_, '_>) { self.0.push($event) })*
        }
        $(#[$prune])?
        impl Transform for $name {
            $(fn $hook(&mut self, $item: $ty) -> $ty { self.0.push($event); $item })*
        }
        $(#[$prune])?
        impl TryTransform for $name {
            type Error = ();
            $(fn $hook(&mut self, $item: $ty) -> Result<$ty, ()> { self.0.push($event); Ok($item) })*
        }

        impl $name {
            fn agrees(wanted: fn(&Event) -> bool) {
                for mut program in programs() {
                    let expected = Vec::from_iter(ByHand::of(&program).into_iter().filter(wanted));
                    let mut passes: [$name; 5] = Default::default();
                    program.visit(&mut passes[0]);
                    program.visit_mut(&mut passes[1]);
                    program.observe(&mut passes[2]);
                    let rebuilt = program.clone().transform(&mut passes[3]).try_transform(&mut passes[4]);
                    assert!(rebuilt.unwrap().content_eq(&program));
                    assert_eq!(passes.map(|pass| pass.0), [(); 5].map(|()| expected.clone()));
                }
            }
        }
    };
}
recorder!(Everything:
    pre_symbol(symbol: Symbol) => Event::Symbol(symbol.0),
    pre_binder(symbol: Symbol) => Event::Binder(symbol.0),
    post_binder(symbol: Symbol) => Event::BinderEnds(symbol.0),
    pre_body(body: Vec<Stmt>) => Event::Body(body.len()),
    post_body(body: Vec<Stmt>) => Event::BodyEnds(body.len()),
);
recorder!(Symbols #[prune]: pre_symbol(symbol: Symbol) => Event::Symbol(symbol.0),);
recorder!(Binders #[prune]: post_binder(symbol: Symbol) => Event::BinderEnds(symbol.0),);
recorder!(Bodies #[prune]: pre_body(body: Vec<Stmt>) => Event::Body(body.len()),);

#[test]
fn hooks_run_where_a_hand_written_walk_finds_their_type() {
    assert!(programs().map(|program| ByHand::of(&program).len()).sum::<usize>() > 2000);
    Everything::agrees(|_| true);
}

#[test]
fn pruning_loses_none() {
    Symbols::agrees(|event| matches!(event, Event::Symbol(_)));
    Binders::agrees(|event| matches!(event, Event::BinderEnds(_)));
    Bodies::agrees(|event| matches!(event, Event::Body(_)));
}

#[test]
fn searches_find_the_same() {
    for mut program in programs() {
        let events = ByHand::of(&program);
        let only =
            |wanted: fn(&&Event) -> bool| Vec::from_iter(events.iter().filter(wanted).cloned());
        let symbols = only(|event| matches!(event, Event::Symbol(_)));
        let bodies = only(|event| matches!(event, Event::Body(_)));
        let found = program.find_all::<Symbol>().map(|symbol| Event::Symbol(symbol.0));
        assert_eq!(Vec::from_iter(found), symbols);
        let found = program.find_all::<Vec<Stmt>>().map(|body| Event::Body(body.len()));
        assert_eq!(Vec::from_iter(found), bodies);

        let mut changed = Vec::new();
        program.for_each_mut(|symbol: &mut Symbol| changed.push(Event::Symbol(symbol.0)));
        assert_eq!(changed, symbols);
        changed.clear();
        program.for_each_mut(|body: &mut Vec<Stmt>| changed.push(Event::Body(body.len())));
        assert_eq!(changed, bodies);
    }
}

#[test]
fn a_list_hook_deletes_what_a_single_slot_keeps_from_being_spliced() {
    struct DeadCode;
    impl Transform for DeadCode {
        fn post_body(&mut self, mut body: Vec<Stmt>) -> Vec<Stmt> {
            body.truncate(body.iter().position(Stmt::is_break).map_or(body.len(), |at| at + 1));
            body
        }
    }
    let nested = |body: Vec<Stmt>| Program::new(vec![Switch::new(vec![(None, body)]).into()]);
    let stop = || Stmt::from(Break::new());
    assert_eq!(nested(vec![stop(), stop(), stop()]).transform(&mut DeadCode), nested(vec![stop()]));
}

#[test]
fn a_list_has_its_hooks_as_a_root_too() {
    let (body, mut pass) = (vec![Stmt::from(Break::new())], Everything::default());
    body.visit(&mut pass);
    body.observe(&mut pass);
    assert_eq!(pass.0, []);
}

#[test]
fn an_error_in_a_type_hook_ends_the_walk() {
    struct First;
    impl Visit<'_, Result<(), u32>> for First {
        fn pre_symbol(&mut self, symbol: &Symbol) -> Result<(), u32> {
            Err(symbol.0)
        }
    }
    impl TryTransform for First {
        type Error = u32;
        fn post_binder(&mut self, symbol: Symbol) -> Result<Symbol, u32> {
            Err(symbol.0)
        }
    }
    let tree = Let::new(vec![Symbol(4), Symbol(5)], None);
    assert_eq!(tree.visit(&mut First), Err(4));
    assert_eq!(tree.try_transform(&mut First), Err(4));
}

#[test]
fn a_role_runs_around_a_node_in_marked_fields_only() {
    #[grammar(roles(table: Name))]
    mod sql {
        pub struct Select {
            column: Name,
            #[ast(role = table)]
            from: Vec<Name>,
        }
        pub struct Name(String);
    }
    use sql::{Name, Select};
    struct Qualify;
    impl sql::Transform for Qualify {
        fn post_table(&mut self, name: Name) -> Name {
            Name(format!("db.{}", name.0))
        }
        fn post_name(&mut self, name: Name) -> Name {
            Name(name.0.to_uppercase())
        }
    }
    assert_eq!(
        Select::new(Name::new("a"), vec![Name::new("t")]).transform(&mut Qualify),
        Select::new(Name::new("A"), vec![Name::new("db.T")])
    );
}

#[test]
fn a_grammar_from_a_file_has_them_too() {
    #[grammar(file = "tests/hooking/calls.asdl", hooks(text: String, arguments: Vec<Expr>), strict)]
    mod calls {}
    use calls::{Expr, ExprCall as Call, ExprName as Name};
    let mut call: Expr = Call::new("f", vec![Name::new("x").into()]).into();
    call.for_each_mut(|text: &mut String| text.push('1'));
    call.for_each_mut(|arguments: &mut Vec<Expr>| arguments.push(Name::new("y").into()));
    assert_eq!(Vec::from_iter(call.find_all::<String>()), ["f1", "x1", "y"]);
}

#[test]
fn a_generic_grammar_hooks_its_parameter() {
    #[grammar(api(default, observe, content_hash), hooks(name: N))]
    mod lambda {
        pub enum Term<'a, N> {
            Abs(N, Term<'a, N>),
            Use(N, &'a str),
        }
    }
    struct Depths(Vec<(char, usize)>);
    impl<'ast, 'a> lambda::Observe<'ast, 'a, char> for Depths {
        fn pre_name(&mut self, name: &char, at: &lambda::At<'_, 'ast, 'a, char>) {
            self.0.push((*name, at.ancestors().count()));
        }
    }
    let (term, mut depths) = (lambda::Abs::new('x', lambda::Use::new('y', "")), Depths(vec![]));
    term.observe(&mut depths);
    assert_eq!(depths.0, [('x', 1), ('y', 2)]);
}
