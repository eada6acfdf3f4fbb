#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gvas_fuzz::packs::rama(bytes));
