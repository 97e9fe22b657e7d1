//! Proofs of life and death, and of small boards.

use std::collections::{HashMap, HashSet};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use yomikiri::board::Colour::{Black, White};
use yomikiri::board::{Board, Colour, Point, PointSet, Size};
use yomikiri::read::benson::pass_alive;
use yomikiri::read::proof::{Enclosure, Minimax, ProofSearch, Terms, Unguided};

/// Whether Black can force the capture of the target, by marking wins backwards through every
/// situation that can be reached. It knows nothing of eyes, zones or paths.
fn is_captured(enclosure: &Enclosure, first: Colour) -> bool {
    let key = |(board, mover, passes): &(Board, Colour, u8)| {
        (board.hash(), board.ko().map(|ko| ko.point), *mover, *passes)
    };
    let start = (enclosure.board().clone(), first, 0);
    let (root, mut pending) = (key(&start), vec![start]);
    let (mut successors, mut won) = (HashMap::new(), HashSet::new());
    while let Some(situation) = pending.pop() {
        let (board, mover, passes) = &situation;
        if !board.all(White).intersects(enclosure.target()) {
            won.insert(key(&situation));
        } else if *passes < 2
            && !successors.contains_key(&key(&situation))
            && !pass_alive(board, White).stones.intersects(enclosure.target())
        {
            let mut passed = board.clone();
            let passes = if passed.set_ko(None).is_some() { 0 } else { passes + 1 };
            let played = enclosure.region().iter().filter_map(|at| {
                let mut after = board.clone();
                after.play(*mover, at).is_ok().then_some((after, mover.opponent(), 0))
            });
            let next: Vec<_> = played.chain([(passed, mover.opponent(), passes)]).collect();
            successors.insert(key(&situation), next.iter().map(key).collect::<Vec<_>>());
            pending.extend(next);
        }
    }
    loop {
        let before = won.len();
        for (situation, next) in &successors {
            let wins = next.iter().filter(|next| won.contains(*next)).count();
            if wins == next.len() || wins > 0 && situation.2 == Black {
                won.insert(*situation);
            }
        }
        if won.len() == before {
            return won.contains(&root);
        }
    }
}

#[test]
fn proofs_agree_with_trying_everything() {
    let (mut rng, mut kills) = (StdRng::seed_from_u64(7), [0; 2]);
    while kills.iter().sum::<u32>() < 200 {
        let (width, height) = [(4, 3), (6, 2), (5, 2)][rng.random_range(0..3)];
        let region = PointSet::between(Point::new(0, 0), Point::new(width - 1, height - 1));
        let stones = region.iter().filter_map(|at| {
            let is_rim = at.row() + 1 == height || at.column() + 1 == width;
            let roll = rng.random_range(0..10);
            if roll < if is_rim { 8 } else { 1 } {
                Some((White, at))
            } else {
                (roll == 9).then_some((Black, at))
            }
        });
        let board = Board::with_stones(Size::square(9).unwrap(), stones);
        let Some(largest) = board.all(White).iter().max_by_key(|&at| board.stone_count(at)) else {
            continue;
        };
        let enclosure = Enclosure::new(&board, board.stones(largest).collect(), region);
        let Some(enclosure) = enclosure.filter(|_| board.stone_count(largest) + 7 >= region.len())
        else {
            continue;
        };
        let (first, terms) =
            (Colour::BOTH[rng.random_range(0..2)], Terms { ko_winner: None, seki_lives: true });
        let winner = ProofSearch::new(&enclosure, first, terms, 1 << 20).winner(
            None,
            &mut Unguided,
            &|| false,
        );
        let dies = is_captured(&enclosure, first);
        assert_eq!(winner == Some(Black), dies, "{first} first: {:?}", enclosure.board());
        kills[usize::from(dies)] += 1;
    }
    assert!(kills.iter().all(|&count| count >= 30), "{kills:?}");
}

#[test]
fn small_boards_have_their_published_values() {
    for (size, lead) in [("2", 1), ("3x2", 0), ("3", 9), ("4x3", 4)] {
        let board = Board::new(size.parse().unwrap());
        for mover in Colour::BOTH.into_iter().take(if size == "4x3" { 1 } else { 2 }) {
            let lead = lead * mover.sign();
            assert_eq!(
                Minimax::new(&board, mover, 1 << 24).solve(&mut Unguided, &|| false),
                lead..=lead,
                "{size}"
            );
        }
    }
}
