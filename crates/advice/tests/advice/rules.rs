//! Each rule fires on the cases of `cases/CODE.redis` under "fires", in the words of its
//! snapshot, and is silent on those under "silent".

use std::fs;

use bitlens_advice::{Code, Level};

use crate::support::{Console, annotate};

fn fires(code: Code, text: &str) -> bool {
    Console::new().run(text).warnings.iter().any(|(_, warning)| warning.code == code)
}

#[test]
fn every_rule_fires_and_stays_silent() {
    let mut wrong = Vec::new();
    for code in Code::ALL {
        let name = code.as_str();
        let path = format!("{}/tests/advice/cases/{name}.redis", env!("CARGO_MANIFEST_DIR"));
        let (mut snapshot, mut kinds) = (String::new(), [false; 2]);
        for case in fs::read_to_string(path).unwrap().split("## ").skip(1) {
            let (heading, text) = case.split_once('\n').unwrap();
            let should_fire = heading.starts_with("fires");
            kinds[usize::from(should_fire)] = true;
            let shown = annotate(text.trim_end(), |warning| warning.code == code);
            if fires(code, text.trim_end()) != should_fire {
                wrong.push(format!("{name} {heading}\n{shown}"));
            }
            snapshot += &format!("## {heading}\n{shown}\n");
        }
        assert_eq!(kinds, [true; 2], "{name} needs cases of both kinds");
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, snapshot);
        });
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_examples_of_each_explanation_hold() {
    for code in Code::ALL {
        let explanation = code.explanation();
        assert!(fires(code, explanation.bad), "{code:?} misses its bad example");
        assert!(!fires(code, explanation.good), "{code:?} fires on its good example");
        let good = Console::new().run(explanation.good);
        assert!(good.above_notes().is_empty() && good.errors().is_empty(), "{code:?}");
        assert_eq!(code.as_str().parse(), Ok(code));
    }
}

fn lines(count: u64, line: impl Fn(u64) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[test]
fn ten_thousand_lines_with_one_mistake_give_one_warning() {
    let mistakes: [(Code, &dyn Fn(u64) -> String); 5] = [
        (Code::SparseOffset, &|n| format!("SETBIT user:{n} 800000000 1")),
        (Code::OffsetLimit, &|n| format!("SETBIT seen {} 1", 5_000_000_000 + n)),
        (Code::CommandError, &|n| format!("SETBIT seen {n} true")),
        (Code::FieldOverflow, &|n| format!("BITFIELD hits SET u8 #{n} 300")),
        (Code::FieldOverflow, &|_| "BITFIELD hits SET u8 0 300".into()),
    ];
    for (code, line) in mistakes {
        let run = Console::new().run(&lines(10_000, line));
        let [warning] = run.above_notes()[..] else { panic!("{:?}", run.above_notes()) };
        assert_eq!((warning.code, warning.count), (code, 10_000));
        assert!(warning.message.ends_with("10,000 times."), "{}", warning.message);
        assert_eq!(warning.repeats, Vec::from_iter(1..=100));
    }
}

#[test]
fn a_key_that_fills_up_is_no_mistake() {
    let script = lines(3000, |n| format!("SETBIT seen {} 1", 2_000_000 - n * 600));
    assert_eq!(Console::new().run(&script).above_notes().len(), 0);
}

#[test]
fn small_sparse_keys_add_up() {
    let keys = |count, after: &str| {
        let script = lines(count, |n| format!("SETBIT day:{n} 799999 1\nEXPIRE day:{n} 60"));
        let run = Console::new().run(&(script + after));
        let found = run.warnings.iter().filter(|(_, warning)| warning.level > Level::Note);
        found.map(|(step, warning)| (*step, warning.message.clone())).collect::<Vec<_>>()
    };
    assert_eq!(keys(167, ""), []);
    let message = "200 keys such as day:167 hold 19.1 MiB between them, with under 1 bit in 1,000 \
                   set. Use Sets, or give the ids small numbers.";
    for after in ["", "FLUSHALL", ":wait 1h\nSETBIT other 1 1"] {
        assert_eq!(keys(200, after), [(2 * 167, message.to_owned())], "{after}");
    }
}

#[test]
fn small_sparse_keys_that_rotate_do_not_add_up() {
    let expiring = |n| format!("SETBIT day:{n} 799999 1\nEXPIRE day:{n} 604800\n:wait 1d");
    let deleted = |n| format!("SETBIT day:{} 799999 1\nDEL day:{n}", n + 7);
    for script in [lines(400, expiring), lines(400, deleted)] {
        assert_eq!(Console::new().run(&script).above_notes().len(), 0);
    }
}

#[test]
fn a_heavy_command_is_not_tried_again_for_each_key_that_may_expire() {
    let page = |sources: usize| {
        let sources = " big".repeat(sources);
        format!(
            ":fill big 8m 50%\nSET brief 1 EX 9\nredis> BITOP OR all brief{sources}\n(integer) 5"
        )
    };
    assert!(fires(Code::ReplyDiffers, &page(20)));
    assert!(!fires(Code::ReplyDiffers, &page(80)));
}
