//! The SIMD loops. `wide` lowers them to simd128, SSE2 or NEON.
//!
//! They are unrolled and inlined by hand, so they stay fast in a build that is optimised for size.

use std::mem::MaybeUninit;
use std::ops::{BitAnd, BitOr, BitXor};
use std::rc::Rc;

use bytemuck::cast;
use wide::{i64x2, u64x2};

use crate::Op;
use crate::page::{PAGE_BYTES, Page};

const LINE_BYTES: usize = 64;

/// A cache line.
type Line = Two<Two<u64x2>>;
/// What a loop handles at a time: eight vectors, which stay in registers.
type Block = Two<Line>;
const BLOCK_BYTES: usize = size_of::<Block>();
const PAGE_BLOCKS: usize = PAGE_BYTES / BLOCK_BYTES;

/// Counts the set bits of whole blocks.
pub(crate) fn count(blocks: &[[u8; BLOCK_BYTES]]) -> u32 {
    let mut tally = Tally::default();
    for block in blocks {
        tally.add(block_from(block));
    }
    tally.total()
}

/// Counts the bits that are set on both pages.
#[inline(never)]
pub(crate) fn count_common(left: &Page, right: &Page) -> u32 {
    let mut tally = Tally::default();
    for at in 0..PAGE_BLOCKS {
        tally.add(load(left, at) & load(right, at));
    }
    tally.total()
}

/// A mask of which of the words in up to eight lines hold a set bit.
#[inline(always)]
pub(crate) fn occupied_words(lines: &[[u8; LINE_BYTES]]) -> u64 {
    let mut mask = 0;
    for &line in lines.iter().rev() {
        let Two(Two(a, b), Two(c, d)) = line_from(line);
        let zeros = |words: u64x2| cast::<_, i64x2>(words.simd_eq(u64x2::ZERO)).to_bitmask();
        let empty = zeros(a) | zeros(b) << 2 | zeros(c) << 4 | zeros(d) << 6;
        mask = mask << 8 | u64::from(empty ^ 0xff);
    }
    mask
}

/// Memory for a page that is still to be written.
pub(crate) struct Blank(Rc<MaybeUninit<Page>>);

#[expect(
    unsafe_code,
    reason = "zeroing a page first, or copying it afterwards, takes a third longer"
)]
impl Blank {
    pub(crate) fn new() -> Self {
        Self(Rc::new_uninit())
    }

    #[inline(always)] // So that the bytes go straight to the heap.
    pub(crate) fn holding(mut self, bytes: impl FnOnce() -> [u8; PAGE_BYTES]) -> Rc<Page> {
        self.page().write(Page(bytes()));
        // SAFETY: the whole page was just written.
        unsafe { self.0.assume_init() }
    }

    #[inline(always)]
    fn written(mut self, mut block_at: impl FnMut(usize) -> Block) -> Rc<Page> {
        let blocks = self.page().as_mut_ptr().cast::<Block>();
        for at in 0..PAGE_BLOCKS {
            let block = block_at(at);
            // SAFETY: the block lies inside the page.
            unsafe { blocks.add(at).write_unaligned(block) };
        }
        // SAFETY: the loop wrote every byte, as a page is a whole number of blocks.
        unsafe { self.0.assume_init() }
    }

    #[inline(always)]
    fn page(&mut self) -> &mut MaybeUninit<Page> {
        Rc::get_mut(&mut self.0).expect("a blank page has one owner")
    }
}

const _: () = assert!(size_of::<Page>() == PAGE_BLOCKS * BLOCK_BYTES);

/// Writes a page in one pass over two or more sources, and counts its set bits on the way.
pub(crate) fn combine(op: Op, sources: &[&Page], out: Blank) -> (Rc<Page>, u32) {
    // Each closure becomes a loop with its operator built in.
    match (op, sources) {
        (Op::And, _) => build(out, |at| fold(sources, at, Block::bitand)),
        (Op::Or, _) => build(out, |at| fold(sources, at, Block::bitor)),
        (Op::Xor, _) => build(out, |at| fold(sources, at, Block::bitxor)),
        // ONE keeps two running values, so only half a block fits in the registers.
        (Op::One, _) => {
            build(out, |at| Two(only_once(sources, 2 * at), only_once(sources, 2 * at + 1)))
        }
        (Op::Diff | Op::Diff1 | Op::AndOr, [first, rest @ ..]) => {
            let (not_first, not_rest) = (all_of(op == Op::Diff1), all_of(op == Op::Diff));
            build(out, move |at| {
                let any = fold(rest, at, Block::bitor);
                (any ^ spread(not_rest)) & (load(first, at) ^ spread(not_first))
            })
        }
        _ => unreachable!("pages are inverted without counting"),
    }
}

