//! Plans how a wrapper of the source, such as `Located<Expr>`, becomes the target's wrapper of the
//! same name.

use std::collections::{BTreeMap, HashMap};

use super::fields::Planner;
use crate::model::Arity;
use crate::model::lowering::{CasePlan, Plan, Type, WrapperCase, WrapperPlan};

/// The plans that `Plan::Wrapper` refers to by index. An index lets a wrapper hold itself.
#[derive(Default)]
pub struct Wrappers {
    /// The index for two types, and for whether conversions apply. `None` if there is no plan.
    indices: HashMap<(String, String, bool), Option<usize>>,
    /// `None` while a plan is being made, and once it has moved to `used`.
    pub plans: Vec<Option<WrapperPlan>>,
    /// The plans that some field needs.
    pub used: BTreeMap<usize, WrapperPlan>,
}

impl Planner<'_> {
    pub(super) fn wrapper(&mut self, from: &Type, to: &Type) -> Option<Plan> {
        let (source, target) = (&self.request.source, &self.request.target);
        let (old, new) = (source.wrapper(from)?, target.wrapper(to)?);
        if from.name != to.name || from.is_same(to) && source.nodes_in(from).is_empty() {
            return None;
        }
        let key = (from.tokens.to_string(), to.tokens.to_string(), self.conversions.is_empty());
        if let Some(known) = self.wrappers.indices.get(&key) {
            return known.map(Plan::Wrapper);
        }
        let index = self.wrappers.plans.len();
        self.wrappers.plans.push(None);
        self.wrappers.indices.insert(key.clone(), Some(index));
        let cases = Vec::from_iter(
            old.iter()
                .map(|case| self.case(case, new.iter().find(|other| other.name == case.name)?)),
        );
        let Some(cases) = cases.into_iter().collect() else {
            // The plans made since may refer to this one.
            self.wrappers.plans.truncate(index);
            self.wrappers.indices.retain(|_, known| known.is_none_or(|known| known < index));
            self.wrappers.indices.insert(key, None);
            return None;
        };
        self.wrappers.plans[index] =
            Some(WrapperPlan { from: from.clone(), to: to.clone(), cases });
        Some(Plan::Wrapper(index))
    }

    /// As in a production, fields pair up by name, and metadata may come and go.
    fn case(&mut self, old: &WrapperCase, new: &WrapperCase) -> Option<CasePlan> {
        let (mut fields, mut is_whole) = (Vec::new(), true);
        for field in &old.fields {
            let Some(other) = new.fields.iter().find(|other| other.member == field.member) else {
                is_whole &= field.is_meta;
                continue;
            };
            match self.plan(&field.ty, &other.ty, Arity::ONE) {
                Some(plan) => fields.push((field.member.clone(), plan)),
                None => is_whole = false,
            }
        }
        let mut added = new.fields.clone();
        added.retain(|field| old.fields.iter().all(|other| other.member != field.member));
        let (from, to) = (old.path.clone(), new.path.clone());
        (is_whole && added.iter().all(|it| it.is_meta)).then_some(CasePlan {
            from,
            to,
            fields,
            added,
        })
    }
}
