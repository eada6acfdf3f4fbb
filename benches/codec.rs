//! Reading to the full editable tree, and writing it, beside `uesave` and `gvas`.

mod peers;
mod timing;

use criterion::Criterion;
use gvas_codec::samples::Sample;
use gvas_runtime::{Codec, Limits, Save};
use peers::Peers;
use std::io::Cursor;
use std::time::Duration;

/// Seconds for this crate, then the times of `uesave` and `gvas` as multiples of its time.
type Figures = [f64; 3];

/// How long this crate runs beside each sample of a peer.
const TURN: Duration = Duration::from_millis(100);

fn seconds<T>(criterion: &mut Criterion, group: &str, name: &str, mut run: impl FnMut() -> T) -> f64 {
    timing::median(criterion, group, name, |calls| {
        let elapsed = timing::elapsed(calls, &mut run);
        (elapsed, elapsed.as_secs_f64() / calls as f64)
    })
}

/// The peer's time as a multiple of ours. The two take turns, because a shared machine's speed can halve
/// within seconds. Each turn starts with an untimed call, so that neither pays for the other's heap.
fn ratio<T, U>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    ours: impl Fn() -> T,
    peer: impl Fn() -> U,
) -> f64 {
    timing::median(criterion, group, name, |calls| {
        let our_calls = TURN.div_duration_f64(timing::elapsed(1, &ours)).ceil();
        let our_seconds = timing::elapsed(our_calls as u64, &ours).as_secs_f64() / our_calls;
        timing::elapsed(1, &peer);
        let elapsed = timing::elapsed(calls, &peer);
        (elapsed, elapsed.as_secs_f64() / calls as f64 / our_seconds)
    })
}

/// The figures of reading and of writing, and the time of a read that decodes byte arrays as a multiple of one that does not.
fn measure(criterion: &mut Criterion, sample: &Sample) -> ([Figures; 2], f64) {
    let (peers, size) = (Peers::new(sample), sample.payload.len());
    let (mut reads, mut writes) = ([f64::NAN; 3], [f64::NAN; 3]);

    // The peers leave byte arrays as they are, so this is the same work as theirs.
    let codec = Codec::built_in().keeping_byte_arrays();
    let (group, read) = (format!("read/{}", sample.name), || codec.from_bytes(&sample.payload).unwrap());
    reads[0] = seconds(criterion, &group, "gvas-runtime", read);
    reads[1] = ratio(criterion, &group, "uesave", read, || peers.uesave());
    if peers.gvas().is_some() {
        reads[2] = ratio(criterion, &group, "gvas", read, || peers.gvas());
    }

    let (group, ours) = (format!("write/{}", sample.name), read());
    let write = || ours.to_bytes().unwrap();
    writes[0] = seconds(criterion, &group, "gvas-runtime", write);
    let theirs = peers.uesave();
    writes[1] = ratio(criterion, &group, "uesave", write, || {
        let mut output = Vec::with_capacity(size);
        theirs.write(&mut output).map(|()| output).unwrap()
    });
    drop(theirs);
    if let Some(theirs) = peers.gvas() {
        writes[2] = ratio(criterion, &group, "gvas", write, || {
            let mut output = Cursor::new(Vec::with_capacity(size));
            theirs.write(&mut output).map(|()| output).unwrap()
        });
    }
    let decode = || Save::from_bytes(&sample.payload).unwrap();
    ([reads, writes], ratio(criterion, &format!("read/{}", sample.name), "decoded", read, decode))
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logarithms: Vec<_> = ratios.map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

fn main() {
    let mut criterion = timing::criterion();
    let samples = Sample::all();
    let results: Vec<_> = samples.iter().map(|sample| (sample, measure(&mut criterion, sample))).collect();
    let (largest, path) = Sample::largest();
    let (codec, path) = (Codec::built_in().keeping_byte_arrays(), path.parse().unwrap());
    let full =
        seconds(&mut criterion, "one value", "full read", || codec.from_bytes(&largest.payload).unwrap());
    let scan = seconds(&mut criterion, "one value", "scan", || {
        codec.scan(Cursor::new(&largest.payload), &path, &Limits::default()).unwrap()
    });

    println!(
        "| File | MB | Opaque | Read MB/s | vs uesave | vs gvas | Write MB/s | vs uesave | vs gvas | Decoding costs |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (sample, (figures, decoded)) in &results {
        let megabytes = sample.payload.len() as f64 / 1e6;
        let ratio = |ratio: f64| if ratio.is_nan() { "-".to_owned() } else { format!("{ratio:.1}x") };
        let [read, write] = figures.map(|[ours, uesave, gvas]| {
            format!("{:.0} | {} | {}", megabytes / ours, ratio(uesave), ratio(gvas))
        });
        println!(
            "| {} | {megabytes:.1} | {:.0}% | {read} | {write} | {decoded:.1}x |",
            sample.name,
            sample.opaque_share * 100.0
        );
    }
    let many_tags = results.iter().filter(|(sample, _)| sample.has_many_tags);
    println!(
        "\nRead, many tags, geometric mean: {:.1}x uesave",
        geometric_mean(many_tags.map(|(_, ([read, _], _))| read[1]))
    );
    println!(
        "Write, all, geometric mean: {:.1}x uesave",
        geometric_mean(results.iter().map(|(_, ([_, write], _))| write[1]))
    );
    println!("Scan for the last value of {}: {:.2} of a full read", largest.name, scan / full);
}
