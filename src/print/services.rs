//! What print services ask for: a deck as pictures, and a book as an inside and a cover.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Binding, CardService, Document, Format, Paper, Press, Printed, Source};
use crate::base::host::Host;
use crate::base::text::count;
use crate::base::{Error, Hint, Result};
use crate::template_input::{Cards, PrintedDeck};

/// On a sheet for Tabletop Simulator. With more, 4,096 pixels would leave small text hard to read.
const COLUMNS: usize = 7;
const ROWS: usize = 5;
const READ_ME: &str = "read-me.txt";

/// Which cards go on which picture. Sizes are in pixels.
#[derive(Serialize)]
pub(super) struct Imposition {
    cell: [u32; 2],
    /// The card within its cell. Its frame must stay inside the service's safe area.
    card_width: u32,
    sheets: Vec<Sheet>,
}

#[derive(Serialize)]
struct Sheet {
    columns: usize,
    rows: usize,
    /// By their places in the deck.
    cards: Vec<usize>,
    is_back: bool,
    #[serde(skip)]
    files: Vec<String>,
}

impl Sheet {
    fn of_one(card: usize, is_back: bool, files: Vec<String>) -> Sheet {
        Sheet {
            columns: 1,
            rows: 1,
            cards: vec![card],
            is_back,
            files,
        }
    }
}

/// The cards that share each back.
fn piles(deck: &Cards) -> Vec<Vec<usize>> {
    let back = |&card: &usize| (deck.cards[card].back.title, deck.cards[card].back.side);
    (0..deck.cards.len())
        .into_group_map_by(back)
        .into_values()
        .sorted()
        .collect()
}

impl Imposition {
    pub(super) fn new(deck: &Cards, service: CardService) -> Self {
        let (piles, digits) = (piles(deck), deck.cards.len().to_string().len());
        let file = |side: &str, card: usize| format!("{side}-{:0digits$}.png", card + 1);
        let singly = |cell| {
            let fronts = (0..deck.cards.len())
                .map(|card| Sheet::of_one(card, false, vec![file("front", card)]));
            let backs = piles.iter().map(|pile| match piles.len() {
                1 => Sheet::of_one(0, true, vec!["back.png".to_owned()]),
                _ => Sheet::of_one(
                    pile[0],
                    true,
                    pile.iter().map(|&card| file("back", card)).collect(),
                ),
            });
            Imposition {
                cell,
                card_width: 720,
                sheets: fronts.chain(backs).collect(),
            }
        };
        match service {
            CardService::Mpc => singly([822, 1122]),
            CardService::Gamecrafter => singly([825, 1125]),
            CardService::Tts => {
                let faces = piles
                    .iter()
                    .flat_map(|pile| pile.chunks(COLUMNS * ROWS))
                    .zip(1..)
                    .map(|(cards, nth)| Sheet {
                        // The program takes nothing smaller than two by two.
                        columns: cards.len().clamp(2, COLUMNS),
                        rows: cards.len().div_ceil(COLUMNS).max(2),
                        cards: cards.to_vec(),
                        is_back: false,
                        files: vec![format!("sheet-{nth}.png")],
                    });
                let backs = piles.iter().zip(1..).map(|(pile, nth)| {
                    Sheet::of_one(pile[0], true, vec![format!("back-{nth}.png")])
                });
                Imposition {
                    cell: [585, 817],
                    card_width: 585,
                    sheets: faces.chain(backs).collect(),
                }
            }
        }
    }

    /// A deck for each back.
    fn saved_object(&self, deck: &Cards) -> Value {
        let objects = piles(deck).into_iter().zip(1..).map(|(pile, nth)| {
            let place = json!({"posX": 3 * nth, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180,
                "scaleX": 1, "scaleY": 1, "scaleZ": 1});
            let (mut sheets, mut cards) = (serde_json::Map::new(), Vec::new());
            let own = self.sheets.iter().zip(1..).filter(|(it, _)| !it.is_back && pile.contains(&it.cards[0]));
            for (sheet, number) in own {
                let images = json!({
                    "FaceURL": sheet.files[0], "BackURL": format!("back-{nth}.png"),
                    "NumWidth": sheet.columns, "NumHeight": sheet.rows, "BackIsHidden": true, "UniqueBack": false,
                });
                cards.extend(sheet.cards.iter().zip(100 * number..).map(|(&card, id)| json!({
                    "Name": "Card", "Transform": place, "Nickname": deck.cards[card].title, "CardID": id,
                    "CustomDeck": {number.to_string(): images},
                })));
                sheets.insert(number.to_string(), images);
            }
            match &cards[..] {
                [only] => only.clone(),
                _ => json!({
                    "Name": "DeckCustom", "Transform": place, "Nickname": deck.title,
                    "DeckIDs": cards.iter().map(|card| &card["CardID"]).collect_vec(), "CustomDeck": sheets,
                        "ContainedObjects": cards,
                }),
            }
        });
        json!({"SaveName": deck.title, "ObjectStates": objects.collect_vec()})
    }
}

fn read_me(lines: &[&str]) -> Vec<u8> {
    let unchecked = "These files follow the service's published sizes, but no order has been placed with them. Look \
        at its proof first.";
    (lines.iter().chain([&unchecked]).join("\r\n\r\n") + "\r\n").into_bytes()
}

