//! Each file of `tests/forgeries` is refused by the rule that it is named after.

use crate::container;
use crate::specimens::{FORGERIES, LEMMAS};
use crate::support::snapshot;
use certamen::checker::{Certificate, Rejection, Rule, verify};

fn rejection(certificate: &Certificate) -> Option<Rejection> {
    let resealed = Certificate::from_bytes(&certificate.to_bytes().unwrap()).unwrap();
    verify(resealed, &LEMMAS, None).err()
}

#[test]
fn each_forgery_is_refused_by_its_rule() {
    let mut listing = String::new();
    for forgery in FORGERIES.iter() {
        let why = rejection(&forgery.certificate);
        let why = why.unwrap_or_else(|| panic!("{} is accepted", forgery.name));
        assert_eq!(why.rule.name(), forgery.rule, "{}: {why}", forgery.name);
        listing += &format!("{}\n  {why}\n", forgery.name);
    }
    snapshot("trust-forgeries", &listing);
}

#[test]
fn each_rule_that_can_refuse_has_a_forgery() {
    // These have no condition of their own, but for the last, which is Lean's refusal.
    let never_refuse = [Rule::ContainsOne, Rule::Form, Rule::Sum, Rule::Win, Rule::Lean];
    for rule in Rule::ALL {
        let forged = FORGERIES.iter().any(|forgery| forgery.rule == rule.name());
        let tested = forged || container::RULES.contains(rule);
        assert_ne!(tested, never_refuse.contains(rule), "{rule}");
    }
}
