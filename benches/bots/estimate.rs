//! A mean with its 95% interval.

/// Samples of one quantity.
#[derive(Default)]
pub struct Estimate(Vec<f64>);

impl Estimate {
    pub fn add(&mut self, sample: f64) {
        self.0.push(sample);
    }

    /// The mean and the half-width of its interval, to so many decimals.
    pub fn show(&self, decimals: usize) -> String {
        let count = self.0.len() as f64;
        let mean = self.0.iter().sum::<f64>() / count;
        let variance = self.0.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        format!("{mean:.decimals$} ± {:.decimals$}", 1.96 * (variance / count).sqrt())
    }
}
