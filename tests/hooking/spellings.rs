//! A hook runs on its type under any name and in any field, unless the field is unhooked.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ast_core::grammar;
use thin_vec::ThinVec;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Symbol(&'static str);

mod other {
    #[derive(Clone, Debug, PartialEq, Hash)]
    pub struct Symbol;
}

#[grammar(values(Symbol, Unrelated), hooks(symbol: Symbol, text: String))]
mod renamed {
    use std::string::String as Text;
    use std::vec::Vec as List;

    use super::other::Symbol as Unrelated;
    use super::{Symbol, Symbol as Label};

    pub struct Goto(pub Symbol, pub List<Label>, pub Unrelated, pub Text);
}

#[grammar(extends = super::renamed, api(default, content_hash))]
mod inherited {}

#[test]
fn an_import_under_another_name_is_the_same_type() {
    use renamed::*;
    let goto = renamed::Goto(Symbol("a"), vec![Symbol("b")], other::Symbol, "c".into());
    assert_eq!(Vec::from_iter(goto.find_all::<Symbol>().map(|symbol| symbol.0)), ["a", "b"]);
    assert_eq!(Vec::from_iter(goto.find_all::<String>()), ["c"]);

    let goto = inherited::Goto(goto.0, goto.1, goto.2, goto.3);
    assert_eq!((goto.find_all::<Symbol>().count(), goto.find_all::<String>().count()), (2, 1));
    let copies = [goto.clone(), goto].map(ast_core::ByContent);
    assert_eq!(std::collections::HashSet::from(copies).len(), 1);
}

#[test]
fn any_type_of_a_field_can_be_hooked() {
    #[grammar(hooks(
        word: &'s str, text: Cow<'s, str>, thin: ThinVec<Stmt<'s>>, frozen: Rc<[Stmt<'s>]>,
        located: Spanned<Stmt<'s>>, handle: Handle<Stmt<'s>>, tried: Result<Stmt<'s>, u8>,
    ))]
    mod lang {
        use super::{Cow, Rc, ThinVec};

        pub enum Stmt<'s> {
            Names(&'s str, Cow<'s, str>, Handle<Stmt<'s>>),
            Lists(ThinVec<Stmt<'s>>, Rc<[Stmt<'s>]>),
            At(Spanned<Stmt<'s>>, Result<Stmt<'s>, u8>),
        }

        pub struct Spanned<T>(pub T, pub u32);
        pub struct Handle<T>(pub std::marker::PhantomData<T>);
    }
    use lang::*;

    struct Log(Vec<&'static str>);
    macro_rules! log {
        ($($hook:ident: $ty:ty),*) => {$(
            fn $hook(&mut self, value: $ty) -> $ty {
                self.0.push(&stringify!($hook)[4..]);
                value
            }
        )*};
    }
    impl<'s> Transform<'s> for Log {
        log!(
            pre_word: &'s str, pre_text: Cow<'s, str>, pre_thin: ThinVec<Stmt<'s>>,
            pre_frozen: Rc<[Stmt<'s>]>, pre_located: Spanned<Stmt<'s>>,
            pre_handle: Handle<Stmt<'s>>, pre_tried: Result<Stmt<'s>, u8>
        );
    }

    let names = Names::new("a", "b", Handle(std::marker::PhantomData));
    let lists = Lists([names.into()].into(), [].into());
    let mut log = Log(Vec::new());
    let tree = At(Spanned(lists.into(), 0), Err(0)).transform(&mut log);
    assert_eq!(log.0, ["located", "thin", "word", "text", "handle", "frozen", "tried"]);
    assert_eq!(Vec::from_iter(tree.find_all::<&str>()), [&"a"]);
}

#[grammar(hooks(name: String), roles(table: String))]
mod marked {
    use super::{BTreeMap, BTreeSet};

    pub enum Expr {
        Var(String),
        Record(#[ast(unhooked)] BTreeMap<String, Expr>, #[ast(unhooked)] BTreeSet<String>),
        Source(#[ast(unhooked, role = table)] String),
        Labelled(Label<Expr>),
    }

    pub struct Label<T>(#[ast(unhooked)] pub String, pub String, pub T);
}

#[derive(Default)]
struct Seen(Vec<String>);

impl marked::Visit<'_> for Seen {
    fn pre_name(&mut self, name: &String) {
        self.0.push(format!("name {name}"));
    }

    fn pre_table(&mut self, name: &String) {
        self.0.push(format!("table {name}"));
    }
}

#[test]
fn an_unhooked_field_keeps_its_role_and_the_hooks_in_its_nodes() {
    use marked::*;
    let labelled = Labelled(Label("no".into(), "label".into(), Var::new("x").into()));
    let fields = [("a".into(), labelled.into()), ("b".into(), Source::new("t").into())];
    let mut seen = Seen::default();
    Record(fields.into(), ["c".into()].into()).visit(&mut seen);
    assert_eq!(seen.0, ["name label", "name x", "table t"]);
}

#[test]
fn a_role_runs_inside_a_value_of_the_module() {
    #[grammar(roles(table: String))]
    mod lang {
        pub struct Select(pub Vec<Source>);

        #[ast(value)]
        pub struct Source(#[ast(role = table)] pub String, pub String);
    }
    use lang::*;

    struct Tables(Vec<String>);
    impl Visit<'_> for Tables {
        fn pre_table(&mut self, name: &String) {
            self.0.push(name.clone());
        }
    }
    let mut seen = Tables(Vec::new());
    Select(vec![Source("users".into(), "u".into())]).visit(&mut seen);
    assert_eq!(seen.0, ["users"]);
}
