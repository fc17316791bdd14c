//! A tree of any grammar, as the interpreter and the script see it.

use std::collections::{LinkedList, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use ast_core::{Splice, Subtree};
use fastrand::Rng;
use thin_vec::ThinVec;

use crate::rules::Rules;

/// Pointers, tuples and a `Result` leave no trace.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Tree {
    /// A node's number, its id, and a production's fields or a choice's one member.
    Node(usize, u32, Vec<Tree>),
    List(Vec<Tree>),
    Maybe(Option<Box<Tree>>),
}

/// What a transform's hook returns, whatever its context.
pub type Results = Vec<Option<Tree>>;

impl Tree {
    pub fn choice(choice: usize, member: Tree) -> Tree {
        Tree::Node(choice, 0, vec![member])
    }

    pub fn node(&self) -> usize {
        let Tree::Node(node, ..) = self else { panic!("{self:?} is no node") };
        *node
    }

    pub fn id(&self) -> u32 {
        let Tree::Node(_, id, _) = self else { panic!("{self:?} is no node") };
        *id
    }

    pub fn member(&self) -> &Tree {
        &self.parts()[0]
    }

    pub fn parts(&self) -> &[Tree] {
        match self {
            Tree::Node(_, _, parts) | Tree::List(parts) => parts,
            Tree::Maybe(part) => part.as_deref().map_or(&[], std::slice::from_ref),
        }
    }

    pub fn map_parts(&self, map: impl FnMut(&Tree) -> Result<Tree, ()>) -> Result<Tree, ()> {
        let mut parts = self.parts().iter().map(map).collect::<Result<Vec<_>, ()>>()?;
        Ok(match self {
            Tree::Node(node, id, _) => Tree::Node(*node, *id, parts),
            Tree::List(_) => Tree::List(parts),
            Tree::Maybe(_) => Tree::Maybe(parts.pop().map(Box::new)),
        })
    }

    pub fn results(&self) -> Results {
        match self {
            Tree::Node(..) => vec![Some(self.clone())],
            Tree::List(items) => items.iter().flat_map(Tree::results).collect(),
            Tree::Maybe(item) => vec![item.as_deref().cloned()],
        }
    }

    /// The node as a `choice`, as `into()` makes it.
    pub fn raise(self, rules: &Rules, choice: usize) -> Tree {
        let route = rules.route(choice, self.node());
        route.into_iter().rfold(self, |member, choice| Tree::choice(choice, member))
    }

    /// The node as a `node`, if it fits. If its route passes no `node`, its production moves to one.
    pub fn narrow(&self, rules: &Rules, node: usize) -> Option<Tree> {
        if self.node() != node && rules.is_choice(self.node()) {
            return self.member().narrow(rules, node);
        }
        rules.grammar.fits(self.node(), node).then(|| self.clone().raise(rules, node))
    }
}

/// A `node` by any route, unless each has more than `depth` levels below it.
pub fn random(rules: &Rules, node: usize, depth: u8, rng: &mut Rng) -> Option<Tree> {
    if rules.is_choice(node) {
        let mut members = rules.members(node).to_vec();
        rng.shuffle(&mut members);
        let member = members.into_iter().find_map(|member| random(rules, member, depth, rng))?;
        return Some(Tree::choice(node, member));
    }
    let fields = rules.grammar.0[node].fields.iter().map(|slot| {
        let wrappers: Vec<_> = slot.holder.split('<').collect();
        let mut child = |rng: &mut Rng| random(rules, slot.node, depth.checked_sub(1)?, rng);
        random_field(&wrappers, &mut child, rng)
    });
    let fields = fields.collect::<Option<_>>()?;
    Some(Tree::Node(node, rng.u32(1..1000), fields))
}

fn random_field(
    wrappers: &[&str],
    child: &mut dyn FnMut(&mut Rng) -> Option<Tree>,
    rng: &mut Rng,
) -> Option<Tree> {
    match wrappers {
        [_] => child(rng),
        ["Option", inner @ ..] => {
            let item = (rng.u8(..4) > 0).then(|| random_field(inner, child, rng));
            Some(Tree::Maybe(item.flatten().map(Box::new)))
        }
        [list, inner @ ..] if list.contains("Vec") => Some(Tree::List(
            (0..rng.u8(..3)).filter_map(|_| random_field(inner, child, rng)).collect(),
        )),
        _ => random_field(&wrappers[1..], child, rng),
    }
}

/// Every grammar's `pack`. Its result depends on all of `items`.
pub fn pack(rules: &Rules, choice: usize, items: &[Tree]) -> Tree {
    let mut hasher = DefaultHasher::new();
    items.hash(&mut hasher);
    let mut rng = Rng::with_seed(hasher.finish());
    (0..).find_map(|depth| random(rules, choice, depth, &mut rng)).unwrap()
}

/// A Rust type that converts to and from a `Tree`.
pub trait Mirror: Sized {
    fn tree(&self) -> Tree;
    fn typed(tree: &Tree) -> Self;

    fn of_results(results: Results) -> Self {
        Self::typed(results[0].as_ref().unwrap())
    }
}

impl Mirror for Tree {
    fn tree(&self) -> Tree {
        self.clone()
    }

    fn typed(tree: &Tree) -> Self {
        tree.clone()
    }
}

impl<T: Mirror> Mirror for Option<T> {
    fn tree(&self) -> Tree {
        Tree::Maybe(self.as_ref().map(|item| Box::new(item.tree())))
    }

    fn typed(tree: &Tree) -> Self {
        tree.parts().first().map(T::typed)
    }

    fn of_results(results: Results) -> Self {
        results[0].as_ref().map(T::typed)
    }
}

impl<T: Mirror> Mirror for (u8, T) {
    fn tree(&self) -> Tree {
        self.1.tree()
    }

    fn typed(tree: &Tree) -> Self {
        (0, T::typed(tree))
    }
}

impl<T: Mirror> Mirror for Result<u8, T> {
    fn tree(&self) -> Tree {
        self.as_ref().unwrap_err().tree()
    }

    fn typed(tree: &Tree) -> Self {
        Err(T::typed(tree))
    }
}

macro_rules! pointers {
    ($($pointer:ident)*) => {$(
        impl<T: Mirror> Mirror for $pointer<T> {
            fn tree(&self) -> Tree {
                T::tree(self)
            }

            fn typed(tree: &Tree) -> Self {
                $pointer::new(T::typed(tree))
            }
        }
    )*};
}
pointers!(Box Subtree Rc Arc);

macro_rules! lists {
    ($($list:ident)*) => {$(
        impl<T: Mirror> Mirror for $list<T> {
            fn tree(&self) -> Tree {
                Tree::List(self.iter().map(T::tree).collect())
            }

            fn typed(tree: &Tree) -> Self {
                tree.parts().iter().map(T::typed).collect()
            }

            fn of_results(results: Results) -> Self {
                results.into_iter().map(|result| T::of_results(vec![result])).collect()
            }
        }
    )*};
}
lists!(Vec VecDeque LinkedList ThinVec Splice);
