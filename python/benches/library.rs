//! The library's side of `small.py`: solves the position on each line of standard input, and prints
//! in how many the second player, or at vertex 0 Even, wins.

use certamen::{Error, Limits, domineering, parity, sylver};

fn is_counted(game: &str, line: &str) -> Result<bool, Error> {
    let limits = &Limits::default();
    Ok(match game {
        "sylver" => {
            let verified = sylver::solve(&line.parse()?, &Default::default(), limits)?;
            sylver::Answer::of(&verified).is_some_and(|answer| answer.outcome == sylver::Outcome::P)
        }
        "domineering" => {
            let verified = domineering::value(&domineering::Board::parse(line)?, limits)?;
            let outcome = domineering::Answer::of(&verified).and_then(|answer| answer.outcome());
            outcome == Some(domineering::Outcome::P)
        }
        _ => {
            let game = parity::parse(line, Default::default(), limits)?;
            let verified = parity::solve(game, Default::default(), limits)?;
            let winner = parity::Answer::of(&verified).and_then(|answer| answer.winner(0));
            winner == Some(parity::Player::Even)
        }
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = std::env::args().nth(1).ok_or("name a game")?;
    let mut count = 0;
    for line in std::io::stdin().lines() {
        count += usize::from(is_counted(&game, &line?)?);
    }
    println!("{count}");
    Ok(())
}
