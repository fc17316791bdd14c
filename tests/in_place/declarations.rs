//! Types as they are found in real crates.

mod borrowed {
    use std::fmt::Debug;
    use std::marker::PhantomData;

    use ast_core::Node;

    pub trait Text<'a> {
        type Value: Debug + PartialEq;
    }

    #[derive(Debug, PartialEq)]
    pub struct Borrowing;

    impl<'a> Text<'a> for Borrowing {
        type Value = &'a str;
    }

    #[derive(Node)]
    #[ast(grammar = grammar)]
    pub enum Value<'a, T: Text<'a>, A> {
        Name(T::Value, Unit),
        Object(Vec<(T::Value, Value<'a, T, A>)>),
        List(Box<NonEmpty<Self>>),
        Quoted(Quote<'a>, A),
    }

    #[derive(Node)]
    #[ast(grammar = grammar, parameters('b = 'a))]
    pub struct Quote<'b>(&'b str);

    #[derive(Node)]
    #[ast(grammar = grammar)]
    pub struct Unit;

    #[derive(Node)]
    #[ast(grammar = grammar, wrapper)]
    pub struct NonEmpty<T, Tag = ()>
    where
        T: Sized,
    {
        first: T,
        rest: Option<Box<Self>>,
        tag: PhantomData<Tag>,
    }

    #[ast_core::grammar(in_place, api(default, observe, transform, try_transform))]
    mod grammar {
        use super::Text;
        #[ast(node)]
        use super::Unit;
        #[ast(node)]
        type Value<'a, T: Text<'a>, A> = super::Value<'a, T, A>;
        #[ast(node)]
        type Quote<'a> = super::Quote<'a>;
    }

    #[test]
    fn parameters_are_shared_by_name_and_others_are_walked() {
        use self::grammar::*;

        let source = String::from("xy");
        let last =
            NonEmpty { first: Value::Quoted(Quote(&source[1..]), 7), rest: None, tag: PhantomData };
        let first = Value::Object(vec![(&source[..1], Value::Name("z", Unit))]);
        let list = NonEmpty { first, rest: Some(Box::new(last)), tag: PhantomData };
        let tree: Value<'_, Borrowing, u8> = Value::List(Box::new(list));

        struct Quotes<'a>(Vec<&'a str>);
        #[ast_core::prune]
        impl<'a, T: Text<'a>, A> Visit<'_, 'a, T, A> for Quotes<'a> {
            fn pre_quote(&mut self, quote: &Quote<'a>) {
                self.0.push(quote.0);
            }
        }
        let mut quotes = Quotes(Vec::new());
        tree.visit(&mut quotes);
        assert_eq!(quotes.0, ["y"]);
        assert!(tree.content_eq(&tree));
        let dump = tree.dump().compact().to_string();
        assert!(dump.contains(r#"Value::Object([("x", Value::Name("z", Unit))])"#), "{dump}");
        assert!(dump.contains(r#"Value::Quoted(Quote("y"), 7)"#), "{dump}");
    }
}

mod generated {
    mod private {
        macro_rules! declare {
            ($($name:ident: $ty:ty;)*) => {$(
                #[derive(Default, ast_core::Node, serde::Serialize)]
                #[ast(grammar = super::grammar)]
                pub struct $name {
                    /// Private to this module.
                    #[serde(rename = "kind")]
                    r#type: $ty,
                    #[cfg(any())]
                    absent: Unknown,
                }
            )*};
        }

        macro_rules! pair {
            ($ty:ty) => {
                [$ty; 2]
            };
        }

        declare! {
            Root: pair!(Branch);
            Branch: (Leaf, Option<Never>);
            Leaf: u8;
        }

        #[derive(ast_core::Node, serde::Serialize)]
        #[ast(grammar = super::grammar)]
        pub enum Never {}
    }

    #[ast_core::grammar(in_place, api(default, transform))]
    mod grammar {
        #[ast(node)]
        #[cfg(any())]
        use super::private::Absent;
        #[ast(node)]
        use super::private::{Leaf as Tip, Never, Root};
    }

    #[test]
    fn macros_conditions_and_private_fields_make_no_difference() {
        use self::grammar::*;

        let root = private::Root::default();
        let kinds: Vec<Kind> = root.descendants().map(|node| node.kind()).collect();
        assert_eq!(kinds, [Kind::Root, Kind::Tip, Kind::Tip]);
        assert_eq!(root.children()[1].field, "type");
    }
}

mod generic {
    use std::collections::BTreeMap;
    use std::fmt::Debug;

    #[derive(Debug, PartialEq, ast_core::Node)]
    #[ast(grammar = grammar)]
    pub enum Term<S: Ord + Debug, N> {
        Var(#[ast(role = name)] S, S),
        Call(#[ast(role = name)] (S, N, String), Vec<S>, Vec<N>),
        Record(Entries<S, Self>),
    }

    #[derive(Debug, PartialEq, ast_core::Node)]
    #[ast(grammar = grammar)]
    pub struct Entries<K: Ord + Debug, V>(BTreeMap<K, V>);

    #[ast_core::grammar(in_place, api(default, transform), roles(name: S), hooks(names: Vec<S>))]
    mod grammar {
        #[ast(node)]
        type Term<S: Ord + std::fmt::Debug, N> = super::Term<S, N>;
    }

    #[test]
    fn a_hook_on_a_parameter_ignores_other_fields_of_the_same_type() {
        use self::grammar::*;

        struct Mark;
        #[ast_core::prune]
        impl VisitMut<String, String> for Mark {
            fn pre_name(&mut self, name: &mut String) {
                name.push('!');
            }

            fn pre_names(&mut self, names: &mut Vec<String>) {
                names.clear();
            }
        }
        let tree = |name: &str, names: Vec<String>| {
            let text = || String::from("x");
            let call = Term::Call((name.into(), text(), text()), names, vec![text()]);
            let entries = [(text(), Term::Var(name.into(), text())), ("y".into(), call)];
            Term::Record(Entries(entries.into()))
        };
        let mut marked = tree("x", vec!["x".into()]);
        marked.visit_mut(&mut Mark);
        assert_eq!(marked, tree("x!", vec![]));
    }
}

mod spellings {
    use self::grammar::*;

    pub trait Phase {
        type Id;
    }

    impl Phase for () {
        type Id = u8;
    }

    #[derive(ast_core::Node)]
    #[ast(grammar = grammar)]
    pub struct Pair<'a, P: Phase>(P::Id, <P as Phase>::Id, &'a P);

    #[ast_core::grammar(in_place, values(&'a P))]
    mod grammar {
        #[ast(node)]
        type Pair<'a, P: super::Phase + 'a> = super::Pair<'a, P>;
    }

    #[test]
    fn an_associated_type_may_be_spelt_both_ways() {
        assert_eq!(Pair(1, 2, &()).descendants().count(), 1);
    }
}

mod unlisted_chain {
    use self::grammar::*;

    #[derive(ast_core::Node)]
    #[ast(grammar = grammar)]
    pub enum Count {
        Zero,
        Next(Box<Count>),
    }

    #[derive(ast_core::Node)]
    #[ast(grammar = grammar)]
    pub struct Number(Count);

    #[ast_core::grammar(in_place)]
    mod grammar {
        #[ast(node)]
        use super::Number;
    }

    #[test]
    fn a_view_names_every_link() {
        let count = (0..100).fold(Count::Zero, |count, _| Count::Next(Box::new(count)));
        let text = Number(count).dump().compact().to_string();
        assert_eq!((text.matches("Next").count(), text.matches("Zero").count()), (100, 1));
    }
}
