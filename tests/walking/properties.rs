use ast_core::Splice;
use fastrand::Rng;

use crate::language::*;

struct Identity;
impl Transform for Identity {}
impl TryTransform for Identity {
    type Error = ();
}

#[test]
fn the_identity_changes_nothing() {
    for program in programs() {
        assert_eq!(program.clone().transform(&mut Identity), program);
        assert_eq!(program.clone().try_transform(&mut Identity), Ok(program));
    }
}

#[derive(Default)]
struct Seen(Vec<Kind>);

macro_rules! seen {
    ($($hook:ident $node:ident $argument:ty => $result:ty,)*) => {
        impl Visit<'_> for Seen {
            $(fn $hook(&mut self, _: &$node) { self.0.push(Kind::$node) })*
        }
        impl VisitMut for Seen {
            $(fn $hook(&mut self, _: &mut $node) { self.0.push(Kind::$node) })*
        }
        impl Transform for Seen {
            $(fn $hook(&mut self, node: $argument) -> $result {
                self.0.push(Kind::$node);
                Into::into(node)
            })*
        }
    };
}
seen!(
    pre_program Program Program => Program,
    pre_print Print Box<Print> => Splice<Stmt>,
    pre_if If Box<If> => Splice<Stmt>,
    pre_block Block Box<Block> => Splice<Stmt>,
    pre_let Let Box<Let> => Splice<Stmt>,
    pre_add Add Box<Add> => Expr,
    pre_var Var Var => Var,
    pre_list List Box<List> => Expr,
    pre_closure Closure Box<Closure> => Expr,
    pre_num Num Box<Num> => Expr,
    pre_nil Nil Box<Nil> => Expr,
    pre_deref Deref Box<Deref> => Expr,
    pre_hint Hint Hint => Option<Hint>,
    pre_element Element Element => Splice<Option<Element>>,
);

/// The derived `Debug` names the nodes in declaration order, and owes nothing to the traversals.
fn kinds_in_debug(program: &Program) -> Vec<Kind> {
    let text = format!("{program:?}");
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '"');
    let mut words =
        words.filter_map(|word| Kind::ALL.iter().find(|kind| kind.name() == word)).peekable();
    let mut kinds = Vec::new();
    let mut in_let = false;
    while let Some(&kind) = words.next() {
        // In a choice, the variant comes before its production, under the same name.
        if !in_let && (Stmt::KINDS.contains(&kind) || Expr::KINDS.contains(&kind)) {
            assert_eq!(words.next(), Some(&kind));
        }
        in_let = kind == Kind::Let;
        kinds.push(kind);
    }
    kinds
}

#[test]
fn all_traversals_see_each_node_once_in_declaration_order() {
    let mut total = 0;
    for mut program in programs() {
        let expected = kinds_in_debug(&program);
        total += expected.len();
        assert_eq!(program.descendants().map(|node| node.kind()).collect::<Vec<_>>(), expected);
        let mut passes: [Seen; 3] = Default::default();
        program.visit(&mut passes[0]);
        program.visit_mut(&mut passes[1]);
        let _ = program.transform(&mut passes[2]);
        assert_eq!(passes.map(|pass| pass.0), [(); 3].map(|()| expected.clone()));
    }
    assert!(total > 10_000, "{total}");
}

#[test]
fn splicing_agrees_with_flat_map() {
    struct Expand(Vec<usize>, Vec<usize>);
    let copies = |counts: &[usize], number: i64| vec![number; counts[number as usize]];
    impl Transform for Expand {
        fn pre_stmt(&mut self, node: Stmt) -> Splice<Stmt> {
            let count = self.0[node.find_all::<Num>().next().unwrap().0 as usize];
            vec![node; count].into()
        }

        fn post_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
            let count = self.1[node.0.as_num().unwrap().0 as usize];
            std::iter::repeat_n(node.into(), count).collect()
        }
    }
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let (length, most) = (rng.i64(0..24), rng.usize(1..5));
        let mut counts = || (0..length).map(|_| rng.usize(0..=most)).collect();
        let mut pass = Expand(counts(), counts());
        let expected =
            (0..length).flat_map(|n| copies(&pass.0, n)).flat_map(|n| copies(&pass.1, n));
        let expected: Vec<_> = expected.map(print).collect();
        let body: Vec<_> = (0..length).map(print).collect();
        assert_eq!(body.clone().transform(&mut pass), expected, "seed {seed}");
        assert_eq!(Program::new(body).transform(&mut pass).body, expected, "seed {seed}");
    }
}
