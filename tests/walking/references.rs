//! Containers of references have the methods that only read.

use crate::language::*;

struct Numbers<'ast>(Vec<&'ast i64>);

impl<'ast> Visit<'ast> for Numbers<'ast> {
    fn pre_num(&mut self, node: &'ast Num) {
        self.0.push(&node.0);
    }

    fn children_block(&mut self, node: &'ast Block) {
        node.0.last().visit(self);
    }
}

#[test]
fn what_is_found_outlives_the_container() {
    let mut body = [print(1), Block(vec![print(2), print(3)]).into()];
    let mut pass = Numbers(Vec::new());
    body.first().visit(&mut pass);
    Vec::from_iter(body.iter().rev()).visit(&mut pass);
    [Some(&body[..1]), None].visit(&mut pass);
    assert_eq!(pass.0, [&1, &3, &1, &1]);

    let found = body.last().find_all::<Num>();
    assert_eq!(Vec::from_iter(found), [&Num(2), &Num(3)]);
    assert_eq!(vec![&body[0]].dump().compact().to_string(), "[Print(Num(1))]");
    assert!(body.first().content_eq(&Some(&print(1))) && !body.first().content_eq(&body.last()));
    ast_core::assert_content_eq!(vec![&body[0]], vec![&print(1)]);
    assert_eq!(body.first_mut().descendants().count(), 2);
}
