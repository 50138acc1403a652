//! Verdicts, controllers and counter-runs, against the oracle that tries every valuation.

use crate::oracles::synthesis::{is_met, simulate};
use certamen::Limits;
use certamen::checker::synthesis::{Automaton, Circuit, Claim, Gate, Latch};
use certamen::parity::Algorithm;
use certamen::parity::synthesis::{Finding, Format, Specification};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A deterministic automaton. Each guard is a random sum of products, less those before it.
fn specification(random: &mut ChaCha8Rng, inputs: usize, transitions: usize) -> String {
    let (states, signals) = (random.random_range(1..=4), inputs + random.random_range(0..=2));
    let mut text = format!("HOA: v1 Start: {} AP: {signals}", random.random_range(0..states));
    text.extend((0..signals).map(|signal| format!(" \"s{signal}\"")));
    text += " controllable-AP:";
    text.extend((0..signals - inputs).map(|output| format!(" {output}")));
    text += " Acceptance: 4 Fin(3) & (Inf(2) | (Inf(0) & Fin(1))) --BODY--";
    for state in 0..states {
        text += &format!("\nState: {state}");
        let mut earlier = String::from("f");
        for left in (0..transitions).rev() {
            let mut literal = || match random.random_range(0..2 * signals.max(1)) {
                _ if signals == 0 => "t".into(),
                code => format!("{}{}", ["", "!"][code % 2], code / 2),
            };
            let mut guard = [(); 2].map(|()| [(); 3].map(|()| literal()).join("&")).join("|");
            if left == 0 && random.random_bool(0.8) {
                guard = "t".into();
            }
            let (target, colour) = (random.random_range(0..states), random.random_range(0..4));
            text += &format!("\n[({guard}) & !({earlier})] {target} {{{colour}}}");
            earlier += &format!("|{guard}");
        }
    }
    text + "\n--END--"
}

/// Solves, holds all that comes out against the oracle, and gives the verdict.
fn is_realizable(text: &str) -> bool {
    let limits = Limits::default();
    let mut specification = Specification::parse(text, &limits).unwrap();
    let automaton = Automaton::from_hoa(text.as_bytes()).unwrap();
    assert_eq!(*specification.automaton(), automaton, "{text}");
    let verified = specification.solve(Algorithm::Auto, &limits).unwrap();
    let realizable = *Finding::of(&verified).unwrap().claim == Claim::Realizable;
    assert_eq!(is_met(&automaton, None), Some(realizable), "{text}");
    for format in [Format::Aag, Format::Aig, Format::Hoa] {
        let controller = specification.controller(&verified, format, &limits).unwrap();
        assert_eq!(controller.is_some(), realizable, "{text}");
        if let Some(controller) = controller {
            let circuit = Finding::of(&controller.audit).unwrap().claim.circuit().unwrap();
            assert_eq!(is_met(&automaton, Some(circuit)), Some(true), "{text}");
        }
    }
    realizable
}

#[test]
fn verdicts_and_controllers() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut next = |case: usize| specification(&mut random, case % 4, 2 + case % 3);
    let realizable = (0..300).filter(|&case| is_realizable(&next(case))).count();
    assert!((50..250).contains(&realizable), "{realizable}");
}

/// Output k is open just when some input has some value, so that a state has 2^6 choices: more
/// than the solver lists.
#[test]
fn verdicts_where_choices_are_added_on_demand() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut realizable = 0;
    for _ in 0..12 {
        let names = String::from_iter((0..9).map(|signal| format!(" \"s{signal}\"")));
        let mut text = format!(
            "HOA: v1 Start: 0 AP: 9{names} controllable-AP: 6 7 8 \
             Acceptance: 3 Inf(2) | (Fin(1) & Inf(0)) --BODY--"
        );
        for state in 0..3 {
            text += &format!("\nState: {state}");
            for code in 0..8 {
                let sign = |is_true| if is_true { "" } else { "!" };
                let outputs =
                    [0, 1, 2].map(|bit| format!("{}{}", sign(code >> bit & 1 == 1), 6 + bit));
                let (target, colour) = (random.random_range(0..3), random.random_range(0..3));
                let guard = format!("{}{}&{}", sign(code < 6), code % 6, outputs.join("&"));
                text += &format!("\n[{guard}] {target} {{{colour}}}");
            }
        }
        realizable += usize::from(is_realizable(&(text + "\n--END--")));
    }
    assert!((1..12).contains(&realizable), "{realizable}");
}

fn circuit(random: &mut ChaCha8Rng, automaton: &Automaton) -> Circuit {
    let latches = random.random_range(0..=2);
    let first = 1 + automaton.inputs.len() as u32 + latches;
    let nodes = first + random.random_range(0..=5);
    let mut below = |nodes: u32| random.random_range(0..2 * nodes);
    Circuit {
        gates: (first..nodes).map(|own| Gate { left: below(own), right: below(own) }).collect(),
        latches: (0..latches)
            .map(|_| Latch { initial: below(1) == 1, next: below(nodes) })
            .collect(),
        outputs: automaton.outputs.iter().map(|_| below(nodes)).collect(),
    }
}

#[test]
fn audits_and_their_runs() {
    let (mut random, limits, mut correct) = (ChaCha8Rng::seed_from_u64(3), Limits::default(), 0);
    for case in 0..400 {
        let text = specification(&mut random, case % 3, 2);
        let mut specification = Specification::parse(&text, &limits).unwrap();
        let circuit = circuit(&mut random, specification.automaton());
        let verified = specification.audit(circuit.clone(), &limits).unwrap();
        let finding = Finding::of(&verified).unwrap();
        assert_eq!(is_met(finding.automaton, Some(&circuit)), Some(finding.claim.is_positive()));
        let Some(run) = finding.counter_run() else {
            correct += 1;
            continue;
        };
        let mut latches = vec![Vec::from_iter(circuit.latches.iter().map(|latch| latch.initial))];
        for round in &run.rounds {
            let (outputs, next) =
                simulate(&circuit, latches.last().unwrap(), &round.inputs).unwrap();
            assert_eq!(outputs, round.outputs, "{text}\n{circuit:?}");
            latches.push(next);
        }
        match run.repeats_from {
            Some(first) => {
                assert_eq!(latches.last(), Some(&latches[first]));
                assert_eq!(run.top_priority().unwrap() % 2, 1);
            }
            None => assert_eq!(run.rounds.last().unwrap().priority, None),
        }
    }
    assert!((50..350).contains(&correct), "{correct}");
}
