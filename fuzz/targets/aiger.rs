//! The reader of controllers. Whatever it reads must get a verdict, which the oracle confirms.

#![no_main]

use certamen::parity::synthesis::{Reply, Specification};
use certamen::{Error, Limits, checker::Statement};

#[path = "../../tests/oracles/synthesis.rs"]
mod oracle;

const SPECIFICATION: &str = r#"HOA: v1 Start: 0 AP: 2 "i" "o" controllable-AP: 1 Acceptance: 1 Inf(0)
    --BODY-- State: 0 [!0] 0 {0} [0] 1 State: 1 [1] 0 {0} [!0&!1] 1 --END--"#;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let limits = Limits::default().with_time(std::time::Duration::from_millis(200));
    let Ok(mut specification) = Specification::parse(SPECIFICATION, &limits) else { return };
    let Ok(reply) = Reply::parse(file, specification.automaton(), &limits) else { return };
    match specification.judge(reply, &limits) {
        Ok((_, verified)) => {
            let Statement::Synthesis(statement) = verified.statement() else {
                panic!("{verified}")
            };
            assert_ne!(oracle::holds(statement), Some(false), "{verified}");
        }
        Err(error) => assert!(matches!(error, Error::Undecided(_)), "{error}"),
    }
});
