//! Places as 52-bit geohashes: 26 halvings each of longitude and latitude, interleaved.

mod cell;
mod search;

pub use cell::Cell;
pub(crate) use search::{distance_within, score_ranges};

/// The halvings of each axis in a stored place.
pub const STEPS: u32 = 26;
/// Web Mercator's limit, north and south.
const MAX_LATITUDE: f64 = 85.051_128_78;
const MAX_LONGITUDE: f64 = 180.0;
/// In metres.
const EARTH_RADIUS: f64 = 6_372_797.560_856;

/// In degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub longitude: f64,
    pub latitude: f64,
}

impl Point {
    /// The place that GEOPOS gives for a score: the middle of its cell.
    pub fn from_score(score: f64) -> Point {
        let (south_west, north_east) = Cell::from_score(score).corners();
        let middle = |low: f64, high: f64, limit: f64| ((low + high) / 2.0).clamp(-limit, limit);
        Point {
            longitude: middle(south_west.longitude, north_east.longitude, MAX_LONGITUDE),
            latitude: middle(south_west.latitude, north_east.latitude, MAX_LATITUDE),
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        self.longitude.abs() <= MAX_LONGITUDE && self.latitude.abs() <= MAX_LATITUDE
    }

    /// The score that GEOADD stores.
    pub(crate) fn score(self) -> f64 {
        Cell::around(self, STEPS).bits() as f64
    }

    /// The standard base-32 geohash, which halves latitudes from ±90. Its 11th digit is always 0.
    pub fn geohash(self) -> String {
        const DIGITS: &[u8] = b"0123456789bcdefghjkmnpqrstuvwxyz";
        let bits = Cell::on_grid(self, STEPS, 90.0).bits();
        let digits =
            (0..10).map(|place| char::from(DIGITS[(bits >> (47 - 5 * place)) as usize % 32]));
        digits.chain(['0']).collect()
    }

    /// Metres over a sphere, by the haversine formula.
    pub fn distance_to(self, other: Point) -> f64 {
        let (from, to) = (self.latitude.to_radians(), other.latitude.to_radians());
        let across = ((other.longitude.to_radians() - self.longitude.to_radians()) / 2.0).sin();
        if across == 0.0 {
            return EARTH_RADIUS * (to - from).abs();
        }
        let along = ((to - from) / 2.0).sin();
        let haversine = along * along + from.cos() * to.cos() * across * across;
        2.0 * EARTH_RADIUS * haversine.clamp(0.0, 1.0).sqrt().asin()
    }
}
