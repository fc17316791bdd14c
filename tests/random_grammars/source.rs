//! Writes the program: for each grammar, a module with its passes and a `check` that runs them.

use fastrand::Rng;

use crate::rules::{Context, Rules, Stage};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

type Hook = (Stage, usize);

/// The `mod` lines of the files that every program shares.
pub fn modules() -> String {
    let own = ["compare", "interpreter", "script", "tree"]
        .map(|name| (name, format!("tests/random_grammars/program/{name}.rs")));
    let shared = [
        ("generator", "ast-derive/src/tests/generator.rs".to_owned()),
        ("rules", "tests/random_grammars/rules.rs".to_owned()),
    ];
    each(own.into_iter().chain(shared), |(name, path)| {
        format!("#[path = r\"{ROOT}/{path}\"] mod {name};\n")
    })
}

pub fn program(count: u64) -> String {
    let (modules, seeds) = (modules(), seeds(count));
    let grammars = each(seeds.iter().enumerate(), |(n, seed)| module(*seed, n % 3 == 0));
    let checks = each(&seeds, |seed| format!("g{seed}::check();\n"));
    format!(
        "#![allow(unused)]\n{modules}{grammars}fn main() {{\n{checks}script::assert_variety();\n}}"
    )
}

/// Three in four have a choice in use that reaches a node by several routes.
pub fn seeds(count: u64) -> Vec<u64> {
    let is_tangled = |seed: &u64| {
        let rules = Rules::new(*seed);
        let routes = |choice, node| {
            rules.members(choice).iter().filter(|member| rules.grammar.fits(node, **member)).count()
        };
        let changes_kind =
            rules.nodes().any(|n| rules.is_choice(n) && rules.contexts[n].target != n);
        changes_kind
            && rules
                .grammar
                .slots()
                .any(|slot| rules.nodes().any(|node| routes(slot.node, node) > 1))
    };
    let plain = count / 4;
    (0..plain).chain((plain..).filter(is_tangled)).take(count as usize).collect()
}

pub fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

fn module(seed: u64, has_every_api: bool) -> String {
    let (rules, mut rng) = (Rules::new(seed), Rng::with_seed(seed));
    let stages = [Stage::Pre, Stage::Children, Stage::Post];
    let all: Vec<Hook> = rules.nodes().flat_map(|node| stages.map(|stage| (stage, node))).collect();
    let few = rng.choose_multiple(all.iter().copied(), 2);
    let mut checks = transform(&rules, &all, "", false) + &transform(&rules, &few, PRUNE, false);
    let mut apis = "transform";
    if has_every_api {
        apis = "transform, try_transform, visit, visit_mut, reflect, patterns, fold, path, reflect_mut";
        for (hooks, attribute) in [(&all, ""), (&few, PRUNE)] {
            checks += &transform(&rules, hooks, attribute, true);
            checks += &visit(&rules, hooks, attribute, false);
            checks += &visit(&rules, hooks, attribute, true);
        }
        checks += &(fold(&rules) + &queries(&rules, &mut rng));
    }
    let (items, mirrors) =
        (rules.grammar.items(), each(rules.nodes(), |node| mirror(&rules, node)));
    format!(
        "mod g{seed} {{
        use crate::{{compare, rules::{{Rules, Stage::*}}, script::Script, tree::{{Mirror, Tree}}}};
        #[ast_core::grammar(api({apis}), meta(id: u32))] mod nodes {{\n{items}}}
        use nodes::*;
        fn pack<T: Mirror + Numbered>(items: Vec<T>) -> T {{
            let items: Vec<_> = items.iter().map(T::tree).collect();
            T::typed(&crate::tree::pack(&Rules::new({seed}), T::NODE, &items))
        }}
        trait Numbered {{ const NODE: usize; }}
        {mirrors}
        pub fn check() {{ let case = compare::Case::new({seed});\n{checks}}}
        }}\n"
    )
}

const PRUNE: &str = "#[ast_core::prune]";

