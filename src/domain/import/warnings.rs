//! Bounds an import's warnings, which are stored with the match and shown wherever it is listed.

const MOST_WARNINGS: usize = 100;
/// In bytes, since it is a page's size that matters.
const LONGEST_DETAIL: usize = 250;

/// The first warnings, each cut short. If some are left out, the last says how many. Capping twice changes nothing.
pub(crate) fn cap_warnings(mut warnings: Vec<(u32, String)>) -> Vec<(u32, String)> {
    if warnings.len() > MOST_WARNINGS {
        let left_out = warnings.split_off(MOST_WARNINGS - 1);
        let (first_line, _) = left_out[0];
        // "At least", because the reader of match files itself stops listing them.
        warnings.push((first_line, format!("at least {} more warnings are not listed", left_out.len())));
    }
    for (_, detail) in &mut warnings {
        let kept = detail[..detail.floor_char_boundary(LONGEST_DETAIL)].trim_end();
        detail.truncate(kept.len());
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubts(count: u32) -> Vec<(u32, String)> {
        (1..=count).map(|line| (line, "a doubt".to_owned())).collect()
    }

    #[test]
    fn the_last_warning_counts_those_left_out() {
        assert_eq!(cap_warnings(doubts(100)), doubts(100));
        let capped = cap_warnings(doubts(5000));
        assert_eq!(capped[..99], doubts(99));
        assert_eq!(capped[99..], [(100, "at least 4901 more warnings are not listed".to_owned())]);
        assert_eq!(cap_warnings(capped.clone()), capped);
    }

    #[test]
    fn a_long_warning_is_cut_between_characters() {
        assert_eq!(cap_warnings(vec![(1, "李".repeat(500))]), [(1, "李".repeat(83))]);
    }
}
