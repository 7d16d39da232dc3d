//! Boolean algebra over strings that mix sparse, dense and full stretches across all 2^32 bits.

use bitlens_bits::Op::{And, AndOr, Diff, Diff1, Not, One, Or, Xor};
use bitlens_bits::{BitString, Op};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::samples::{Dice, PAGE_BYTES};

const LEN: u64 = 1 << 29;

fn of<const N: usize>(op: Op, sources: [&BitString; N]) -> BitString {
    BitString::combine(op, &sources)
}

/// Patches around the edges of the branches, on zeros or on ones.
fn string() -> impl Strategy<Value = BitString> {
    let start =
        select(vec![0, (1 << 19) - PAGE_BYTES, (1 << 25) - PAGE_BYTES, LEN - 2 * PAGE_BYTES]);
    (any::<bool>(), vec((start, any::<u64>()), 0..6)).prop_map(|(on_ones, patches)| {
        let zeros = BitString::zeroed(LEN);
        let mut string = if on_ones { of(Not, [&zeros]) } else { zeros };
        for (at, seed) in patches {
            string.write(at, &Dice::new(seed).model_of(2 * PAGE_BYTES).0);
        }
        string
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn order_and_grouping_do_not_matter(a in string(), b in string(), c in string()) {
        for op in [And, Or, Xor] {
            prop_assert_eq!(of(op, [&a, &b, &c]), of(op, [&c, &of(op, [&b, &a])]));
        }
        prop_assert_eq!(of(One, [&a, &b, &c]), of(One, [&c, &a, &b]));
    }

    #[test]
    fn not_swaps_and_with_or(a in string(), b in string()) {
        prop_assert_eq!(of(Not, [&of(And, [&a, &b])]), of(Or, [&of(Not, [&a]), &of(Not, [&b])]));
        prop_assert_eq!(of(Not, [&of(Not, [&a])]), a);
    }

    #[test]
    fn derived_operators_follow_their_definitions(x in string(), b in string(), c in string()) {
        let y = of(Or, [&b, &c]);
        prop_assert_eq!(of(Diff, [&x, &b, &c]), of(And, [&x, &of(Not, [&y])]));
        prop_assert_eq!(of(Diff1, [&x, &b, &c]), of(Diff, [&y, &x]));
        prop_assert_eq!(of(AndOr, [&x, &b, &c]), of(And, [&x, &y]));
        prop_assert_eq!(of(One, [&x, &b, &c]), of(Diff, [&of(Xor, [&x, &b, &c]), &of(And, [&x, &b, &c])]));
    }

    #[test]
    fn counts_add_up(a in string(), b in string(), cut in 0..LEN * 8) {
        prop_assert_eq!(of(Or, [&a, &b]).count_ones() + of(And, [&a, &b]).count_ones(), a.count_ones() + b.count_ones());
        prop_assert_eq!(a.count_in(0..cut) + a.count_in(cut..u64::MAX), a.count_ones());
        let mut counts = [0; 430];
        a.histogram(cut, 10_000_000, &mut counts);
        prop_assert_eq!(counts.map(u64::from).iter().sum::<u64>(), a.count_in(cut..u64::MAX));
    }
}
