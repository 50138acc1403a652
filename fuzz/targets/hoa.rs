//! The two readers of extended HOA. Where both read a file, they give the same automaton.

#![no_main]

use certamen::parity::synthesis::{Automaton, Specification};
use certamen::parity::{self, Conventions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let limits = certamen::Limits::default().with_time(std::time::Duration::from_millis(200));
    let text = format!("HOA: v1\n{text}");
    drop(parity::parse(&text, Conventions::default(), &limits));
    let strict = Automaton::from_hoa(text.as_bytes());
    if let (Ok(strict), Ok(lenient)) = (strict, Specification::parse(&text, &limits)) {
        assert_eq!(strict, *lenient.automaton());
    }
});
