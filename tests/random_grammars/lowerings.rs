//! Writes a program in which each grammar is lowered to a copy of itself and back, which must change
//! nothing, and is related to an edited copy and to another grammar, which must compile.

use crate::generator;
use crate::rules::Rules;
use crate::source::{each, mirror, modules, seeds};

pub fn program(count: u64) -> String {
    let seeds = seeds(count);
    let others = seeds.iter().cycle().skip(1);
    let grammars = each(seeds.iter().zip(others), |(seed, other)| module(*seed, *other));
    let checks = each(&seeds, |seed| format!("g{seed}::check();\n"));
    format!("#![allow(unused)]\n{}{grammars}fn main() {{\n{checks}}}", modules())
}

fn grammar(name: &str, items: &str) -> String {
    format!("#[ast_core::grammar(api(), meta(id: u32))] pub mod {name} {{\n{items}}}\n")
}

fn module(seed: u64, other: u64) -> String {
    let rules = Rules::new(seed);
    let items = rules.grammar.items() + &each(rules.nodes(), |node| mirror(&rules, node));
    let items = format!("use crate::tree::{{Mirror, Tree}}; use super::Numbered;\n{items}");
    let (edited, is_renamed) = generator::edited(seed);
    let grammars = grammar("own", &items)
        + &grammar("copy", &items)
        + &grammar("edited", &edited.renamed_items(&is_renamed));
    let arms = each(rules.nodes(), |n| {
        format!(
            "{n} => {{
                let copied = There::lower_n{n}(&mut (), own::N{n}::typed(&tree)).tree();
                let copied = copy::N{n}::typed(&only(copied, &rules, {n}));
                Back::lower_n{n}(&mut (), &copied).unwrap().tree()
            }}\n"
        )
    });
    format!(
        "mod g{seed} {{
        use ast_core::lowering;
        use crate::{{rules::Rules, tree::{{Mirror, Tree, random}}}};
        {grammars}
        trait Numbered {{ const NODE: usize; }}
        fn pack<T>(_: Vec<T>) -> T {{ panic!(\"one result needs no packing\") }}
        #[lowering(from = own, to = copy)] trait There {{}}
        #[lowering(from = &copy, to = own, inherit(id))] trait Back {{ type Error; }}
        #[lowering(from = own, to = edited, inherit(id))] trait Edit {{ type Error; }}
        #[lowering(from = &edited, to = own)] trait Undo {{}}
        #[lowering(from = own, to = crate::g{other}::edited)] trait Unrelated {{}}
        impl There for () {{}}
        impl Back for () {{ type Error = (); }}
        fn only(results: Tree, rules: &Rules, node: usize) -> Tree {{
            let [Some(result)] = &results.results()[..] else {{ panic!(\"{{results:?}}\") }};
            result.narrow(rules, node).unwrap()
        }}
        pub fn check() {{
            let (rules, mut rng) = (Rules::new({seed}), fastrand::Rng::with_seed({seed}));
            for node in rules.nodes().cycle().take(100) {{
                let Some(tree) = random(&rules, node, 4, &mut rng) else {{ continue }};
                let back = match node {{ {arms} _ => unreachable!() }};
                assert_eq!(only(back, &rules, node), tree, \"grammar {seed}\");
            }}
        }}
        }}\n"
    )
}
