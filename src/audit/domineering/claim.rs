//! What a table or a solver says about one board, held against certificates.

use crate::audit::Judgement;
use crate::checker::Verified;
use crate::domineering::{self, Answer, Board, Dyadic, Outcome, Question, Value};
use crate::{Error, Limits};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    pub outcome: Option<Outcome>,
    pub value: Option<Value>,
    pub temperature: Option<Dyadic>,
    pub mean: Option<Dyadic>,
}

/// A value in the usual notation, or a number that a spreadsheet has saved as `0.5` or `0,5`.
pub(super) fn value(text: &str) -> Result<Value, Error> {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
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

impl Claim {
    /// Finds the value only if the claim needs it, since an outcome reaches much larger boards.
    pub(super) fn judge(&self, board: &Board, limits: &Limits) -> Result<Judgement, Error> {
        let verified = match self.value.is_some() || self.temperature.or(self.mean).is_some() {
            true => domineering::value(board, limits)?,
            false => domineering::solve(board, Question::Outcome, limits)?,
        };
        Ok(self.against(verified))
    }

    pub(super) fn against(&self, verified: Verified) -> Judgement {
        let answer = Answer::of(&verified).expect("a statement about a board");
        let value = answer.value();
        let thermograph = |asked: Option<Dyadic>| Some(asked.and(value.as_ref())?.thermograph());
        let temperature = thermograph(self.temperature).map(|graph| graph.temperature);
        let mean = thermograph(self.mean).map(|graph| graph.mean);
        let truth = Claim { outcome: answer.outcome(), value, temperature, mean };
        let fault = differs("value", &self.value, &truth.value)
            .or_else(|| differs("outcome", &self.outcome, &truth.outcome))
            .or_else(|| differs("temperature", &self.temperature, &truth.temperature))
            .or_else(|| differs("mean", &self.mean, &truth.mean));
        Judgement { certified: truth.to_string(), fault, evidence: vec![verified.into()] }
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

impl fmt::Display for Claim {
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
