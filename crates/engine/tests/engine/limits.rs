//! Past a limit a write is refused with nothing changed, and undo costs what a step changed.

use bitlens_bits::BitString;
use bitlens_engine::{Engine, MAX_HELD, MAX_KEYS, Reply};

use crate::{NOW, integer, run, words};

fn assert_refused(engine: &mut Engine, line: &str, limit: &str) {
    let before = (engine.key_count(), engine.total_memory());
    let outcome = run(engine, line);
    assert!(matches!(&outcome.reply, Reply::Refused(text) if text.contains(limit)), "{outcome:?}");
    assert!(outcome.effects.is_empty() && outcome.undo.is_empty());
    assert_eq!((engine.key_count(), engine.total_memory()), before);
}

#[test]
fn the_last_key_fits_and_the_next_does_not() {
    let mut engine = Engine::default();
    for id in 1..MAX_KEYS as u32 {
        engine.call(&[b"SETBIT", &id.to_le_bytes(), b"0", b"1"], NOW);
    }
    assert_refused(&mut engine, "MSET a 1 b 2", "2 million keys");
    assert_eq!(integer(&mut engine, "INCR a; INCR a; RENAME a b; INCR b"), 3);
    assert_refused(&mut engine, "SADD c 1", "2 million keys");
    assert_eq!(integer(&mut engine, "DEL b; SADD c 1"), 1);
}

#[test]
fn memory_past_the_limit_is_refused_but_can_be_freed() {
    let mut engine = Engine::default();
    let piece = vec![0x5a; 1 << 20];
    engine.call(&[b"SET", b"k", &piece], NOW);
    run(&mut engine, &(0..1000).fold(String::from("SADD set"), |line, n| format!("{line} {n}")));
    // Every string on the thread counts, as one that history holds would.
    let mut ballast = Vec::new();
    while engine.held_bytes() < MAX_HELD - (100 << 10) {
        ballast.push(BitString::from_bytes(&piece[..64 << 10]));
    }
    assert_refused(&mut engine, "BITOP NOT copy k", "1 GiB");
    assert_refused(&mut engine, &format!("APPEND k {}", "x".repeat(200 << 10)), "1 GiB");
    // Arrays in replies count too, although they hold no long string.
    run(&mut engine, &format!("MULTI; SET a 1{}", "; SMEMBERS set".repeat(10)));
    assert_refused(&mut engine, "EXEC", "1 GiB");
    run(&mut engine, "DISCARD");
    let refused = engine.store(b"import", BitString::from_bytes(&piece), NOW).reply;
    assert!(matches!(refused, Reply::Refused(_)));
    assert_eq!(engine.call(&words("DEL k"), NOW), Reply::Integer(1));
    assert_eq!(engine.store(b"import", BitString::from_bytes(&piece[..9]), NOW).reply, Reply::OK);
}

#[test]
fn undo_of_a_small_change_to_a_large_value_is_small() {
    let mut engine = Engine::default();
    let members: String = (0..20_000).map(|n| format!(" {n}")).collect();
    engine.call(&[b"SET", b"bits", &vec![0x5a; 1 << 20]], NOW);
    run(&mut engine, &format!("SADD set{members}; PFADD counter{members}"));
    for line in ["SETBIT bits 0 1", "RENAME set other", "SADD other new", "PFADD counter a b c d e"]
    {
        let before = engine.held_bytes();
        let undo = run(&mut engine, line).undo;
        assert!(undo.held_bytes() + engine.held_bytes().saturating_sub(before) < 2048, "{line}");
    }
}

#[test]
fn work_grows_with_what_a_command_must_touch() {
    let mut engine = Engine::default();
    engine.call(&[b"SET", b"dense", &vec![0x5a; 1 << 20]], NOW);
    run(&mut engine, "SETBIT far 4294967295 1");
    let work = |engine: &Engine, line| engine.work(&words(line), NOW) >> 20;
    assert_eq!(
        ["SETBIT dense 0 1", "BITOP NOT x far", "BITOP NOT x dense"]
            .map(|line| work(&engine, line)),
        [0, 0, 1]
    );
    run(&mut engine, "MULTI; BITOP NOT x dense; BITOP NOT y dense");
    assert_eq!(work(&engine, "EXEC"), 2);
}

#[test]
fn a_transactions_work_follows_values_from_key_to_key() {
    let mut engine = Engine::default();
    let text = "x".repeat(1 << 20);
    run(&mut engine, &format!("SET big {text}; SELECT 1; SET elsewhere {text}; SELECT 0"));
    let ten_scans = "; BITOP XOR empty a a".repeat(5);
    for start in [
        "COPY big a",
        "COPY big a; MSETNX a 1",
        "RENAME big b; RENAME b a",
        "BITOP NOT a big",
        "SELECT 1; RENAME elsewhere a",
        "COPY big a DB 2; SELECT 2",
        &format!("SET a {text}"),
        &format!("MSET b 1 a {text}"),
    ] {
        run(&mut engine, &format!("MULTI; {start}{ten_scans}"));
        let mebibytes = engine.work(&words("EXEC"), NOW) >> 20;
        assert!((10..=16).contains(&mebibytes), "{start:.20}: {mebibytes}");
        run(&mut engine, "DISCARD");
    }
}
