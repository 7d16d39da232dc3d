//! Every operator against the model.

use bitlens_bits::{BitString, Op, held_in_total};

use crate::check;
use crate::model::Model;
use crate::samples::{Dice, PAGE_BYTES};

fn compare(models: &[Model], picks: &[usize], context: &str) {
    let strings: Vec<BitString> = models.iter().map(Model::string).collect();
    let sources: Vec<&BitString> = picks.iter().map(|&index| &strings[index]).collect();
    let models: Vec<&Model> = picks.iter().map(|&index| &models[index]).collect();
    for op in Op::ALL {
        let before = held_in_total();
        let result = BitString::combine(op, &sources);
        assert!(
            held_in_total() - before <= BitString::combine_cost(op, &sources),
            "cost of {op:?}, {context}"
        );
        Model::combine(op, &models).assert_matches(&result, &format!("{op:?}, {context}"));
    }
    let last = picks.len() - 1;
    let common = Model::combine(Op::And, &[models[0], models[last]]).count_ones();
    assert_eq!(crate::count_common(sources[0], sources[last]), common, "{context}");
}

#[check]
fn a_few_sources_of_any_length_and_kind() {
    for seed in 0..150 {
        let mut dice = Dice::new(seed);
        let models: Vec<Model> =
            (0..dice.pick(&[1, 2, 2, 2, 3, 3, 4, 7])).map(|_| dice.model()).collect();
        compare(&models, &Vec::from_iter(0..models.len()), &format!("seed {seed}"));
    }
}

/// Some pages are dense in every source, and so in a batch. Those between them are of mixed kinds.
#[check]
fn dense_pages_between_mixed_ones() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let mut source = |_| {
            let mut model = dice.model_of(9 * PAGE_BYTES);
            for page in model.0.chunks_mut(PAGE_BYTES as usize).step_by(3) {
                page.fill_with(|| (dice.word() & dice.word()) as u8);
            }
            model
        };
        let picks = Vec::from_iter(0..2 + seed as usize);
        compare(&Vec::from_iter(picks.iter().map(&mut source)), &picks, &format!("seed {seed}"));
    }
}

#[check]
fn short_sources() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut noise = || {
            Model(
                (0..dice.pick(&[0, 1, 22, 23, 128, 129, 1024]))
                    .map(|_| dice.word() as u8)
                    .collect(),
            )
        };
        compare(&[noise(), noise(), noise()], &[0, 1, 2], &format!("seed {seed}"));
    }
}

#[check]
fn sparse_sources_that_collide() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let ones = dice.pick(&[5, 40, 100, 250]);
        let count = 2 + dice.below(3) as usize;
        let mut sparse = |_| {
            let mut model = Model(vec![0; 2000]);
            (0..ones).for_each(|_| model.set(dice.below(2 * ones) * 31, true));
            model
        };
        compare(
            &Vec::from_iter((0..count).map(&mut sparse)),
            &Vec::from_iter(0..count),
            &format!("seed {seed}"),
        );
    }
}

#[check]
fn many_sources_with_repeats() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let models: Vec<Model> =
            (0..dice.pick(&[1, 3, 12])).map(|_| dice.model_of(PAGE_BYTES + 40)).collect();
        let picks: Vec<usize> =
            (0..16 + dice.below(6)).map(|_| dice.below(models.len() as u64) as usize).collect();
        compare(&models, &picks, &format!("seed {seed}"));
    }
}

#[check]
fn thousands_of_far_sources() {
    let mut strings = vec![BitString::new(); 3000];
    for (index, string) in (0..).zip(&mut strings) {
        string.insert_all(&mut [index * 1_000_003, u32::MAX]);
    }
    let sources: Vec<&BitString> = strings.iter().collect();
    let counts = Op::ALL.map(|op| BitString::combine(op, &sources).count_ones());
    assert_eq!(counts, [1, 3001, 3000, (1 << 32) - 2, 1, 2999, 1, 3000]);
}

#[check]
fn whole_branches_of_ones() {
    let mut far = BitString::new();
    far.insert_all(&mut [5, 1 << 22, 1 << 28, u32::MAX]);
    let ones = BitString::combine(Op::Not, &[&BitString::zeroed(1 << 29)]);
    let holes = BitString::combine(Op::Not, &[&far]);
    for op in [Op::Xor, Op::Diff, Op::One] {
        assert_eq!(BitString::combine(op, &[&ones, &far]), holes, "{op:?}");
    }
    assert_eq!(BitString::combine(Op::Diff1, &[&holes, &ones]), far);
    assert_eq!(BitString::combine(Op::Or, &[&holes, &far]).held_bytes(), ones.held_bytes());
    assert_eq!(holes.find(false, 6..u64::MAX), Some(1 << 22));
    assert_eq!(holes.rfind(false, 0..u32::MAX.into()), Some(1 << 28));
    assert_eq!(holes.count_in(3..(1 << 28) + 1), (1 << 28) - 5);

    let mut edited = ones.clone();
    far.ones(0..u64::MAX).for_each(|offset| assert!(edited.set(offset, false)));
    assert_eq!(edited, holes);
    let mut counts = [0];
    ones.histogram(0, 1 << 32, &mut counts);
    assert_eq!(counts, [u32::MAX]);
}

#[check]
fn no_sources_give_an_empty_string() {
    for op in Op::ALL {
        assert!(BitString::combine(op, &[]).is_empty());
    }
}
