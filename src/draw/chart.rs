//! Line charts over months, with an optional band for a forecast's range.

use super::ink::{BLUE, CRIMSON, FADED, GOLD, GREEN, HAIRLINE, INK, SEPIA, pen};
use super::path::{Rect, point, rect};
use super::scene::{Anchor, Colour, Path, Point, Scene, Stroke};
use super::text::{label, width};

const TEXT: f32 = 7.5;

#[derive(Debug, Clone, Default)]
pub struct Chart {
    pub title: String,
    /// A label for each month, or an empty one. Those that would collide are left out.
    pub months: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Debug, Clone, Default)]
pub struct Series {
    /// Written at the end of the line, before its last value. May be empty.
    pub name: String,
    pub line: Line,
    /// One for each month.
    pub values: Vec<f64>,
    /// The low and the high edge of a band about the line, for each month; empty for none.
    pub range: Vec<(f64, f64)>,
}

/// Each differs from the others in its dashes as well as its colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Line {
    #[default]
    Gold,
    Blue,
    Green,
    Crimson,
    /// A mark to beat, such as the Control DC.
    Threshold,
}

impl Line {
    fn pen(self, alone: bool) -> Stroke {
        match self {
            Self::Gold => pen(GOLD, 1.3),
            Self::Blue if !alone => pen(BLUE, 1.3).dashed(4.5, 1.6),
            Self::Green if !alone => pen(GREEN, 1.5).dashed(1.4, 1.3),
            Self::Blue => pen(BLUE, 1.3),
            Self::Green => pen(GREEN, 1.3),
            Self::Crimson => pen(CRIMSON, 1.3),
            Self::Threshold => pen(INK, 0.6),
        }
    }
}

impl Series {
    fn ending(&self) -> String {
        format!("{} {}", self.name, self.values.last().map(|last| number(*last)).unwrap_or_default()).trim().to_owned()
    }
}

impl Chart {
    /// A forecast: its median, inside the band from the 10th to the 90th percentile.
    pub fn fan(title: &str, months: Vec<String>, line: Line, low_median_high: &[[f64; 3]]) -> Self {
        let values = low_median_high.iter().map(|[_, median, _]| *median).collect();
        let range = low_median_high.iter().map(|[low, _, high]| (*low, *high)).collect();
        Self { title: title.to_owned(), months, series: vec![Series { name: "median".into(), line, values, range }] }
    }

    pub fn draw(&self, full_width: f32, height: f32) -> Scene {
        let mut scene = Scene::new(full_width, height, self.description());
        let bands = self.series.iter().flat_map(|series| &series.range).flat_map(|&(low, high)| [low, high]);
        let ticks = ticks(self.series.iter().flat_map(|series| series.values.iter().copied()).chain(bands));
        let widest = |texts: Vec<String>| texts.iter().map(|text| width(text, TEXT, true)).fold(0.0, f32::max);
        let left = widest(ticks.iter().map(|tick| number(*tick)).collect()) + 8.0;
        let right = widest(self.series.iter().map(Series::ending).collect()).min(full_width / 3.0) + 10.0;
        let area = rect(left, 22.0, full_width - left - right, height - 38.0);
        let plot = Plot { area, months: self.months.len(), low: ticks[0], high: ticks[ticks.len() - 1] };

        let title = label(&self.title, point(4.0, 12.0), 10.0).emboldened().anchored(Anchor::Start);
        title.fitted(full_width - 8.0, 1).into_iter().for_each(|line| scene.write(line));
        let alone = self.series.len() == 1;
        for series in &self.series {
            plot.draw_wash(&mut scene, series, alone);
        }
        plot.draw_axes(&mut scene, &ticks, &self.months);
        for series in &self.series {
            scene.stroke(Path::line(plot.points(series.values.iter().copied())), series.line.pen(alone));
        }
        plot.draw_endings(&mut scene, &self.series, right - 7.0);
        scene
    }

    /// Several charts in one picture, each of this size.
    pub fn draw_rows<const N: usize>(rows: &[[Self; N]], width: f32, height: f32) -> Scene {
        let alt = rows.iter().flatten().map(Self::description).collect::<Vec<_>>().join(". ");
        let mut whole = Scene::new(width * N as f32, height * rows.len() as f32, alt);
        for (index, chart) in rows.iter().flatten().enumerate() {
            let corner = point(width * (index % N) as f32, height * (index / N) as f32);
            whole.paste(&chart.draw(width, height), corner, 1.0);
        }
        whole
    }

    fn description(&self) -> String {
        let course = |series: &Series| {
            let (first, last) = (series.values.first()?, series.values.last()?);
            Some(format!("{} from {} to {}", series.name, number(*first), number(*last)).trim().to_owned())
        };
        format!("Chart of {}: {}", self.title, self.series.iter().filter_map(course).collect::<Vec<_>>().join("; "))
    }
}

struct Plot {
    area: Rect,
    months: usize,
    low: f64,
    high: f64,
}

impl Plot {
    fn at(&self, month: usize, value: f64) -> Point {
        let across = month as f32 / (self.months.max(2) - 1) as f32;
        let up = ((value - self.low) / (self.high - self.low)) as f32;
        point(self.area.x + across * self.area.width, self.area.bottom() - up * self.area.height)
    }

