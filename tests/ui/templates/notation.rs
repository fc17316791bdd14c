use ast_core::print::*;

struct C;

impl Style for C {}

fn print(out: &mut Printer<C>) {
    template!(out, "costs 5 $");
    template!(out, "${name");
    template!(out, "${node.name}");
    template!(out, "$0");
    template!(out, "${name:}");
    template!(out, "f($($args, *");
    template!(out, "f($($args), )");
    template!(out, "$($args), $($rest)?");
    template!(out, "$(pub )?fn");
    template!(out, "$($factors) * *");
    let _ = out;
}

fn main() {
    let _ = print;
}
