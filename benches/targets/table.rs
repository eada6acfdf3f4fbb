//! The rows of the table.

pub fn print_the_head() {
    println!("| Work | Beside | Target | Times as good | Spread | Ours |\n|---|---|--:|--:|--:|--:|");
}

/// What two programs took in each round: ours, and then the other. Less is better.
pub struct Rounds(pub Vec<[f64; 2]>);

impl Rounds {
    /// The two programs take turns within a round, so that a slow moment of the machine hits both.
    pub fn of(count: usize, round: impl FnMut() -> [f64; 2]) -> Self {
        Self(std::iter::repeat_with(round).take(count).collect())
    }

    /// Prints the median ratio, the lowest and the highest, and our median figure in `unit`.
    pub fn print(&self, work: &str, beside: &str, target: f64, unit: &str) {
        let sorted = |figure: fn(&[f64; 2]) -> f64| {
            let mut figures = Vec::from_iter(self.0.iter().map(figure));
            figures.sort_by(f64::total_cmp);
            figures
        };
        let (ratios, ours) = (sorted(|[ours, theirs]| theirs / ours), sorted(|[ours, _]| *ours));
        let [lowest, median, highest] =
            [0, ratios.len() / 2, ratios.len() - 1].map(|position| ratios[position]);
        let ours = ours[ours.len() / 2];
        let digits = (2.0 - ours.log10().floor()).max(0.0) as usize;
        println!(
            "| {work} | {beside} | {target} | {median:.1} | {lowest:.1} to {highest:.1} | {ours:.digits$} {unit} |"
        );
    }
}
