//! Putting a suite's questions to an engine.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use super::suite::{Expectation, Step};
use super::{Case, Report, SetUpError, Status, Suite};
use crate::arena::{Client, CommandLine, Fault, Shard};

/// Commands that change nothing. Any other is sent even when its case is not chosen, because
/// later cases may build on it.
const QUERIES: &str = "aa_confirm_safety accuratelib all_legal analyze_semeai \
    analyze_semeai_after_move attack attack_either block_off break_in combination_attack \
    combination_defend connect defend defend_both disconnect does_attack does_defend does_surround \
    dragon_data dragon_status dragon_stones estimate_score eval_eye experimental_score final_score \
    final_status final_status_list gg_genmove initial_influence is_legal is_surrounded \
    ladder_attack move_reasons owl_attack owl_connection_defends owl_defend owl_does_attack \
    owl_does_defend owl_substantial owl_threaten_attack owl_threaten_defense reg_genmove \
    restricted_genmove same_dragon showboard tactical_analyze_semeai top_moves top_moves_black \
    top_moves_white unconditional_status worm_data";
/// Commands that start a position afresh.
const NEW_POSITIONS: &str = "boardsize clear_board loadsgf";
/// Commands that change the position and nothing else.
const MOVES: &str = "black fixed_handicap genmove gg-undo gogui-play_sequence gogui-setup \
    place_free_handicap play popgo set_free_handicap tryko trymove undo white";

fn is_among(names: &str, step: &Step) -> bool {
    names.split(' ').any(|name| name == step.name())
}

/// A case's id, or a range of them such as `10-20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ids(RangeInclusive<u64>);

impl FromStr for Ids {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Ids, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Ids(first..=last)),
            _ => Err("expected an id, or a range such as 10-20"),
        }
    }
}

/// Which cases to run, and on what.
#[derive(Clone, Debug)]
pub struct Options {
    /// The engine under test.
    pub engine: CommandLine,
    /// The longest wait for one reply.
    pub timeout: Duration,
    /// Chooses among a file's cases by their order.
    pub shard: Shard,
    /// Chooses among them by id, unless it is empty.
    pub only: Vec<Ids>,
}

impl Suite {
    /// How many cases [`run`](Self::run) will judge.
    pub fn count_cases(&self, options: &Options) -> usize {
        self.chosen(options).count()
    }

    /// Runs the chosen cases with the engine in the suite's folder, and calls `progress` after
    /// each. An engine that crashes or hangs is restarted; it is an error if that fails.
    pub fn run(&self, options: &Options, progress: impl Fn()) -> Result<Report, Fault> {
        let mut report = Report { file: self.path.display().to_string(), ..Report::default() };
        let mut session = Session::new(self, options);
        // The line whose failure left the engine in the wrong position.
        let mut broken_at = None;
        let mut chosen = self.chosen(options).peekable();
        for step in &self.steps {
            if chosen.peek().is_none() {
                break;
            }
            let is_chosen = chosen.next_if(|case| case.line == step.line).is_some();
            if is_among(NEW_POSITIONS, step) {
                broken_at = None;
            }
            match (&step.expectation, broken_at) {
                (Some(expectation), _) if is_chosen => {
                    let reply = match broken_at {
                        None => Ok(session.send(step)?),
                        Some(line) => Err(format!("no answer: the set-up failed at line {line}")),
                    };
                    report.cases.push(judge(step, expectation, reply));
                    progress();
                }
                (Some(_), _) if is_among(QUERIES, step) => {}
                (Some(_), _) => drop(session.send(step)?),
                (None, _) => {
                    let Err(fault) = session.send(step)? else { continue };
                    let error = format!("`{}`: the engine {fault}", step.command);
                    report.set_up_errors.push(SetUpError { line: step.line, error });
                    if is_among(NEW_POSITIONS, step) || is_among(MOVES, step) {
                        broken_at.get_or_insert(step.line);
                    }
                }
            }
        }
        session.stop();
        report.cpu_seconds = session.cpu_time.as_secs_f64();
        Ok(report)
    }

    fn chosen(&self, options: &Options) -> impl Iterator<Item = &Step> {
        let is_listed = |step: &&Step| {
            let lists = |Ids(range): &Ids| step.id.is_some_and(|id| range.contains(&id));
            options.only.is_empty() || options.only.iter().any(lists)
        };
        let cases = self.steps.iter().filter(|step| step.expectation.is_some()).enumerate();
        cases.filter_map(|(n, step)| options.shard.contains(n).then_some(step)).filter(is_listed)
    }
}

type Reply = Result<String, Fault>;

/// `reply` is the engine's, or else the reason why it was not asked.
fn judge(step: &Step, expectation: &Expectation, reply: Result<Reply, String>) -> Case {
    let (is_right, actual) = match reply {
        Ok(Ok(text)) => (Some(expectation.accepts(&text)), text),
        Ok(Err(Fault::Refused(text))) => (Some(false), format!("? {text}")),
        Ok(Err(fault)) => (None, format!("no answer: the engine {fault}")),
        Err(reason) => (None, reason),
    };
    let status = match (is_right, expectation.is_known_failure) {
        (Some(true), false) => Status::Pass,
        (Some(true), true) => Status::UnexpectedPass,
        (Some(false), true) => Status::ExpectedFailure,
        _ => Status::UnexpectedFailure,
    };
    let (command, expected) = (step.command.clone(), expectation.text.clone());
    Case { id: step.id, line: step.line, command, expected, actual, status }
}

/// An engine that is brought back to its state whenever it dies.
struct Session<'a> {
    suite: &'a Suite,
    options: &'a Options,
    client: Option<Client>,
    /// The commands that made that state.
    history: Vec<&'a Step>,
    cpu_time: Duration,
}

impl<'a> Session<'a> {
    fn new(suite: &'a Suite, options: &'a Options) -> Session<'a> {
        Session { suite, options, client: None, history: Vec::new(), cpu_time: Duration::ZERO }
    }

    /// The outer error means that the engine cannot be started or restored.
    fn send(&mut self, step: &'a Step) -> Result<Reply, Fault> {
        let client = match &mut self.client {
            Some(client) => client,
            None => self.client.insert(self.restore()?),
        };
        let reply = client.ask(&step.command, self.options.timeout);
        if !client.is_running() {
            self.stop();
        }
        if reply.is_ok() && !is_among(QUERIES, step) {
            if step.name() == "loadsgf" {
                self.history.retain(|old| old.name() != "loadsgf" && !is_among(MOVES, old));
            }
            self.history.push(step);
        }
        Ok(reply)
    }

    fn restore(&self) -> Result<Client, Fault> {
        let folder = self.suite.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut client = Client::start(&self.options.engine, folder)?;
        // `name` tells a program that is no engine from an engine that fails on a case.
        for command in ["name"].into_iter().chain(self.history.iter().map(|step| &*step.command)) {
            if let Err(fault) = client.ask(command, self.options.timeout)
                && !client.is_running()
            {
                return Err(fault);
            }
        }
        Ok(client)
    }

    fn stop(&mut self) {
        self.cpu_time += self.client.take().map(Client::quit).unwrap_or_default();
    }
}
