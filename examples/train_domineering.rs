//! Makes the weights with which the Domineering search orders its moves.
//!
//! `cargo run --release --example train_domineering -- src/domineering/search/weights`

use certamen::domineering::RECIPES;
use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("name the folder to write to"));
    RECIPES.iter().try_for_each(|recipe| std::fs::write(folder.join(recipe.file), recipe.train()))
}
