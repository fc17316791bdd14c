//! `walk_field!` in grammars without `api(path)`.

use std::ops::ControlFlow;

use ast_core::{Splice, grammar, walk_field};

macro_rules! roles {
    () => {
        struct Log(Vec<String>);

        impl Visit<'_, ControlFlow<()>> for Log {
            fn children_let(&mut self, node: &Let) -> ControlFlow<()> {
                walk_field!(node.r#type.visit(self))?;
                walk_field!(node.line.visit(self))?;
                walk_field!(node.name.visit(self))
            }

            fn pre_bound(&mut self, name: &String) -> ControlFlow<()> {
                self.0.push(format!("bound {name}"));
                ControlFlow::Continue(())
            }

            fn pre_text(&mut self, text: &String) -> ControlFlow<()> {
                self.0.push(text.clone());
                if text == "stop" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
        }

        impl Transform for Log {
            fn children_let(&mut self, mut node: Let) -> Let {
                walk_field!(node.name.transform(self));
                node
            }

            fn post_bound(&mut self, name: String) -> String {
                name + "!"
            }

            fn post_text(&mut self, text: String) -> String {
                text.to_uppercase()
            }
        }

        fn binding(r#type: &str) -> Let {
            Let { name: "x".into(), r#type: r#type.into(), line: 1, note: "unvisited".into() }
        }

        #[test]
        fn it_walks_one_field_with_its_role() {
            let mut log = Log(Vec::new());
            assert!(binding("int").visit(&mut log).is_continue());
            assert!(binding("stop").visit(&mut log).is_break());
            assert_eq!(log.0, ["int", "bound x", "x", "stop"]);

            let Let { name, r#type, note, .. } = binding("int").transform(&mut log);
            assert_eq!([name, r#type, note], ["X!", "int", "unvisited"]);
        }
    };
}

mod module {
    use super::*;

    #[grammar(hooks(text: String), roles(bound: String))]
    mod grammar {
        pub struct Let {
            #[ast(role = bound)]
            name: String,
            r#type: String,
            line: u32,
            note: String,
        }
    }
    use self::grammar::*;

    roles!();
}

mod in_place {
    use super::*;

    #[derive(ast_core::Node)]
    #[ast(grammar = lang)]
    pub struct Let {
        #[ast(role = bound)]
        name: String,
        r#type: String,
        line: u32,
        note: String,
    }

    #[grammar(in_place, api(visit, transform), hooks(text: String), roles(bound: String))]
    mod lang {
        #[ast(node)]
        use super::Let;
    }
    use self::lang::*;

    roles!();
}

#[test]
fn a_transformed_field_packs_what_its_hooks_splice() {
    #[grammar]
    mod lang {
        #[ast(pack = block)]
        pub enum Stmt {
            If(Stmt, Stmt),
            Block(Vec<Stmt>),
            Step,
        }

        fn block(statements: Vec<Stmt>) -> Stmt {
            Block(statements).into()
        }
    }
    use lang::*;

    struct DoubleTheElse;

    impl Transform for DoubleTheElse {
        fn children_if(&mut self, mut node: Box<If>) -> Box<If> {
            walk_field!(node.1.transform(self));
            node
        }

        fn post_step(&mut self, _: Box<Step>) -> Splice<Stmt> {
            vec![Step.into(); 2].into()
        }
    }

    let doubled = vec![Stmt::from(If::new(Step, Step))].transform(&mut DoubleTheElse);
    assert_eq!(doubled, [If::new(Step, Block(vec![Step.into(); 2])).into()]);
}
