use ast_core::print::*;

struct C;

impl Style for C {}

fn print(out: &mut Printer<C>, list: &[u8], number: u8, optional: Option<u8>) {
    template!(out, "$numbr");
    template!(out, "$list");
    template!(out, "$optional");
    template!(out, "$($number), *");
    template!(out, "$( = $number)?");
    template!(out, 1, "-$number");
}

fn main() {
    let _ = print;
}
