//! INCR, DECR, INCRBY and DECRBY.

use bitlens_bits::BitString;

use crate::args::Args;
use crate::context::{Context, Expiry};
use crate::error::{Error, Result};
use crate::memory::Encoding;
use crate::number::{MAX_INTEGER_LEN, parse_integer};
use crate::{Origin, Reply};

pub(super) fn incrby(cx: &mut Context, args: &mut Args) -> Result {
    add(cx, args.next(), args.integer()?)
}

pub(super) fn decrby(cx: &mut Context, args: &mut Args) -> Result {
    let key = args.next();
    add(cx, key, args.integer()?.checked_neg().ok_or(Error::Invalid("decrement would overflow"))?)
}

/// A missing key counts as 0. The expiry stays.
pub(super) fn add(cx: &mut Context, key: &[u8], amount: i64) -> Result {
    let before = match cx.find_string(key)?.map(|slot| cx.bits(slot)) {
        None => 0,
        Some(text) if text.len() > MAX_INTEGER_LEN => return Err(Error::NotInteger),
        Some(text) => parse_integer(&text.bytes(0..text.len())).ok_or(Error::NotInteger)?,
    };
    let after = before
        .checked_add(amount)
        .ok_or(Error::Invalid("increment or decrement would overflow"))?;
    let text = BitString::from_bytes(after.to_string().as_bytes());
    cx.put(key, text.into(), Encoding::Int, Expiry::Keep, Origin::Counter);
    Ok(Reply::Integer(after))
}
