//! The report's SVG charts. They have no background, and mid tones that show on light and dark pages.

use std::error::Error;

use cupful_harness::{Ratio, duration};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::goals::{auto_over_searches, speed};
use super::page::families;
use crate::check::Heat;
use crate::contender::{self, BITSET_ONE_THREAD};
use crate::peer;

const INK: RGBColor = RGBColor(0x7d, 0x85, 0x90);
const PALETTE: [u32; 12] = [
    0xe5_48_4d, 0x2f_81_f7, 0x2e_a0_43, 0xa3_71_f7, 0xdb_61_a2, 0xe3_7d_12, 0x12_a5_b0, 0xb0_7d_52, 0xa3_9e_1c,
    0x5d_7f_a8, 0x8b_8b_8b, 0x58_b0_8a,
];
const LEGEND_WIDTH: u32 = 170;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

/// Each chart's file name and text.
pub fn all(heats: &[Heat<'_>]) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut files = vec![("speed.svg".to_owned(), svg(90 + 17 * heats.len() as u32, |area| speed_chart(area, heats))?)];
    for family in families(heats) {
        files.push((format!("{}.svg", family[0].workload.family.name), svg(380, |area| time_chart(area, family))?));
    }
    Ok(files)
}

fn svg(height: u32, draw: impl FnOnce(&Area<'_>) -> Drawn) -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (820, height)).into_drawing_area();
    draw(&area)?;
    area.present()?;
    drop(area);
    Ok(text)
}

/// One colour per solver, in every chart.
fn colour(solver: &str) -> RGBColor {
    let index = contender::all().iter().position(|contender| contender.name == solver).unwrap_or(0);
    let [_, red, green, blue] = PALETTE[index % PALETTE.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// Draws the legend on the right, and returns the rest of the area.
fn with_legend<'a>(area: &Area<'a>, solvers: &[&str]) -> Result<Area<'a>, Box<dyn Error>> {
    let (plot, legend) = area.split_horizontally(area.dim_in_pixel().0 - LEGEND_WIDTH);
    for (row, &solver) in (0..).zip(solvers) {
        legend.draw(&Circle::new((14, 52 + 22 * row), 5, colour(solver).filled()))?;
        legend.draw_text(solver, &font(16), (26, 46 + 22 * row))?;
    }
    Ok(plot)
}

fn bounds(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (least, most) = values.fold((f64::MAX, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    let margin = (most / least).powf(0.04).max(1.05);
    least / margin..most * margin
}

fn time_chart(area: &Area<'_>, heats: &[Heat<'_>]) -> Drawn {
    let family = heats[0].workload.family;
    let points = |solver: &str| -> Vec<(f64, f64)> {
        heats.iter().filter_map(|heat| Some((heat.workload.size as f64, heat.time(solver)?.median))).collect()
    };
    let mut solvers: Vec<_> = contender::all().iter().map(|contender| contender.name).collect();
    solvers.retain(|solver| !points(solver).is_empty());
    let sizes: Vec<f64> = heats.iter().map(|heat| heat.workload.size as f64).collect();
    let times = bounds(solvers.iter().flat_map(|solver| points(solver)).map(|(_, time)| time));

    let plot = with_legend(area, &solvers)?;
    let mut chart = ChartBuilder::on(&plot)
        .caption(format!("{}: time per puzzle", family.name), font(20))
        .margin(10)
        .x_label_area_size(45)
        .y_label_area_size(65)
        .build_cartesian_2d(bounds(sizes.iter().copied()).log_scale().with_key_points(sizes), times.log_scale())?;
    let size_label = |&size: &f64| {
        let heat = heats.iter().find(|heat| heat.workload.size == size as u64);
        heat.map_or(String::new(), |heat| heat.workload.size_label())
    };
    (chart.configure_mesh().light_line_style(TRANSPARENT).bold_line_style(INK.mix(0.25)).axis_style(INK))
        .label_style(font(15))
        .x_desc(family.axis)
        .x_label_formatter(&size_label)
        .y_label_formatter(&|&time| duration(time).replace(".00 ", " ").replace(".0 ", " "))
        .draw()?;
    // `auto` is a ring, so that the solver it follows shows through.
    for &solver in solvers.iter().rev() {
        let style = colour(solver).stroke_width(2);
        let (radius, dot) = if solver == "auto" { (6, style) } else { (3, style.filled()) };
        if solver != "auto" {
            chart.draw_series(LineSeries::new(points(solver), style))?;
        }
        chart.draw_series(points(solver).into_iter().map(|point| Circle::new(point, radius, dot)))?;
    }
    Ok(())
}

/// Each of our solvers over its own counterpart, on every workload that has one.
fn speed_chart(area: &Area<'_>, heats: &[Heat<'_>]) -> Drawn {
    /// Higher ratios would squeeze all others into one corner.
    const TOP: f64 = 100.0;
    const SOLVERS: [&str; 5] = ["auto", "bfs", "bidir", BITSET_ONE_THREAD, "gcd"];
    let ratios = |heat: &Heat<'_>| -> [Option<Ratio>; 5] {
        let pairs =
            [("bfs", peer::BFS), ("bidir", peer::BIDIR), (BITSET_ONE_THREAD, peer::BFS), ("gcd", peer::FORMULA)];
        let [bfs, bidir, bitset, gcd] = pairs.map(|(ours, theirs)| speed(heat, ours, theirs));
        [auto_over_searches(heat), bfs, bidir, bitset, gcd]
    };
    let rows: Vec<_> = heats.iter().rev().filter(|heat| ratios(heat).iter().any(Option::is_some)).collect();
    let values = rows.iter().flat_map(|heat| ratios(heat)).flatten().map(|ratio| ratio.value.min(TOP)).chain([1.0]);
    let range = bounds(values);
    let marks = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, TOP].into_iter().filter(|mark| range.contains(mark)).collect();

    let plot = with_legend(area, &SOLVERS)?;
    let mut chart = ChartBuilder::on(&plot)
        .caption("Speed over the peer's counterpart", font(20))
        .margin(10)
        .x_label_area_size(30)
        .y_label_area_size(170)
        .build_cartesian_2d(range.log_scale().with_key_points(marks), -1..rows.len() as i32)?;
    (chart.configure_mesh().light_line_style(TRANSPARENT).bold_line_style(INK.mix(0.25)).axis_style(INK))
        .label_style(font(15))
        .y_labels(rows.len() + 2)
        .x_label_formatter(&|&ratio| if ratio < TOP { format!("{ratio}×") } else { format!("≥ {TOP}×") })
        .y_label_formatter(&|&row| rows.get(row as usize).map_or(String::new(), |heat| heat.workload.name()))
        .draw()?;
    for (row, heat) in (0..).zip(&rows) {
        for (solver, ratio) in SOLVERS.into_iter().zip(ratios(heat)) {
            let style = colour(solver).stroke_width(2);
            let (radius, style) = if solver == "auto" { (6, style) } else { (4, style.filled()) };
            chart.draw_series(ratio.map(|ratio| Circle::new((ratio.value.min(TOP), row), radius, style)))?;
        }
    }
    Ok(())
}
