//! Positions and their invariants, against the definitions.

use super::positions::{Finite, position};
use crate::oracles::sylver::{after, legal_moves, sums};
use crate::support::property;
use certamen::sylver::{self, Position};

#[test]
fn invariants_follow_their_definitions() {
    fn agrees(Finite(numbers): Finite) {
        let (position, legal) = (position(&numbers), legal_moves(&numbers).unwrap());
        let (largest, is_sum) = (*legal.last().unwrap(), |n: u32| !legal.contains(&n));
        assert_eq!(position.legal_moves().collect::<Vec<_>>(), legal);
        assert_eq!(
            (position.frobenius(), position.genus()),
            (Some(largest.into()), Some(legal.len() as u64))
        );

        let members = (1..200).filter(|&n| is_sum(n));
        let minimal: Vec<u32> =
            members.filter(|&n| !(1..n).any(|a| is_sum(a) && is_sum(n - a))).collect();
        assert_eq!(position.generators(), minimal);
        let apery = (0..200).filter(|&n| is_sum(n) && (n < minimal[0] || !is_sum(n - minimal[0])));
        assert_eq!(position.apery_set(), apery.map(u64::from).collect::<Vec<_>>());

        let ends = legal.iter().filter(|&&n| after(&legal, n).len() == legal.len() - 1);
        let ends: Vec<u64> = ends.map(|&n| n.into()).collect();
        assert_eq!((position.is_ender(), position.ends()), (ends.len() == 1, ends));
        let mirrors = |n: u32| is_sum(n) != is_sum(largest - n);
        assert_eq!(position.is_symmetric(), (0..=largest).all(mirrors));
        let pseudo = largest % 2 == 0 && (0..=largest).all(|n| n == largest / 2 || mirrors(n));
        assert_eq!(position.is_pseudo_symmetric(), pseudo);
    }
    property(300, 100, agrees as fn(Finite));
}

#[test]
fn a_multiple_of_a_position_has_the_multiples_as_members() {
    fn agrees(Finite(numbers): Finite, factor: u8) {
        let factor = u32::from(factor % 6) + 2;
        let multiples: Vec<u32> = numbers.iter().map(|n| n * factor).collect();
        let scaled = position(&multiples);
        assert_eq!((scaled.gcd(), scaled.genus(), scaled.ends()), (factor, None, vec![]));
        assert_eq!((0..400).map(|n| scaled.contains(n)).collect::<Vec<_>>(), sums(&multiples, 400));
        assert_eq!(scaled.quotient(), position(&numbers));
    }
    property(100, 100, agrees as fn(Finite, u8));
}

/// The counts are OEIS A007323.
#[test]
fn the_tree_holds_each_semigroup_once() {
    let all: std::collections::BTreeSet<Position> = Position::up_to_genus(10).collect();
    let count = |genus| all.iter().filter(|position| position.genus() == Some(genus)).count();
    assert_eq!((0..=10).map(count).collect::<Vec<_>>(), [1, 1, 2, 4, 7, 12, 23, 39, 67, 118, 204]);
    assert_eq!(Position::up_to_genus(10).count(), all.len());
}

#[test]
fn a_position_may_be_typed_in_many_ways() {
    let typed = [
        "4,11,13,14",
        "{4, 11, 13, 14}",
        "4 11 13 14",
        "\u{feff}14;13;11;4\r\n",
        "⟨4,\u{a0}11,13,14⟩",
        "[8,4,4,15,14,13,11,]",
        "+4\t011\n13 14",
    ];
    for text in typed {
        assert_eq!(sylver::parse(text).unwrap().generators(), [4, 11, 13, 14], "{text:?}");
    }
    for text in [" { } ", "∅", "[  ]", r"$\emptyset$"] {
        assert_eq!(sylver::parse(text).unwrap(), Position::default(), "{text:?}");
    }
}

#[test]
fn ranges_and_the_glyphs_of_papers_are_read_rightly_or_refused() {
    let reads = |text: &str, generators: &[u32]| {
        assert_eq!(sylver::parse(text).unwrap().generators(), generators, "{text:?}");
    };
    for text in [
        "[ 5 .. 9 ]",
        "[9,8..5];",
        "NumericalSemigroup([5..9]);;",
        "{5, …, 9}",
        "\u{3008}5,\u{2009}6, . . . , 9\u{3009}",
        r"$\langle 5, \ldots, 9 \rangle$",
        "\\{5,\u{200b}6,7,8,9\\}",
    ] {
        reads(text, &[5, 6, 7, 8, 9]);
    }
    reads("[5, 7 .. 11]", &[5, 7, 9, 11]);
    reads("{4, 9, 10, ..., 12}", &[4, 9, 10, 11]);
    for (text, cause) in [
        ("[5, 7 .. 10]", "steps of 2 from 7 do not reach 10"),
        ("[5, 5 .. 9]", "steps of 0"),
        ("[9 .. 5]", "do not reach 5"),
        ("[5 .. 4000000000]", "past the limit"),
        ("5..9", "a range is written"),
        ("[4, 5, 7 .. 11]", "a range is written"),
        ("{4, 9, …, 14}", "not clear"),
        ("{4, 5, …}", "not clear"),
        ("4, 5²", "not a whole number"),
    ] {
        let message = sylver::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
