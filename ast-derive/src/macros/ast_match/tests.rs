use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use super::expand;

fn expanded(source: &str) -> String {
    expand(format!("ast_core {source}").parse().unwrap()).to_string()
}

fn all_trees(tokens: TokenStream, trees: &mut Vec<TokenTree>) {
    for tree in tokens {
        if let TokenTree::Group(group) = &tree {
            all_trees(group.stream(), trees);
        }
        trees.push(tree);
    }
}

fn mutated(tokens: TokenStream, spare: &[TokenTree], rng: &mut fastrand::Rng) -> TokenStream {
    let mut result = TokenStream::new();
    for tree in tokens {
        let other = spare[rng.usize(..spare.len())].clone();
        match (rng.u8(..200), tree) {
            (0, _) => {}
            (1, _) => result.extend([other]),
            (2, tree) => result.extend([tree, other]),
            (_, TokenTree::Group(group)) => {
                let content = mutated(group.stream(), spare, rng);
                result.extend([TokenTree::from(Group::new(group.delimiter(), content))]);
            }
            (_, tree) => result.extend([tree]),
        }
    }
    result
}

#[test]
fn no_mutation_of_a_valid_match_panics() {
    let samples = [
        quote!(match *trees[at].left {
            A { x: B("", 1..=2, ..), r#type } | C(r#type @ [.., MAX]) if r#type.ok() => 1,
            whole => 2,
        }),
        quote!(match (a, &mut b) {
            ([first, rest @ .., Op::Add | -1], Some((mut y, ..))) => format!("{first}"),
            (D { ref z }, <T>::K) if z > 0 => {}
            (_, _) => return,
        }),
    ];
    let mut spare = Vec::new();
    all_trees(quote!(#(#samples)* box let self _ [..] (..) #[a] 'a const {} b"x"), &mut spare);
    let mut rng = fastrand::Rng::with_seed(4);
    let mut refused = 0;
    for sample in samples.iter().cycle().take(2000) {
        let input = mutated(sample.clone(), &spare, &mut rng);
        refused +=
            usize::from(expand(quote!(ast_core #input)).to_string().contains("compile_error"));
    }
    assert!((200..1800).contains(&refused), "{refused} of 2000 were refused");
}

#[test]
fn alternatives_are_refused_past_the_limit_without_being_expanded() {
    let arm = |count: usize| {
        let parts: String = (0..count).map(|n| format!("A(x{n}) | B(x{n}),")).collect();
        expanded(&format!("match e {{ ({parts}) => 0, _ => 1 }}"))
    };
    assert!(!arm(8).contains("compile_error"));
    assert!(arm(9).contains("more than 256 patterns"));
    assert!(arm(100).contains("more than 256 patterns"));
}

#[test]
fn alternatives_that_bind_nothing_have_no_limit() {
    let parts = "A | B,".repeat(100);
    assert!(
        !expanded(&format!("match e {{ N({parts} x) => x, _ => 1 }}")).contains("compile_error")
    );
}

#[test]
fn nesting_is_refused_past_the_limit() {
    let nested = |depth: usize| {
        expanded(&format!(
            "match e {{ {}x{} => x, _ => 1 }}",
            "N(".repeat(depth),
            ")".repeat(depth)
        ))
    };
    assert!(!nested(127).contains("compile_error"));
    assert!(nested(128).contains("more than 128 deep"));
}

#[test]
fn a_half_typed_body_reaches_the_output_once() {
    let output = expanded("match e { A(x) | B(x) => x.half + , C => { typed. } _ => 1 }");
    assert_eq!((output.matches("half").count(), output.matches("typed").count()), (1, 1));
    assert!(!output.contains("compile_error"));
}
