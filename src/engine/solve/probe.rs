//! A Monte Carlo search in which each player tries to own as much of the scene as possible. It
//! needs no goal, and proves nothing.
//!
//! Unlike the players' tree it is a graph, since local fights are full of transpositions, and it
//! lets either side fight a ko.

use rustc_hash::FxHashMap;

use super::intuition::Intuition;
use super::node::{Edge, Node, most_trusted};
use super::sampler::Sampler;
use super::scene::Scene;
use crate::board::{Board, Colour, Move, PerColour};
use crate::game::Game;
use crate::read::proof::{Convention, KO_THREATS, Line};
use crate::search::Ownership;

/// The net is asked about a position with so many visits, and has this share in its priors.
const WORTH_THE_NET: u32 = 1000;
const SAY_OF_THE_NET: f32 = 0.4;
/// However alike the playouts end, at least this share of the scene is taken to be at stake.
const LEAST_SWING: f32 = 0.15;
/// The playouts behind a forecast.
const FORECAST: usize = 96;
const VISITS_BETWEEN_ASKING: usize = 8;
/// A line is shown as far as it has so many visits, and this share of its first move's.
const WELL_READ: (u32, f32) = (24, 0.03);
const LONGEST_SHOWN: usize = 40;
const MOST_TEMPTING: usize = 5;
/// The visits that a prior counts for when a proof asks for advice.
const TRUST_IN_PRIORS: f32 = 30.0;

/// What is expected after some first move.
pub(super) struct Forecast {
    pub moves: Vec<Move>,
    /// For the first player. Success and failure are usually about 1 apart.
    pub value: f32,
    /// Who first spends a ko threat.
    pub first_threat: Option<Colour>,
    /// The position after the moves.
    pub board: Board,
    pub ownership: Ownership,
}

pub(super) struct Probe<'a> {
    scene: &'a Scene,
    pub intuition: Intuition,
    sampler: Sampler<'a>,
    /// The scene's, with a komi that suits the net.
    game: Game,
    /// The root is first.
    nodes: Vec<Node>,
    places: FxHashMap<u64, usize>,
    /// How many more edges there is memory for, each with the node that it leads to.
    room: usize,
    /// The moves from the root to the position being read.
    path: Vec<Move>,
    /// The difference between a good and a bad playout.
    swing: f32,
}

