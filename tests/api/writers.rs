//! Two writers of one file.

use gvas_codec::bytes::*;
use gvas_codec::games::frames::crc32;
use gvas_runtime::file::{self, Backup, Staged, Transaction};
use gvas_runtime::gamepass::Store;
use gvas_runtime::{ErrorKind, Save};
use std::fs;

#[test]
fn what_was_required_is_checked_again_at_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sav");
    fs::write(&path, b"old").unwrap();
    let [mut first, mut second] = [b"one", b"two"].map(|bytes| Staged::new(&path, bytes).unwrap());
    [&mut first, &mut second].into_iter().for_each(|staged| staged.require_unchanged(b"old").unwrap());
    first.commit(Backup::Keep).unwrap();
    assert_eq!(second.commit(Backup::Keep).unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"one".to_vec(), 2));
}

#[test]
fn a_save_notices_that_its_file_was_written_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sav");
    fs::write(&path, save(&[int("Day", 1)])).unwrap();
    let mut opened = Save::open(&path).unwrap();
    // Its own writes, and those of a clone, are no one else's.
    for day in [2, 3] {
        opened.set("Day", day).unwrap();
        assert_eq!(opened.clone().write_file(&path, Backup::Skip).unwrap().warnings, []);
    }
    let of_the_game = save(&[int("Day", 9)]);
    fs::write(&path, &of_the_game).unwrap();
    for backup in [Backup::Skip, Backup::Keep] {
        assert_eq!(opened.write_file(&path, backup).unwrap_err().kind(), ErrorKind::Refused);
    }
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (of_the_game, 1));

    fs::remove_file(&path).unwrap();
    assert_eq!(opened.write_file(&path, Backup::Keep).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn it_also_notices_where_the_crc_of_the_file_stays_the_same() {
    let with_its_crc = |day| {
        let content = save(&[int("Day", day)]);
        [&content[..], &crc32(&content)].concat()
    };
    assert_eq!(crc32(&with_its_crc(1)), crc32(&with_its_crc(9)));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sav");
    fs::write(&path, with_its_crc(1)).unwrap();
    let opened = Save::open(&path).unwrap();
    fs::write(&path, with_its_crc(9)).unwrap();
    assert_eq!(opened.write_file(&path, Backup::Keep).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn of_two_store_updates_only_one_that_succeeds_is_live() {
    let day = |store: &std::path::Path| {
        Store::open(store).unwrap().saves().unwrap()[0].1.get("Day").unwrap().as_i64().unwrap()
    };
    for round in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        let store = folder.path().join("store");
        // A kill while the first index is written leaves this.
        fs::create_dir(&store).unwrap();
        fs::write(store.join("containers.index.tmp"), b"half").unwrap();
        let plan = |day| {
            Store::open_or_new(&store, "Game!App").unwrap().update("Slot", save(&[int("Day", day)])).unwrap()
        };
        plan(1).commit(Backup::Skip).unwrap();

        let mut updates = [plan(2), plan(3)];
        if round == 0 {
            // Both write their blob and their manifest before either replaces the index.
            (0..2).for_each(|_| updates.iter_mut().for_each(|update| assert!(update.step().unwrap())));
        }
        let done = std::thread::scope(|scope| {
            updates
                .map(|update| scope.spawn(|| update.commit(Backup::Keep).is_ok()))
                .map(|thread| thread.join().unwrap())
        });
        assert_eq!(done, [2, 3].map(|planned| day(&store) == planned), "round {round}");
    }
}

#[test]
fn several_files_are_committed_together_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.sav", "b.sav"].map(|name| folder.path().join(name));
    let contents = || paths.each_ref().map(|path| fs::read(path).unwrap());
    let stage = || Vec::from_iter(paths.iter().map(|path| Staged::new(path, b"new").unwrap()));
    let commit = |staged: Vec<Staged>| {
        let mut transaction = Transaction::new(&[&folder]);
        transaction.extend(staged);
        transaction.commit(Backup::Keep)
    };
    paths.iter().for_each(|path| fs::write(path, b"old").unwrap());

    let mut staged = stage();
    staged[1].require_unchanged(b"old").unwrap();
    fs::write(&paths[1], b"own").unwrap();
    assert_eq!(commit(staged).unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!((contents(), fs::read_dir(&folder).unwrap().count()), ([b"old", b"own"].map(Vec::from), 2));

    let backups = commit(stage()).unwrap().backups;
    assert_eq!(contents(), [b"new", b"new"]);
    assert_eq!(file::backups(&paths[1]).unwrap(), backups[1..]);
    assert_eq!(fs::read(&backups[1]).unwrap(), b"own");

    file::undo_the_last_job(&folder, false).unwrap().commit(Backup::Keep).unwrap();
    assert_eq!(contents(), [b"old", b"own"]);
}
