//! Counting and handicap under each rule set.

use yomikiri::board::{Colour, Point, PointSet, Size};
use yomikiri::game::{Game, HandicapError, Komi, Rules, fixed_handicap};

fn points(vertices: &str) -> Vec<Point> {
    vertices.split_whitespace().map(|vertex| vertex.parse().unwrap()).collect()
}

fn score(game: &Game, dead: &str, seki: &str) -> String {
    let [dead, seki] = [dead, seki].map(|stones| PointSet::from_iter(points(stones)));
    game.count(&dead, &seki).score.to_string()
}

fn game(diagram: &str, rules: Rules) -> Game {
    Game::from_position(diagram.parse().unwrap(), Colour::Black, rules, "0.5".parse().unwrap())
}

#[test]
fn each_rule_set_gives_its_own_handicap_compensation() {
    let results = Rules::NAMED.map(|(_, rules)| {
        let mut game = Game::new(Size::new(5, 3).unwrap(), rules, Komi::default());
        game.place_handicap(&points("C1 C2 C3")).unwrap();
        points("D1 D2 D3").into_iter().for_each(|at| game.play(Colour::White, at.into()).unwrap());
        score(&game, "", "")
    });
    assert_eq!(results, ["0", "B+3.0", "B+3.0", "B+1.0", "B+3.0", "B+3.0"]);
}

#[test]
fn dead_stones_and_prisoners_count_only_under_territory_rules() {
    for (rules, as_dead) in [(Rules::CHINESE, "B+2.5"), (Rules::JAPANESE, "B+4.5")] {
        let mut game = game("O . X O .\n O . X O .\n O X X O .", rules);
        assert_eq!(score(&game, "A1 A2 A3", ""), as_dead);
        for capturing in points("B2 B3") {
            game.play(Colour::Black, capturing.into()).unwrap();
        }
        assert_eq!(game.prisoners(Colour::Black), 3);
        assert_eq!(score(&game, "", ""), "B+2.5");
    }
}

#[test]
fn eyes_in_seki_count_only_under_area_rules() {
    let diagram = ". X . O . .\n X X X O O O";
    let seki = "B2 A1 B1 C1 D2 D1 E1 F1";
    assert_eq!(score(&game(diagram, Rules::CHINESE), "", seki), "W+1.5");
    assert_eq!(score(&game(diagram, Rules::JAPANESE), "", seki), "W+0.5");
}

#[test]
fn fixed_handicaps_follow_the_protocol() {
    let place = |side, stones| {
        fixed_handicap(Size::square(side).unwrap(), stones)
            .map(|at| PointSet::from_iter(at).to_string())
    };
    assert_eq!(place(19, 3).unwrap(), "D16 Q16 D4");
    assert_eq!(place(19, 7).unwrap(), "D16 Q16 D10 K10 Q10 D4 Q4");
    assert_eq!(place(19, 8).unwrap(), "D16 K16 Q16 D10 Q10 D4 K4 Q4");
    assert_eq!(place(12, 2).unwrap(), "K10 C3");
    for (side, stones) in [(19, 1), (19, 10), (7, 5), (10, 5), (6, 2)] {
        assert_eq!(place(side, stones), Err(HandicapError::Count));
    }
}

#[test]
fn a_bad_handicap_changes_nothing() {
    let mut game = Game::new(Size::square(2).unwrap(), Rules::CHINESE, Komi::default());
    for bad in ["A1", "A1 A1", "A1 C3", "A1 A2 B1 B2"] {
        assert_eq!(game.place_handicap(&points(bad)), Err(HandicapError::Points));
    }
    game.place_handicap(&points("A1 B2")).unwrap();
    assert_eq!(game.place_handicap(&points("A2 B1")), Err(HandicapError::BoardNotEmpty));
    assert_eq!((game.handicap(), game.to_move(), game.undo()), (2, Colour::White, None));
}

#[test]
fn rules_and_komi_are_read_as_people_write_them() {
    assert_eq!(
        ["NZ", "New Zealand", "new_zealand"].map(|name| name.parse()),
        [const { Ok(Rules::NEW_ZEALAND) }; 3]
    );
    assert!("ing".parse::<Rules>().is_err());
    let printed = ["7", "5.50", "-0", "3.75"].map(|komi| komi.parse::<Komi>().unwrap().to_string());
    assert_eq!(printed, ["7.0", "5.5", "0.0", "3.75"]);
    assert!(["nan", "inf", "1e300", "six"].iter().all(|komi| komi.parse::<Komi>().is_err()));
}
