//! A battle's report as a blog holds it: plain blocks with no styling, in HTML or Markdown.

use itertools::Itertools;
use maud::{DOCTYPE, html};

use super::BattleWriteUp;
use crate::base::text::plain;

/// The pictures that `report.typ` draws apart, in the order of its pages.
const BEFORE: &str = "map-before.png";
const FIELD: &str = "field.png";
const AFTER: &str = "map-after.png";

pub struct Post {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    /// Its line ends are kept.
    Paragraph(String),
    /// The first row has the headings.
    Table(Vec<Vec<String>>),
    Figure {
        file: String,
        alt: String,
        caption: Option<String>,
    },
}

fn drawn(file: &str, caption: &str) -> Block {
    Block::Figure {
        file: file.to_owned(),
        alt: caption.to_owned(),
        caption: Some(caption.to_owned()),
    }
}

impl BattleWriteUp<'_> {
    pub fn figures(&self) -> Vec<&'static str> {
        let all = [
            (BEFORE, self.before.is_some()),
            (FIELD, self.battle.table.is_some()),
            (AFTER, self.after.is_some()),
        ];
        all.into_iter()
            .filter_map(|(file, is_there)| is_there.then_some(file))
            .collect()
    }

    /// `imprint` is its last line.
    pub fn post(&self, imprint: String) -> Post {
        use Block::*;
        let battle = &self.battle;
        let mut blocks = vec![Paragraph(format!(
            "{}. {}",
            battle.circumstances.join(". "),
            self.situation
        ))];
        blocks.extend(
            self.before
                .as_ref()
                .map(|_| drawn(BEFORE, "The map before the battle")),
        );
        blocks.extend(battle.story.clone().map(Paragraph));
        blocks.extend([Heading("The armies".to_owned()), self.armies()]);
        let cards = battle
            .forces
            .iter()
            .zip(&self.hands)
            .flat_map(|(force, hand)| {
                hand.iter()
                    .map(|card| vec![force.name.clone(), card.title.clone(), card.effect.clone()])
            });
        let cards = [["Side", "Card", "Effect"].map(String::from).to_vec()]
            .into_iter()
            .chain(cards)
            .collect_vec();
        blocks.extend((cards.len() > 1).then_some(Table(cards)));
        if battle.table.is_some() || battle.conditions.is_some() || !battle.table_rolls.is_empty() {
            blocks.push(Heading("The field".to_owned()));
            blocks.extend(battle.conditions.clone().map(Paragraph));
            blocks.extend(
                battle
                    .table_rolls
                    .iter()
                    .map(|row| Paragraph(format!("{}: {}", row.heading, row.text))),
            );
            blocks.extend(battle.table.as_ref().map(|_| drawn(FIELD, "The table")));
        }
        blocks.extend(self.accounts());
        blocks.push(Heading("The result".to_owned()));
        blocks.push(Paragraph(
            [Some(&battle.result), battle.details.as_ref()]
                .into_iter()
                .flatten()
                .join(" "),
        ));
        blocks.extend(self.aftermath.clone().map(Paragraph));
        blocks.extend(
            self.after
                .as_ref()
                .map(|_| drawn(AFTER, "The map after the battle")),
        );
        blocks.push(Paragraph(imprint));
        Post {
            title: battle.title.clone(),
            blocks,
        }
    }

    fn armies(&self) -> Block {
        let forces = &self.battle.forces;
        let row = |name: &str, cells: [String; 2]| {
            [name.to_owned()].into_iter().chain(cells).collect_vec()
        };
        let mut rows = vec![
            row("Unit", forces.each_ref().map(|force| force.name.clone())),
            row(
                "Led by",
                forces.each_ref().map(|force| force.players.clone()),
            ),
        ];
        for unit in &self.battle.units {
            let cell = |nth: usize| match unit.lost[nth] {
                0 => unit.counts[nth].to_string(),
                lost => format!("{}, lost {lost}", unit.counts[nth]),
            };
            rows.push(row(&unit.name, [0, 1].map(cell)));
        }
        let has_names = forces.iter().any(|force| !force.names.is_empty());
        rows.extend(has_names.then(|| {
            row(
                "Among them",
                forces.each_ref().map(|force| force.names.iter().join(", ")),
            )
        }));
        Block::Table(rows)
    }

    fn accounts(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for note in &self.battle.notes {
            let first = blocks.is_empty().then(|| "How it went".to_owned());
            blocks.extend(note.title.clone().or(first).map(Block::Heading));
            let lines = note
                .text
                .iter()
                .flat_map(|text| text.lines())
                .chunk_by(|line| line.trim().is_empty());
            let paragraphs = lines.into_iter().filter(|(is_blank, _)| !is_blank);
            blocks.extend(paragraphs.map(|(_, mut lines)| Block::Paragraph(lines.join("\n"))));
            let by = note
                .by
                .filter(|_| note.text.is_some() && note.title.is_none());
            blocks.extend(by.map(|by| Block::Paragraph(format!("— {by}"))));
            blocks.extend(note.photos.iter().filter_map(|photo| {
                let caption = photo.caption.map(ToString::to_string);
                let alt = caption
                    .clone()
                    .unwrap_or("A photograph from the table".to_owned());
                Some(Block::Figure {
                    file: photo.file.clone()?,
                    alt,
                    caption,
                })
            }));
        }
        blocks
    }
}

