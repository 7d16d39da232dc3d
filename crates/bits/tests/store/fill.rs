//! What a recipe promises, and the bits that it must give for ever.

use bitlens_bits::BitString;
use bitlens_bits::fill::{Fill, FillError, Recipe, Share, seed_from};

use crate::check;
use crate::samples::Dice;

const PERCENT: u32 = 10_000;

fn share(ppm: u32) -> Share {
    Share::from_ppm(ppm).unwrap()
}

fn recipe(size: u64, ppm: u32, seed: u64) -> Recipe {
    Recipe { size, density: share(ppm), from: 0, clustered: false, overlap: None, seed }
}

fn make(recipe: Recipe) -> BitString {
    Fill::new(recipe).unwrap().finish()
}

fn random_recipe(dice: &mut Dice) -> Recipe {
    let size = dice.pick(&[1, 2, 9, 100, 8192, 65_536, 65_537, 300_000]);
    let ppm = dice.pick(&[0, 1, 900, 3900, 4000, 180_000, 500_000, 930_000, 999_999, 1_000_000]);
    let from = dice.pick(&[0, 0, 3, 65_530, (1 << 32) - size]);
    Recipe { from, clustered: dice.flip(), ..recipe(size, ppm, dice.word()) }
}

/// Runs a recipe in steps and checks all that it promises.
fn assert_kept(recipe: Recipe) {
    let ids = recipe.from..recipe.from + recipe.size;
    let mut fill = Fill::new(recipe.clone()).unwrap();
    let cost = fill.cost();
    let mut reached = 0;
    while !fill.advance() {
        assert!(fill.progress().0 >= reached);
        reached = fill.progress().0;
    }
    assert_eq!((fill.progress(), fill.cost()), ((recipe.size, recipe.size), cost));
    let string = fill.finish();
    assert_eq!(string.len(), ids.end.div_ceil(8), "{recipe:?}");
    assert_eq!(string.count_ones(), recipe.density.of(recipe.size), "{recipe:?}");
    assert_eq!(
        string.runs(ids.clone()).map(|run| run.end - run.start).sum::<u64>(),
        string.count_ones(),
        "{recipe:?}"
    );
    assert!(string.held_bytes() <= cost, "{recipe:?}");
    if let Some((other, share)) = &recipe.overlap {
        assert_eq!(
            crate::count_common(&string, other),
            share.of(other.count_in(ids)),
            "{recipe:?}"
        );
    }
}

#[check]
fn counts_ranges_and_costs_are_kept() {
    let mut dice = Dice::new(1);
    (0..300).for_each(|_| assert_kept(random_recipe(&mut dice)));
    assert_kept(recipe(1 << 32, 3, 1));
    assert_kept(Recipe { clustered: true, ..recipe(1 << 32, 3, 1) });
}

#[check]
fn an_overlap_is_exact_or_refused_with_limits_that_work() {
    let mut dice = Dice::new(2);
    for _ in 0..300 {
        let base = random_recipe(&mut dice);
        let other = match dice.below(3) {
            0 => dice.model().string(),
            _ => make(Recipe { size: base.size, from: base.from, ..random_recipe(&mut dice) }),
        };
        let with = |share| Recipe { overlap: Some((other.clone(), share)), ..base.clone() };
        let asked = share(dice.pick(&[0, 5, 60, 100]) * PERCENT);
        match Fill::new(with(asked)) {
            Ok(_) => assert_kept(with(asked)),
            Err(FillError::Overlap { least, most, .. }) => {
                assert!(asked < least || asked > most);
                assert_kept(with(least));
                assert_kept(with(most));
            }
            Err(error) => panic!("{error}"),
        }
    }
}

#[check]
fn refusals_name_the_cause() {
    let message = |recipe| Fill::new(recipe).err().unwrap().to_string();
    assert_eq!(message(recipe(0, PERCENT, 1)), "the size must be at least 1");
    for from in [(1 << 32) - 9, u64::MAX] {
        assert_eq!(
            Fill::new(Recipe { from, ..recipe(10, PERCENT, 1) }).err(),
            Some(FillError::PastLastOffset)
        );
    }
    let overlap = Some((make(recipe(1000, 80 * PERCENT, 1)), share(60 * PERCENT)));
    assert_eq!(
        message(Recipe { overlap, ..recipe(1000, 30 * PERCENT, 2) }),
        "an overlap of 60% is not possible at this size and density: it can be from 12.5% to 37.5%"
    );
    assert_eq!(Share::from_ppm(1_000_001), None);
}

