//! Writes a program that declares each grammar in a module and in place, and runs the same passes
//! on both. In place, only some of the types are listed.

use fastrand::Rng;

use crate::rules::{Rules, Stage};
use crate::source::{each, mirror, modules, seeds};

pub fn program(count: u64) -> String {
    let (modules, seeds) = (modules(), seeds(count));
    let grammars = each(&seeds, |seed| both_ways(*seed));
    let checks = each(&seeds, |seed| format!("g{seed}::check();\n"));
    format!("#![allow(unused)]\n{modules}{grammars}fn main() {{\n{checks}}}")
}

fn both_ways(seed: u64) -> String {
    let (rules, mut rng) = (Rules::new(seed), Rng::with_seed(seed));
    let how_many = rng.usize(1..=rules.nodes().len());
    let listed = rng.choose_multiple(rules.nodes(), how_many);
    let sought = listed[rng.usize(..listed.len())];
    let passes = passes(&listed, sought);
    let items = rules.grammar.items().replace("#[ast(pack = super::pack)]", "");
    let mirrors = each(rules.nodes(), |node| mirror(&rules, node));
    let derive = "#[derive(ast_core::Node)] #[ast(grammar = grammar)] pub ";
    let derived = items.replace("pub ", derive).replace(");", "#[ast(meta)] u32);");
    let ids = each(rules.nodes().filter(|node| !rules.is_choice(*node)), |n| {
        format!(
            "impl N{n} {{ fn id(&self) -> &u32 {{ &self.{} }} }}",
            rules.grammar.0[n].fields.len()
        )
    });
    let (names, transform) = (each(&listed, |n| format!("N{n},")), transform(&listed));
    let prelude = "use crate::{rules::Stage::*, script::Script, tree::{Mirror, Tree}};
        trait Numbered { const NODE: usize; }";
    format!(
        "mod g{seed} {{
        mod declared {{
            #[ast_core::grammar(api(visit, visit_mut, observe), meta(id: u32))] mod nodes {{ {items} }}
            use nodes::*;
            {prelude} {mirrors} {passes}
        }}
        mod derived {{
            #[ast_core::grammar(in_place, api(default, observe, try_transform))]
            mod grammar {{ #[ast(node)] use super::{{{names}}}; }}
            use grammar::*;
            {derived} {ids} {prelude} {mirrors} {passes} {transform}
        }}
        pub fn check() {{
            let case = crate::compare::Case::new({seed});
            case.agree(&{listed:?}, &declared::visit, &derived::visit);
            case.agree(&{listed:?}, &declared::change, &derived::change);
            case.agree(&{listed:?}, &declared::change, &derived::transform);
            case.agree(&{listed:?}, &declared::search, &derived::search);
        }}
        }}\n"
    )
}

/// A function that runs `body` on a `root` of its own type, and returns that.
fn function(name: &str, roots: &[usize], body: &str) -> String {
    let arms = each(roots, |n| {
        format!("{n} => {{ let mut root = N{n}::typed(tree); {body}; Ok(root.tree()) }}")
    });
    format!(
        "pub fn {name}(tree: &Tree, script: &mut Script<'_>) -> Result<Tree, ()> {{
            match tree.node() {{ {arms} _ => unreachable!() }}
        }}\n"
    )
}

/// The `pre` and `post` hooks of each node, from their name, stage and type.
fn hooks(nodes: &[usize], hook: impl Fn(String, Stage, String) -> String) -> String {
    let both = nodes.iter().flat_map(|n| [(Stage::Pre, n), (Stage::Post, n)]);
    each(both, |(stage, n)| hook(format!("{stage:?}_n{n}").to_lowercase(), stage, format!("N{n}")))
}

fn passes(listed: &[usize], sought: usize) -> String {
    let sees = |nodes: &[usize]| {
        hooks(nodes, |name, stage, ty| {
            format!(
                "fn {name}(&mut self, node: &{ty}) -> Result<(), ()> {{ self.0.see({stage:?}, &node.tree()) }}"
            )
        })
    };
    let descents = each(listed, |n| {
        format!(
            "fn children_n{n}(&mut self, node: &N{n}) -> Result<(), ()> {{
                if self.0.descends(&node.tree())? {{ node.visit_children(self) }} else {{ Ok(()) }}
            }}"
        )
    });
    let assigns = hooks(listed, |name, stage, ty| {
        format!(
            "fn {name}(&mut self, node: &mut {ty}) -> Result<(), ()> {{
                self.0.assign({stage:?}, node.tree()).map(|tree| *node = Mirror::typed(&tree))
            }}"
        )
    });
    let observes = hooks(listed, |name, stage, ty| {
        format!(
            "fn {name}(&mut self, node: &{ty}, _: &At<'_, '_>) {{ _ = self.0.see({stage:?}, &node.tree()) }}"
        )
    });
    let (all, few) = (sees(listed), sees(&[sought]));
    let search = format!(
        "root.visit(&mut Pruned(script))?;
        root.observe(&mut Pass(script));
        for node in root.find_all::<N{sought}>() {{ script.see(Pre, &node.tree())? }}"
    );
    let functions = [
        ("visit", "root.visit(&mut Pass(script))?"),
        ("change", "root.visit_mut(&mut Pass(script))?"),
        ("search", &search),
    ];
    let functions = each(functions, |(name, body)| function(name, listed, body));
    format!(
        "struct Pass<'a, 'r>(&'a mut Script<'r>);
        impl Visit<'_, Result<(), ()>> for Pass<'_, '_> {{ {all} {descents} }}
        impl VisitMut<Result<(), ()>> for Pass<'_, '_> {{ {assigns} }}
        impl Observe<'_> for Pass<'_, '_> {{ {observes} }}
        struct Pruned<'a, 'r>(&'a mut Script<'r>);
        #[ast_core::prune] impl Visit<'_, Result<(), ()>> for Pruned<'_, '_> {{ {few} }}
        {functions}"
    )
}

/// In place, a hook returns the type that it takes, so a transform does what a `VisitMut` does.
fn transform(listed: &[usize]) -> String {
    let assigns = hooks(listed, |name, stage, ty| {
        format!(
            "fn {name}(&mut self, node: {ty}) -> Result<{ty}, ()> {{
                self.0.assign({stage:?}, node.tree()).map(|tree| Mirror::typed(&tree))
            }}"
        )
    });
    let function = function("transform", listed, "root = root.try_transform(&mut Pass(script))?");
    format!("impl TryTransform for Pass<'_, '_> {{ type Error = (); {assigns} }} {function}")
}
