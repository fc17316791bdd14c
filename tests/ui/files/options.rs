use ast_core::grammar;

#[grammar(file = "calc.tea", types(lung = i32), rules(Ngg(meta(line: u32)), Neg(pack = f)))]
mod misspelt {}

#[grammar(file = "calc.tea", meta(expr: u32), rules(INT(metadata(source: String))))]
mod metadata {}

#[grammar(file = "calc.tea")]
mod clash {
    pub struct TokenInt;
}

#[grammar(types(constant = u8))]
mod no_file {}

#[grammar(file = "calc.y")]
mod other_format {}

fn main() {}