#[check]
fn a_full_range_costs_only_its_ends() {
    let range = make(Recipe { from: 800_000_001, ..recipe(3_000_000_000, 100 * PERCENT, 1) });
    assert_eq!(range.runs(0..u64::MAX).next(), Some(800_000_001..3_800_000_001));
    assert!(range.held_bytes() < 24 << 10);
}

/// The variance of the counts of equal cells, over what independent bits would give.
fn dispersion(string: &BitString, bits_per_cell: u64) -> f64 {
    let mut counts = vec![0; (string.bit_len() / bits_per_cell).min(20_000) as usize];
    string.histogram(0, bits_per_cell, &mut counts);
    let density = string.count_ones() as f64 / string.bit_len() as f64;
    let mean = density * bits_per_cell as f64;
    let squares: f64 = counts.iter().map(|&count| (f64::from(count) - mean).powi(2)).sum();
    squares / counts.len() as f64 / (mean * (1.0 - density))
}

#[check]
fn uniform_is_as_lumpy_as_chance_at_every_scale() {
    for ppm in [100, 2000, 18 * PERCENT, 97 * PERCENT] {
        let string = make(recipe(1 << 27, ppm, 7));
        for bits_per_cell in [1000, 1 << 13, 1 << 16, 100_000, 1 << 18] {
            let ratio = dispersion(&string, bits_per_cell);
            assert!(
                (0.8..1.2).contains(&ratio),
                "{ratio} at {ppm} ppm in cells of {bits_per_cell}"
            );
        }
    }
}

#[check]
fn neighbouring_seeds_are_independent() {
    for (ppm, expected) in [(2000, 160.0), (50 * PERCENT, 10_000_000.0_f64)] {
        let [a, b] = [1, 2].map(|seed| make(recipe(40_000_000, ppm, seed)));
        assert!((crate::count_common(&a, &b) as f64 - expected).abs() < 4.0 * expected.sqrt());
    }
}

#[check]
fn clustered_has_busy_and_quiet_regions() {
    for seed in 0..8 {
        let mut counts = [0; 50];
        make(Recipe { clustered: true, ..recipe(1_000_000, 18 * PERCENT, seed) }).histogram(
            0,
            20_000,
            &mut counts,
        );
        counts.sort_unstable();
        assert!(counts[0] < 3600 / 4 && counts[49] > 3600 * 3 / 2, "{counts:?}");
    }
}

#[check]
fn recipes_are_frozen() {
    let hash = |recipe| {
        let string = make(recipe);
        let start = string.find(true, 0..u64::MAX).unwrap_or(0) / 8;
        seed_from(&string.bytes(start..string.len()))
    };
    let overlap = |ppm, kept| Some((make(recipe(1_000_000, ppm, 9)), share(kept)));
    let hashes = [
        recipe(100, 30 * PERCENT, 0),
        recipe(1_000_000, 18 * PERCENT, seed_from(b"dau:mon")),
        recipe(1_000_000, 999_900, 1),
        recipe(30_000_000, 100, 2),
        Recipe { from: 4_294_000_001, ..recipe(967_295, 50 * PERCENT, 3) },
        Recipe { clustered: true, ..recipe(365, 70 * PERCENT, 4) },
        Recipe { clustered: true, from: 12_345, ..recipe(20_000_000, 18 * PERCENT, 5) },
        Recipe {
            overlap: overlap(20 * PERCENT, 60 * PERCENT),
            ..recipe(1_200_000, 18 * PERCENT, 6)
        },
        Recipe { overlap: overlap(1000, 50 * PERCENT), ..recipe(1_000_000, 2000, 7) },
        Recipe {
            clustered: true,
            overlap: overlap(20 * PERCENT, 60 * PERCENT),
            ..recipe(1_000_000, 18 * PERCENT, 8)
        },
    ]
    .map(hash);
    let frozen: [u64; 10] = [
        0x727e6cfcd0c79607,
        0x4b6b85ae9198fccb,
        0x30ad96870b00ea74,
        0xc2b0453426c5d2a8,
        0x46246ef35ca3a524,
        0x76e4849cebc82df3,
        0x50b4ad0c4cbfcda1,
        0xcc02a006b23a3747,
        0x2b285a6f906e8e1d,
        0x4f9284b0b14756c8,
    ];
    assert_eq!(hashes, frozen, "saved work would reopen with other bits: {hashes:#018x?}");
    assert_eq!(seed_from(b"a"), 0xaf63_dc4c_8601_ec8c);
}
