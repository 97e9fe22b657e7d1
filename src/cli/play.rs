use std::process::ExitCode;

#[derive(clap::Args)]
pub struct PlayArgs {}

impl PlayArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        anyhow::bail!("not implemented")
    }
}
