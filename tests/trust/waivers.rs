//! Each file of `tests/forgeries` is refused by no rule but the one that it is named after.

use crate::specimens::{FORGERIES, FROZEN};
use crate::waivable;
use certamen::checker::Certificate;

#[test]
fn no_other_rule_refuses_it() {
    // With the limit on depth waived, a forgery may need more stack than a test thread has.
    std::thread::Builder::new().stack_size(64 << 20).spawn(waive_each).unwrap().join().unwrap();
}

fn waive_each() {
    let twin = |c: &Certificate| waivable::Certificate::from_bytes(&c.to_bytes().unwrap()).unwrap();
    let mut lemmas = waivable::Lemmas::default();
    for (_, verified) in FROZEN.iter() {
        lemmas.insert(&waivable::verify(twin(verified.certificate()), &lemmas, None).unwrap());
    }
    let mut also_refused = Vec::new();
    for forgery in FORGERIES.iter().filter(|forgery| forgery.rule != "work-budget") {
        waivable::WAIVED.set(&forgery.rule);
        // A failed look-up leaves nothing to go on with, so it cannot be waived.
        match waivable::verify(twin(&forgery.certificate), &lemmas, None) {
            Err(why) if why.rule.name() != forgery.rule => also_refused.push((&forgery.name, why)),
            _ => {}
        }
    }
    assert!(also_refused.is_empty(), "{also_refused:#?}");
}
