//! Ko threats. Answering one needs nothing special: the count weighs the answer against the ko.

use super::count::Ledger;
use super::{Argument, Reason};
use crate::analysis::Analysis;
use crate::board::Colour;
use crate::read::Reader;

/// Winning a ko takes this many moves, so each is worth a share of its stake.
const MOVES_TO_WIN: f32 = 1.5;

/// What a ko that `by` may not retake yet is worth: the gain of retaking it, and of what that threatens.
pub fn banned_ko(analysis: &Analysis, by: Colour, reader: &mut Reader) -> Option<f32> {
    let ko = analysis.board().ko().filter(|ko| ko.banned == by)?;
    let (retaken, mut arguments) =
        (analysis.after_retaking(by, ko.point, reader).ok()?, Vec::new());
    Ledger::new(analysis, &retaken, by, ko.point).settle(&mut arguments);
    Some(arguments.iter().map(|argument| argument.points).sum::<f32>().max(1.0) / MOVES_TO_WIN)
}

/// Makes a ko threat of a move whose follow-up is worth as much as the ko. A threat far larger
/// than that is better kept for another one.
pub fn weigh_threat(ko: f32, arguments: &mut Vec<Argument>) {
    let threat = arguments.iter().find(|argument| argument.reason.is_threat());
    if let Some(size) = threat.map(|threat| threat.points).filter(|&size| size >= ko) {
        arguments.push(Argument { reason: Reason::KoThreat, points: ko * (ko / size).powf(0.1) });
    }
}
