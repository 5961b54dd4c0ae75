//! No link can do more than it may, whatever it sends.

use super::Server;
use super::device::Device;
use super::page::Form;
use crate::support::{Club, FOUR, MIDWAR, TWO};

/// Sends the keeper's form from another device, with that device's own token.
fn borrow(device: &Device, token: &str, form: Form) -> u16 {
    let mut device = device.clone();
    device.send(&form.forged("token", token)).status
}

fn token(device: &Device) -> String {
    device
        .clone()
        .go("/c/club/check")
        .form("check")
        .value("token")
        .unwrap()
        .to_owned()
}

#[test]
fn only_the_keeper_rules_undoes_shares_and_founds() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --seed 1"));
    club.play_until("result");
    club.ok(&format!("new other {TWO}"));
    let (server, before) = (Server::start(&club), club.text());
    let mut keeper = server.table();
    let mut forms = vec![keeper.form("auto")];
    for place in ["right", "undo", "share"] {
        forms.extend(keeper.go(&format!("/c/club/{place}")).page.forms.clone());
    }
    assert!(forms.len() > 30);
    let found = keeper
        .go("/new?game=marching")
        .form("found")
        .with("name", "mine")
        .with("royalist.1", "A")
        .with("parliament.1", "B");
    for name in ["Rupert", "Onlookers"] {
        let mut device = server.device_of(name);
        let token = token(&device);
        for form in &forms {
            let form = form
                .clone()
                .forged("reason", "why not")
                .forged("ruling", "why not")
                .forged("rule.rounds", "one-by-one");
            let status = borrow(&device, &token, form.clone());
            assert!(
                status == 403 || (form.id == "pack" && status == 422),
                "{name} got {status} for {}",
                form.id
            );
        }
        for address in [
            "/c/club/right",
            "/c/club/undo",
            "/c/club/share",
            "/c/other/",
            "/c/other/copy",
            "/new",
            "/packs",
        ] {
            device.go(address).is(403);
        }
        assert_eq!(borrow(device.go("/new"), &token, found.clone()), 403);
        assert_eq!(borrow(&device, &token, found.clone()), 403);
    }
    assert_eq!(club.text(), before);
    assert_eq!(club.path("ledgers").read_dir().unwrap().count(), 2);
}

#[test]
fn a_player_decides_only_for_their_side_and_records_only_their_own_battles() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --seed 1"));
    club.play_until("attack");
    let server = Server::start(&club);
    let on_turn = club.status()["pending"][0]["player"]
        .as_str()
        .unwrap()
        .to_owned();
    let enemy = if ["Rupert", "Hopton"].contains(&&*on_turn) {
        "Fairfax"
    } else {
        "Rupert"
    };
    let form = server.table().form("choose");
    let attack = form.clone().with("choice", &form.offered("choice")[0]);
    for name in [enemy, "Onlookers"] {
        let device = server.device_of(name);
        assert!(device.find("choose").is_none());
        assert_eq!(borrow(&device, &token(&device), attack.clone()), 403);
    }
    let own = server.device_of(&on_turn);
    assert_eq!(
        borrow(&own, &token(&own), attack.clone().forged("ruling", "mine")),
        403
    );
    assert_eq!(borrow(&own, &token(&own), attack), 200);
    assert!(
        club.text()
            .lines()
            .last()
            .unwrap()
            .contains(&format!("\"by\":\"{on_turn}\""))
    );

    club.play_until("result");
    let (before, elsewhere) = (
        club.text(),
        club.battle(2)["royalist"]["player"]
            .as_str()
            .unwrap()
            .to_owned(),
    );
    let forms = server.table().go("/c/club/battles/1").page.forms.clone();
    assert!(forms.len() >= 5);
    for name in [&elsewhere, "Onlookers"] {
        let mut device = server.device_of(name);
        assert!(device.go("/c/club/battles/1").page.forms.is_empty());
        for form in &forms {
            let form = form
                .clone()
                .forged("winner", "royalist")
                .forged("text", "x")
                .forged("purpose", "x");
            assert_eq!(borrow(&device, &token(&device), form), 403);
        }
    }
    assert_eq!(club.text(), before);
    server
        .device_of(&elsewhere)
        .go("/c/club/battles/2")
        .fill("result", &[("winner", "royalist")])
        .is(200);
}

#[test]
fn a_secret_action_reaches_no_other_device_before_both_have_picked() {
    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    let server = Server::start(&club);
    let (mut rupert, mut fairfax) = (server.device_of("Rupert"), server.device_of("Fairfax"));
    assert!(rupert.find("secret-parliament").is_none());
    let theirs = fairfax.form("secret-parliament").with("choice", "secure");
    assert_eq!(borrow(&rupert, &token(&rupert), theirs.clone()), 403);
    rupert
        .fill("secret-royalist", &[("choice", "advance")])
        .is(200);
    assert!(!club.text().lines().last().unwrap().contains("advance"));
    for mut other in [
        server.device_of("Onlookers"),
        server.table(),
        fairfax.clone(),
    ] {
        for place in ["history", "battles/1", "disputes?battle=1", "check"] {
            assert!(
                !other
                    .go(&format!("/c/club/{place}"))
                    .is(200)
                    .text()
                    .contains("Advance"),
                "{place}"
            );
        }
        assert!(other.go("/c/club/").find("open").is_none());
    }
    // Fairfax's page is from before Rupert picked.
    fairfax.send(&theirs).is(200).says("Advance Aggressively");
    assert_eq!(club.battle(1)["parliament"]["actions"][0], "secure");
}

#[test]
fn the_phrase_for_sealed_dice_comes_from_a_players_phone() {
    let club = Club::new(&format!("{TWO} --sealed"));
    let (server, receipt) = (Server::start(&club), club.receipt());
    let mut fairfax = server.device_of("Fairfax");
    fairfax.fill("roll", &[]).is(422).says("phrase");
    fairfax.fill("roll", &[("phrase", "Naseby field")]).is(200);
    fairfax
        .go("/c/club/check")
        .fill("check", &[("held", &receipt), ("phrase", "Naseby field")])
        .says("Passes.");
    fairfax
        .fill("check", &[("phrase", "Edgehill")])
        .says("Fails.");
}

#[test]
fn links_survive_a_restart_until_they_are_revoked_and_are_kept_apart_from_the_ledger() {
    let club = Club::new(TWO);
    let path = |link: String| link[link.find("/join").unwrap()..].to_owned();
    let old = path(Server::start(&club).link_of("Rupert"));
    let server = Server::start(&club);
    assert_eq!(path(server.link_of("Rupert")), old);
    let (mut rupert, mut fairfax) = (server.device_of("Rupert"), server.device_of("Fairfax"));
    let roll = rupert.form("roll");
    server
        .table()
        .follow("Share")
        .fill("revoke-player-rupert", &[])
        .is(200);
    rupert.send(&roll).is(403).says("withdrawn");
    rupert.go(&old).is(403);
    fairfax.reload().is(200);
    server.device_of("Rupert").says("You are Rupert");
    assert_eq!(club.path("ledgers").read_dir().unwrap().count(), 1);
    assert_eq!(club.status()["entries"], 1);
    drop(server);
    Server::start(&club).keeper().go(&old).is(403);
}

#[test]
fn a_retired_player_only_looks_on() {
    let club = Club::new(FOUR);
    let server = Server::start(&club);
    let mut hopton = server.device_of("Hopton");
    club.ok("umpire player retire Hopton --reason moved");
    let roll = server.table().form("roll");
    assert!(hopton.reload().find("roll").is_none());
    assert_eq!(borrow(&hopton, &token(&hopton), roll), 403);
}
