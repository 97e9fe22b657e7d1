//! Plays a 9x9 game against itself, and prints the record: `cargo run --release --example play`.

use yomikiri::board::Size;
use yomikiri::engine::{Engine, Level, Options};
use yomikiri::sgf::GameTree;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options { size: Size::square(9)?, level: Level::new(2), ..Options::default() };
    let mut engine = Engine::new(options);
    engine.play_to_the_end()?;
    let mut record = GameTree::from_game(engine.game());
    record.root_mut().set("RE", engine.final_score());
    println!("{record}");
    Ok(())
}
