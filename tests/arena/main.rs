//! `yomikiri match` and `yomikiri regress`, run on mock engines written in the shell.
#![cfg(unix)]

mod matches;
mod regress;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A folder to work in.
struct Scratch(TempDir);

/// What a run printed.
#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Scratch {
    fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// Writes the engine `sh NAME.sh`, which logs its commands to `NAME.log`. `arms` are shell
    /// `case` arms for the commands, with the arguments in `$args`. Otherwise it passes and agrees.
    fn engine(&self, name: &str, arms: &str) {
        let script = format!(
            r#"ok() {{ printf '= %s\n\n' "$*"; }}
            no() {{ printf '? %s\n\n' "$*"; }}
            hang() {{ sleep 60 & echo $! >> {name}.pid; wait; }}
            while read -r command args; do
                echo $command $args >> {name}.log
                case $command in
                    {arms}
                    name) ok {name};;
                    genmove) ok pass;;
                    quit) ok; exit;;
                    *) ok;;
                esac
            done"#
        );
        self.write(&format!("{name}.sh"), script);
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yomikiri"));
        command.current_dir(&self.0).args(shlex::split(arguments).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|o| String::from_utf8(o).unwrap());
        Run { status: output.status.code(), out, err }
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(20), "waited in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Waits for the end of the processes that a mock's `hang` started.
#[track_caller]
fn assert_all_end(ids: &str) {
    assert!(!ids.is_empty());
    for id in ids.lines() {
        wait_until(|| {
            let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
            state.is_empty() || state.trim_ascii().starts_with(b"Z")
        });
    }
}
