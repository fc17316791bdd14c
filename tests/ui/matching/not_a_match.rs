use ast_core::ast_match;

fn main() {
    ast_match!(1 { _ => () });
    ast_match!(match 1 { _ => () }; 2);
    ast_match!(match 1 { _ => });
}
