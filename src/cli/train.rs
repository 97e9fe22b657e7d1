use std::process::ExitCode;

#[derive(clap::Args)]
pub struct TrainArgs {}

impl TrainArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        anyhow::bail!("not implemented")
    }
}
