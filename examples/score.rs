//! Counts the games in a file: `cargo run --release --example score -- game.sgf`.

use yomikiri::engine::scoring::{SekiEyes, assess};
use yomikiri::sgf::{self, Defaults, Until};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args_os().nth(1).ok_or("usage: score FILE.sgf")?;
    for record in sgf::read_file(file.as_ref())? {
        let game = record.replay(Defaults::default(), Until::End)?;
        let assessment = assess(&game, SekiEyes::Neutral);
        println!("{}; dead stones: {}", assessment.summary(), assessment.dead);
    }
    Ok(())
}
