//! A long way through a grammar, at rustc's default recursion limit. Each step takes several
//! instantiations of the runtime's functions, which the limit would count if they nested.

use self::grammar::*;

macro_rules! chain {
    ($last:ident) => {
        #[derive(Default, ast_core::Node)]
        #[ast(grammar = grammar)]
        pub struct $last(Vec<Option<Box<End>>>);
    };
    ($own:ident $next:ident $($rest:ident)*) => {
        #[derive(ast_core::Node)]
        #[ast(grammar = grammar)]
        pub struct $own(Vec<Option<Box<$next>>>);

        impl Default for $own {
            fn default() -> Self {
                $own(vec![Some(Box::default())])
            }
        }

        chain!($next $($rest)*);
    };
}
chain! {
    L0 L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15 L16 L17 L18 L19 L20 L21 L22 L23 L24 L25
    L26 L27 L28 L29 L30 L31 L32 L33 L34 L35 L36 L37 L38 L39
}

#[derive(Default, ast_core::Node)]
#[ast(grammar = grammar)]
pub struct End(u8);

#[ast_core::grammar(in_place, api(default, transform))]
mod grammar {
    #[ast(node)]
    use super::{L0, L39};
}

#[test]
fn every_walk_reaches_the_end() {
    let mut tree = L0::default();
    assert_eq!(tree.find_all::<L39>().count(), 1);
    assert!(tree.content_eq(&L0::default()));

    tree.for_each_mut(|last: &mut L39| last.0.push(None));
    let tree =
        tree.rewrite(|last: L39| L39(last.0.into_iter().chain([Some(Box::new(End(7)))]).collect()));
    assert!(tree.dump().compact().to_string().contains("L39([None, End(7)])"));
}
