//! What a table or a solver says about one board, held against certificates.

use crate::Error;
use crate::audit::{Checkable, Judgement};
use crate::domineering::{Board, Dyadic, Outcome, Value};
use crate::evidence::domineering::HEAT_FIGURES;
use crate::evidence::{Halt, Inquiry};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct BoardClaim {
    pub board: Board,
    pub outcome: Option<Outcome>,
    pub value: Option<Value>,
    pub temperature: Option<Dyadic>,
    pub mean: Option<Dyadic>,
}

/// A value in the usual notation, or a number that a spreadsheet has saved as `0.5`, `0,5` or `5E-1`.
pub(super) fn value(text: &str) -> Result<Value, Error> {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if bracketed.is_some_and(|number| number.split(['.', ',']).all(is_digits)) {
        return Err(Error::input(
            "a spreadsheet's brackets may mean a minus; write a sign or none",
        ));
    }
    // A float prints as the shortest decimal that gives it, and so keeps a spreadsheet's 15 digits.
    if let Some(number) = text.parse::<f64>().ok().filter(|_| text.contains(['e', 'E'])) {
        return value(&number.to_string());
    }
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with('-')));
    let parts = unsigned.split_once(['.', ',']);
    let Some((whole, places)) =
        parts.filter(|(whole, places)| is_digits(whole) && is_digits(places))
    else {
        return Value::parse(text);
    };
    // k decimal places are a multiple of 2^-k only if 5^k divides the digits.
    let fives = u32::try_from(places.len()).ok().and_then(|places| 5u128.checked_pow(places));
    match (format!("{whole}{places}").parse::<u128>(), fives) {
        (Ok(digits), Some(fives)) if digits.is_multiple_of(fives) => {
            Value::parse(&format!("{sign}{}/{}", digits / fives, 1u128 << places.len()))
        }
        _ => Err(Error::input("this decimal is no multiple of a power of 1/2; was it rounded?")),
    }
}

pub(super) fn number(text: &str) -> Result<Dyadic, Error> {
    value(text)?.number().ok_or_else(|| Error::input("expected a number"))
}

impl Checkable for BoardClaim {
    /// Finds the value unless just an outcome is claimed, which reaches much larger boards.
    fn judge(&self, inquiry: &mut Inquiry) -> Result<Judgement, Halt> {
        let (mut truth, board) = (BoardClaim::default(), self.board.clone());
        let claims_heat = self.temperature.or(self.mean).is_some();
        if self.outcome.is_some() && self.value.is_none() && !claims_heat {
            truth.outcome = Some(inquiry.board_outcome(board)?);
        } else {
            let value = truth.value.insert(inquiry.value(board)?);
            truth.outcome = Some(value.outcome());
            truth.temperature = self.temperature.map(|_| value.thermograph().temperature);
            truth.mean = self.mean.map(|_| value.thermograph().mean);
        }
        inquiry.grounds.derived.extend(claims_heat.then_some(HEAT_FIGURES));
        inquiry.grounds.has_computed |= claims_heat;
        let fault = differs("value", &self.value, &truth.value)
            .or_else(|| differs("outcome", &self.outcome, &truth.outcome))
            .or_else(|| differs("temperature", &self.temperature, &truth.temperature))
            .or_else(|| differs("mean", &self.mean, &truth.mean));
        Ok(Judgement { certified: truth.to_string(), fault, evidence: Vec::new() })
    }
}

fn differs<T: PartialEq + fmt::Display>(
    name: &str,
    claimed: &Option<T>,
    truth: &Option<T>,
) -> Option<String> {
    let claimed = claimed.as_ref()?;
    let truth = truth.as_ref().expect("the certificate answers what is claimed");
    (claimed != truth).then(|| format!("the {name} is {truth}"))
}

impl fmt::Display for BoardClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.value.as_ref().map(Value::to_string),
            self.outcome.map(|outcome| outcome.to_string()),
            self.temperature.map(|temperature| format!("temperature {temperature}")),
            self.mean.map(|mean| format!("mean {mean}")),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
