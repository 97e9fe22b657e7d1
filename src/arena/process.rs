//! A child process that cannot outlive its owner, and the CPU time that it used.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

pub(super) struct Process {
    /// `None` once it has been reaped, after which its id may be another process's.
    child: Option<Child>,
    warden: Option<Child>,
    cpu_time: Duration,
}

impl Process {
    pub(super) fn spawn(
        mut command: Command,
    ) -> io::Result<(Process, ChildStdin, ChildStdout, ChildStderr)> {
        let mut process =
            Process { child: None, warden: guard(&mut command)?, cpu_time: Duration::ZERO };
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = process.child.insert(command.spawn()?);
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        Ok((process, stdin, stdout, stderr))
    }

    /// Waits up to `grace` for the process to exit, then kills it and all that it started.
    /// Returns its status if it exited by itself.
    pub(super) fn stop(&mut self, grace: Duration) -> Option<ExitStatus> {
        let mut status = None;
        if let Some(mut child) = self.child.take() {
            let exited = wait_for(&mut child, grace);
            status = exited.map(|exit| exit.status);
            let ended = exited.or_else(|| child.kill().and_then(|()| child.wait4()).ok());
            self.cpu_time = ended.map(|e| e.rusage.utime + e.rusage.stime).unwrap_or_default();
        }
        if let Some(mut warden) = self.warden.take() {
            // Waiting closes its input, which is its signal.
            let _ = warden.wait();
        }
        status
    }

    /// User and system time of all threads, and of the children it waited for. Zero until stopped.
    pub(super) fn cpu_time(&self) -> Duration {
        self.cpu_time
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop(Duration::ZERO);
    }
}

fn wait_for(child: &mut Child, grace: Duration) -> Option<ResUse> {
    let start = Instant::now();
    loop {
        match child.try_wait4() {
            Ok(None) if start.elapsed() < grace => sleep(Duration::from_millis(1)),
            exit => return exit.ok().flatten(),
        }
    }
}

/// Puts `command` in a new process group, led by a warden that kills the group when its input
/// closes. That reaches an engine behind a wrapper script, and works even if we are killed.
#[cfg(unix)]
fn guard(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let warden = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP TERM; read -r line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    command.process_group(warden.id().cast_signed());
    Ok(Some(warden))
}

#[cfg(not(unix))]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
