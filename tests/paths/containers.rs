//! On random trees with every sort of container, each kind of pass sees the path that a cursor does.

/// Walks each field in turn with `walk_field!`.
macro_rules! each_field {
    ($node:ident $walk:tt) => {
        each_field!($node $walk id one list grid queue map shared pair wrapped)
    };
    ($node:ident $walk:tt $($field:ident)*) => { $(each_field!(@one $node $field $walk);)* };
    (@one $node:ident $field:ident [$($walk:tt)*]) => { walk_field!($node.$field.$($walk)*) };
}

macro_rules! visitor {
    ([$($name:tt)*] [$($reference:tt)*] $visit:ident $children:ident) => {
        impl $($name)* for Check {
            fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
                Some(&mut self.path)
            }

            fn pre_leaf(&mut self, node: $($reference)* Leaf) -> Result<(), Planted> {
                self.at(node.0)
            }

            fn pre_tree(&mut self, node: $($reference)* Tree) -> Result<(), Planted> {
                self.at(node.id)
            }

            fn children_tree(&mut self, node: $($reference)* Tree) -> Result<(), Planted> {
                self.at(node.id)?;
                match self.random.u8(..3) {
                    0 => node.$children(self)?,
                    1 => { each_field!(node [$visit(self)?]); }
                    _ => match catch_unwind(AssertUnwindSafe(|| node.$children(self))) {
                        Ok(flow) => flow?,
                        Err(payload) if payload.is::<Planted>() => {}
                        Err(payload) => resume_unwind(payload),
                    },
                }
                self.at(node.id)
            }

            fn post_tree(&mut self, node: $($reference)* Tree) -> Result<(), Planted> {
                self.at(node.id)
            }
        }
    };
}

