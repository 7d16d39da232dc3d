//! Large, repeatable test data from a short recipe.
//!
//! Saved work stores the recipe and not the bits, so the output for a recipe must never change.
//! It depends on every random draw in this module and on their order.

mod landscape;
mod random;
mod scatter;
mod share;

use std::ops::Range;

use self::random::Random;
use self::scatter::{FEW, Scatter};
pub use self::share::Share;
use crate::combine::combine_at;
use crate::page::{DENSE_BYTES, list_bytes, page_start};
use crate::query::narrow;
use crate::string::FLAT_MAX;
use crate::tree::{Branch, Node, ROOT, span};
use crate::{BitString, Op};

const ID_LIMIT: u64 = 1 << 32;
/// How many stretches one call of [`Fill::advance`] splits or fills.
const STRETCHES_PER_STEP: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// How many ids the range holds.
    pub size: u64,
    /// The share of those ids to set.
    pub density: Share,
    /// The first id of the range.
    pub from: u64,
    /// Busy and quiet regions in place of an even spread.
    pub clustered: bool,
    /// Another string, and the share of its set bits in the range to set here too.
    pub overlap: Option<(BitString, Share)>,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FillError {
    #[error("the size must be at least 1")]
    NoIds,
    #[error("the ids would pass 4,294,967,295, the highest bit offset")]
    PastLastOffset,
    #[error(
        "an overlap of {asked} is not possible at this size and density: it can be from {least} to {most}"
    )]
    Overlap { asked: Share, least: Share, most: Share },
}