impl Post {
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { (inert(&self.title)) } }
                body {
                    h1 { (inert(&self.title)) }
                    @for block in &self.blocks { "\n" (block.html()) }
                }
            }
        };
        page.into_string() + "\n"
    }

    pub fn markdown(&self) -> String {
        format!(
            "# {}\n\n{}\n",
            escaped(&self.title),
            self.blocks.iter().map(Block::markdown).join("\n\n")
        )
    }
}

impl Block {
    fn html(&self) -> maud::Markup {
        html! {
            @match self {
                Block::Heading(words) => h2 { (inert(words)) },
                Block::Paragraph(text) => p {
                    @for (nth, line) in text.lines().enumerate() { @if nth > 0 { br; } (inert(line)) }
                },
                Block::Table(rows) => table {
                    thead { tr { @for cell in &rows[0] { th { (inert(cell)) } } } }
                    tbody { @for row in &rows[1..] { tr { @for cell in row { td { (inert(cell)) } } } } }
                },
                Block::Figure { file, alt, caption } => figure {
                    img src=(file) alt=(inert(alt));
                    @if let Some(caption) = caption { figcaption { (inert(caption)) } }
                },
            }
        }
    }

    fn markdown(&self) -> String {
        match self {
            Block::Heading(words) => format!("## {}", escaped(words)),
            Block::Paragraph(text) => text.lines().map(escaped).join("  \n"),
            Block::Table(rows) => {
                let mut lines = rows
                    .iter()
                    .map(|row| format!("| {} |", row.iter().map(|it| escaped(it)).join(" | ")))
                    .collect_vec();
                lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
                lines.join("\n")
            }
            Block::Figure { file, alt, caption } => {
                let caption = caption
                    .as_ref()
                    .map(|caption| format!("\n\n*{}*", escaped(caption)));
                format!("![{}]({file}){}", escaped(alt), caption.unwrap_or_default())
            }
        }
    }
}

/// WordPress makes blocks of a `[shortcode]` and of a link on a line of its own. An unseen joiner stops both.
fn inert(line: &str) -> String {
    let before = if line.trim_start().starts_with("http") {
        "\u{2060}"
    } else {
        ""
    };
    format!("{before}{}", plain(line).replace('[', "[\u{2060}"))
}

/// Older readers of Markdown know few backslash escapes, but all of them pass a character's number on.
fn escaped(line: &str) -> String {
    let line = inert(line.trim());
    let figures = line.find(|letter: char| !letter.is_ascii_digit());
    let sign = |(at, letter): (usize, char)| {
        let opens_a_block = at == 0 && "-+=".contains(letter)
            || Some(at) == figures && at > 0 && ".)".contains(letter);
        match opens_a_block
            || "\\`*_[]<>#|~&@$".contains(letter)
            || letter == ':' && line[at..].starts_with("://")
        {
            true => format!("&#{};", u32::from(letter)),
            false => letter.to_string(),
        }
    };
    line.char_indices().map(sign).collect()
}
