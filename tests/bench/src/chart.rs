//! A bar chart in SVG.

const ROW: usize = 22;
const LABELS: f64 = 360.0;
const BARS: f64 = 340.0;

/// A bar for each ratio, with a line at 1.
pub fn bars(title: &str, rows: &[(String, f64)]) -> String {
    let scale = BARS / rows.iter().map(|(_, ratio)| *ratio).fold(1.0, f64::max);
    let (width, height, one) = (LABELS + BARS + 50.0, ROW * (rows.len() + 2), LABELS + scale);
    let bar = |(index, (label, ratio)): (usize, &(String, f64))| {
        let (top, length) = (ROW * (index + 1) + 12, ratio * scale);
        format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{label}</text>\
             <rect x='{LABELS}' y='{top}' width='{length:.0}' height='16' fill='#3b7ea1'/>\
             <text x='{:.0}' y='{baseline}'>{ratio:.1}</text>\n",
            LABELS - 8.0,
            LABELS + length + 6.0,
            baseline = top + 13,
        )
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/><text x='{LABELS}' y='20' font-weight='bold'>{title}</text>\n\
         {}<path d='M{one:.0} 30V{height}' stroke='black' stroke-dasharray='3'/></svg>\n",
        rows.iter().enumerate().map(bar).collect::<String>(),
    )
}