    fn points(&self, values: impl Iterator<Item = f64>) -> Vec<Point> {
        values.enumerate().map(|(month, value)| self.at(month, value)).collect()
    }

    /// The band if there is one, or else the space between a lone line and zero.
    fn draw_wash(&self, scene: &mut Scene, series: &Series, alone: bool) {
        let colour = series.line.pen(alone).colour;
        let between =
            |upper: Vec<Point>, lower: Vec<Point>| Path::polygon(upper.into_iter().chain(lower.into_iter().rev()));
        if !series.range.is_empty() {
            let edge = |part: fn(&(f64, f64)) -> f64| self.points(series.range.iter().map(part));
            let band = between(edge(|range| range.1), edge(|range| range.0));
            scene.outlined(band, colour.paler(0.84), pen(colour.paler(0.45), 0.4));
            let key = label("shaded: 10% to 90% of runs", point(scene.width - 4.0, 12.0), TEXT);
            scene.write(key.slanted().coloured(SEPIA).anchored(Anchor::End));
        } else if alone && series.values.len() > 1 {
            let zero = vec![self.at(0, 0.0), self.at(series.values.len() - 1, 0.0)];
            scene.fill(between(self.points(series.values.iter().copied()), zero), colour.paler(0.88));
        }
    }

    fn draw_axes(&self, scene: &mut Scene, ticks: &[f64], months: &[String]) {
        for &tick in ticks {
            let start = self.at(0, tick);
            let rule = if tick == 0.0 { pen(SEPIA, 0.6) } else { pen(HAIRLINE, 0.4).dashed(1.0, 2.0) };
            scene.stroke(Path::line([start, point(self.area.right(), start.y)]), rule);
            scene.write(label(number(tick), start + point(-4.0, 2.3), TEXT).coloured(SEPIA).anchored(Anchor::End));
        }
        let named: Vec<(usize, &String)> = months.iter().enumerate().filter(|(_, name)| !name.is_empty()).collect();
        let room = named.iter().map(|(_, name)| width(name, TEXT, false) + 7.0).fold(0.0, f32::max);
        let mut last = f32::MIN;
        for (month, name) in named {
            let foot = self.at(month, self.low);
            if foot.x - last >= room {
                last = foot.x;
                scene.stroke(Path::line([foot, foot + point(0.0, 3.0)]), pen(FADED, 0.5));
                let half = (room - 7.0) / 2.0;
                let x = foot.x.min(scene.width - half).max(half + 1.0);
                scene.write(label(name, point(x, foot.y + 11.0), TEXT).coloured(SEPIA));
            }
        }
    }

    /// Names each line where it ends, which needs no key and no colour.
    fn draw_endings(&self, scene: &mut Scene, series: &[Series], room: f32) {
        let end = |series: &Series| {
            let at = self.at(series.values.len().checked_sub(1)?, *series.values.last()?);
            Some((at, series.ending(), series.line.pen(true).colour))
        };
        let mut ends: Vec<(Point, String, Colour)> = series.iter().filter_map(end).collect();
        ends.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
        let mut floor = f32::MAX;
        for (at, text, colour) in ends {
            floor = at.y.min(floor - TEXT - 0.5);
            scene.fill(Path::circle(at, 1.7), colour);
            let text = label(text, point(at.x + 5.0, floor + 2.3), TEXT).emboldened().coloured(colour);
            text.anchored(Anchor::Start).fitted(room, 1).into_iter().for_each(|line| scene.write(line));
        }
    }
}

/// At least two round whole numbers, evenly spaced, that take in zero and every value.
fn ticks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (low, high) = values.fold((0.0_f64, 1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let mut steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.find(|step| (high - low) / step <= 5.0).unwrap_or(high - low);
    ((low / step).floor() as i32..=(high / step).ceil() as i32).map(|i| f64::from(i) * step).collect()
}

fn number(value: f64) -> String {
    (value.round() as i64).to_string().replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_take_in_zero() {
        assert_eq!(ticks([12.0, 87.0].into_iter()), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        assert_eq!(ticks([-7.0, 12.0].into_iter()), [-10.0, -5.0, 0.0, 5.0, 10.0, 15.0]);
        assert_eq!(ticks([0.0, 0.0].into_iter()), [0.0, 1.0]);
    }

    #[test]
    fn lines_that_end_together_are_named_apart() {
        let series = ["Economy", "Loyalty"].map(|name| Series {
            name: name.into(),
            values: vec![3.0, 9.0],
            ..Series::default()
        });
        let scene =
            Chart { months: vec![String::new(); 2], series: series.into(), ..Chart::default() }.draw(250.0, 120.0);
        let bounds = |text: &str| scene.labels().find(|label| label.text == text).unwrap().bounds();
        assert!(!bounds("Economy 9").overlaps(bounds("Loyalty 9")));
    }

    #[test]
    fn a_fan_is_scaled_to_its_band() {
        let scene = Chart::fan("Treasury", vec!["1".into(), "2".into()], Line::Gold, &[[5.0; 3], [-30.0, 8.0, 55.0]])
            .draw(250.0, 120.0);
        assert!(["−40", "60", "median 8"].iter().all(|text| scene.labels().any(|label| label.text == *text)));
    }
}
