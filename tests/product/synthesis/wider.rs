//! Spot's second opinion on the published automata.

use crate::support::{Scratch, certamen, certamen_check, in_repository, in_shared, run};
use assert_cmd::Command;
use certamen::Limits;
use certamen::parity::synthesis::{Reply, Specification};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn realizable() -> Vec<String> {
    let folder = in_shared("parity/corpus/ehoa");
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = expected.lines().filter_map(|row| row.split_once("\tyes\t"));
    let paths = Vec::from_iter(rows.map(|(name, _)| folder.join(name).display().to_string()));
    assert!(paths.len() > 5);
    paths
}

/// Spot's verdict on each specification and controller.
fn by_spot(pairs: &[(String, String)]) -> Vec<String> {
    let lines =
        String::from_iter(pairs.iter().map(|(file, controller)| format!("{file}\t{controller}\n")));
    let script = in_repository("tests/product/synthesis/verdicts.py");
    let printed = run(Command::new("spot-python").arg(script).write_stdin(lines)).exits(0).stdout;
    printed.lines().map(String::from).collect()
}

#[test]
#[ignore = "needs Spot, and reads ../shared"]
fn spot_confirms_each_controller() {
    let (scratch, mut pairs) = (Scratch::new(), Vec::new());
    for (number, file) in realizable().into_iter().enumerate() {
        let proof = scratch.path("proof.cert");
        for format in ["aag", "hoa"] {
            let path = scratch.path(&format!("{number}.{format}"));
            certamen(["parity", "solve", &file, "--controller", &path, "-o", &proof]).exits(0);
            pairs.push((file.clone(), path));
        }
        certamen_check([&proof, "--against", &file]).exits(0);
    }
    assert_eq!(by_spot(&pairs), vec!["correct"; pairs.len()]);
}

/// The circuit with one operand of one gate negated, or replaced by an earlier literal.
fn mutant(circuit: &str, random: &mut ChaCha8Rng) -> Option<String> {
    let mut lines = Vec::from_iter(circuit.lines().map(String::from));
    let numbers = |line: &str| Vec::from_iter(line.split(' ').flat_map(str::parse::<usize>));
    let [_, inputs, latches, outputs, gates @ (1..)] = numbers(&lines[0])[..] else { return None };
    let line = &mut lines[1 + inputs + latches + outputs + random.random_range(0..gates)];
    let (mut gate, operand) = (numbers(line), random.random_range(1..=2));
    let other = random.random_range(2..gate[0]);
    gate[operand] =
        if other == gate[operand] || random.random() { gate[operand] ^ 1 } else { other };
    *line = format!("{} {} {}", gate[0], gate[1], gate[2]);
    Some(lines.join("\n") + "\n")
}

#[test]
#[ignore = "needs Spot, and reads ../shared"]
fn spots_circuits_pass_and_a_thousand_changed_ones_get_spots_verdict() {
    let (scratch, limits, mut circuits) = (Scratch::new(), Limits::default(), Vec::new());
    for file in realizable() {
        let synthesize = |flags: &[&str]| {
            let answer =
                run(Command::new("ltlsynt").arg(format!("--from-pgame={file}")).args(flags));
            let path = scratch.write("answer", &answer.exits(0).stdout);
            certamen(["parity", "audit", &file, &path]).exits(0);
            std::fs::read_to_string(path).unwrap().replace("REALIZABLE\n", "")
        };
        let specification = Specification::parse(&std::fs::read_to_string(&file).unwrap(), &limits);
        synthesize(&[]);
        circuits.push((specification.unwrap(), synthesize(&["--aiger"]), file));
    }
    let (mut random, mut pairs, mut ours) = (ChaCha8Rng::seed_from_u64(1), Vec::new(), Vec::new());
    while pairs.len() < 1000 {
        let chosen = random.random_range(0..circuits.len());
        let (specification, circuit, file) = &mut circuits[chosen];
        let Some(changed) = mutant(circuit, &mut random) else { continue };
        let reply = Reply::parse(changed.as_bytes(), specification.automaton(), &limits).unwrap();
        ours.push(specification.judge(reply, &limits).unwrap().0.name());
        pairs.push((file.clone(), scratch.write(&format!("{}.aag", pairs.len()), changed)));
    }
    assert_eq!(by_spot(&pairs), ours);
    assert!(ours.contains(&"correct") && ours.contains(&"wrong"));
}
