#[ast_core::grammar(file = "mistakes.asdl")]
mod calc {}

fn main() {
    calc::ExprNeg::new(calc::ExprZero);
}
