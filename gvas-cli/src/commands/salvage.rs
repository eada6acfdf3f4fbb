#[derive(clap::Args)]
pub struct Salvage {}

impl Salvage {
    pub fn run(self, _: &mut crate::terminal::Out) -> anyhow::Result<super::Status> {
        anyhow::bail!("this command is not built yet")
    }
}
