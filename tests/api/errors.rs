use crate::world;
use gvas_runtime::file::{Backup, Staged};
use gvas_runtime::{Error, ErrorKind, ReadOptions, Remedy, Save};
use std::error::Error as _;
use std::{fs, io};

struct Failing;

impl io::Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::TimedOut, "the line went dead"))
    }
}

#[test]
fn an_io_error_keeps_its_kind_and_its_source() {
    let error = Save::from_reader(Failing).unwrap_err().clone();
    assert_eq!((error.kind(), error.io_kind()), (ErrorKind::Io, Some(io::ErrorKind::TimedOut)));
    let source: &io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.to_string(), "the line went dead");

    assert_eq!(Save::open("no such file.sav").unwrap_err().io_kind(), Some(io::ErrorKind::NotFound));
    assert!(Error::new(ErrorKind::Malformed, "").source().is_none());
}

#[test]
fn a_stream_is_read_to_its_end_or_to_the_limit() {
    let file = world().to_bytes().unwrap();
    let halves = io::Read::chain(&file[..100], &file[100..]);
    assert_eq!(Save::from_reader(halves).unwrap().get("Gold").unwrap().as_i64(), Some(120));

    let mut options = ReadOptions::default();
    options.limits.inflated_bytes = 1000;
    assert_eq!(Save::from_reader_with(io::repeat(1), &options).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_remedy_is_data_and_no_flag_is_named() {
    let error = world().set("Creatures[IsTame=false].Level", 1).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::ChangeAll));
    assert_eq!(error.message(), "2 elements match; narrow the selection, or ask for all");
}

#[test]
fn a_temporary_file_that_was_left_behind_is_neither_in_the_way_nor_touched() {
    let folder = tempfile::tempdir().unwrap();
    let [target, left] = ["a.sav", "a.sav.tmp"].map(|name| folder.path().join(name));
    fs::write(&left, "left").unwrap();
    drop(Staged::new(&target, b"dropped").unwrap());
    Staged::new(&target, b"new").unwrap().commit(Backup::Skip).unwrap();
    assert_eq!([&target, &left].map(|path| fs::read_to_string(path).unwrap()), ["new", "left"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(target.metadata().unwrap().permissions(), left.metadata().unwrap().permissions());
}

#[test]
fn text_in_another_encoding_is_refused_with_its_cause() {
    let refusal = |bytes: &[u8]| gvas_runtime::text::decode(bytes).unwrap_err();
    assert_eq!(refusal(b"\xEF\xBF\xBD\n\ncaf\xE9").line(), Some(3));
    assert!(refusal(b"{\0}\0").message().contains("no byte-order mark"));
    assert!(refusal(b"\xFF\xFE{\0}").message().contains("damaged UTF-16"));
    assert_eq!(gvas_runtime::text::decode(b"\xFE\xFF\0{\0}").unwrap(), "{}");
}
