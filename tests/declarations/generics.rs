use ast_core::{Splice, WILDCARD, grammar};

#[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
mod typed {
    pub trait Annotation: Clone {}
    impl Annotation for u8 {}

    pub struct Program<'src, Ann: Annotation> {
        body: Vec<Stmt<'src, Ann>>,
    }

    pub enum Stmt<'src, Ann>
    where
        Ann: Annotation,
    {
        Eval(Expr<'src, Ann>),
        Pass,
    }

    pub enum Expr<'src, Ann: Annotation> {
        Add(Box<Self>, Box<Self>),
        Var { name: &'src str },
        Hole { ann: Ann },
        Num(i64),
        Let { name: Var<'src>, values: Vec<(Ann, Self)> },
    }
}
use typed::*;

fn program(source: &str) -> Program<'_, u8> {
    let sum = Add::new(Var::new(source), Add::new(Hole::new(7), Num(1)));
    Program::new(vec![Eval::new(sum).into(), Pass.into()])
}

#[test]
fn a_production_takes_only_the_parameters_it_uses() {
    let _: (Var<'_>, Hole<u8>, Num, Pass, Eval<'_, u8>) =
        (Var::new("x"), Hole::new(1), Num(1), Pass, Eval::new(Num(1)));
}

#[test]
fn a_visitor_may_be_generic_and_keep_source_text() {
    struct Names<'src>(Vec<&'src str>, usize);
    impl<'ast, 'src, Ann: Annotation> Visit<'ast, 'src, Ann> for Names<'src> {
        fn pre_var(&mut self, node: &'ast Var<'src>) {
            self.0.push(node.name);
        }

        fn enter_node(&mut self, _: NodeRef<'ast, 'src, Ann>) {
            self.1 += 1;
        }

        fn children_add(&mut self, node: &'ast Add<'src, Ann>) {
            node.visit_children(self);
        }
    }
    let source = String::from("x");
    let mut names = Names(Vec::new(), 0);
    program(&source).visit(&mut names);
    assert_eq!((names.0, names.1), (vec!["x"], 8));
}

#[test]
fn a_transform_changes_a_generic_tree() {
    struct Fill;
    #[ast_core::prune]
    impl<'src> Transform<'src, u8> for Fill {
        fn post_hole(&mut self, node: Box<Hole<u8>>) -> Expr<'src, u8> {
            Num(node.ann.into()).into()
        }

        fn pre_pass(&mut self, _: Box<Pass>) -> Splice<Stmt<'src, u8>> {
            Splice::empty()
        }
    }
    let sum = Add::new(Var::new("x"), Add::new(Num(7), Num(1)));
    assert_eq!(program("x").transform(&mut Fill), Program::new(vec![Eval::new(sum).into()]));
}

#[test]
fn patterns_and_queries_work_on_a_generic_tree() {
    let mut tree = program("x");
    assert!(
        tree.body[0].matches(pat::eval(pat::add(pat::var("x"), pat::add(pat::hole(7), WILDCARD))))
    );
    tree.for_each_mut(|hole: &mut Hole<u8>| hole.ann += 1);
    assert_eq!(tree.find_all::<Hole<u8>>().map(|hole| hole.ann).collect::<Vec<_>>(), [8]);
    assert!(tree.dump().to_string().contains("ann: 8"));
    assert!(!tree.content_eq(&program("x")));
    let tree =
        tree.rewrite(|expr: Expr<'_, u8>| if expr.is_hole() { Hole::new(7).into() } else { expr });
    assert!(tree.content_eq(&program("x")));
}

#[test]
fn a_parameter_needs_only_the_traits_that_are_used() {
    #[grammar(meta(info: Info))]
    mod annotated {
        pub enum Term<Info = (), const N: usize = 2> {
            Call([Term<Info, N>; N]),
            Leaf(Info),
        }
    }
    use annotated::*;
    #[derive(Default)]
    struct Bare;
    let leaf = || Term::from(Leaf::new(Bare));
    let call: Term<Bare> = Call::new([leaf(), leaf()]).into();
    assert_eq!(call.descendants().count(), 3);

    struct Count(usize);
    impl annotated::Visit<'_> for Count {
        fn pre_leaf(&mut self, _: &Leaf) {
            self.0 += 1;
        }
    }
    let mut count = Count(0);
    <Term>::from(Leaf::new(())).visit(&mut count);
    assert_eq!(count.0, 1);
}
