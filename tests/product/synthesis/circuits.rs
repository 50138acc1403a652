//! The readers of AIGER and of Mealy machines.

use super::{DELAY, LATCH};
use crate::oracles::synthesis::is_met;
use certamen::checker::synthesis::{Automaton, Circuit, Gate, Latch};
use certamen::parity::synthesis::{Finding, Reply, Specification};
use certamen::{Error, Limits};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

fn read(bytes: impl AsRef<[u8]>) -> Result<Reply, Error> {
    let automaton = Automaton::from_hoa(DELAY.as_bytes()).unwrap();
    Reply::parse(bytes.as_ref(), &automaton, &Limits::default())
}

#[track_caller]
fn circuit(bytes: impl AsRef<[u8]>) -> Circuit {
    let Reply::Controller { circuit, .. } = read(bytes).unwrap() else { panic!("a word") };
    circuit
}

#[test]
fn text_and_binary_say_the_same() {
    let expected = Circuit {
        latches: vec![Latch { initial: true, next: 9 }],
        gates: vec![Gate { left: 5, right: 2 }, Gate { left: 6, right: 3 }],
        outputs: vec![7],
    };
    let symbols = "i0 request\nl0 memory\no0 grant\nc\ni0 a comment\n";
    let shuffled = format!("aag 90 1 1 1 2\n20\n8 5 1\n181\n4 180 21\n180 9 20\n{symbols}");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{shuffled}").encode_utf16().flat_map(u16::to_le_bytes));
    for file in [
        format!("aig 4 1 1 1 2\n9 1\n7\n\x01\x03\x02\x03{symbols}").into_bytes(),
        format!("REALIZABLE\naig 4 1 1 1 2 0 0\n9 1\n7\n\x01\x03\x02\x03{symbols}").into_bytes(),
        format!("\u{feff}REALIZABLE\n{shuffled}").replace('\n', " \r\n").into_bytes(),
        utf16,
    ] {
        assert_eq!(circuit(file), expected);
    }
}

#[test]
fn faults_are_named() {
    let mealy = DELAY.replace("controllable-AP: 0\n", "");
    assert_eq!(circuit(&mealy).latches.len(), 1);
    for (file, cause) in [
        (
            LATCH.replace("request", "req"),
            r#"only the controller has the input "req"; only the spec"#,
        ),
        (LATCH.replace("o0 grant\n", ""), "output 0 has no name"),
        (LATCH.replace("4 2", "4 2 4"), "line 3, column 1: the latch 4 must start at 0 or 1"),
        (LATCH.replace("4 2", "2 2"), "defined twice"),
        (LATCH.replace("4 2", "5 2"), "constant or negated"),
        (LATCH.replace("4 2", "4 6"), "past the header's M"),
        (LATCH.replace("aag 2", "aag 3").replace("4 2", "4 6"), "6 is used, and never defined"),
        (LATCH.replace("1 0\n", "1 0 1\n"), "no bad states"),
        (LATCH.replace("aag 2", "aag 1"), "does not fit"),
        (LATCH.replace("i0", "i1"), "names nothing"),
        ("aag 2 0 0 0 2\n2 4 4\n4 1 3\n".into(), "depends on itself"),
        ("aag 2147483648 0 0 0 0\n".into(), "below 2^31"),
        ("aag 2147483647 0 0 0 2147483647\n".into(), "cut short"),
        ("aig 2147483647 2147483647 0 0 0\n".into(), "input 0 has no name"),
        ("aig 1 0 0 0 1\n\x00\x00".into(), "damaged"),
        ("aig 1 0 0 0 1\n\x01\x02".into(), "damaged"),
        (mealy.replace("[0&1] 1\n", ""), "state 1 has no answer to some inputs"),
        (mealy.replace("0 t", "0 f"), "can reject"),
        ("realizable".into(), "expected AIGER"),
    ] {
        let refusal = read(&file).unwrap_err();
        assert!(
            matches!(refusal, Error::Input(_)) && refusal.to_string().contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn a_file_cut_short_is_never_read() {
    for file in [LATCH, "aig 3 1 1 1 1\n6\n4\n\x04\x00i0 request\no0 grant\n"] {
        circuit(file);
        (0..file.len() - 1).for_each(|length| assert!(read(&file[..length]).is_err(), "{length}"));
    }
}

#[test]
fn a_long_chain_of_gates_in_reverse_needs_no_stack() {
    let gates = 100_000;
    let mut text = format!("aag {} 1 0 1 {gates}\n2\n{}\n", gates + 1, 2 * gates + 2);
    text.extend((2..gates + 2).rev().map(|node| format!("{} {} 2\n", 2 * node, 2 * node - 2)));
    assert_eq!(circuit(text + "i0 request\no0 grant\n").gates.len(), gates);
}

#[test]
fn altered_bytes_are_refused_or_get_the_oracles_verdict() {
    let (mut random, limits) = (ChaCha8Rng::seed_from_u64(1), Limits::default());
    let mut specification = Specification::parse(DELAY, &limits).unwrap();
    let symbols = "i0 request\no0 grant\n";
    let files = [
        format!("aag 4 1 1 1 2\n2\n4 8 0\n6\n8 2 1\n6 4 4\n{symbols}"),
        format!("aig 4 1 1 1 2\n8\n6\n\x02\x00\x06\x01{symbols}"),
        DELAY.into(),
    ];
    let mut verdicts = [0, 0];
    for case in 0..30_000 {
        let mut bytes = files[case % 3].clone().into_bytes();
        for _ in 0..random.random_range(1..=3) {
            let at = random.random_range(0..bytes.len());
            let byte = *b"0123456789 \n!\x00\x01\x02\x03\x80\xff".choose(&mut random).unwrap();
            match random.random_range(0..4) {
                0 => bytes.insert(at, byte),
                1 => drop(bytes.remove(at)),
                _ => bytes[at] = byte,
            }
        }
        let reply = Reply::parse(&bytes, specification.automaton(), &limits);
        let Ok(Reply::Controller { circuit, .. }) = reply else { continue };
        let expected = is_met(specification.automaton(), Some(&circuit)).unwrap();
        let verified = specification.audit(circuit, &limits).unwrap();
        assert_eq!(Finding::of(&verified).unwrap().claim.is_positive(), expected, "{bytes:?}");
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