impl<'a> Probe<'a> {
    pub fn new(scene: &'a Scene, mut intuition: Intuition, bytes: usize) -> Probe<'a> {
        let (mut game, mut sampler) = (scene.game.clone(), Sampler::new(scene));
        game.komi = intuition.even_komi(&game);
        let swing = sampler.survey().swing.max(LEAST_SWING * scene.worth_of(scene.region));
        let room = bytes / (size_of::<Edge>() + size_of::<Node>());
        let (nodes, places, path) = Default::default();
        let mut probe = Probe { scene, intuition, sampler, game, nodes, places, room, path, swing };
        let mut start = probe.start();
        let root = probe.place_of(&start);
        (0..Node::EXPANDS_AFTER).for_each(|_| _ = probe.visit(&mut start, root, None));
        probe.expand(&start, root);
        probe.ask_the_net(&start, root);
        probe
    }

    /// Reads the position, or only one first move, a little and then until it is time to stop.
    pub fn think(&mut self, opening: Option<Move>, stop: &dyn Fn() -> bool) {
        let (mut line, forced) =
            (self.start(), opening.and_then(|first| self.nodes[0].edge(first)));
        loop {
            (0..VISITS_BETWEEN_ASKING).for_each(|_| _ = self.visit(&mut line, 0, forced));
            if stop() {
                return;
            }
        }
    }

    pub fn visits(&self) -> u32 {
        self.nodes[0].visits
    }

    /// What the first player seems to get of the scene's worth, less what the other does.
    pub fn lead(&self) -> f32 {
        self.nodes[0].value * self.swing
    }

    /// The best first move so far. It is a pass only if no stone has been tried.
    pub fn choice(&self) -> Move {
        most_trusted(self.first_stones()).map_or(Move::Pass, |edge| edge.played)
    }

    /// The first moves that looked best before reading or after it.
    pub fn tempting(&self) -> Vec<Move> {
        let appeal = |edge: &Edge| edge.prior + edge.visits as f32 / self.visits() as f32;
        let mut edges: Vec<&Edge> = self.first_stones().collect();
        edges.sort_by(|one, other| appeal(other).total_cmp(&appeal(one)));
        edges.iter().take(MOST_TEMPTING).map(|edge| edge.played).collect()
    }

    /// Panics if the `opening` is illegal or outside the scene's region.
    pub fn forecast(&mut self, opening: Move) -> Forecast {
        let (mut line, mut ownership) = (self.start(), Ownership::default());
        let nth = self.nodes[0].edge(opening).expect("the opening is a move of the scene");
        for _ in 0..FORECAST {
            self.visit(&mut line, 0, Some(nth));
            ownership.record(&self.sampler.finished);
        }
        let Edge { value, visits, .. } = self.nodes[0].edges[nth];
        let well_read = WELL_READ.0.max((WELL_READ.1 * visits as f32) as u32);
        let (mut moves, mut next, mut first_threat) = (Vec::new(), Some(opening), None);
        while let Some(played) = next.filter(|_| moves.len() < LONGEST_SHOWN) {
            first_threat = first_threat.or(line.retakes(played).then_some(line.mover()));
            line = line.extended(played);
            moves.push(played);
            let node = self.node(&line).filter(|_| line.repeated_ply().is_none());
            let edge = node.and_then(|node| most_trusted(node.edges.iter()));
            next = edge
                .filter(|edge| edge.visits >= well_read || moves.len() == 1)
                .map(|edge| edge.played);
        }
        Forecast { moves, value, first_threat, board: line.board().clone(), ownership }
    }

    /// The chance that each move is best, by the search if it has been there and else at a glance.
    pub fn chances(&self, board: &Board, mover: Colour) -> Vec<(Move, f32)> {
        let node = self.node(&line_from(board, mover)).filter(|node| !node.edges.is_empty());
        let Some(Node { edges, visits, .. }) = node else {
            return self.intuition.glance(&self.game_from(board, mover), &self.scene.region);
        };
        let total = *visits as f32 + TRUST_IN_PRIORS;
        let chance = |edge: &Edge| (edge.visits as f32 + TRUST_IN_PRIORS * edge.prior) / total;
        edges.iter().map(|edge| (edge.played, chance(edge))).collect()
    }

    /// A position with the scene's rules and the net's komi.
    pub fn game_from(&self, board: &Board, mover: Colour) -> Game {
        Game::from_position(board.clone(), mover, self.game.rules, self.game.komi)
    }

    fn start(&self) -> Line {
        line_from(self.scene.board(), self.scene.game.to_move())
    }

    fn first_stones(&self) -> impl Iterator<Item = &Edge> + Clone {
        self.nodes[0].edges.iter().filter(|edge| edge.played != Move::Pass)
    }

    fn node(&self, line: &Line) -> Option<&Node> {
        self.places.get(&line.key()).map(|&place| &self.nodes[place])
    }

    fn place_of(&mut self, line: &Line) -> usize {
        *self.places.entry(line.key()).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Goes down from the node at `place` to one playout, whose result it returns.
    fn visit(&mut self, line: &mut Line, place: usize, forced: Option<usize>) -> f32 {
        let Node { visits, ref edges, .. } = self.nodes[place];
        let is_leaf = edges.is_empty();
        let stays_a_leaf =
            is_leaf && (visits < Node::EXPANDS_AFTER || self.room == 0 || line.is_over());
        if stays_a_leaf || line.repeated_ply().is_some() {
            let sample = self.sampler.sample(line.board(), line.mover(), &self.path) / self.swing;
            if is_leaf {
                self.nodes[place].add_sample(sample);
            }
            return sample;
        } else if is_leaf {
            self.expand(line, place);
        } else if visits == WORTH_THE_NET && place != 0 {
            self.ask_the_net(line, place);
        }
        let nth = forced.unwrap_or_else(|| self.nodes[place].most_urgent(place == 0));
        let played = self.nodes[place].edges[nth].played;
        self.path.push(played);
        let (sample, value) = line.after(played, |line| {
            let child = self.place_of(line);
            (-self.visit(line, child, None), -self.nodes[child].value)
        });
        self.path.pop();
        self.sampler.sequel.prepend(line.ply(), played);
        self.nodes[place].update(nth, value, sample, self.sampler.sequel.relevance(line.ply()));
        sample
    }

    fn expand(&mut self, line: &Line, place: usize) {
        let region = &self.scene.region;
        let chances = self.at_end_of_path(|intuition, game| intuition.glance(game, region));
        let node = &mut self.nodes[place];
        node.expand(line, line.moves(region));
        node.hear(line, &chances, 1.0);
        self.room = self.room.saturating_sub(node.edges.len());
    }

    fn ask_the_net(&mut self, line: &Line, place: usize) {
        let chances = self.at_end_of_path(Intuition::look);
        self.nodes[place].hear(line, &chances, SAY_OF_THE_NET);
    }

    /// Shows the position being read with the moves that led there, which tell what is urgent.
    fn at_end_of_path<R>(&mut self, show: impl FnOnce(&mut Intuition, &Game) -> R) -> R {
        for &played in &self.path {
            self.game.force(self.game.to_move(), played).expect("the path is on empty points");
        }
        let result = show(&mut self.intuition, &self.game);
        self.path.iter().for_each(|_| _ = self.game.undo());
        result
    }
}

fn line_from(board: &Board, mover: Colour) -> Line {
    Line::new(board, mover, PerColour([KO_THREATS; 2]), Convention::Fight { defender: None })
}
