//! Times one job of the library on one save, and prints the seconds of its quickest round.
//!
//! The benchmark compiles this beside a generated module, once with each release.

mod saves;

use gvas_runtime::{Codec, Result, Tagged};
use saves::PalWorldSaveGame;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 3;

#[derive(Tagged)]
#[gvas(read_only)]
struct Clocks {
    version: i32,
    world_save_data: World,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct World {
    game_time_save_data: Clock,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Clock {
    game_date_time_ticks: i64,
    real_date_time_ticks: i64,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Storage {
    save_parameter_array: Vec<Slot>,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Slot {
    save_parameter: Pal,
}

#[derive(Tagged)]
#[gvas(read_only)]
struct Pal {
    character_id: String,
    nick_name: String,
    level: u8,
}

/// Dropping a result counts as a part of the job. Preparing its input does not.
fn quickest<I, T>(prepare: impl Fn() -> Result<I>, job: impl Fn(&mut I) -> Result<T>) -> Result<f64> {
    let mut seconds = f64::INFINITY;
    for _ in 0..ROUNDS {
        let mut input = prepare()?;
        let start = Instant::now();
        drop(black_box(job(&mut input)?));
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    Ok(seconds)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().collect();
    let file = std::fs::read(&arguments[2])?;
    let codec = Codec::built_in();
    let (open, nothing) = (|| codec.from_bytes(&file), || Ok(()));
    let seconds = match arguments[1].as_str() {
        "decode" => quickest(nothing, |()| open())?,
        "read" => quickest(nothing, |()| open()?.typed::<PalWorldSaveGame>())?,
        "write" => {
            let root: PalWorldSaveGame = open()?.typed()?;
            quickest(open, |save| {
                save.set_typed(&root)?;
                save.to_bytes().inspect(|written| assert!(*written == file, "the world came back different"))
            })?
        }
        #[cfg(feature = "straight")]
        "straight" => quickest(nothing, |()| codec.typed::<PalWorldSaveGame>(&file))?,
        #[cfg(feature = "straight")]
        "clocks" => quickest(nothing, |()| codec.typed::<Clocks>(&file))?,
        #[cfg(feature = "straight")]
        "pals" => quickest(nothing, |()| codec.typed::<Storage>(&file))?,
        other => panic!("there is no job {other:?}"),
    };
    println!("{seconds}");
    Ok(())
}
