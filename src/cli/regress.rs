use std::process::ExitCode;

#[derive(clap::Args)]
pub struct RegressArgs {}

impl RegressArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        anyhow::bail!("not implemented")
    }
}
