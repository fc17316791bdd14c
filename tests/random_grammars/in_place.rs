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

/// Further containers, by the container of the generator's whose trees have the same shape.
const STAND_INS: &[(&str, &[&str])] = &[
    ("Box<", &["Box<", "std::rc::Rc<", "std::sync::Arc<"]),
    ("Vec<", &["Vec<", "std::collections::LinkedList<", "thin_vec::ThinVec<"]),
    ("(u8, _)", &["(u8, _)", "Result<u8, _>"]),
];

/// Swaps the containers of each field at random.
fn vary_containers(rules: &mut Rules, rng: &mut Rng) {
    for slot in rules.grammar.0.iter_mut().flat_map(|node| &mut node.fields) {
        let swap = |holder: String, (container, others): &(&str, &[&str])| {
            holder.replace(container, others[rng.usize(..others.len())])
        };
        slot.holder = STAND_INS.iter().fold(slot.holder.to_owned(), swap).leak();
    }
}

/// The type of a random field of the `listed` nodes, to put a hook on.
fn some_field_type(rules: &Rules, listed: &[usize], rng: &mut Rng) -> Option<String> {
    let slot =
        rng.choice(Vec::from_iter(listed.iter().flat_map(|n| &rules.grammar.0[*n].fields)))?;
    let node = format!("N{}", slot.node);
    Some(slot.holder.replace("_>", &format!("{node}>")).replace("_)", &format!("{node})")))
}

fn both_ways(seed: u64) -> String {
    let (mut rules, mut rng) = (Rules::new(seed), Rng::with_seed(seed));
    vary_containers(&mut rules, &mut rng);
    let how_many = rng.usize(1..=rules.nodes().len());
    let listed = rng.choose_multiple(rules.nodes(), how_many);
    let hooked = some_field_type(&rules, &listed, &mut rng);
    let option = each(&hooked, |ty| format!("hooks(held: {ty}),"));
    let sought = listed[rng.usize(..listed.len())];
    let passes = passes(&listed, sought, hooked.as_deref());
    let items = rules.grammar.items().replace("#[ast(pack = super::pack)]", "");
    let mirrors = each(rules.nodes(), |node| mirror(&rules, node));
    let derive = "#[derive(Clone, ast_core::Node)] #[ast(grammar = grammar)] pub ";
    let derived = items.replace("pub ", derive).replace(");", "#[ast(meta)] u32);");
    let ids = each(rules.nodes().filter(|node| !rules.is_choice(*node)), |n| {
        format!(
            "impl N{n} {{ fn id(&self) -> &u32 {{ &self.{} }} }}",
            rules.grammar.0[n].fields.len()
        )
    });
    let (names, transform) =
        (each(&listed, |n| format!("N{n},")), transform(&listed, hooked.as_deref()));
    let prelude = "use crate::{rules::Stage::*, script::Script, tree::{Mirror, Tree}};
        trait Numbered { const NODE: usize; }";
    format!(
        "mod g{seed} {{
        mod declared {{
            #[ast_core::grammar({option} api(visit, visit_mut, observe), meta(id: u32))] mod nodes {{ {items} }}
            use nodes::*;
            {prelude} {mirrors} {passes}
        }}
        mod derived {{
            #[ast_core::grammar(in_place, {option} api(default, observe, try_transform, path, reflect_mut))]
            mod grammar {{ #[ast(node)] use super::{{{names}}}; use super::*; }}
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

/// The `pre` and `post` hooks of the `hooked` type, from their name, stage and type.
fn held_hooks(hooked: Option<&str>, hook: impl Fn(String, Stage, &str) -> String) -> String {
    let both = hooked.into_iter().flat_map(|ty| [(Stage::Pre, ty), (Stage::Post, ty)]);
    each(both, |(stage, ty)| hook(format!("{stage:?}_held").to_lowercase(), stage, ty))
}

fn passes(listed: &[usize], sought: usize, hooked: Option<&str>) -> String {
    let sees_held = |reference: &str| {
        held_hooks(hooked, |name, stage, ty| {
            format!(
                "fn {name}(&mut self, held: {reference} {ty}) -> Result<(), ()> {{ self.0.see({stage:?}, &held.tree()) }}"
            )
        })
    };
    let (reads_held, changes_held) = (sees_held("&"), sees_held("&mut"));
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
        impl Visit<'_, Result<(), ()>> for Pass<'_, '_> {{ {all} {descents} {reads_held} }}
        impl VisitMut<Result<(), ()>> for Pass<'_, '_> {{ {assigns} {changes_held} }}
        impl Observe<'_> for Pass<'_, '_> {{ {observes} }}
        struct Pruned<'a, 'r>(&'a mut Script<'r>);
        #[ast_core::prune] impl Visit<'_, Result<(), ()>> for Pruned<'_, '_> {{ {few} {reads_held} }}
        {functions}"
    )
}

/// In place, a hook returns the type that it takes, so a transform does what a `VisitMut` does.
fn transform(listed: &[usize], hooked: Option<&str>) -> String {
    let held = held_hooks(hooked, |name, stage, ty| {
        format!(
            "fn {name}(&mut self, held: {ty}) -> Result<{ty}, ()> {{
                self.0.see({stage:?}, &held.tree()).map(|()| held)
            }}"
        )
    });
    let assigns = hooks(listed, |name, stage, ty| {
        format!(
            "fn {name}(&mut self, node: {ty}) -> Result<{ty}, ()> {{
                self.0.assign({stage:?}, node.tree()).map(|tree| Mirror::typed(&tree))
            }}"
        )
    });
    let function = function("transform", listed, "root = root.try_transform(&mut Pass(script))?");
    format!("impl TryTransform for Pass<'_, '_> {{ type Error = (); {assigns} {held} }} {function}")
}
