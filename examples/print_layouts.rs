//! Prints the text of `schema/layouts.lock`. `cargo regenerate` runs this.

fn main() {
    print!("{}", gvas_runtime::__private::lock_text());
}
