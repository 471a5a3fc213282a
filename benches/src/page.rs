//! Keeps docs/speed.md and its chart up to date. A section's tables are ours, and its prose is not.

use std::ops::Range;

use crate::chart;
use crate::harness::{Figures, Ratio, Result};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/speed.md");
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/speed.svg");
const OVERVIEW: &str = "Against the peers";

/// From the first table under the heading that ends so, to the end of its section.
fn tables(page: &str, heading: &str) -> Result<Range<usize>> {
    let missing = || format!("docs/speed.md has no table under a heading that ends in {heading}");
    let section = page.find(&format!(" {heading}\n\n")).ok_or_else(missing)?;
    let start = section + page[section..].find("\n|").ok_or_else(missing)? + 1;
    Ok(start..page[start..].find("\n\n#").map_or(page.len(), |end| start + end + 1))
}

/// Replaces one suite's figures, and keeps those of the others.
pub fn update(suite: &str, figures: &Figures) -> Result<()> {
    let (mut page, suite) = (std::fs::read_to_string(PAGE)?, format!("`{suite}`"));
    page.replace_range(tables(&page, &format!("({suite})"))?, &figures.tables);

    let overview = tables(&page, OVERVIEW)?;
    let mut rows: Vec<_> = page[overview.clone()].lines().filter_map(parse).collect();
    rows.retain(|(_, from)| *from != suite);
    rows.extend(figures.ratios.iter().map(|ratio| (ratio.clone(), suite.clone())));
    rows.sort_by(|a, b| a.0.times.total_cmp(&b.0.times));
    let line = |(Ratio { job, peer, times }, suite): &(Ratio, String)| {
        format!("| {job} | {peer} | {times:.2}x | {suite} |\n")
    };
    let lines: String = rows.iter().map(line).collect();
    page.replace_range(
        overview,
        &format!("| Job | Peer | Speed | Suite |\n|---|---|--:|---|\n{lines}"),
    );

    std::fs::write(CHART, chart::bars(&Vec::from_iter(rows.into_iter().map(|(ratio, _)| ratio))))?;
    Ok(std::fs::write(PAGE, page)?)
}

fn parse(line: &str) -> Option<(Ratio, String)> {
    let [_, job, peer, times, suite, _] = Vec::from_iter(line.split('|').map(str::trim))[..] else {
        return None;
    };
    let times = times.strip_suffix('x')?.parse().ok()?;
    Some((Ratio { job: job.into(), peer: peer.into(), times }, suite.into()))
}
