#[ast_core::grammar(file = "mistakes.tea")]
mod php {}
use php::*;

// The rest of the API is there, so this adds no error.
struct Count(usize);

impl Visit<'_> for Count {
    fn pre_token_int(&mut self, _: &TokenInt) {
        self.0 += 1;
    }
}

fn main() {
    Script::new(vec![]).visit(&mut Count(0));
}
