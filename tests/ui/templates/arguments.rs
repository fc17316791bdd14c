use ast_core::print::*;

struct C;

impl Style for C {}

fn print(out: &mut Printer<C>) {
    template!();
    template!("text");
    template!(out, TEXT);
    template!(out, "$a + $b", Left(1));
    template!(out, "$a", a = 1, a = 2);
    template!(out, "$a", a = 1, b = 2);
    let _ = out;
}

fn main() {
    let _ = print;
}
