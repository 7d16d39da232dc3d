//! Which scores a search must read: those of its centre's cell and the cells around it.
//!
//! The cell size and the order of the cells are a server's, because they decide the order of an
//! unsorted reply and which places `COUNT n ANY` finds.

use std::ops::Range;

use super::{Cell, EARTH_RADIUS, Point, STEPS};
use crate::{Area, Shape};

/// Half the width of the Mercator map, in metres.
const HALF_MAP: f64 = 20_037_726.37;
/// Steps east and north from the centre.
const NEIGHBOURS: [(i32, i32); 9] =
    [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

impl Area {
    pub fn centre(&self) -> Point {
        Point { longitude: self.longitude, latitude: self.latitude }
    }

    /// Metres from the centre: east, north, and to the furthest point.
    fn reach(&self) -> (f64, f64, f64) {
        match self.shape {
            Shape::Circle { radius } => (radius, radius, radius),
            Shape::Box { width, height } => {
                let (east, north) = (width / 2.0, height / 2.0);
                (east, north, (east * east + north * north).sqrt())
            }
        }
    }

    /// The south-west and north-east corners of a box of degrees around the area.
    pub fn corners(&self) -> (Point, Point) {
        let (east, north, _) = self.reach();
        let height = (north / EARTH_RADIUS).to_degrees();
        let poleward = self.latitude + if self.latitude < 0.0 { -height } else { height };
        let width = (east / EARTH_RADIUS / poleward.to_radians().cos()).to_degrees();
        let corner = |sign: f64| Point {
            longitude: self.longitude + sign * width,
            latitude: self.latitude + sign * height,
        };
        (corner(-1.0), corner(1.0))
    }

    /// The finest grid on which nine cells should cover the area.
    fn steps(&self) -> u32 {
        let radius = self.reach().2;
        let doublings =
            (0..STEPS + 4).take_while(|&n| radius * f64::from(1 << n) < HALF_MAP).count();
        let near_pole = [66.0, 80.0].iter().filter(|&&line| self.latitude.abs() > line).count();
        (doublings.saturating_sub(1 + near_pole) as u32).clamp(1, STEPS)
    }
}

pub(crate) fn score_ranges(area: &Area) -> Vec<Range<f64>> {
    let (low, high) = area.corners();
    // By how much a cell's edge in one direction passes the area's.
    let overhang = |cell: Cell, east: i32, north: i32| {
        let (cell_low, cell_high) = cell.corners();
        match (east, north) {
            (1, _) => cell_high.longitude - high.longitude,
            (-1, _) => low.longitude - cell_low.longitude,
            (_, 1) => cell_high.latitude - high.latitude,
            _ => low.latitude - cell_low.latitude,
        }
    };
    let mut steps = area.steps();
    let first_try = Cell::around(area.centre(), steps);
    let falls_short =
        |&(east, north): &(i32, i32)| overhang(first_try.moved(east, north), east, north) < 0.0;
    if steps > 1 && NEIGHBOURS[1..5].iter().any(falls_short) {
        steps -= 1;
    }
    let centre = Cell::around(area.centre(), steps);
    let needless =
        |east, north| steps > 1 && (east, north) != (0, 0) && overhang(centre, east, north) > 0.0;
    let mut ranges = Vec::new();
    for (east, north) in NEIGHBOURS {
        let scores = centre.moved(east, north).scores();
        if !needless(east, 0) && !needless(0, north) && ranges.last() != Some(&scores) {
            ranges.push(scores);
        }
    }
    ranges
}

/// Metres from the area's centre to `point`, if it is inside.
pub(crate) fn distance_within(area: &Area, point: Point) -> Option<f64> {
    let (east, north, _) = area.reach();
    if let Shape::Circle { radius } = area.shape {
        return Some(area.centre().distance_to(point)).filter(|&distance| distance <= radius);
    }
    let turn = Point { longitude: area.longitude, ..point };
    let inside = turn.distance_to(area.centre()) <= north && point.distance_to(turn) <= east;
    inside.then(|| area.centre().distance_to(point))
}
