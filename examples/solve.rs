//! Solves the problem in an SGF file: `cargo run --release --example solve -- problem.sgf`.

use yomikiri::engine::solve::{Problem, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: solve FILE.sgf")?;
    let problem = Problem::from_record(&yomikiri::sgf::read_file(path.as_ref())?[0], 1)?;
    let solution = Solver::default().solve(&problem)?;
    println!("{solution}\n{}", solution.to_sgf(&problem));
    Ok(())
}
