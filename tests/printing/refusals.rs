//! The errors of `reprint`.

use ast_core::print::ReprintErrorKind::*;
use ast_core::print::*;
use fastrand::Rng;

use crate::language::*;

const SOURCE: &str = "f(é, b); // c\nif (a) { g(-x * (y + z)); }\n";

#[test]
fn a_bad_span_is_reported_with_its_node() {
    for (span, kind) in [
        ((7, 6), SpanReversed),
        ((6, 99), SpanPastEnd),
        ((3, 7), SpanInsideCharacter),
        ((2, 7), SpanOverlapsSibling),
        ((6, 12), SpanOutsideParent),
    ] {
        let mut old = parse(SOURCE).unwrap();
        old.for_each_mut(|atom: &mut Atom| {
            atom.span = if atom.text == "b" { span } else { atom.span }
        });
        let error = C.reprint(SOURCE, &old, &old, parse).unwrap_err();
        assert_eq!((error.kind, &error.span), (kind, &(span.0..span.1)));
        assert!(error.to_string().starts_with("cannot place the Expr `b` at bytes"), "{error}");
    }
}

#[test]
fn no_spans_make_it_panic_or_give_another_tree() {
    let (mut errors, mut texts) = (0, 0);
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let mut disturb = |span: &mut (usize, usize)| match rng.u8(..40) {
            0 => *span = (rng.usize(..50), rng.usize(..50)),
            1 => span.0 = span.0.saturating_add_signed(rng.isize(-2..3)),
            2 => span.1 = span.1.saturating_add_signed(rng.isize(-2..3)),
            3 => *span = (0, 0),
            _ => {}
        };
        let mut old = parse(SOURCE).unwrap();
        old.for_each_mut(|node: &mut Expr| disturb(node.span_mut()));
        old.for_each_mut(|node: &mut Stmt| disturb(node.span_mut()));
        let mut new = old.clone();
        new.for_each_mut(|call: &mut Call| call.args.insert(0, Atom::new("n").into()));
        new.for_each_mut(|node: &mut Binary| node.op = '-');
        new.body.rotate_left(seed as usize % 2);
        match C.reprint(SOURCE, &old, &new, parse) {
            Ok(result) => {
                assert!(parse(&result.text).unwrap().content_eq(&new), "{}", result.text);
                texts += 1;
            }
            Err(_) => errors += 1,
        }
    }
    assert!(errors > 500 && texts > 500, "{errors} errors and {texts} texts");
}

#[test]
fn a_tree_that_no_text_gives_is_refused_at_its_node() {
    let old = parse(SOURCE).unwrap();
    for (name, kind) in [("else", DoesNotParse), ("1+2", ParsesDifferently)] {
        let mut new = old.clone();
        new.for_each_mut(|atom: &mut Atom| {
            atom.text = atom.text.replace('b', "fine").replace('x', name)
        });
        let error = C.reprint(SOURCE, &old, &new, parse).unwrap_err();
        assert!(error.to_string().contains(&format!("`{name}`")), "{error}");
        assert_eq!((error.kind, &SOURCE[error.span]), (kind, "x"));
    }
}

#[test]
fn the_source_has_to_be_the_old_trees() {
    let old = parse("a; b;").unwrap();
    assert_eq!(C.reprint("a; c;", &old, &old, parse).unwrap_err().kind, SourceDiffers);
}
