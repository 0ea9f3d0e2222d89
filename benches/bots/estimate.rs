//! Means with their 95% intervals, and correlations.

/// Samples of one quantity.
#[derive(Default)]
pub struct Estimate(Vec<(f64, f64)>);

impl Estimate {
    pub fn add(&mut self, sample: f64) {
        self.add_group(sample, 1.0);
    }

    /// Adds the sum of `count` samples that may be alike, such as the losses of one match.
    pub fn add_group(&mut self, sum: f64, count: f64) {
        self.0.push((sum, count));
    }

    pub fn count(&self) -> f64 {
        self.0.iter().map(|(_, count)| count).sum()
    }

    /// The mean and the half-width of its interval, to so many decimals.
    pub fn show(&self, decimals: usize) -> String {
        let groups = self.0.len() as f64;
        let mean = self.0.iter().map(|(sum, _)| sum).sum::<f64>() / self.count();
        let squares: f64 = self.0.iter().map(|(sum, count)| (sum - mean * count).powi(2)).sum();
        let error = (squares * groups / (groups - 1.0)).sqrt() / self.count();
        format!("{mean:.decimals$} ± {:.decimals$}", 1.96 * error)
    }
}

/// Pearson's correlation.
pub fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean = |of: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / pairs.len() as f64;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let spreads = mean(&|x, _| (x - mean_x).powi(2)) * mean(&|_, y| (y - mean_y).powi(2));
    mean(&|x, y| (x - mean_x) * (y - mean_y)) / spreads.sqrt()
}
