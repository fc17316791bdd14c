//! No expansion of a large grammar is too large for an editor.

use super::{repeat, resolve_with, tokens};
use crate::emit;
use crate::emit::jobs::{self, EDITOR_LIMIT};
use crate::tokens::count;

const EVERY_API: &str = "api(default, try_transform, fold, observe, content_hash)";
/// These make the other APIs' emitters write more.
const ADDITIONS: &str = "api(path, reflect_mut)";
const USUAL: &str = "a: Next, b: Vec<Self>, c: String";
const BORROWING: &str = "a: Next, b: Vec<Self>, c: &'src str";

/// A ring of choices with nine productions each. `Next` in `fields` is the next choice, which is
/// also a member if `nests` says so.
fn ring(choices: usize, generics: &str, fields: &str, nests: fn(usize) -> bool) -> String {
    let arguments = if generics.contains('T') { "<'src, T>" } else { generics };
    repeat(choices, |choice| {
        let next = format!("C{}{arguments}", (choice + 1) % choices);
        let fields = fields.replace("Next", &next);
        let variants = repeat(9, |n| format!("P{choice}x{n} {{ {fields} }},"));
        let inner = repeat(nests(choice).into(), |_| format!("#[ast(member)] Inner({next})"));
        format!("pub enum C{choice}{generics} {{ {variants} {inner} }}")
    })
}

#[test]
fn no_emitter_writes_more_than_its_share() {
    let flat = |generics, fields: &str| ring(8, generics, fields, |_| false);
    let wide = repeat(4, |n| format!("a{n}: Next, b{n}: Vec<Self>, c{n}: String,"));
    for (options, items) in [
        ("", flat("", USUAL)),
        ("", flat("", "a: Next")),
        ("", flat("", &wide)),
        ("", flat("", "a: Vec<Option<(Next, f64, Rc<Self>)>>")),
        ("", ring(8, "", USUAL, |choice| choice % 4 != 3)),
        ("hooks(text: String)", flat("", USUAL)),
        ("meta(span: Span, x: u8, y: u8, z: Option<u32>)", flat("", USUAL)),
        ("meta(span: Span), inherit(span)", flat("", "a: Next")),
        ("meta(span: Span), inherit(span)", ring(8, "", USUAL, |choice| choice % 4 != 3)),
        ("meta(x: u8, y: u8, z: u8), inherit(x, y), keep(z)", flat("", USUAL)),
        ("meta(span: Span)", flat("<'src>", BORROWING)),
        ("meta(span: Span)", flat("<'src, T: Clone + Eq>", "a: Next, b: Vec<Self>, c: &'src T")),
    ] {
        for additions in ["api()", ADDITIONS] {
            let options = format!("{EVERY_API}, {additions}, {options}");
            let grammar = resolve_with(&options, &items).0.unwrap();
            for (position, job) in jobs::of(&grammar).into_iter().enumerate() {
                let share = count(emit::part(&grammar, &[job])) * 100 / jobs::weight(&grammar);
                assert!(share <= job.share, "job {position} takes {share} of {}", &items[..100]);
            }
        }
    }
}

/// Measures 100 nodes and multiplies by 30. The editor check uses the full size, which takes too
/// long here.
#[test]
fn each_emitter_has_room_for_three_thousand_nodes() {
    let items = ring(10, "<'src>", BORROWING, |_| false);
    let grammar =
        resolve_with(&format!("{EVERY_API}, {ADDITIONS}, meta(span: Span), inherit(span)"), &items)
            .0
            .unwrap();
    for (position, job) in jobs::of(&grammar).into_iter().enumerate() {
        let size = 30 * (count(emit::part(&grammar, &[job])) + count(tokens(&items)));
        assert!(size < EDITOR_LIMIT, "job {position} would take {size}");
    }
}

#[test]
fn a_grammar_is_split_only_as_far_as_it_needs() {
    let parts = |choices| {
        jobs::parts(&resolve_with("", &ring(choices, "", USUAL, |_| false)).0.unwrap()).len()
    };
    assert_eq!([parts(40), parts(100)], [1, 3]);
}
