#[ast_core::grammar(api(), meta(ty: u8))]
mod source {
    pub enum Dec { If { expr: Dec, body: Dec }, Do(Dec), Nop }
}

#[ast_core::grammar(api(), meta(ty: u8))]
mod target {
    pub enum Stmt { If { test: Stmt, body: Stmt }, Nop }
}

#[ast_core::lowering(from = source, to = target, rename(Dek = Stmt, If.expr = test), unreachable(Do))]
trait SourceNode {}
impl SourceNode for () {
    fn lower_dec(&mut self, node: source::Dec) -> target::Stmt { SourceNode::rebuild_dec(self, node) }
}

#[ast_core::lowering(from = source, to = target, rename(Dec = Statement, If.expr = test), unreachable(Do))]
trait TargetNode {}
impl TargetNode for () {}

#[ast_core::lowering(from = source, to = target, rename(Dec = Stmt, If.exp = test), unreachable(Do))]
trait SourceField {}
impl SourceField for () {}

#[ast_core::lowering(from = source, to = target, rename(Dec = Stmt, If.expr = condition), unreachable(Do))]
trait TargetField {}
impl TargetField for () {}

#[ast_core::lowering(from = source, to = target, rename(Dec = Stmt, If.expr = test), unreachable(Doo))]
trait Unreachable {}
impl Unreachable for () {}

#[ast_core::lowering(from = source, to = source, keep(typ))]
trait Keep {}
impl Keep for () {}

#[ast_core::lowering(from = source, to = target, rename(Dec = Stmt, Dec = If, Do.0 = body))]
trait NodeTwice {}

#[ast_core::lowering(from = source, to = target, rename(If.expr = test, If.expr = body, If.body = test))]
trait FieldTwice {}

#[ast_core::lowering(from = source, to = target, rename(If::expr = test))]
trait Malformed {}

#[ast_core::lowering(from = source, to = target, rename(Stmt = Dec, If.expr = test), unreachable(Do))]
trait Backwards {}
impl Backwards for () {}

#[ast_core::grammar(api())]
mod renamed {
    pub enum Dec { When { test: Dec, body: Dec }, Do(Dec), Nop }
}

#[ast_core::lowering(from = source, to = renamed, rename(If = When, When.expr = test))]
trait FieldOfTheTarget {}
impl FieldOfTheTarget for () {}

fn main() {}
