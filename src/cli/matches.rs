use std::process::ExitCode;

#[derive(clap::Args)]
pub struct MatchArgs {}

impl MatchArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        anyhow::bail!("not implemented")
    }
}