pub fn mirror(rules: &Rules, n: usize) -> String {
    let fields = 0..rules.grammar.0[n].fields.len();
    let (tree, typed) = if rules.is_choice(n) {
        let members = rules.members(n);
        let out = each(members, |m| format!("Self::N{m}(it) => it.tree(),"));
        let back = each(members, |m| format!("{m} => Self::N{m}(Mirror::typed(tree.member())),"));
        (
            format!("Tree::choice({n}, match self {{ {out} }})"),
            format!("match tree.member().node() {{ {back} _ => unreachable!() }}"),
        )
    } else {
        let out = each(fields.clone(), |field| format!("self.{field}.tree(),"));
        let back = each(fields, |field| format!("Mirror::typed(&tree.parts()[{field}]),"));
        (format!("Tree::Node({n}, *self.id(), vec![{out}])"), format!("Self({back} tree.id())"))
    };
    format!(
        "impl Numbered for N{n} {{ const NODE: usize = {n}; }}
        impl Mirror for N{n} {{
            fn tree(&self) -> Tree {{ {tree} }}
            fn typed(tree: &Tree) -> Self {{ {typed} }}
        }}\n"
    )
}

/// A closure that makes a `Tree` the `root` of its own type, and runs `body`.
fn on_roots(roots: impl Iterator<Item = usize>, body: &str) -> String {
    let arms = each(roots, |n| format!("{n} => {{ let mut root = N{n}::typed(tree); {body} }}\n"));
    format!("&|tree, script| match tree.node() {{ {arms} _ => unreachable!() }}")
}

fn hook_name((stage, node): Hook) -> String {
    format!("{stage:?}_n{node}").to_lowercase()
}

fn result_type(Context { target, absence, many }: Context) -> String {
    let one = if absence { format!("Option<N{target}>") } else { format!("N{target}") };
    if many { format!("ast_core::Splice<{one}>") } else { one }
}

fn transform(rules: &Rules, hooks: &[Hook], attribute: &str, can_fail: bool) -> String {
    let hooks = Vec::from_iter(hooks.iter().copied().filter(|hook| rules.transforms(hook.1)));
    let (name, prefix, check, ok) = if can_fail {
        ("TryTransform", "try_", "?", "Ok")
    } else {
        ("Transform", "", ".unwrap()", "")
    };
    let methods = each(&hooks, |&(stage, n)| {
        let argument = if rules.is_boxed(n) { format!("Box<N{n}>") } else { format!("N{n}") };
        let (result, body) = if stage == Stage::Children {
            let descends = format!("self.0.descends(&node.tree()){check}");
            let body = format!(
                "if {descends} {{ node.{prefix}transform_children(self) }} else {{ {ok}(node) }}"
            );
            (argument.clone(), body)
        } else {
            let results = format!("self.0.replace({stage:?}, node.tree()){check}");
            (result_type(rules.contexts[n]), format!("{ok}(Mirror::of_results({results}))"))
        };
        let result = if can_fail { format!("Result<{result}, ()>") } else { result };
        format!(
            "fn {}(&mut self, node: {argument}) -> {result} {{ {body} }}\n",
            hook_name((stage, n))
        )
    });
    let (error, unwrap) = if can_fail { ("type Error = ();", "?") } else { ("", "") };
    let run = on_roots(
        rules.nodes().filter(|node| rules.transforms(*node)),
        &format!("Ok(root.{prefix}transform(&mut Pass(script)){unwrap}.tree())"),
    );
    format!(
        "{{ struct Pass<'a, 'r>(&'a mut Script<'r>);
        {attribute} impl {name} for Pass<'_, '_> {{ {error}\n{methods}}}
        case.transform(&{hooks:?}, {can_fail}, {run}); }}\n"
    )
}

fn visit(rules: &Rules, hooks: &[Hook], attribute: &str, mutates: bool) -> String {
    let (name, reference, suffix) =
        if mutates { ("VisitMut<", "&mut ", "_mut") } else { ("Visit<'_, ", "&", "") };
    let mut methods = each(hooks, |&(stage, n)| {
        let body = match stage {
            Stage::Children => {
                format!(
                    "if self.0.descends(&node.tree())? {{ node.visit_children{suffix}(self)? }}"
                )
            }
            _ if mutates => {
                format!("*node = Mirror::typed(&self.0.assign({stage:?}, node.tree())?);")
            }
            _ => format!("self.0.see({stage:?}, &node.tree())?;"),
        };
        let name = hook_name((stage, n));
        format!(
            "fn {name}(&mut self, node: {reference}N{n}) -> Result<(), ()> {{ {body} Ok(()) }}\n"
        )
    });
    let mut hooks = hooks.to_vec();
    if !mutates && attribute.is_empty() {
        for (name, stage) in [("enter", Stage::Enter), ("leave", Stage::Leave)] {
            hooks.extend(rules.nodes().filter(|n| !rules.is_choice(*n)).map(|n| (stage, n)));
            methods += &format!(
                "fn {name}_node(&mut self, node: NodeRef<'_>) -> Result<(), ()> {{
                    self.0.see({stage:?}, &{})
                }}\n",
                tree_of_node_ref(rules)
            );
        }
    }
    let run = on_roots(
        rules.nodes(),
        &format!("root.visit{suffix}(&mut Pass(script)).map(|()| root.tree())"),
    );
    format!(
        "{{ struct Pass<'a, 'r>(&'a mut Script<'r>);
        {attribute} impl {name}Result<(), ()>> for Pass<'_, '_> {{\n{methods}}}
        case.visit(&{hooks:?}, {mutates}, true, {run}); }}\n"
    )
}

