//! Reads commands in batches of whole lines.
//!
//! The thread that runs the commands also reads them, because waking a second thread for each line
//! costs more than most commands do. Only while a command thinks is the source lent to a watcher,
//! which looks out for `# interrupt` and hands the source back after its next read.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use super::request::is_interrupt;
use crate::engine::Interrupt;

pub const BUFFER_BYTES: usize = 64 * 1024;
/// The watcher stops this many batches ahead, so that an endless script cannot fill the memory.
const MOST_BATCHES_AHEAD: usize = 256;

/// Whole lines, or `None` at the end of the input.
type Batch = io::Result<Option<String>>;

struct Source {
    reader: BufReader<Box<dyn Read + Send>>,
    interrupt: Interrupt,
    has_ended: bool,
}

impl Source {
    /// Waits for a line, and returns it with all the whole lines that arrived with it.
    fn read(&mut self) -> Batch {
        let mut bytes = Vec::new();
        self.has_ended = self.has_ended || self.reader.read_until(b'\n', &mut bytes)? == 0;
        if self.has_ended {
            return Ok(None);
        }
        let waiting = self.reader.buffer();
        let whole = waiting.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        bytes.extend_from_slice(&waiting[..whole]);
        self.reader.consume(whole);
        bytes.retain(|&byte| !byte.is_ascii_control() || byte == b'\n' || byte == b'\t');
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned());
        // Each request stands until the session reaches its line, so it hurries the commands sent
        // before it and no others.
        if text.contains('#') {
            text.lines().filter(|line| is_interrupt(line)).for_each(|_| self.interrupt.request());
        }
        Ok(Some(text))
    }
}

struct State {
    /// `None` while the watcher has it.
    source: Option<Source>,
    read_ahead: VecDeque<Batch>,
    is_thinking: bool,
}

impl State {
    fn needs_watching(&self, source: &Source) -> bool {
        self.is_thinking && !source.has_ended && self.read_ahead.len() < MOST_BATCHES_AHEAD
    }
}

#[derive(Clone)]
pub struct Input {
    state: Arc<Mutex<State>>,
    arrival: Arc<Condvar>,
}

const UNPOISONED: &str = "nothing panics while holding the input";

impl Input {
    pub fn new(reader: impl Read + Send + 'static, interrupt: Interrupt) -> Input {
        let reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(reader) as Box<_>);
        let source = Some(Source { reader, interrupt, has_ended: false });
        let state = State { source, read_ahead: VecDeque::new(), is_thinking: false };
        Input { state: Arc::new(Mutex::new(state)), arrival: Arc::default() }
    }

    /// Waits for at least one line. Control characters other than tab and LF are gone from it.
    pub fn next_batch(&self) -> Batch {
        let mut state = self.lock();
        loop {
            if let Some(batch) = state.read_ahead.pop_front() {
                return batch;
            }
            if let Some(source) = &mut state.source {
                return source.read();
            }
            state = self.arrival.wait(state).expect(UNPOISONED);
        }
    }

    /// Whether the watcher has read a line, or the end of the input, that is yet to be taken.
    pub fn has_arrived(&self) -> bool {
        !self.lock().read_ahead.is_empty()
    }

    /// Runs `think` while another thread goes on reading.
    pub fn watch_during<R>(&self, think: impl FnOnce() -> R) -> R {
        let mut state = self.lock();
        state.is_thinking = true;
        if state.source.as_ref().is_some_and(|source| state.needs_watching(source))
            && let Some(source) = state.source.take()
        {
            let input = self.clone();
            std::thread::spawn(move || input.watch(source));
        }
        drop(state);
        let result = think();
        self.lock().is_thinking = false;
        result
    }

    fn watch(&self, mut source: Source) {
        loop {
            let batch = source.read();
            let mut state = self.lock();
            state.read_ahead.push_back(batch);
            self.arrival.notify_one();
            if !state.needs_watching(&source) {
                state.source = Some(source);
                return;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn an_interrupt_is_seen_while_thinking_and_no_line_is_lost() {
        let (reader, mut client) = io::pipe().unwrap();
        let interrupt = Interrupt::default();
        let input = Input::new(reader, interrupt.clone());
        input.watch_during(|| {
            client.write_all(b"name\r\n# interrupt\nvers").unwrap();
            let start = Instant::now();
            while !interrupt.is_requested() {
                assert!(start.elapsed() < Duration::from_secs(30), "the interrupt went unseen");
                std::thread::yield_now();
            }
        });
        client.write_all(b"ion\nquit").unwrap();
        drop(client);
        let text: String = std::iter::from_fn(|| input.next_batch().unwrap()).collect();
        assert_eq!(text, "name\n# interrupt\nversion\nquit");
    }
}
