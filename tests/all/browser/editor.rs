//! The editor with no script, and the folder that it shares with a spreadsheet and the terminal.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::Server;
use super::device::Device;
use crate::support::{Club, TWO, png, says};

fn begun(server: &Server, war: &str) -> Device {
    let mut keeper = server.keeper();
    keeper
        .go("/new-pack")
        .fill("built-in", &[("war", war)])
        .is(200);
    keeper
}

fn files_in(club: &Club, keeper: &Device) -> BTreeMap<String, Vec<u8>> {
    let folder = club
        .path("packs")
        .join(keeper.address.split('/').nth(2).unwrap());
    let read = |file: fs::DirEntry| {
        (
            file.file_name().into_string().unwrap(),
            fs::read(file.path()).unwrap_or_default(),
        )
    };
    folder.read_dir().unwrap().flatten().map(read).collect()
}

#[test]
fn every_form_of_a_built_in_war_is_sent_back_and_nothing_changes() {
    let club = Club::empty();
    let server = Server::start(&club);
    for war in [
        "populous",
        "marching",
        "pre-battle",
        "thirty-years",
        "southern-campaign",
    ] {
        let mut keeper = begun(&server, war);
        let (home, before) = (keeper.address.clone(), files_in(&club, &keeper));
        let (mut unseen, mut seen, mut sent) = (vec![home.clone()], BTreeSet::new(), 0);
        while let Some(address) = unseen.pop() {
            let links = keeper
                .go(&address)
                .is(200)
                .page
                .links
                .clone()
                .into_iter()
                .map(|(link, _)| link);
            let is_form = |link: &String| {
                !["/files/", "fairness", "?", "/remove"]
                    .iter()
                    .any(|part| link.contains(part))
            };
            unseen.extend(links.filter(|link| {
                link.starts_with(&home) && is_form(link) && seen.insert(link.clone())
            }));
            if let Some(form) = keeper.find("fill") {
                keeper.send(&form).is(200);
                assert!(files_in(&club, &keeper) == before, "{address}");
                sent += 1;
            }
        }
        assert!(sent > 20, "{war}: {sent}");
    }
}

#[test]
fn a_war_is_an_ordinary_pack_and_only_the_keeper_reaches_it() {
    let club = Club::new(TWO);
    club.ok("pack export thirty-years packs/ours");
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    keeper
        .follow("Your own cards or map")
        .follow("The Thirty Years War");
    keeper
        .fill("fill", &[("now.:name", "<i>Our</i> war")])
        .is(200)
        .says("<i>Our</i> war");
    says(&club.ok("pack check packs/ours"), "<i>Our</i> war");

    let mut player = server.device_of("Rupert");
    let note = player.form("note");
    player.send(&note.forged("ours", "ours")).is(403);
    for address in [
        "/wars/ours/",
        "/wars/ours/files/pack",
        "/new-pack",
        "/c/club/right?ours=ours",
    ] {
        player.go(address).is(403);
    }
    keeper.go("/wars/..%2Fledgers/").is(422).says("no such war");
    keeper
        .go("/wars/ours/pictures/..%2F..%2Fledgers%2Fclub.jsonl")
        .is(404);
}

