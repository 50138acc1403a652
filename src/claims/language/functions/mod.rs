//! Every function, operator and constant of the language, in tables. Of several with one name,
//! a call means the first that its arguments fit.

mod arithmetic;
mod domineering;
mod parity;
mod sets;
mod sylver;

pub(crate) use arithmetic::compute;
pub(crate) use domineering::{read_board, read_value};

use super::datum::Datum;
use super::evaluate::{Halt, Scope};
use super::term::Term;
use super::types::{Kind, Type};
use crate::claims::Game;

type Apply = fn(&mut Scope, &[Datum]) -> Result<Datum, Halt>;

#[derive(Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub(crate) parameters: &'static [Type],
    result: Type,
    /// The figure that it computes outside the checker, which the reader of a report has to trust.
    pub(crate) derived: Option<&'static str>,
    pub(crate) action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Strict(Apply),
    /// The operator of this name on numbers.
    Numeric,
    /// From the first argument, gives the result or the index of the argument that is the result.
    Lazy(fn(bool) -> Result<bool, usize>),
}

const fn function(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    apply: Apply,
) -> Function {
    Function { name, parameters, result, derived: None, action: Action::Strict(apply) }
}

impl Function {
    const fn derived(self, figure: &'static str) -> Function {
        Function { derived: Some(figure), ..self }
    }

    /// The types of the parameters and the result, with the kind that these arguments give `Any`.
    pub(crate) fn signature(&self, arguments: &[Term]) -> (Vec<Type>, Type) {
        let generic = self.parameters.iter().zip(arguments).filter(|(ty, _)| ty.kind == Kind::Any);
        let kind = generic.fold(Kind::Any, |kind, (_, argument)| kind.join(argument.ty.kind));
        // Values have their own equality and no order, so they stay out of sets.
        let kind = if matches!(kind, Kind::Text | Kind::Value) { Kind::Cell } else { kind };
        let fill = |ty: Type| if ty.kind == Kind::Any { Type { kind, ..ty } } else { ty };
        (self.parameters.iter().copied().map(fill).collect(), fill(self.result))
    }
}

/// All that a claim about this game may call.
pub(crate) fn of(game: Game) -> impl Iterator<Item = &'static Function> {
    let own = match game {
        Game::Parity => parity::FUNCTIONS,
        Game::Sylver => sylver::FUNCTIONS,
        Game::Domineering => domineering::FUNCTIONS,
    };
    arithmetic::FUNCTIONS.iter().chain(sets::FUNCTIONS).chain(own)
}

#[cfg(test)]
mod tests {
    use crate::claims::Game;

    #[test]
    fn the_manual_names_every_function() {
        let manual = include_str!("../../../../docs/ledgers.md");
        for function in Game::ALL.into_iter().flat_map(super::of).filter(|f| f.name != "from") {
            let forms =
                ["`{}`", "`{}(", "`{} ", " {} ", "a{}b"].map(|f| f.replace("{}", function.name));
            assert!(forms.iter().any(|form| manual.contains(form)), "{}", function.name);
        }
    }
}
