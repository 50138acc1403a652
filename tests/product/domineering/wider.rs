//! The reference tables: values from cgt, and outcomes from the literature.

use super::generated::{board, limits, value_of};
use crate::support::in_shared;
use certamen::domineering::{self, Answer, Board, Question, Value};

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_shared(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_listed_value() {
    let rows = rows("domineering/values.tsv");
    assert_eq!(rows.len(), 150);
    for row in rows {
        let value = value_of(&board(&row[0]));
        assert_eq!(value, Value::parse(&row[1]).unwrap(), "{}", row[0]);
        let derived = [value.outcome().to_string(), value.thermograph().temperature.to_string()];
        assert_eq!(derived, row[2..4], "{}", row[0]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_listed_outcome_up_to_64_cells() {
    let size = |row: &[String]| [0, 1].map(|at| row[at].parse::<u64>().unwrap());
    let mut rows = rows("domineering/outcomes.tsv");
    rows.retain(|row| size(row).iter().product::<u64>() <= 64);
    assert!(rows.len() > 150);
    for row in rows {
        let [height, width] = size(&row);
        let verified = domineering::solve(
            &Board::rectangle(height, width).unwrap(),
            Question::Outcome,
            &limits(),
        );
        let outcome = Answer::of(&verified.unwrap()).unwrap().outcome().unwrap();
        assert_eq!(outcome.to_string(), row[2], "{height}x{width}");
    }
}
