//! What a pack can say of another war.

use super::Folder;
use super::brought::{remarks, small};
use crate::base::Side;
use crate::game::{self, War};
use crate::pack::HouseRules;

fn photograph() -> Vec<u8> {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(300, 200)
        .write_to(&mut jpeg, image::ImageFormat::Jpeg)
        .unwrap();
    jpeg.into_inner()
}

fn placed() -> Folder {
    small().with("map.jpg", photograph()).with(
        "regions.csv",
        "id,name,neighbours,x,y\na,Avon,b,10,10\nb,Bute,a;c,150,90\nc,Cork,b,290,190\n",
    )
}

#[test]
fn each_war_is_whole_and_draws_no_remark() {
    assert_eq!(War::all().count(), 2);
    for war in War::all() {
        let reading = game::read_pack(&war.files()).unwrap();
        let pack = reading.pack;
        assert_eq!([reading.remarks, super::advice(&pack)].concat(), [""; 0]);
        assert!(pack.fits_playing_cards() && (10..=16).contains(&pack.regions.len()));
        assert!(
            pack.units
                .iter()
                .any(|unit| unit.levy(Side::Royalist) != unit.levy(Side::Parliament))
        );
    }
}

#[test]
fn a_pack_that_says_nothing_new_holds_nothing_new() {
    let json = serde_json::to_value(
        small()
            .with("units.csv", "id,name,army\nhorse,Horse,4\n")
            .pack(),
    )
    .unwrap();
    let keys: Vec<&String> = json.as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        [
            "name",
            "rules",
            "credits",
            "sides",
            "first_year",
            "last_year",
            "regions",
            "units",
            "cards",
            "terrain",
            "pre_battle"
        ]
    );
}

#[test]
fn its_house_rules_are_defaults_that_a_club_can_still_change() {
    let pack = small()
        .append(
            "pack.toml",
            "[house-rules]\ndraw-in-first-year='stays-free'\n\
        pre-battle=true\nmuster-plays='blues'\n",
        )
        .pack();
    let house = HouseRules::new(
        super::spec("populous"),
        &pack,
        &["pre-battle=off".to_owned()],
    )
    .unwrap();
    let values = ["draw-in-1642", "pre-battle", "muster-plays"].map(|key| house.get(key).unwrap());
    assert_eq!(values, ["stays-free", "off", "parliament"]);
}

#[test]
fn what_it_leaves_unsaid_of_the_table_is_as_usual() {
    let table = small()
        .append(
            "pack.toml",
            "[tabletop]\nbreak-point='1/2'\n[weather]\n1-5=['dry']\n6=['Heavy rain',-2]\n",
        )
        .pack()
        .tabletop
        .unwrap();
    assert_eq!(
        (table.breaks_at(13), table.turns, table.table),
        (Some(7), 10, [30, 30])
    );
    assert_eq!(
        table.weather_rule(),
        "One d6: 1-5 is dry, 6 is heavy rain (2 turns less)."
    );
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn every_fault_is_given_at_once_with_its_place() {
    placed()
        .change("regions.csv", "290,190", "290,390")
        .append(
            "pack.toml",
            "colour='blue'\nflag='arms.png'\n[weather]\n1-2=['wet',-1]\n4-6=['dry',0]\n",
        )
        .with("arms.png", "<svg onload='alert(1)'/>")
        .with(
            "units.csv",
            "id,name,reds-army,blues-army\nhorse,Horse,4,0\nfoot,Foot,0,5\ngun,Gun,0,0\n",
        )
        .append(
            "cards.csv",
            "2,blues,Spiked,before,add 1 foot and remove 1 enemy gun\n",
        )
        .has_faults(&[
            (
                "pack.toml, line 11, parliament.colour",
                "\"blue\" will not do",
            ),
            (
                "pack.toml, line 12, parliament.flag",
                "arms.png is not a JPEG, PNG or WebP picture",
            ),
            ("pack.toml, line 13, weather", "nothing for a 3"),
            (
                "regions.csv, row 4, column y",
                "390 is off map.jpg, which is 300 by 200 pixels",
            ),
            (
                "cards.csv, row 3, column effect",
                "Neither side ever has any Gun",
            ),
        ]);
    small().append("pack.toml", "title = \"King\n").has_fault(
        "pack.toml, line 11",
        "The rest of this file cannot be checked",
    );
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_drawn_map_is_kept_only_when_regions_lie_on_it() {
    assert_eq!(placed().pack().pictures["map.jpg"].size, [300, 200]);
    let unplaced = small().with("map.jpg", photograph());
    assert!(
        unplaced.pack().pictures.is_empty() && remarks(&unplaced).contains("map.jpg is not used")
    );
}

#[test]
fn a_playing_card_is_found_however_it_is_called() {
    let pack = super::populous().pack();
    for (typed, number) in [
        ("QH", "46"),
        ("Q♥", "46"),
        ("queen of hearts", "46"),
        ("10d", "64"),
        ("Ace of Spades", "11"),
        ("2c", "72"),
    ] {
        assert_eq!(
            pack.find_playing_card(typed).unwrap().unwrap(),
            number,
            "{typed}"
        );
    }
    assert!(
        pack.find_playing_card("KS").unwrap().is_err() && pack.find_playing_card("21").is_none()
    );
    assert_eq!(pack.playing_card(pack.card("46").unwrap()).unwrap(), "Q♥");
}

#[test]
fn notes_kept_under_a_heading_that_now_has_a_meaning_are_still_no_fault() {
    let noted = small().with(
        "regions.csv",
        "id,name,neighbours,x,y,value,terrain\n\
        a,Avon,b,-2.6,51.4,high,hilly\nb,Bute,a;c,,,,\nc,Cork,b,,,,\n",
    );
    assert_eq!(noted.pack(), small().pack());
    assert_eq!(remarks(&noted).matches("not used").count(), 3);
}
