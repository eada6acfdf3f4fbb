//! The `gvas` command, with the built-in packs.

fn main() -> std::process::ExitCode {
    gvas_cli::run(gvas_runtime::Codec::built_in())
}
