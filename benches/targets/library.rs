//! Reading and writing the tree beside `uesave`, as geometric means over the benchmark set.

use crate::peers::Peers;
use crate::table::Rounds;
use gvas_codec::samples::Sample;
use gvas_runtime::Codec;
use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const TURN: Duration = Duration::from_millis(150);

/// The milliseconds of one call, with dropping its result. The first call is not timed, so that neither library pays for
/// the other's heap.
fn milliseconds<T>(run: impl Fn() -> T) -> f64 {
    drop(run());
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        drop(black_box(run()));
        calls += 1;
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(calls)
}

fn geometric_means(times: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    let times = Vec::from_iter(times);
    [0, 1].map(|side| (times.iter().map(|both| both[side].ln()).sum::<f64>() / times.len() as f64).exp())
}

pub fn run() {
    // The peer leaves byte arrays as they are, so this is the same work as its.
    let (codec, samples) = (Codec::built_in().keeping_byte_arrays(), Sample::all());
    let read = |sample: &Sample| {
        let peers = Peers::new(sample);
        [milliseconds(|| codec.from_bytes(&sample.payload).unwrap()), milliseconds(|| peers.uesave())]
    };
    let many_tags = || samples.iter().filter(|sample| sample.has_many_tags);
    let reads = Rounds::of(ROUNDS, || geometric_means(many_tags().map(read)));
    reads.print("Read the tree, mean over saves of many tags", "`uesave`", 35.0, "ms");

    let write = |sample: &Sample| {
        let (ours, theirs) = (codec.from_bytes(&sample.payload).unwrap(), Peers::new(sample).uesave());
        let write_theirs = || {
            let mut output = Vec::with_capacity(sample.payload.len());
            theirs.write(&mut output).map(|()| output).unwrap()
        };
        [milliseconds(|| ours.to_bytes().unwrap()), milliseconds(write_theirs)]
    };
    let writes = Rounds::of(ROUNDS, || geometric_means(samples.iter().map(write)));
    writes.print("Write the tree, mean over all", "`uesave`", 18.0, "ms");
}