pub fn cards(
    press: &dyn Press,
    source: &Source,
    deck: PrintedDeck,
    service: CardService,
    host: &dyn Host,
) -> Result<Printed> {
    let mut printed = press.print(
        source,
        &Document::ForService(deck, service),
        Paper::A4,
        Format::Png,
        host,
    )?;
    let deck = Cards::deck(source.ruleset, deck, &[])?;
    let (imposition, pages) = (
        Imposition::new(&deck, service),
        std::mem::take(&mut printed.files),
    );
    if pages.len() != imposition.sheets.len() {
        return Err(Error::refused(
            "The template service.typ must give one page to each of its sheets.",
        ));
    }
    for (sheet, picture) in imposition.sheets.iter().zip(pages.into_values()) {
        printed.files.extend(
            sheet
                .files
                .iter()
                .map(|file| (file.clone(), picture.clone())),
        );
    }
    let size = format!("The deck has {}.", count(deck.cards.len(), "card"));
    let backs = match piles(&deck).len() {
        1 => "Upload each front once, and choose the same picture, back.png, for every back.",
        _ => "Upload each front once, with the back that has its number.",
    };
    let lines = match service {
        CardService::Mpc => vec![
            &size,
            "At MakePlayingCards, choose custom game cards of poker size, 63 x 88 mm.",
            backs,
            "The pictures have their bleed already. Do not stretch them.",
        ],
        CardService::Gamecrafter => vec![
            &size,
            "At The Game Crafter, make a game and add a Poker Deck to it.",
            backs,
            "The pictures have their bleed already. Do not stretch them.",
        ],
        CardService::Tts => {
            printed.files.insert(
                "deck.json".to_owned(),
                format!("{:#}", imposition.saved_object(&deck)).into_bytes(),
            );
            vec![
                &size,
                "Other players see only pictures that are hosted. In Tabletop Simulator, upload each picture with \
                    the Cloud Manager.",
                "In deck.json, put each picture's address wherever its file's name stands.",
                "Copy deck.json to Saves/Saved Objects in the program's folder, and take the deck from Objects, \
                    Saved Objects.",
            ]
        }
    };
    printed.files.insert(READ_ME.to_owned(), read_me(&lines));
    Ok(Printed {
        is_folder: true,
        ..printed
    })
}

impl Binding {
    fn pages(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Binding::Stapled => 4..=48,
            Binding::Paperback => 32..=800,
        }
    }

    /// What the template is told, with the number of pages for a cover.
    #[cfg(feature = "print")]
    pub(super) fn report(self, pages: Option<usize>) -> Value {
        let inches = match self {
            Binding::Stapled => 0.0,
            Binding::Paperback => pages.unwrap_or(0) as f64 / 444.0 + 0.06,
        };
        json!({"pages": pages, "spine": inches, "has_spine_text": pages > Some(80)})
    }

    pub(super) fn must_take(self, pages: usize) -> Result<()> {
        if self.pages().contains(&pages) {
            return Ok(());
        }
        let (least, most) = self.pages().into_inner();
        let error = Error::refused(format!(
            "This book has {pages} pages, and a {self} binding takes {least} to {most}."
        ));
        Err(
            match Binding::ALL
                .iter()
                .find(|other| other.pages().contains(&pages))
            {
                Some(other) => error.hint(Hint::BindItAs {
                    binding: other.id(),
                }),
                None => error.hint(
                    "Hide some of its photographs, or print it as it stood in an earlier year.",
                ),
            },
        )
    }
}

pub fn book(
    press: &dyn Press,
    source: &Source,
    binding: Binding,
    paper: Paper,
    host: &dyn Host,
) -> Result<Printed> {
    let mut printed = press.print(source, &Document::Inside(binding), paper, Format::Pdf, host)?;
    // A last volume may be thin, and is then stapled.
    let is_thin = |volume, pages| volume > 0 && pages < *binding.pages().start();
    let mut lines =
        vec!["At Lulu, or any service like it, choose a print book in colour.".to_owned()];
    for (volume, pages) in printed.pages.clone().into_iter().enumerate() {
        let binding = if is_thin(volume, pages) {
            Binding::Stapled
        } else {
            binding
        };
        binding.must_take(pages)?;
        printed.files.extend(
            press
                .print(
                    source,
                    &Document::Cover {
                        binding,
                        volume,
                        pages,
                    },
                    paper,
                    Format::Pdf,
                    host,
                )?
                .files,
        );
        let which = if printed.pages.len() > 1 {
            format!("Volume {}", volume + 1)
        } else {
            "It".to_owned()
        };
        let (size, kind) = (
            if paper == Paper::A4 {
                "A4"
            } else {
                "US Letter"
            },
            if binding == Binding::Stapled {
                "Saddle Stitch, which means stapled"
            } else {
                "Paperback, Perfect Bound"
            },
        );
        lines.push(format!(
            "{which} has {pages} pages. Choose {size}, and {kind}."
        ));
    }
    lines.push("Upload book-inside.pdf as the interior, and book-cover.pdf as the cover. Both have their bleed, the \
        edge that is cut off.".to_owned());
    printed.files.insert(
        format!("book-{READ_ME}"),
        read_me(&lines.iter().map(String::as_str).collect_vec()),
    );
    Ok(Printed {
        name: "book".to_owned(),
        ..printed
    })
}
