//! The macro never panics, whatever is done to a valid grammar.

use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};

use super::{generator, tokens};

const OPTIONS: &str = "api(visit, visit_mut, transform, try_transform, patterns, reflect, fold, path, reflect_mut), \
                       derive(Hash), meta(span: Span = Span::NONE), without(new), crate = a::b";

const MODULE: &str = "#[__ast_holds(0)] pub mod lang {
    use std::{collections::BTreeMap, rc::*};
    pub struct Top<'a, T: Clone = ()> where T: Copy { body: Block<'a, T>, #[cfg(test)] by_name: BTreeMap<String, Lit> }
    type Block<'a, T> = Vec<Option<Expr<'a, T>>>;
    #[ast(pack = seq, meta(ty: Type))] #[derive(Default)] #[serde(rename_all_fields = \"x\")]
    pub enum Expr<'a, T> {
        #[default] Unit, Lit(Lit), #[ast(member)] Other(Box<Leaf>), String(&'a str, T),
        #[ast(name = Pair)] Two { r#type: [Box<Self>; 2], #[ast(meta = 1)] line: u8, #[ast(skip)] up: Rc<Leaf> },
    }
    #[ast(node, prefix)] enum Lit { _1(Spanned<(u8, Leaf)>), Leaf(Leaf) }
    struct Leaf; struct Spanned<T>(T, Span); enum Type { Int = 1 }
    impl From<Leaf> for Lit { fn new() {} }
}";

fn flatten(stream: TokenStream, pool: &mut Vec<TokenTree>) {
    for token in stream {
        if let TokenTree::Group(group) = &token {
            flatten(group.stream(), pool);
        }
        pool.push(token);
    }
}

/// Changes about one token in `rarity`, most often an identifier into another.
fn mutate(stream: TokenStream, pool: &[TokenTree], rarity: u32, rng: &mut Rng) -> TokenStream {
    let mut output = Vec::new();
    for token in stream {
        let other = pool[rng.usize(..pool.len())].clone();
        match (token, rng.u32(..rarity * 4)) {
            (_, 0) => {}
            (_, 1) => output.push(other),
            (token, 2) => output.extend([other, token]),
            (TokenTree::Ident(_), 3..30) if matches!(other, TokenTree::Ident(_)) => {
                output.push(other)
            }
            (TokenTree::Group(group), _) => {
                output.push(
                    Group::new(group.delimiter(), mutate(group.stream(), pool, rarity, rng)).into(),
                );
            }
            (token, _) => output.push(token),
        }
    }
    output.into_iter().collect()
}

#[test]
fn no_mutation_panics() {
    let rounds = std::env::var("MUTATIONS").map_or(600, |rounds| rounds.parse().unwrap());
    let (mut with_api, mut with_errors) = (0, 0);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let module = if seed % 3 == 0 {
            format!("mod lang {{ {} }}", generator::grammar(seed).items())
        } else {
            MODULE.into()
        };
        let (options, module, mut pool) = (tokens(OPTIONS), tokens(&module), Vec::new());
        flatten(module.clone(), &mut pool);
        let rarity = rng.u32(20..300);
        let (options, module) =
            (mutate(options, &pool, rarity, &mut rng), mutate(module, &pool, rarity, &mut rng));
        let input = format!("seed {seed}: #[grammar({options})] {module}");
        let expand =
            std::panic::AssertUnwindSafe(|| crate::expand::grammar(options, module).to_string());
        let output = std::panic::catch_unwind(expand).expect(&input);
        with_api += u64::from(output.contains("__Grammar"));
        with_errors += u64::from(output.contains("compile_error"));
    }
    assert!(with_api > rounds / 2 && with_errors > rounds / 4, "{with_api} {with_errors}");
}
