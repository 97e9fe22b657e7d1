//! The `yomikiri` binary.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
