//! The second promise, for all that release 1.1 stored besides ledgers.

use std::fs;
use std::path::{Path, PathBuf};

use super::Server;
use crate::format::club_with_fixture;
use crate::support::{Club, says, sha256};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/release-1.1")
        .join(name)
}

fn opened(file: &str) -> (Club, Server) {
    let club = Club::empty();
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    let form = keeper
        .form("bring")
        .attach("copy", file, fs::read(frozen(file)).unwrap());
    keeper.send(&form).is(200);
    assert_eq!(
        club.text(),
        club_with_fixture("release-1.1-populous").text()
    );
    let against =
        club.run_words(&["verify", "--against", frozen(file).to_str().unwrap()].map(String::from));
    says(&against.out, "same");
    (club, server)
}

#[test]
fn its_saved_copy_opens_with_its_photographs() {
    let (_club, server) = opened("saved-copy.zip");
    let mut keeper = server.table();
    let mut photos = keeper.go("/c/club/battles/1").page.pictures.clone();
    photos.retain(|source| source.contains("/photos/"));
    photos.sort();
    photos.dedup();
    assert_eq!(photos.len(), 2);
    for photo in photos {
        assert!(photo.ends_with(&sha256(&keeper.go(&photo).is(200).body)));
    }
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn its_book_gives_up_its_ledger() {
    opened("book.pdf");
}

/// Where Windows and macOS keep keys, a test cannot choose or does not know.
#[cfg(target_os = "linux")]
mod keys {
    use serde_json::Value;

    use super::*;
    use crate::browser::device::Device;
    use crate::support::FOUR;

    fn with_keys(ledger: &str) -> Club {
        let club = club_with_fixture(ledger);
        let (keys, ledgers) = (
            club.path("home/.config/muster/keys"),
            club.path("ledgers").canonicalize().unwrap(),
        );
        let links = format!("links-{}", &sha256(ledgers.to_str().unwrap())[..24]);
        fs::create_dir_all(&keys).unwrap();
        for key in frozen("keys").read_dir().unwrap().flatten() {
            fs::copy(
                key.path(),
                keys.join(key.file_name().to_str().unwrap().replace("links", &links)),
            )
            .unwrap();
        }
        club
    }

    #[test]
    fn its_sealed_dice_roll_and_its_sealed_action_opens() {
        let club = with_keys("release-1.1-sealed");
        club.ok("roll d6 --for luck --phrase ash; verify");
        let server = Server::start(&club);
        server
            .keeper()
            .follow("sealed")
            .fill("secret-parliament", &[("choice", "secure")])
            .is(200);
        assert_eq!(club.battle(1)["royalist"]["actions"][0], "advance");
    }

    #[test]
    fn its_links_and_cookies_fit_the_campaign_that_they_were_for_and_no_other() {
        let club = with_keys("release-1.1-populous");
        let links: Value =
            serde_json::from_slice(&fs::read(frozen("links.json")).unwrap()).unwrap();
        let paths = |kind: &str| {
            links[kind]
                .as_array()
                .unwrap()
                .iter()
                .map(|path| path.as_str().unwrap())
        };
        let secret = fs::read_to_string(frozen("keys/links.key")).unwrap();
        let cookie = format!(
            "muster-{}",
            &sha256(format!("muster-link-v1:{secret}:cookie"))[..8]
        );
        let statuses = |path: &str| {
            let server = Server::start(&club);
            let mut phone = Device {
                cookie: format!("{cookie}={path}"),
                ..server.keeper()
            };
            [phone.go("/c/club/").status, phone.go(path).status]
        };
        paths("standing").for_each(|path| assert_eq!(statuses(path), [200; 2], "{path}"));
        paths("revoked").for_each(|path| assert_eq!(statuses(path), [403; 2], "{path}"));

        fs::remove_file(club.ledger()).unwrap();
        club.ok(&format!("new club {FOUR} --seed 1"));
        for path in paths("standing") {
            assert_eq!(
                statuses(path),
                [if path.contains("keeper") { 200 } else { 403 }; 2],
                "{path}"
            );
        }
    }
}
