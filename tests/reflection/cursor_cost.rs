//! How often a cursor lists a node's children.

use std::cell::Cell;

thread_local!(static LISTED: Cell<usize> = const { Cell::new(0) });

#[derive(Clone, Debug, PartialEq)]
pub struct Counted<T>(Vec<T>);

impl<T> ast_core::Container for Counted<T> {
    type Item = T;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter().inspect(|_| LISTED.set(LISTED.get() + 1))
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.0.into_iter().map(map).collect::<Result<_, _>>().map(Counted)
    }
}

#[ast_core::grammar(api(reflect))]
mod rose {
    pub struct Rose(super::Counted<Rose>);
}
use rose::*;

#[test]
fn going_down_and_up_for_each_child_is_linear() {
    const WIDTH: usize = 500;
    let rose = |children| Rose(Counted(children));
    let tree = rose(Vec::from_iter((0..WIDTH).map(|n| rose(vec![rose(vec![]); 1 + n % 2]))));
    let mut cursor = tree.cursor();
    for position in 0..WIDTH {
        assert!(!cursor.goto_child(WIDTH) && cursor.goto_child(position));
        assert_eq!(cursor.index(), Some(position));
        assert!(cursor.goto_child(position % 2) && !cursor.goto_next_sibling());
        assert!(cursor.goto_parent());
        // What was listed for one node does not pass for its sibling's.
        if cursor.goto_next_sibling() {
            assert_eq!(cursor.goto_child(1) && cursor.goto_parent(), position % 2 == 0);
        }
        assert!(cursor.goto_parent() && cursor.depth() == 0);
    }
    assert!((WIDTH..10 * WIDTH).contains(&LISTED.get()), "{}", LISTED.get());
}
