//! Random sequences of the jobs leave a sound world sound.

use super::super::checker::{defined, places_of};
use super::{folder_of, put};
use crate::common::Folder;
use gvas_codec::palworld::GENERATIONS;
use gvas_codec::palworld::server::Server;
use gvas_runtime::file::Backup;
use gvas_runtime::palworld::{HOST, Plan, Target, World};
use gvas_runtime::{Codec, Guid, Result};
use std::collections::BTreeMap;
use std::time::Duration;

const SEEDS: u64 = 12;
const STEPS: usize = 20;
const JOBS: [&str; 10] =
    ["copy", "copy", "give", "clone", "clone", "move", "swap", "delete", "delete a base", "delete many"];

/// Chance that a seed repeats.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> Option<T> {
        all.get(self.below(all.len().max(1))).cloned()
    }
}

/// It is `None` if the world has nothing left to do that job on.
fn plan(job: &str, world: World, source: &World, dice: &mut Dice) -> Option<Result<Plan>> {
    let [player, other] = [(); 2].map(|()| dice.pick(world.players()).map(|player| player.id));
    let new_id = if dice.below(5) == 0 { HOST } else { Guid::new(dice.below(1 << 30) as u32 + 1, 0, 0, 0) };
    let (guild, base, pal) =
        (dice.pick(&world.guilds()), dice.pick(&world.bases()), dice.pick(&world.pals()));
    let days = Duration::from_secs(24 * 3600 * (30 + dice.below(30) as u64));
    Some(match job {
        "copy" => world.copy_player(source, dice.pick(source.players())?.id, new_id),
        "give" => world.give(player?, dice.pick(&["Wood", "Sword", "Bow"])?, 1 + dice.below(2) as u32),
        "clone" => world.clone_pal(pal?.id, Some(player?)).map(|(plan, _)| plan),
        "move" => world.move_player(player?, new_id),
        "swap" => world.swap_players(player?, other?),
        // Force lets a guild's last member go. No delete can be forced past the check.
        "delete" => world.forced(true).delete(&[Target::Player(player?)]),
        "delete a base" => world.delete(&[Target::Base(base?.id)]),
        _ => world.delete(&[Target::Guild(guild?.id), Target::OfflineFor(days)]),
    })
}

/// Runs the jobs, and counts those that are done.
fn run_a_sequence(folder: &Folder, seed: u64, done: &mut BTreeMap<&str, usize>) {
    let (codec, mut dice) = (Codec::built_in(), Dice(seed));
    let open = |name| World::open(folder.path(name), &codec).unwrap();
    let level = || codec.open(folder.path("W/Level.sav")).unwrap();
    let source = open("S");
    for step in 0..STEPS {
        let (job, before) = (dice.pick(&JOBS).unwrap(), defined(&level()));
        let place = format!("seed {seed}, step {step}, {job}");
        match plan(job, open("W"), &source, &mut dice) {
            None => continue,
            Some(Ok(plan)) => _ = plan.commit(Backup::Skip).unwrap(),
            Some(Err(error)) => {
                let is_expected =
                    ["full", "in use", "already"].iter().any(|why| error.message().contains(why));
                assert!(is_expected, "{place}: {error}");
                continue;
            }
        }
        *done.entry(job).or_default() += 1;
        let problems = open("W").check().problems;
        assert!(problems.is_empty(), "{place}: {problems:?}");

        // This shares no rule with the check.
        let after = level();
        let mut gone = &before - &defined(&after);
        gone.remove(&HOST);
        let mut dangling = places_of(&after, &gone);
        // Outside a base, the host's id would be taken for the default, so a new host's old id stays there.
        if job == "move" && !before.contains(&HOST) && defined(&after).contains(&HOST) {
            dangling.remove("builder_id in MapObjectSaveData");
        }
        assert_eq!(dangling, BTreeMap::new(), "{place}");
    }
}

#[test]
fn the_check_stays_clean() {
    let mut done = BTreeMap::new();
    for (seed, generation) in (0..SEEDS).zip(GENERATIONS.into_iter().cycle()) {
        let folder = folder_of(&Server::with_players(generation, 1..=7));
        put(&folder, "S", &Server::with_players(generation, 5..=10));
        run_a_sequence(&folder, seed, &mut done);
    }
    assert!(JOBS.iter().all(|job| done.get(job) >= Some(&5)), "{done:?}");
}
