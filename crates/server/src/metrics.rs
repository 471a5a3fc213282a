//! Counts for Prometheus. Their labels are our own routes, never anything that a client wrote.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// The upper ends of the histogram's buckets, in seconds.
const BUCKETS: [f64; 8] = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 60.0];

#[derive(Default)]
pub struct Metrics(Mutex<BTreeMap<String, Route>>);

#[derive(Default)]
struct Route {
    statuses: BTreeMap<u16, u64>,
    buckets: [u64; BUCKETS.len()],
    seconds: f64,
}

impl Metrics {
    pub fn record(&self, route: &str, status: u16, time: Duration) {
        let mut routes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (route, seconds) = (routes.entry(route.into()).or_default(), time.as_secs_f64());
        *route.statuses.entry(status).or_default() += 1;
        route.seconds += seconds;
        for (count, end) in route.buckets.iter_mut().zip(BUCKETS) {
            *count += u64::from(seconds <= end);
        }
    }

    /// The text that Prometheus reads.
    pub fn text<'a>(&self, loads: impl Iterator<Item = (&'a str, usize)>) -> String {
        let routes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut requests, mut times, mut jobs) = (Vec::new(), Vec::new(), Vec::new());
        for (name, Route { statuses, buckets, seconds }) in routes.iter() {
            let (route, count) = (format!("route=\"{name}\""), statuses.values().sum::<u64>());
            requests.extend(
                statuses
                    .iter()
                    .map(|(status, count)| format!("{{{route},status=\"{status}\"}} {count}")),
            );
            times.extend(
                BUCKETS
                    .iter()
                    .zip(buckets)
                    .map(|(end, count)| format!("_bucket{{{route},le=\"{end}\"}} {count}")),
            );
            times.push(format!("_bucket{{{route},le=\"+Inf\"}} {count}"));
            times.extend([
                format!("_sum{{{route}}} {seconds}"),
                format!("_count{{{route}}} {count}"),
            ]);
        }
        jobs.extend(loads.map(|(lane, load)| format!("{{lane=\"{lane}\"}} {load}")));
        let mut out = String::new();
        for (name, kind, help, samples) in [
            ("gistmill_requests_total", "counter", "Requests that were answered.", requests),
            ("gistmill_request_duration_seconds", "histogram", "The time to an answer.", times),
            ("gistmill_jobs", "gauge", "Requests that are being worked on or waiting.", jobs),
        ] {
            let _ = writeln!(out, "# HELP {name} {help}\n# TYPE {name} {kind}");
            out.extend(samples.iter().map(|sample| format!("{name}{sample}\n")));
        }
        out
    }
}
