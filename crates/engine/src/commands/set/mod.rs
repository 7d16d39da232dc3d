//! Sets, the usual alternative to a bitmap.

mod algebra;
mod members;

use algebra::Operator::{Difference, Intersection, Union};

use crate::Family::Set;
use crate::store::Kind;
use crate::table::{Keys, Row, Work};

const fn over_sets(row: Row) -> Row {
    row.syntax("key...").cost("O(N) in the members", Work::Values).keys(Keys::From(1))
}

const fn storing(row: Row) -> Row {
    over_sets(row).syntax("destination:key key...").writing()
}

pub(super) const COMMANDS: &[Row] = &[
    Row::new(Set, "SADD", -3, members::sadd)
        .syntax("key member...")
        .about("1.0", "Adds members to a Set and counts the new ones.")
        .cost("O(1) for each member", Work::Arguments)
        .writing(),
    Row::new(Set, "SREM", -3, |cx, args| super::collection::remove(cx, args, Kind::Set))
        .syntax("key member...")
        .about("1.0", "Removes members from a Set.")
        .cost("O(1) for each member", Work::Arguments)
        .writing(),
    Row::new(Set, "SCARD", 2, |cx, args| super::collection::count(cx, args, Kind::Set))
        .about("1.0", "Counts a Set's members."),
    Row::new(Set, "SISMEMBER", 3, members::sismember)
        .syntax("key member")
        .about("1.0", "Says whether a Set has a member."),
    Row::new(Set, "SMISMEMBER", -3, members::smismember)
        .syntax("key member...")
        .about("6.2", "Says for each member whether a Set has it.")
        .cost("O(1) for each member", Work::Arguments),
    Row::new(Set, "SMEMBERS", 2, |cx, args| algebra::list(cx, args, Intersection))
        .about("1.0", "Lists a Set's members.")
        .cost("O(N) in the members", Work::Values),
    over_sets(Row::new(Set, "SINTER", -2, |cx, args| algebra::list(cx, args, Intersection)))
        .about("1.0", "Lists the members that are in every Set."),
    over_sets(Row::new(Set, "SUNION", -2, |cx, args| algebra::list(cx, args, Union)))
        .about("1.0", "Lists the members that are in any Set."),
    over_sets(Row::new(Set, "SDIFF", -2, |cx, args| algebra::list(cx, args, Difference)))
        .about("1.0", "Lists the members that are only in the first Set."),
    over_sets(Row::new(Set, "SINTERCARD", -3, algebra::sintercard))
        .syntax("numkeys:int key... [LIMIT limit:int]")
        .about("7.0", "Counts the members that are in every Set.")
        .keys(Keys::Counted),
    storing(Row::new(Set, "SINTERSTORE", -3, |cx, args| algebra::store(cx, args, Intersection)))
        .about("1.0", "Stores the members that are in every Set."),
    storing(Row::new(Set, "SUNIONSTORE", -3, |cx, args| algebra::store(cx, args, Union)))
        .about("1.0", "Stores the members that are in any Set."),
    storing(Row::new(Set, "SDIFFSTORE", -3, |cx, args| algebra::store(cx, args, Difference)))
        .about("1.0", "Stores the members that are only in the first Set."),
];
