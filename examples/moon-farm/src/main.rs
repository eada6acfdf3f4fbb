//! The whole `gvas` command, knowing the made-up game Moon Farm.

mod pack;

fn main() -> std::process::ExitCode {
    gvas_cli::run(gvas_runtime::Codec::built_in().with(pack::pack()))
}
