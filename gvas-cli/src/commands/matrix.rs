#[derive(clap::Args)]
pub struct Matrix {}

impl Matrix {
    pub fn run(self, _: &mut crate::terminal::Out) -> anyhow::Result<super::Status> {
        anyhow::bail!("this command is not built yet")
    }
}