fn tree_of_node_ref(rules: &Rules) -> String {
    let productions = rules.nodes().filter(|node| !rules.is_choice(*node));
    format!(
        "match node {{ {} }}",
        each(productions, |n| format!("NodeRef::N{n}(it) => it.tree(),"))
    )
}

fn fold(rules: &Rules) -> String {
    let has_type = |node: &usize| rules.holders(*node).len() != 1 || rules.is_in_field(*node);
    let types = each(rules.nodes().filter(has_type), |n| format!("type N{n} = Tree;"));
    let methods = each(rules.nodes().filter(|node| !rules.is_choice(*node)), |n| {
        let fields = &rules.grammar.0[n].fields;
        let arguments =
            each(fields.iter().enumerate(), |(field, slot)| {
                let ty = slot.holder.rsplit('<').skip(1).fold("Tree".to_owned(), |ty, wrapper| {
                    match wrapper {
                        "Option" => format!("Option<{ty}>"),
                        list if list.contains("Vec") => format!("Vec<{ty}>"),
                        _ => ty,
                    }
                });
                format!("f{field}: {ty},")
            });
        let parts = each(0..fields.len(), |field| format!("f{field}.tree(),"));
        format!(
            "fn fold_n{n}(&mut self, node: &N{n}, {arguments}) -> Tree {{
                let result = Tree::Node({n}, *node.id(), vec![{parts}]);
                self.0.see(Post, &result).unwrap();
                result
            }}\n"
        )
    });
    let run = on_roots(rules.nodes(), "Ok(root.fold(&mut Pass(script)))");
    format!(
        "{{ struct Pass<'a, 'r>(&'a mut Script<'r>);
        impl Fold<'_> for Pass<'_, '_> {{ {types}\n{methods}}}
        case.fold({run}); }}\n"
    )
}

/// Each search and rewrite is a pass with one hook.
fn queries(rules: &Rules, rng: &mut Rng) -> String {
    let search = |hooks: &[Hook], mutates: bool, body: &str| {
        let run = on_roots(rules.nodes(), &format!("{body}; Ok(root.tree())"));
        format!("case.visit(&{hooks:?}, {mutates}, false, {run});\n")
    };
    let productions = rules.nodes().filter(|node| !rules.is_choice(*node));
    let mut checks = search(
        &Vec::from_iter(productions.map(|node| (Stage::Pre, node))),
        false,
        &format!(
            "for node in root.descendants() {{ script.see(Pre, &{})? }}",
            tree_of_node_ref(rules)
        ),
    );
    for n in rng.choose_multiple(rules.nodes(), 3) {
        let body =
            format!("for node in root.find_all::<N{n}>() {{ script.see(Pre, &node.tree())? }}");
        checks += &search(&[(Stage::Pre, n)], false, &body);
    }

    let n = rng.usize(rules.nodes());
    let body = format!("root.for_each_mut(crate::script::assigning::<N{n}>(script))");
    checks += &search(&[(Stage::Pre, n)], true, &body);

    let roots = || rules.nodes().filter(|node| rules.transforms(*node));
    let n = rng.choose_multiple(roots().filter(|node| !rules.is_boxed(*node)), 1)[0];
    for (method, stage) in [("rewrite", Stage::Post), ("rewrite_top_down", Stage::Pre)] {
        let result = result_type(rules.contexts[n]);
        let rule = format!("crate::script::replacing::<N{n}, {result}>(script, {stage:?})");
        let run = on_roots(roots(), &format!("Ok(root.{method}({rule}).tree())"));
        checks += &format!("case.transform(&[({stage:?}, {n})], false, {run});\n");
    }
    checks
}
