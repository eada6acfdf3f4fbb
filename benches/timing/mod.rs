//! Runs a benchmark under criterion, and keeps its median so that ratios can be printed.

use criterion::{Criterion, SamplingMode};
use std::hint::black_box;
use std::time::{Duration, Instant};

pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
}

/// How long some calls take, dropping their results included.
pub fn elapsed<T>(calls: u64, mut run: impl FnMut() -> T) -> Duration {
    let start = Instant::now();
    (0..calls).for_each(|_| drop(black_box(run())));
    start.elapsed()
}

/// `sample` gives the time of a number of calls, and a figure. This is the median of those figures, or
/// NaN if a filter skipped the benchmark.
pub fn median(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    mut sample: impl FnMut(u64) -> (Duration, f64),
) -> f64 {
    let mut samples = Vec::new();
    criterion.benchmark_group(group).sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter_custom(|calls| {
            let (elapsed, figure) = sample(calls);
            samples.push(figure);
            elapsed
        });
    });
    // The earlier ones are the warm-up.
    let mut samples = samples.split_off(samples.len().saturating_sub(10));
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}