macro_rules! tests {
    () => {
        use std::collections::HashMap;
        use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

        use ast_core::{NodePath, walk_field};
        use fastrand::Rng;

        type Steps = Vec<(Kind, &'static str, Option<usize>)>;

        struct Builder(Rng, u32);

        impl Builder {
            fn id(&mut self) -> u32 {
                self.1 += 1;
                self.1
            }

            fn leaf(&mut self) -> Leaf {
                Leaf(self.id())
            }

            fn some<T, C: FromIterator<T>>(&mut self, most: usize, item: impl Fn(&mut Self) -> T) -> C {
                (0..self.0.usize(..=most)).map(|_| item(self)).collect()
            }

            fn tree(&mut self, depth: usize) -> Tree {
                let (most, child) = (depth.min(2), |this: &mut Self| this.tree(depth - 1));
                let hole = |this: &mut Self| this.0.bool().then(|| this.leaf());
                Tree {
                    id: self.id(),
                    one: (depth > 0 && self.0.bool()).then(|| Box::new(child(self))),
                    list: self.some(most, child),
                    grid: self.some(2, |this| this.some(2, hole)),
                    queue: self.some(most, child),
                    map: self.some(most, |this| (this.id(), child(this))),
                    shared: self.some(2, Self::leaf),
                    pair: (self.some(2, Self::leaf), hole(self), [self.leaf(), self.leaf()]),
                    wrapped: Located(self.some(2, |this| Located(this.leaf(), 0)), 0),
                }
            }
        }

        fn by_cursor(tree: &Tree) -> HashMap<u32, Steps> {
            let (mut cursor, mut paths, mut steps) = (tree.cursor(), HashMap::new(), Steps::new());
            paths.insert(tree.id, Steps::new());
            while cursor.goto_next() {
                steps.truncate(cursor.depth() - 1);
                steps.push((cursor.parent().unwrap().kind(), cursor.field().unwrap(), cursor.index()));
                let id = match cursor.node() {
                    NodeRef::Tree(tree) => tree.id,
                    NodeRef::Leaf(leaf) => leaf.0,
                };
                paths.insert(id, steps.clone());
            }
            paths
        }

        /// Checks the path in each hook. At the node `fails`, it panics or returns an error.
        struct Check {
            path: NodePath<Kind>,
            expected: HashMap<u32, Steps>,
            random: Rng,
            fails: u32,
            panics: bool,
            checked: usize,
        }

        struct Planted;

        impl Check {
            fn at(&mut self, id: u32) -> Result<(), Planted> {
                let steps = self.path.ancestors().rev();
                let steps = steps.map(|step| (step.kind(), step.field().unwrap(), step.index()));
                assert_eq!(Steps::from_iter(steps), self.expected[&id]);
                for step in self.path.ancestors() {
                    let (index, length) = (step.index(), step.list_len());
                    assert!(index.zip(length).map_or(index == length, |_| index < length), "{step:?}");
                }
                self.checked += 1;
                match (id == self.fails, self.panics) {
                    (true, true) => resume_unwind(Box::new(Planted)),
                    (true, false) => Err(Planted),
                    (false, _) => Ok(()),
                }
            }
        }

        visitor!([Visit<'_, Result<(), Planted>>] [&] visit visit_children);
        visitor!([VisitMut<Result<(), Planted>>] [&mut] visit_mut visit_children_mut);

        impl Transform for Check {
            fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
                Some(&mut self.path)
            }

            fn post_leaf(&mut self, node: Leaf) -> Leaf {
                let _ = self.at(node.0);
                node
            }

            fn children_tree(&mut self, mut node: Tree) -> Tree {
                let _ = self.at(node.id);
                if self.random.bool() {
                    return node.transform_children(self);
                }
                each_field!(node [transform(self)]);
                node
            }
        }

        impl TryTransform for Check {
            type Error = Planted;

            fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
                Some(&mut self.path)
            }

            fn pre_leaf(&mut self, node: Leaf) -> Result<Leaf, Planted> {
                self.at(node.0).map(|()| node)
            }

            fn children_tree(&mut self, mut node: Tree) -> Result<Tree, Planted> {
                if self.random.bool() {
                    return node.try_transform_children(self);
                }
                each_field!(node [try_transform(self)?]);
                Ok(node)
            }

            fn post_tree(&mut self, node: Tree) -> Result<Tree, Planted> {
                self.at(node.id).map(|()| node)
            }
        }

        #[test]
        fn the_path_agrees_with_the_cursor_and_ends_empty() {
            let walks: [fn(Tree, &mut Check); 4] = [
                |tree, pass| drop(tree.visit(pass)),
                |mut tree, pass| drop(tree.visit_mut(pass)),
                |tree, pass| drop(tree.transform(pass)),
                |tree, pass| drop(tree.try_transform(pass)),
            ];
            for seed in 0..150 {
                let mut builder = Builder(Rng::with_seed(seed), 0);
                let tree = builder.tree(3);
                let Builder(random, last) = builder;
                for (walk, fails, panics) in walks.iter().flat_map(|walk| {
                    let victim = random.clone().u32(1..=last);
                    [(walk, 0, false), (walk, victim, false), (walk, victim, true)]
                }) {
                    let (path, expected, random) = (NodePath::default(), by_cursor(&tree), random.clone());
                    let mut pass = Check { path, expected, random, fails, panics, checked: 0 };
                    let outcome = catch_unwind(AssertUnwindSafe(|| walk(tree.clone(), &mut pass)));
                    assert!(outcome.err().is_none_or(|payload| payload.is::<Planted>()), "seed {seed}");
                    assert_eq!(pass.path.parent(), None, "seed {seed}");
                    assert!(fails != 0 || pass.checked >= pass.expected.len(), "seed {seed}");
                }
            }
        }

        /// Writes the path of each leaf, and from `children_tree` walks in the way `walk` does.
        struct Trace {
            path: NodePath<Kind>,
            lines: Vec<String>,
            walk: fn(&Tree, &mut Trace),
        }

        impl Visit<'_> for Trace {
            fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
                Some(&mut self.path)
            }

            fn children_tree(&mut self, node: &Tree) {
                (self.walk)(node, self);
            }

            fn pre_leaf(&mut self, node: &Leaf) {
                self.lines.push(format!("{}:{}", node.0, self.here()));
                if node.0 == 9 {
                    vec![Leaf(7), Leaf(8)].visit(self);
                }
            }

            fn post_forest(&mut self, forest: &Vec<Tree>) {
                if !forest.is_empty() {
                    self.lines.push(format!("forest:{}", self.here()));
                }
            }
        }

        impl Trace {
            fn here(&self) -> String {
                let step = |step: ast_core::PathStep<Kind>| {
                    let place = step.index().zip(step.list_len());
                    let place = place.map(|(index, length)| format!("[{index}/{length}]"));
                    format!(" {}{}", step.field().unwrap_or("?"), place.unwrap_or_default())
                };
                self.path.ancestors().rev().map(step).collect()
            }
        }

        fn trace(tree: &Tree, walk: fn(&Tree, &mut Trace)) -> Vec<String> {
            let mut pass = Trace { path: NodePath::default(), lines: Vec::new(), walk };
            tree.visit(&mut pass);
            pass.lines.retain(|line| !line.starts_with("0:"));
            pass.lines
        }

        fn with_leaf(id: u32) -> Tree {
            Tree { pair: (Vec::new(), Some(Leaf(id)), Default::default()), ..Tree::default() }
        }

        #[test]
        fn a_hook_on_a_list_is_at_its_field_and_at_no_index() {
            let tree = Tree { list: vec![Tree::default(), with_leaf(1)], ..Tree::default() };
            let lines = trace(&tree, |node, pass| node.visit_children(pass));
            assert_eq!(lines, ["1: list[1/2] pair", "forest: list"]);
        }

        #[test]
        fn a_walk_that_a_children_hook_starts_has_the_parent_but_no_field() {
            let tree = Tree { list: vec![Tree::default(), with_leaf(1)], ..Tree::default() };
            let lines = trace(&tree, |node, pass| {
                node.list.visit(pass);
                node.pair.1.visit(pass);
            });
            assert_eq!(lines, ["1: ?[1/2] ?", "forest: ?"]);
        }

        #[test]
        fn the_children_of_another_node_get_a_step_of_their_own() {
            let tree = Tree { one: Some(Box::new(with_leaf(1))), ..with_leaf(2) };
            let lines = trace(&tree, |node, pass| {
                node.one.iter().for_each(|inner| inner.visit_children(pass));
                walk_field!(node.pair.visit(pass));
            });
            assert_eq!(lines, ["1: ? pair", "2: pair"]);
        }

        #[test]
        fn a_walk_that_a_pre_hook_starts_stands_in_that_node_s_place() {
            let lines = trace(&with_leaf(9), |node, pass| node.visit_children(pass));
            assert_eq!(lines, ["9: pair", "7: pair", "8: pair"]);
        }
    };
}