#[test]
fn a_second_ruling_stores_no_picture_again_and_either_can_be_undone() {
    let club = Club::new(TWO);
    let server = Server::start(&club);
    let mut keeper = server.table();
    let home = keeper
        .more("Put things right")
        .fill("edit-war", &[])
        .is(200)
        .address
        .clone();
    let card = keeper.go(&format!("{home}cards/11")).form("fill");
    keeper
        .send(&card.attach("picture.art", "Noll.png", png(90)))
        .is(200);
    let bring_into_play = |keeper: &mut Device| {
        keeper
            .go(&home)
            .follow("Bring them into play")
            .fill("ours", &[("reason", "as printed")])
            .is(200);
        club.text().lines().last().unwrap().to_owned()
    };
    says(
        &bring_into_play(&mut keeper),
        "\"pictures\":{\"picture-noll",
    );

    keeper
        .go(&format!("{home}cards/34"))
        .fill("fill", &[("now.deed-0:effect", "add")]);
    keeper.fill(
        "fill",
        &[("now.count-0:effect", "2"), ("now.unit-0:effect", "horse")],
    );
    let stale = keeper
        .go(&home)
        .follow("Bring them into play")
        .form("ours")
        .with("reason", "too late");
    keeper
        .clone()
        .go(&format!("{home}cards/12"))
        .fill("fill", &[("now.:title", "Lobsters")]);
    keeper.send(&stale).is(409).says("changed again");
    let second = bring_into_play(&mut keeper);
    assert!(!second.contains("\"pictures\"") && second.contains("\"kept_pictures\""));
    says(&club.ok("log"), "Card 34 now adds 2 Horse");
    keeper.go(&home).says("just as it is here");
    club.ok("verify; undo");
    keeper.reload().says("does not have these changes yet");
}

#[test]
fn a_thousand_cards_come_a_page_at_a_time_and_two_hundred_regions_can_be_renamed() {
    let club = Club::empty();
    club.ok("pack export populous packs/big");
    let write =
        |name: &str, text: String| fs::write(club.path("packs/big").join(name), text).unwrap();
    let cards = (1..=1000).map(|nth| {
        format!(
            "{nth},royalist,Card {nth},before,add 1 horse,r{}\n",
            nth % 200
        )
    });
    let regions = (0..200).map(|nth| {
        format!(
            "r{nth},Shire {nth},r{};r{}\n",
            (nth + 1) % 200,
            (nth + 199) % 200
        )
    });
    write(
        "cards.csv",
        format!(
            "number,set,title,timing,effect,regions\n{}",
            cards.collect::<String>()
        ),
    );
    write(
        "regions.csv",
        format!("id,name,neighbours\n{}", regions.collect::<String>()),
    );
    let sides =
        "[royalist]\nname='Reds'\nstarts=['r0']\n[parliament]\nname='Blues'\nstarts=['r100']";
    write(
        "pack.toml",
        format!("name='Big'\nrules='populous'\nfirst-year=1\nlast-year=2\n{sides}"),
    );
    for name in ["map.geojson", "later-cards.csv"] {
        fs::remove_file(club.path("packs/big").join(name)).unwrap();
    }
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    assert!(keeper.go("/wars/big/cards").is(200).body.len() < 100_000);
    keeper
        .fill("add", &[("name", "One too many")])
        .is(422)
        .says("1000 at most");
    keeper
        .go("/wars/big/regions/r100")
        .fill("fill", &[("now.:name", "Rutland")])
        .is(200);
    keeper
        .go("/wars/big/cards")
        .fill("find", &[("find", "card 900")])
        .follow("900")
        .says("Rutland");
    club.ok("pack check packs/big");
}

#[test]
fn a_war_that_is_begun_from_a_map_says_what_was_guessed_until_that_is_read() {
    let area = |name: &str, west: f64| {
        let ring = format!("{west},0 {0},0 {0},1 {west},1 {west},0", west + 0.99);
        format!(
            "<Placemark><name>{name}</name><Polygon><coordinates>{ring}</coordinates></Polygon></Placemark>"
        )
    };
    let club = Club::empty();
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    let map = format!("<kml>{}{}</kml>", area("Fen", 0.0), area("Wold", 1.0));
    let form = keeper
        .go("/new-pack")
        .form("outlines")
        .attach("map", "ours.kml", map.into());
    keeper.send(&form).is(200).says("Check them: Fen and Wold");
    assert!(
        !keeper
            .fill("dismiss", &[])
            .is(200)
            .text()
            .contains("Check them")
    );

    let war = keeper.address.split('/').nth(2).unwrap().to_owned();
    let folder = club.path("packs").join(&war);
    fs::create_dir(folder.join("art")).unwrap();
    fs::write(folder.join("art/spare.png"), png(2)).unwrap();
    keeper
        .go(&format!("/wars/{war}/"))
        .says("art/spare.png is not used");
}
