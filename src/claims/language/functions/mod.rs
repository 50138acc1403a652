//! The functions, operators and constants that all games share, in tables. Of several with one name,
//! a call means the first that its arguments fit.

mod arithmetic;
mod sets;

pub(crate) use arithmetic::{choice, compute};
pub(crate) use sets::subsets;

use super::datum::Datum;
use super::evaluate::Evaluation;
use super::term::Term;
use super::types::{Sort, Type};
use crate::claims::game::Dialect;
use crate::evidence::Halt;

pub(crate) type Apply = fn(&mut Evaluation, &[Datum]) -> Result<Datum, Halt>;

#[derive(Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub parameters: &'static [Type],
    pub result: Type,
    /// The figure that it computes outside the checker, which the reader of a report has to trust.
    pub derived: Option<&'static str>,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Strict(Apply),
    /// The operator of this name on numbers.
    Numeric,
    /// Takes the call as it is written, with nothing evaluated.
    Whole(fn(&mut Evaluation, &Term) -> Result<Datum, Halt>),
    /// From the first argument, gives the result or the index of the argument that is the result.
    Lazy(fn(bool) -> Result<bool, usize>),
}

pub(crate) const fn function(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    apply: Apply,
) -> Function {
    Function { name, parameters, result, derived: None, action: Action::Strict(apply) }
}

impl Function {
    pub(crate) const fn derived(self, figure: &'static str) -> Function {
        Function { derived: Some(figure), ..self }
    }

    /// The types of the parameters and the result, with the kind that these arguments give `Any`.
    pub(crate) fn signature(&self, arguments: &[Term]) -> (Vec<Type>, Type) {
        let generic = self.parameters.iter().zip(arguments).filter(|(ty, _)| ty.kind == Sort::Any);
        let kind = generic.fold(Sort::Any, |kind, (_, argument)| kind.join(argument.ty.kind));
        // Values have their own equality and no order, so they stay out of sets.
        let kind = if matches!(kind, Sort::Text | Sort::Value) { Sort::Cell } else { kind };
        let fill = |ty: Type| if ty.kind == Sort::Any { Type { kind, ..ty } } else { ty };
        (self.parameters.iter().copied().map(fill).collect(), fill(self.result))
    }
}

/// All that a claim about this game may call.
pub(crate) fn of(game: &Dialect) -> impl Iterator<Item = &'static Function> {
    arithmetic::FUNCTIONS.iter().chain(sets::FUNCTIONS).chain(game.functions)
}

#[cfg(test)]
mod tests {
    use crate::claims::game::DIALECTS;

    #[test]
    fn the_manual_names_every_function() {
        let manual = include_str!("../../../../docs/ledgers.md");
        for function in DIALECTS.into_iter().flat_map(super::of).filter(|f| f.name != "from") {
            let forms =
                ["`{}`", "`{}(", "`{} ", " {} ", "a{}b"].map(|f| f.replace("{}", function.name));
            assert!(forms.iter().any(|form| manual.contains(form)), "{}", function.name);
        }
    }
}