mod module {
    #[ast_core::grammar(api(default, try_transform, path), hooks(forest: Vec<Tree>))]
    mod grammar {
        use std::collections::{BTreeMap, VecDeque};
        use std::rc::Rc;

        #[derive(Default)]
        pub struct Tree {
            id: u32,
            one: Option<Box<Tree>>,
            list: Vec<Tree>,
            grid: Vec<Vec<Option<Leaf>>>,
            queue: VecDeque<Tree>,
            map: BTreeMap<u32, Tree>,
            shared: Rc<[Leaf]>,
            pair: (Vec<Leaf>, Option<Leaf>, [Leaf; 2]),
            wrapped: Located<Vec<Located<Leaf>>>,
        }

        #[derive(Default)]
        pub struct Leaf(u32);

        #[derive(Default)]
        pub struct Located<T>(pub T, #[ast(meta)] pub u8);
    }
    use grammar::*;

    tests!();
}

mod in_place {
    use std::collections::{BTreeMap, VecDeque};
    use std::rc::Rc;

    use ast_core::Node;

    #[derive(Clone, Default, Node)]
    #[ast(grammar = grammar)]
    pub struct Tree {
        id: u32,
        one: Option<Box<Tree>>,
        list: Vec<Tree>,
        grid: Vec<Vec<Option<Leaf>>>,
        queue: VecDeque<Tree>,
        map: BTreeMap<u32, Tree>,
        shared: Rc<[Leaf]>,
        pair: (Vec<Leaf>, Option<Leaf>, [Leaf; 2]),
        wrapped: Located<Vec<Located<Leaf>>>,
    }

    #[derive(Clone, Default, Node)]
    #[ast(grammar = grammar)]
    pub struct Leaf(u32);

    #[derive(Clone, Default, Node)]
    #[ast(grammar = grammar, wrapper)]
    pub struct Located<T>(T, #[ast(meta)] u8);

    #[ast_core::grammar(in_place, api(default, transform, try_transform, path), hooks(forest: Vec<Tree>))]
    mod grammar {
        #[ast(node)]
        use super::{Leaf, Tree};
    }
    use grammar::*;

    tests!();
}
