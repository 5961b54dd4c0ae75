//! A pack that arrives inside a ledger.

use super::built_in;
use crate::base::ErrorKind;
use crate::pack::{Effect, Pack, Timing};

#[track_caller]
fn refuses(start: &str, change: impl FnOnce(&mut Pack)) {
    let mut pack = built_in("populous");
    change(&mut pack);
    let error = pack.validated().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Damaged);
    assert!(
        error.hints().iter().any(|fault| fault.starts_with(start)),
        "{error}"
    );
}

#[test]
fn what_would_break_play_is_refused() {
    refuses("card 11, number: Duplicate", |pack| {
        pack.cards[1].number = "11".into()
    });
    refuses("card a b, number: \"a b\" cannot be typed", |pack| {
        pack.cards[0].number = "a b".into()
    });
    refuses("card 11, effect: Give from 1", |pack| {
        pack.cards[0].effect = Some(Effect::Army(vec![]))
    });
    refuses("card 11, effect: There is no unit", |pack| {
        drop(pack.units.remove(1))
    });
    refuses("card 11, regions: This lists over", |pack| {
        pack.cards[0].regions = vec!["wales".into(); 201]
    });
    refuses("cards: A pack may have at most", |pack| {
        pack.cards = vec![pack.cards[0].clone(); 1001]
    });
    refuses(
        "region south-west, neighbours: There is no region",
        |pack| drop(pack.regions.remove(9)),
    );
    refuses("region wales, aliases: There are over", |pack| {
        pack.regions[2].aliases = vec!["a".into(); 21]
    });
    refuses("regions: A campaign needs", |pack| pack.regions.clear());
    refuses("units: There are no units", |pack| pack.units.clear());
    refuses("terrain cards: The deck cannot fill", |pack| {
        pack.terrain.clear()
    });
    refuses("terrain card open, symbol", |pack| {
        pack.terrain[0].symbol = Some("../open".into())
    });
    refuses("event cards: One game can draw", |pack| {
        pack.pre_battle.events.clear()
    });
    refuses("settings, last-year", |pack| pack.last_year = 0);
    refuses("settings, credits", |pack| {
        pack.credits = vec![String::new(); 101]
    });
    for number in [f64::NAN, f64::INFINITY] {
        refuses("outline wales: A point", |pack| {
            pack.regions[2].shape.as_mut().unwrap().label[0] = number
        });
    }
}

#[test]
fn a_fault_cannot_act_on_the_terminal() {
    refuses("card \u{fffd}[2J, number", |pack| {
        pack.cards[0].number = "\x1b[2J".into()
    });
}

#[test]
fn what_is_only_a_mistake_still_opens() {
    let mut pack = built_in("populous");
    pack.regions[0].name = "Wales".into();
    pack.regions[0].shape = None;
    pack.cards[0].timing = Timing::Negate;
    pack.credits.clear();
    assert_eq!(pack.validated(), Ok(()));
}
