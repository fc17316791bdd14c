//! Repeated measurements, and their ratios.

/// One measurement from each round.
#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Measures each of `count` contenders once a round, in an order that changes, so that a slow
    /// spell of the machine or a neighbour's effect on the caches favours none of them.
    pub fn interleaved(
        count: usize,
        rounds: usize,
        mut measure: impl FnMut(usize) -> f64,
    ) -> Vec<Samples> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut order: Vec<usize> = (0..count).collect();
        let mut samples = vec![Samples::default(); count];
        for _ in 0..rounds {
            random.shuffle(&mut order);
            for &contender in &order {
                samples[contender].0.push(measure(contender));
            }
        }
        samples
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// The median of the ratios within each round, and half their interquartile range.
    pub fn ratio_to(&self, baseline: &Samples) -> String {
        let ratios =
            Samples(self.0.iter().zip(&baseline.0).map(|(own, base)| own / base).collect());
        let median = ratios.median();
        let spread = (ratios.quantile(0.75) - ratios.quantile(0.25)) / 2.0;
        let digits = [10.0, 100.0].iter().filter(|limit| median < **limit).count();
        format!("{median:.digits$} ±{spread:.digits$}")
    }

    fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let position = fraction * (sorted.len() - 1) as f64;
        let below = sorted[position.floor() as usize];
        let above = sorted[position.ceil() as usize];
        below + (above - below) * position.fract()
    }
}
