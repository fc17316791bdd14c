use ast_core::walk_field;

fn main() {
    walk_field!();
    walk_field!(node.body);
    walk_field!(node.visit(pass));
    walk_field!(node.body.vist(pass));
    walk_field!(node.body.visit());
    walk_field!(node.body.try_transform(pass));
}
