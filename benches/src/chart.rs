//! The ratios to the peers, as bars on a logarithmic scale that start from the peer's own speed.

use crate::harness::Ratio;

const GOAL: f64 = 2.0;
const TOP: usize = 44;
const LINE: usize = 20;

fn x(times: f64) -> f64 {
    520.0 + 70.0 * times.clamp(0.7, 20.0).log2()
}

pub fn bars(ratios: &[Ratio]) -> String {
    let bottom = TOP + LINE * ratios.len();
    let tick = |times: f64| {
        let (x, colour) = (x(times), if times == GOAL { "#222" } else { "#ddd" });
        format!(
            "<path d='M{x} {TOP}V{bottom}' stroke='{colour}'/>\
             <text x='{x}' y='{}' text-anchor='middle'>{times}x</text>\n",
            bottom + 16
        )
    };
    let bar = |(row, Ratio { job, peer, times }): (usize, &Ratio)| {
        let (y, end) = (TOP + LINE * row + LINE / 2, x(*times));
        let colour = if *times < GOAL { "#d55e00" } else { "#0072b2" };
        format!(
            "<text x='480' y='{y}' dy='4' text-anchor='end'>{} <tspan fill='#666'>against {peer}</tspan></text>\
             <path d='M{} {y}H{end:.1}' stroke='{colour}' stroke-width='12'/>\
             <text x='{:.1}' y='{y}' dy='4' stroke='#fff' stroke-width='4' paint-order='stroke'>{times:.2}x</text>\n",
            job.replace('`', ""),
            x(1.0),
            end.max(x(1.0)) + 6.0
        )
    };
    let title = "gistmill's speed as a multiple of the fastest peer's; the goal is 2x";
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='880' height='{}' font-family='sans-serif' \
         font-size='12' fill='#222' role='img'>\n<title>{title}</title>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='16' y='24' font-size='15' font-weight='bold'>{title}</text>\n{}{}</svg>\n",
        bottom + 28,
        [1.0, GOAL, 4.0, 8.0, 16.0].map(tick).concat(),
        String::from_iter(ratios.iter().enumerate().map(bar))
    )
}
