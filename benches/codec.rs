//! Reading to the full editable tree, and writing it, beside `uesave` and `gvas`.

mod peers;
mod timing;

use criterion::Criterion;
use gvas_codec::samples::Sample;
use gvas_runtime::{ReadOptions, Save};
use peers::Peers;
use std::io::Cursor;

/// Seconds for this crate, for `uesave` and for `gvas`.
type Times = [f64; 3];

fn seconds<T>(criterion: &mut Criterion, group: &str, name: &str, mut run: impl FnMut() -> T) -> f64 {
    timing::median(criterion, group, name, |calls| {
        let elapsed = timing::elapsed(calls, &mut run);
        (elapsed, elapsed.as_secs_f64() / calls as f64)
    })
}

fn measure(criterion: &mut Criterion, sample: &Sample) -> [Times; 2] {
    let (peers, size) = (Peers::new(sample), sample.payload.len());
    let (read, write) = (format!("read/{}", sample.name), format!("write/{}", sample.name));
    let mut times = [[f64::NAN; 3]; 2];

    times[0][0] = seconds(criterion, &read, "gvas-runtime", || Save::from_bytes(&sample.payload).unwrap());
    let ours = Save::from_bytes(&sample.payload).unwrap();
    times[1][0] = seconds(criterion, &write, "gvas-runtime", || ours.to_bytes().unwrap());
    drop(ours);

    times[0][1] = seconds(criterion, &read, "uesave", || peers.uesave());
    let theirs = std::cell::LazyCell::new(|| peers.uesave());
    times[1][1] = seconds(criterion, &write, "uesave", || {
        let mut output = Vec::with_capacity(size);
        theirs.write(&mut output).map(|()| output).unwrap()
    });
    drop(theirs);

    if let Some(theirs) = peers.gvas() {
        times[1][2] = seconds(criterion, &write, "gvas", || {
            let mut output = Cursor::new(Vec::with_capacity(size));
            theirs.write(&mut output).map(|()| output).unwrap()
        });
        drop(theirs);
        times[0][2] = seconds(criterion, &read, "gvas", || peers.gvas());
    }
    times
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
    let path = path.parse().unwrap();
    let full =
        seconds(&mut criterion, "one value", "full read", || Save::from_bytes(&largest.payload).unwrap());
    let scan = seconds(&mut criterion, "one value", "scan", || {
        gvas_runtime::scan(&largest.payload, &path, &ReadOptions::default()).unwrap()
    });

    println!(
        "| File | MB | Opaque | Read MB/s | vs uesave | vs gvas | Write MB/s | vs uesave | vs gvas |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (sample, times) in &results {
        let megabytes = sample.payload.len() as f64 / 1e6;
        let ratio = |ratio: f64| if ratio.is_nan() { "-".to_owned() } else { format!("{ratio:.1}x") };
        let [read, write] = times.map(|[ours, uesave, gvas]| {
            format!("{:.0} | {} | {}", megabytes / ours, ratio(uesave / ours), ratio(gvas / ours))
        });
        println!(
            "| {} | {megabytes:.1} | {:.0}% | {read} | {write} |",
            sample.name,
            sample.opaque_share * 100.0
        );
    }
    let many_tags = results.iter().filter(|(sample, _)| sample.has_many_tags);
    println!(
        "\nRead, many tags, geometric mean: {:.1}x uesave",
        geometric_mean(many_tags.map(|(_, [read, _])| read[1] / read[0]))
    );
    println!(
        "Write, all, geometric mean: {:.1}x uesave",
        geometric_mean(results.iter().map(|(_, [_, write])| write[1] / write[0]))
    );
    println!("Scan for the last value of {}: {:.2} of a full read", largest.name, scan / full);
}
