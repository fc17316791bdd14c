//! Context resolution on random grammars, checked against the generator's own description of them.

use super::generator::{self, Description};
use super::resolve;
use crate::model::{Arity, Grammar};

/// The replacement type and arity of the generator's node `n`.
fn resolved(grammar: &Grammar, n: usize) -> Option<(usize, Arity)> {
    let node = grammar.nodes.iter().find(|node| node.ident == format!("N{n}")).unwrap();
    let context = grammar.contexts[node.id].as_ref()?;
    Some((grammar.nodes[context.target].ident.to_string()[1..].parse().unwrap(), context.arity))
}

fn check(described: &Description, grammar: &Grammar, n: usize) -> bool {
    let slots: Vec<_> = described.slots().filter(|slot| described.fits(n, slot.node)).collect();
    if slots.is_empty() {
        assert!(resolved(grammar, n).is_none_or(|context| context == (n, Arity::ONE)));
        return false;
    }
    let (target, arity) = resolved(grammar, n).unwrap();
    let is_packed =
        (0..described.len()).any(|above| described.packs(above) && described.fits(n, above));
    assert!(described.fits(n, target));
    for slot in &slots {
        assert!(described.fits(target, slot.node));
        assert!(slot.absence || !arity.absence);
        assert!(slot.many || !arity.many || is_packed);
    }
    // The result is also no narrower than it has to be.
    assert_eq!(arity.absence, slots.iter().all(|slot| slot.absence));
    assert!(arity.many || slots.iter().any(|slot| !slot.many));
    if !is_packed {
        let in_use =
            |choice: &usize| described.slots().any(|slot| described.fits(*choice, slot.node));
        let holders: Vec<_> = (0..described.len())
            .filter(|choice| described.holds(*choice, n))
            .filter(in_use)
            .collect();
        let fits_everywhere = |wider| {
            slots.iter().all(|slot| described.fits(wider, slot.node))
                && holders
                    .iter()
                    .all(|holder| described.fits(wider, resolved(grammar, *holder).unwrap().0))
        };
        assert!(fits_everywhere(target));
        assert!(!(0..described.len()).any(|wider| wider != target
            && described.fits(target, wider)
            && fits_everywhere(wider)));
    }
    target != n
}

#[test]
fn every_replacement_fits_every_slot() {
    let mut widened = 0;
    for seed in 0..500 {
        let described = generator::grammar(seed);
        let (grammar, errors) = resolve(&described.items());
        assert_eq!(errors, [""; 0], "seed {seed}");
        let grammar = grammar.unwrap();
        widened += (0..described.len()).filter(|n| check(&described, &grammar, *n)).count();
    }
    assert!(widened > 500, "{widened}");
}

#[test]
fn a_narrow_result_names_the_field_that_made_it_so() {
    let items =
        "struct Top(Vec<Stmt>); enum Stmt { While { body: Stmt }, Let { name: Var, value: Expr } }
                 enum Expr { Var(String), Neg(Expr) } enum Query { Row(Expr) }";
    let output = super::emitted(&resolve(items).0.unwrap()).to_string();
    let doc_of = |hook: &str| {
        output
            .rsplit_once(&format!("fn {hook} (& mut self , node"))
            .unwrap()
            .0
            .rsplit_once("doc =")
            .unwrap()
            .1
    };
    assert!(doc_of("post_let").contains(
        "It returns one `Stmt`. It cannot return a list, because `While::body` has room for only one in its place."
    ));
    assert!(doc_of("pre_var").contains(
        "It returns one `Var`. It cannot return any `Expr`, because `Let::name` holds only `Var`"
    ));
    assert!(!doc_of("pre_neg").contains("cannot"));
    assert!(
        doc_of("pre_row").contains("It cannot return any `Query`, because no field holds `Query`.")
    );
}
