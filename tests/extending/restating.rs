//! What a restated or copied type keeps of the base's: roles, and the meaning of `==`.

use ast_core::grammar;

#[grammar(api(visit), roles(used: String, bound: String))]
mod base {
    pub enum Expr {
        Call {
            #[ast(role = used)]
            name: String,
            args: Vec<Expr>,
        },
        Let(#[ast(role = bound)] String, Expr),
        Var(#[ast(role = used)] String),
        Goto(#[ast(role = used)] String),
        Label(#[ast(role = bound)] String),
        Import(Import),
    }
    pub struct Import {
        #[ast(role = used)]
        module: String,
        #[ast(role = bound)]
        alias: String,
    }
}

#[grammar(extends = super::base, remove(Label))]
mod restated {
    pub enum Expr {
        Call { args: Vec<Expr>, name: Option<String> },
        Goto(usize),
        Var(#[ast(role = bound)] String),
        Label(String),
    }
    pub struct Let(String, Import);
    pub struct Import {
        module: String,
        note: String,
    }
}

#[grammar(extends = super::restated)]
mod again {}

#[test]
fn a_repeated_field_keeps_its_role_while_it_holds_the_type() {
    use again::*;

    struct Log(Vec<String>);
    impl Visit<'_> for Log {
        fn pre_used(&mut self, name: &String) {
            self.0.push(format!("use {name}"));
        }
        fn pre_bound(&mut self, name: &String) {
            self.0.push(format!("bind {name}"));
        }
    }
    let binding = Let::new("x", Import::new("io", "note"));
    let args = ast_core::nodes![binding, Goto(1), Var::new("y"), Label::new("end")];
    let mut log = Log(vec![]);
    Call::new(args, Some("f".into())).visit(&mut log);
    assert_eq!(log.0, ["bind x", "use io", "bind y", "use f"]);
}

#[grammar(api())]
mod caseless {
    pub enum Expr {
        Not(Expr),
        Var(Name, Unit),
        Label(Label),
    }
    pub struct Name(String);
    pub struct Label(String);
    #[ast(value)]
    pub struct Unit(pub String);

    impl PartialEq for Name {
        fn eq(&self, other: &Name) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }

    impl PartialEq for Label {
        fn eq(&self, _: &Label) -> bool {
            true
        }
    }

    impl PartialEq for Unit {
        fn eq(&self, other: &Unit) -> bool {
            self.0.trim() == other.0.trim()
        }
    }
}

#[grammar(extends = super::caseless, remove(Label))]
mod decided {
    pub struct Label(String);

    impl PartialEq for Name {
        fn eq(&self, other: &Name) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }
}

#[test]
fn an_own_comparison_is_written_again_or_given_up_or_shared() {
    use decided::*;

    assert_eq!(
        Var::new(Name::new("x"), Unit("m".into())),
        Var::new(Name::new("X"), Unit(" m".into()))
    );
    assert_ne!(Label::new("a"), Label::new("b"));
}
