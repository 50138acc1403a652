//! `check` and `convert`, on a certificate of each game.

use crate::support::{Scratch, certamen, certamen_check};
use std::fs;

/// For each game: a certificate, its subject, and another subject of the same game.
fn specimens(scratch: &Scratch) -> [(String, String, String); 3] {
    let game = scratch.write("game.pg", "0 2 0 1;\n1 1 1 0,1;\n");
    let other = scratch.write("other.pg", "0 2 0 1;\n1 1 0 0,1;\n");
    let jobs = [
        ("parity", "solve", game.as_str(), other.as_str()),
        ("sylver", "solve", "4,11,13,14", "4,11,13"),
        ("domineering", "value", ".#|.#|..", "##.|..."),
    ];
    jobs.map(|(game, verb, subject, other)| {
        let path = scratch.path(&format!("{game}.cert"));
        certamen([game, verb, subject, "-o", &path]).exits(0);
        (path, subject.into(), other.into())
    })
}

#[test]
fn against_accepts_only_the_certificates_own_subject() {
    let scratch = Scratch::new();
    let all = specimens(&scratch);
    for (path, own, _) in &all {
        for subject in all.iter().flat_map(|(_, subject, other)| [subject, other]) {
            let run = certamen(["check", path, "--against", subject]);
            if subject == own {
                run.exits(0)
            } else {
                run.exits(1).says("rejected  against")
            };
        }
    }
}

#[test]
fn a_second_proof_that_cites_the_first_does_not_escape_against() {
    let scratch = Scratch::new();
    let (first, second) = (scratch.path("first.cert"), scratch.path("second.cert"));
    certamen(["sylver", "solve", "4,5,11", "-o", &first]).exits(0);
    certamen(["sylver", "solve", "4,5,11", "--lemmas", &first, "-o", &second]).exits(0);
    certamen(["check", &second]).exits(1).says("lemma-verified");
    certamen(["check", &first, &second, "--against", "4,5,11"]).exits(0);
    certamen(["check", &first, &second, "--against", "4,5"]).exits(1).says("against");
}

#[test]
fn conversion_goes_both_ways_and_the_name_decides_the_form() {
    let scratch = Scratch::new();
    let (json, back) = (scratch.path("form.JSON"), scratch.path("back.cert"));
    for (path, _, _) in specimens(&scratch) {
        certamen(["convert", &path, &json]).exits(0);
        certamen(["convert", &json, &back]).exits(0);
        assert_eq!(fs::read(&back).unwrap(), fs::read(&path).unwrap());

        let text = fs::read_to_string(&json).unwrap();
        let wide: Vec<u8> =
            format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let verdict = certamen(["check", &path]).exits(0).stdout;
        assert_eq!(certamen(["check", &scratch.write("wide.json", wide)]).exits(0).stdout, verdict);
        certamen(["check", &scratch.write("misnamed.cert", &text)]).exits(1).says("magic");
        let later = scratch.write("later.json", text.replace("\"version\":1", "\"version\":2"));
        certamen(["check", &later]).exits(1).says("version");
        for (at, _) in text.match_indices('{') {
            let extra = format!("{}\"trusted\":true,{}", &text[..=at], &text[at + 1..]);
            let run = certamen(["check", &scratch.write("extra.json", extra)]);
            run.exits(1).says("encoding").says("trusted");
        }
        certamen(["check", &scratch.write("two.json", text.repeat(2))]).exits(1).says("encoding");
    }
}

#[test]
fn a_true_proof_resealed_under_a_false_statement_is_rejected() {
    let scratch = Scratch::new();
    let (json, forged) = (scratch.path("form.json"), scratch.path("forged.cert"));
    let lies = [
        ("[\"odd\",\"odd\"]", "[\"even\",\"odd\"]"),
        ("[4,11,13,14]", "[4,14,19,21]"),
        ("\"equal\"", "\"less\""),
    ];
    for ((path, _, _), (truth, lie)) in specimens(&scratch).into_iter().zip(lies) {
        certamen(["convert", &path, &json]).exits(0);
        let text = fs::read_to_string(&json).unwrap();
        assert!(text.contains(truth), "{text}");
        fs::write(&json, text.replacen(truth, lie, 1)).unwrap();
        certamen(["convert", &json, &forged]).exits(0);
        let rule = certamen(["check", &forged, "--json"]).exits(1).json()["rule"].clone();
        assert_ne!(rule, "checksum");
        certamen_check([&forged]).exits(1).says(rule.as_str().unwrap());
    }
}

#[test]
fn input_that_expands_past_the_limit_is_refused() {
    use std::io::Write;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![b' '; 3 << 20]).unwrap();
    let scratch = Scratch::new();
    let path = scratch.write("game.pg.gz", packer.finish().unwrap());
    certamen(["parity", "solve", &path, "--input-limit", "1M"]).exits(2).says("--input-limit");
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let scratch = Scratch::new();
    let (absent, nowhere) = (scratch.path("absent.cert"), scratch.path("no/such/folder.cert"));
    certamen(["check", &absent]).exits(2).says("absent.cert");
    certamen(["check", &scratch.path("")]).exits(2).says("nothing to check");
    let cell = scratch.path("cell.cert");
    certamen(["domineering", "value", "(4,5)", "-o", &cell]).exits(0);
    for (subject, status, words) in [
        ("(4,5)", 0, "verified"),
        ("{(4,5)}", 0, "verified"),
        ("absent", 2, "absent: No such file"),
        ("4,,5", 2, "a number is missing"),
        ("4x", 2, "the board"),
    ] {
        certamen(["check", &cell, "--against", subject]).exits(status).says(words);
    }
    certamen(["check", &scratch.write("empty.cert", "")]).exits(1).says("magic");
    for [game, verb, subject] in [["sylver", "solve", "4,5"], ["domineering", "value", "2x2"]] {
        let run = certamen([game, verb, subject, "-o", &nowhere]).exits(2).says("folder.cert");
        assert_eq!(run.says("cannot be written").stdout, "");
    }
}
