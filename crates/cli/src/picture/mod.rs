//! A solution as an SVG picture.

mod frames;
mod polygon;

use cupful::{Outcome, Puzzle};
use svg::Document;
use svg::node::element::{Group, Marker, Path, Rectangle, Text};

const WIDTH: f64 = 860.0;
const MARGIN: f64 = 20.0;
const INK: &str = "#24292f";
const FAINT: &str = "#6e7781";
const WATER: &str = "#79b8f3";
const POUR: &str = "#d1481f";

/// A part of the picture, drawn from its own top edge.
struct Panel {
    group: Group,
    height: f64,
}

pub fn draw(puzzle: &Puzzle, outcome: &Outcome<'_>) -> String {
    let solution = outcome.clone().solution();
    let cups = puzzle.capacities().iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let setting = format!(
        "{} of {cups}{}",
        if puzzle.cups() == 1 { "A cup" } else { "Cups" },
        if puzzle.has_tap() { ", with a tap" } else { "" }
    );
    let heading = Group::new()
        .add(fitted(&outcome.to_string(), (WIDTH / 2.0, 32.0), 20.0, WIDTH - 2.0 * MARGIN).set("font-weight", "bold"))
        .add(fitted(&setting, (WIDTH / 2.0, 54.0), 14.0, WIDTH - 2.0 * MARGIN).set("fill", FAINT));
    let panels = [
        Some(Panel { group: heading, height: 70.0 }),
        Some(frames::draw(puzzle, solution.as_ref())),
        polygon::draw(puzzle, solution.as_ref()),
    ];

    let arrowhead =
        Marker::new().set("id", "head").set("viewBox", "0 0 10 10").set("refX", 9).set("refY", 5).set("orient", "auto");
    let arrowhead = arrowhead
        .set("markerWidth", 5)
        .set("markerHeight", 5)
        .add(Path::new().set("d", "M0 0L10 5L0 10z").set("fill", POUR));
    let paper = Rectangle::new().set("width", "100%").set("height", "100%").set("rx", 8).set("fill", "white");
    let (mut document, mut top) = (Document::new().add(arrowhead).add(paper), 0.0);
    for Panel { group, height } in panels.into_iter().flatten() {
        document = document.add(group.set("transform", format!("translate(0 {top})")));
        top += height;
    }
    let document = document.set("viewBox", (0, 0, WIDTH, top)).set("width", WIDTH).set("height", top);
    format!("{}\n", document.set("font-family", "sans-serif").set("text-anchor", "middle").set("fill", INK))
}

/// Coordinates to a tenth of a pixel keep the file small.
fn round(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

fn label(text: &str, (x, y): (f64, f64), size: f64) -> Text {
    Text::new(text).set("x", round(x)).set("y", round(y)).set("font-size", round(size))
}

/// A label in smaller type if that is what makes it fit.
fn fitted(text: &str, place: (f64, f64), size: f64, width: f64) -> Text {
    label(text, place, size.min(width / (0.72 * text.chars().count() as f64)))
}

fn arrow(path: String) -> Path {
    Path::new()
        .set("d", path)
        .set("fill", "none")
        .set("stroke", POUR)
        .set("stroke-width", 1.8)
        .set("marker-end", "url(#head)")
}