#[inline(never)]
pub(crate) fn invert(page: &Page) -> Rc<Page> {
    Blank::new().written(|at| load(page, at) ^ spread(all_of(true)))
}

#[inline(never)] // Browsers optimise function by function, and a small one sooner.
fn build(out: Blank, block_at: impl Fn(usize) -> Block) -> (Rc<Page>, u32) {
    let mut tally = Tally::default();
    let page = out.written(|at| {
        let block = block_at(at);
        tally.add(block);
        block
    });
    (page, tally.total())
}

#[inline(always)]
fn fold(pages: &[&Page], at: usize, step: impl Fn(Block, Block) -> Block) -> Block {
    let mut sum = load(pages[0], at);
    for page in &pages[1..] {
        sum = step(sum, load(page, at));
    }
    sum
}

/// The bits of a line that exactly one page has.
#[inline(always)]
fn only_once(pages: &[&Page], line: usize) -> Line {
    let (mut any, mut repeated) =
        (line_from(pages[0].0.as_chunks().0[line]), spread(all_of(false)).0);
    for page in &pages[1..] {
        let next = line_from(page.0.as_chunks().0[line]);
        (any, repeated) = (any | next, repeated | (any & next));
    }
    any ^ repeated
}

#[inline(always)]
fn load(page: &Page, at: usize) -> Block {
    block_from(&page.0.as_chunks().0[at])
}

#[inline(always)]
fn block_from(bytes: &[u8; BLOCK_BYTES]) -> Block {
    let [low, high] = cast(*bytes);
    Two(line_from(low), line_from(high))
}

#[inline(always)]
fn line_from(bytes: [u8; LINE_BYTES]) -> Line {
    let [a, b, c, d] = cast(bytes);
    Two(Two(a, b), Two(c, d))
}

#[inline(always)]
fn all_of(bit: bool) -> u64x2 {
    let word = u64::from(bit).wrapping_neg();
    u64x2::from_array([word, word])
}

#[inline(always)]
fn spread(vector: u64x2) -> Block {
    let line = Two(Two(vector, vector), Two(vector, vector));
    Two(line, line)
}

/// Neighbours in memory. Unlike an array's, its operators need no loop to be unrolled.
#[derive(Clone, Copy)]
#[repr(C)]
struct Two<T>(T, T);

macro_rules! pairwise {
    ($operator:ident, $method:ident) => {
        impl<T: $operator<Output = T>> $operator for Two<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    };
}
pairwise!(BitAnd, bitand);
pairwise!(BitOr, bitor);
pairwise!(BitXor, bitxor);

/// A Harley-Seal counter: every bit position keeps its own count modulo 8 across three
/// vectors, so only the carry out of each block needs a population count.
#[derive(Default)]
struct Tally {
    ones: u64x2,
    twos: u64x2,
    fours: u64x2,
    eights: u32,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, Two(low, high): Block) {
        let (low, high) = (self.add_line(low), self.add_line(high));
        self.eights += population(add_with_carry(&mut self.fours, low, high));
    }

    #[inline(always)]
    fn add_line(&mut self, Two(Two(a, b), Two(c, d)): Line) -> u64x2 {
        let low = add_with_carry(&mut self.ones, a, b);
        let high = add_with_carry(&mut self.ones, c, d);
        add_with_carry(&mut self.twos, low, high)
    }

    #[inline(always)]
    fn total(&self) -> u32 {
        8 * self.eights
            + 4 * population(self.fours)
            + 2 * population(self.twos)
            + population(self.ones)
    }
}

#[inline(always)]
fn add_with_carry(sum: &mut u64x2, a: u64x2, b: u64x2) -> u64x2 {
    let odd = a ^ b;
    let carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    carry
}

#[inline(always)]
fn population(vector: u64x2) -> u32 {
    let [low, high] = vector.to_array();
    low.count_ones() + high.count_ones()
}
