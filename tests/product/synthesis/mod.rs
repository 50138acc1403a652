//! Specifications, controllers, and their audits.

mod circuits;
mod commands;
mod definition;
mod wider;

/// Each request is granted in the next round, and nothing else is.
const DELAY: &str = "HOA: v1\nStart: 0\nAP: 2 \"grant\" \"request\"\ncontrollable-AP: 0\n\
    Acceptance: 0 t\n--BODY--\nState: 0\n[!0&!1] 0\n[!0&1] 1\nState: 1\n[0&!1] 0\n[0&1] 1\n--END--\n";

/// The circuit for `DELAY`: one latch.
const LATCH: &str = "aag 2 1 1 1 0\n2\n4 2\n4\ni0 request\no0 grant\n";

/// Grants must recur, and each needs a request.
const STARVED: &str = "HOA: v1\nStart: 0\nAP: 2 \"request\" \"grant\"\ncontrollable-AP: 1\n\
    Acceptance: 1 Inf(0)\n--BODY--\nState: 0\n[0&1] 0 {0}\n[!1] 0\n--END--\n";
