//! Every hook, crossed with every way in which it can carry a walk down a deep tree.
//!
//! The tree is a production in a choice in a choice. One hook goes on from each `Deref`, and the
//! walk's own descent is turned off.

use std::mem;

use crate::depth::{chain, on_small_stack};
use crate::language::*;

const DEPTH: usize = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    StartOnChild,
    ChildrenOfProduction,
    ChildrenOfChild,
    /// The `pre` hooks of the child, which only a transform can run alone.
    PreOfChild,
}

struct Recurse {
    hook: &'static str,
    way: Way,
    levels: usize,
}

impl Recurse {
    fn enters(&mut self, hook: &str) -> bool {
        self.levels += usize::from(hook == self.hook);
        hook == self.hook
    }

    /// Whether the walk has yet to get from the `children` hook of `choice` to the recursing hook.
    fn passes(&self, choice: &str) -> bool {
        self.hook.ends_with("deref") || choice == "children_expr" && self.hook.ends_with("place")
    }
}

/// The `Deref` that a node is, whatever its type.
trait AsDeref {
    fn get(&self) -> Option<&Deref>;
    fn get_mut(&mut self) -> Option<&mut Deref>;
}

macro_rules! as_deref {
    ($($node:ty: |$it:ident| $get:expr, $get_mut:expr;)*) => {$(
        impl AsDeref for $node {
            fn get(&self) -> Option<&Deref> {
                let $it = self;
                $get
            }

            fn get_mut(&mut self) -> Option<&mut Deref> {
                let $it = self;
                $get_mut
            }
        }
    )*};
}

as_deref! {
    Expr: |it| it.as_deref(), it.as_deref_mut();
    Place: |it| it.as_deref(), it.as_deref_mut();
    Deref: |it| Some(it), Some(it);
}

macro_rules! visit_hooks {
    ($mut:tt $get:ident $start:ident $children:ident) => {
        visit_hooks!($mut $get $start $children:
            pre_expr Expr, children_expr Expr, post_expr Expr,
            pre_place Place, children_place Place, post_place Place,
            pre_deref Deref, children_deref Deref, post_deref Deref);
    };
    ($mut:tt $get:ident $start:ident $children:ident: $($hook:ident $node:ty),*) => {
        $(visit_hooks!(@one $mut $get $start $children $hook $node);)*
    };
    (@one [$($mut:tt)?] $get:ident $start:ident $children:ident $hook:ident $node:ty) => {
        fn $hook(&mut self, node: &$($mut)? $node) {
            let hook = stringify!($hook);
            let Some(deref) = AsDeref::$get(node) else { return };
            if self.enters(hook) {
                match self.way {
                    Way::ChildrenOfProduction => deref.$children(self),
                    Way::ChildrenOfChild => deref.0.$children(self),
                    _ => deref.0.$start(self),
                }
            } else if ["children_expr", "children_place"].contains(&hook) && self.passes(hook) {
                node.$children(self)
            }
        }
    };
}

impl Visit<'_> for Recurse {
    visit_hooks!([] get visit visit_children);
}

impl VisitMut for Recurse {
    visit_hooks!([mut] get_mut visit_mut visit_children_mut);
}

macro_rules! transform_hooks {
    ($api:tt) => {
        transform_hooks!($api:
            pre_expr Expr => Expr, children_expr Expr => Expr, post_expr Expr => Expr,
            pre_place Place => Expr, children_place Place => Place, post_place Place => Expr,
            pre_deref Box<Deref> => Expr, children_deref Box<Deref> => Box<Deref>,
            post_deref Box<Deref> => Expr);
    };
    ($api:tt: $($hook:ident $node:ty => $result:ty),*) => {
        $(transform_hooks!(@one $api $hook $node => $result);)*
    };
    (@one [$wrapped:ident $wrap:path, $start:ident $children:ident $pre:ident $($try:tt)?]
        $hook:ident $node:ty => $result:ty) => {
        fn $hook(&mut self, mut node: $node) -> $wrapped<$result> {
            let hook = stringify!($hook);
            let Some(deref) = node.get_mut() else { return $wrap(node.into()) };
            if self.enters(hook) {
                let child = mem::replace(&mut deref.0, Nil.into());
                deref.0 = match self.way {
                    Way::StartOnChild => child.$start(self)$($try)?,
                    Way::ChildrenOfProduction => Deref(child).$children(self)$($try)?.0,
                    Way::ChildrenOfChild => child.$children(self)$($try)?,
                    Way::PreOfChild => child.$pre(self)$($try)?,
                };
            } else if ["children_expr", "children_place"].contains(&hook) && self.passes(hook) {
                node = node.$children(self)$($try)?;
            }
            $wrap(node.into())
        }
    };
}

type Plain<T> = T;
type Fallible<T> = Result<T, ()>;

#[allow(clippy::useless_conversion, reason = "some hooks return what they take")]
impl Transform for Recurse {
    transform_hooks!([Plain std::convert::identity, transform transform_children pre_transform]);
}

#[allow(clippy::useless_conversion, reason = "some hooks return what they take")]
impl TryTransform for Recurse {
    type Error = ();

    transform_hooks!([Fallible Ok, try_transform try_transform_children try_pre_transform ?]);
}

/// Runs `walk` for each hook, and each way that `leads_back` to that hook.
fn cross(leads_back: fn(Way, &str) -> bool, walk: fn(Expr, &mut Recurse)) {
    let hooks = "pre_expr children_expr post_expr pre_place children_place post_place \
                 pre_deref children_deref post_deref";
    let ways =
        [Way::StartOnChild, Way::ChildrenOfProduction, Way::ChildrenOfChild, Way::PreOfChild];
    on_small_stack(move || {
        for hook in hooks.split(' ') {
            for way in ways.into_iter().filter(|way| leads_back(*way, hook)) {
                let mut pass = Recurse { hook, way, levels: 0 };
                walk(chain(Nil.into(), DEPTH, |inner| Deref(inner).into()), &mut pass);
                assert_eq!(pass.levels, DEPTH, "{hook}, {way:?}");
            }
        }
    });
}

fn in_visits(way: Way, hook: &str) -> bool {
    way != Way::PreOfChild && (way != Way::ChildrenOfChild || !hook.ends_with("expr"))
}

fn in_transforms(way: Way, hook: &str) -> bool {
    match way {
        Way::StartOnChild | Way::ChildrenOfProduction => true,
        Way::ChildrenOfChild => ["children_place", "children_deref"].contains(&hook),
        Way::PreOfChild => hook.starts_with("pre"),
    }
}

#[test]
fn visit() {
    cross(in_visits, |tree, pass| tree.visit(pass));
}

#[test]
fn visit_mut() {
    cross(in_visits, |mut tree, pass| tree.visit_mut(pass));
}

#[test]
fn transform() {
    cross(in_transforms, |tree, pass| drop(tree.transform(pass)));
}

#[test]
fn try_transform() {
    cross(in_transforms, |tree, pass| drop(tree.try_transform(pass).unwrap()));
}