/// The default seed for a key, so that two keys differ: the FNV-1a hash of its name.
pub fn seed_from(name: &[u8]) -> u64 {
    name.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// How many bits to set, among how many places.
#[derive(Clone, Copy)]
struct Quota {
    places: u64,
    ones: u64,
}

/// Ids still to fill evenly, with the quotas for the other string's zeros and for its ones.
/// Without an overlap, the other string is empty.
struct Stretch {
    ids: Range<u64>,
    quotas: [Quota; 2],
}

/// A fill in progress.
pub struct Fill {
    ids: Range<u64>,
    ones: u64,
    other: Node,
    /// The lowest stretch is last.
    pending: Vec<Stretch>,
    root: Node,
    random: Random,
    scatter: Scatter,
}

impl Fill {
    pub fn new(recipe: Recipe) -> Result<Self, FillError> {
        let ids = match recipe.from.checked_add(recipe.size) {
            _ if recipe.size == 0 => return Err(FillError::NoIds),
            Some(end) if end <= ID_LIMIT => recipe.from..end,
            _ => return Err(FillError::PastLastOffset),
        };
        let mut fill = Self {
            ids: ids.clone(),
            ones: recipe.density.of(recipe.size),
            other: recipe
                .overlap
                .as_ref()
                .map_or(Node::Empty, |(other, _)| other.tree().into_owned()),
            pending: Vec::new(),
            root: Node::Empty,
            random: Random::new(recipe.seed),
            scatter: Scatter::new(),
        };
        let whole = Stretch { quotas: quotas(&recipe, fill.places(&ids))?, ids };
        if fill.ones == recipe.size {
            fill.root = Node::filled(ROOT, whole.ids);
        } else if recipe.clustered {
            fill.cluster(&whole);
        } else {
            fill.pending.push(whole);
        }
        Ok(fill)
    }

    /// An upper bound of the heap bytes that the result will hold.
    pub fn cost(&self) -> u64 {
        if self.len() <= FLAT_MAX {
            return BitString::short_cost(self.len());
        }
        if self.ones == self.ids.end - self.ids.start {
            return self.root.held();
        }
        let nodes = |height| {
            (self.ids.end.div_ceil(span(height)) - self.ids.start / span(height)).min(self.ones)
        };
        let dense = nodes(0).min(self.ones / FEW);
        let lists =
            (nodes(0) - dense) * list_bytes(0) + 2 * self.ones.min((nodes(0) - dense) * FEW);
        dense * DENSE_BYTES + lists + (1..=ROOT).map(nodes).sum::<u64>() * Branch::MAX_BYTES
    }

    /// Does a fraction of a millisecond of work, and says whether the fill is complete.
    pub fn advance(&mut self) -> bool {
        for _ in 0..STRETCHES_PER_STEP {
            match self.pending.pop() {
                None => break,
                Some(stretch) if stretch.quotas.iter().all(|quota| quota.ones == 0) => {}
                Some(stretch) if page_start(stretch.ids.end - 1) <= stretch.ids.start => {
                    self.fill_page(stretch)
                }
                Some(stretch) => self.halve(stretch),
            }
        }
        self.pending.is_empty()
    }

    /// The ids dealt with so far, and all the ids.
    pub fn progress(&self) -> (u64, u64) {
        let reached = self.pending.last().map_or(self.ids.end, |next| next.ids.start);
        (reached - self.ids.start, self.ids.end - self.ids.start)
    }

    /// Does what is left. The string is just long enough for the last id of the range.
    pub fn finish(mut self) -> BitString {
        while !self.advance() {}
        BitString::from_tree(self.len(), self.root)
    }

    fn len(&self) -> u64 {
        self.ids.end.div_ceil(8)
    }

    /// The other string's zeros and ones in a range.
    fn places(&self, ids: &Range<u64>) -> [u64; 2] {
        let inside = self.other.count_in(ROOT, ids.clone());
        [ids.end - ids.start - inside, inside]
    }

    fn cluster(&mut self, whole: &Stretch) {
        let regions = landscape::regions(&whole.ids);
        let terrain = landscape::terrain(regions.len(), &mut self.random);
        let places: (Vec<u64>, Vec<u64>) =
            regions.iter().map(|ids| self.places(ids).into()).collect();
        let places: [Vec<u64>; 2] = places.into();
        let ones = [0, 1].map(|class| {
            landscape::share_out(
                whole.quotas[class].ones,
                &places[class],
                &terrain,
                &mut self.random,
            )
        });
        for (index, ids) in regions.into_iter().enumerate().rev() {
            let quotas = [0, 1]
                .map(|class| Quota { places: places[class][index], ones: ones[class][index] });
            self.pending.push(Stretch { ids, quotas });
        }
    }

    /// Splits at the page edge nearest the middle, sharing the bits out as chance would.
    fn halve(&mut self, Stretch { ids, quotas: mut right }: Stretch) {
        let middle = page_start((page_start(ids.start) + page_start(ids.end - 1) + span(0)) / 2);
        let places = self.places(&(ids.start..middle));
        let left = [0, 1].map(|class| {
            let (places, whole) = (places[class], right[class]);
            let ones = self.random.split(whole.places, whole.ones, places);
            right[class] = Quota { places: whole.places - places, ones: whole.ones - ones };
            Quota { places, ones }
        });
        self.pending.push(Stretch { ids: middle..ids.end, quotas: right });
        self.pending.push(Stretch { ids: ids.start..middle, quotas: left });
    }

    fn fill_page(&mut self, Stretch { ids, quotas }: Stretch) {
        let base = page_start(ids.start);
        let other = self.other.page_at(base).leaf();
        let new = self.scatter.page(
            narrow(ids.start - base..ids.end - base),
            quotas,
            other,
            &mut self.random,
        );
        self.root.edit_page(ROOT, base, &mut |page| *page = combine_at(0, Op::Or, &[page, &new]));
    }
}

/// Divides a recipe's bits between the other string's zeros and its ones.
fn quotas(recipe: &Recipe, [outside, inside]: [u64; 2]) -> Result<[Quota; 2], FillError> {
    let ones = recipe.density.of(recipe.size);
    let asked = recipe.overlap.as_ref().map_or(recipe.density, |(_, share)| *share);
    let common = asked.of(inside);
    let (least, most) = (ones.saturating_sub(outside), ones.min(inside));
    if !(least..=most).contains(&common) {
        // An overlap equal to the density always works, even where rounding would rule it out.
        let least = Share::rounded_up(least, inside).min(recipe.density);
        let most = Share::rounded_down(most, inside).max(recipe.density);
        return Err(FillError::Overlap { asked, least, most });
    }
    Ok([Quota { places: outside, ones: ones - common }, Quota { places: inside, ones: common }])
}
