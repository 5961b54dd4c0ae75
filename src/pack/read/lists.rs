//! What the columns mean in the files of regions, terrain and the pre-battle game.

use super::headings::Columns;
use super::place::File;
use super::sheet::{Row, number, word};
use super::values::Names;
use super::{Reader, pictures};
use crate::base::text::list;
use crate::base::{Id, Side, Sides, limits};
use crate::pack::check::Part;
use crate::pack::features::inside;
use crate::pack::spec::{MAP_PICTURES, is_picture};
use crate::pack::{
    Action, ChanceCard, EventCard, PreBattle, Region, Scale, SideName, StartingName, Swap, Terrain,
};

const COPIES: &str = "qty,count,quantity";

/// Of any sheet. A unit's may be headed by the names of the sides.
pub fn columns(file: File, sides: &Sides<SideName>) -> Columns {
    match file {
        File::Cards | File::LaterCards => super::cards::columns(),
        File::Units => super::units::columns(sides),
        File::Regions => Columns::new(
            &["id", "name", "neighbours"],
            &["aliases"],
            &["x", "y", "value", "terrain", "outline"],
        )
        .or("neighbours", "borders,adjacent"),
        File::Terrain => Columns::new(&["id", "name", "copies"], &["most", "symbol"], &["size"])
            .or("copies", COPIES)
            .or("symbol", "art,drawing,picture"),
        File::Actions => Columns::new(
            &["id", "name", "points", "unit", "scale"],
            &["advances", "redraws"],
            &[],
        ),
        File::Events => Columns::new(
            &["id", "name"],
            &["points", "from", "to", "disadvantage"],
            &[],
        ),
        File::Chance => Columns::new(&["id", "name", "copies"], &["text"], &[])
            .or("copies", COPIES)
            .or("text", "description,rules"),
        File::Roster => Columns::new(&["name", "side", "unit"], &[], &[]),
        File::Tables => super::tables::columns(),
        File::Settings | File::Rules | File::Map => Columns::default(),
    }
}

impl Reader<'_> {
    pub(super) fn roster(&mut self, sides: &Sides<SideName>, units: &Names) -> Vec<StartingName> {
        let wanted = format!("{} or {}", sides.royalist.name, sides.parliament.name);
        self.rows(File::Roster, |row| StartingName {
            name: row.text("name").into(),
            side: row
                .needed("side", &wanted, |text| {
                    super::cards::set(text, sides)?.side()
                })
                .unwrap_or(Side::Royalist),
            unit: row.reference("unit", units),
        })
    }

    pub(super) fn regions(&mut self, terrain: &Names) -> (Vec<Region>, Names) {
        let is_drawn = MAP_PICTURES
            .iter()
            .any(|name| self.picture_bytes(name).is_some());
        let rows = self.rows(File::Regions, |row| {
            let (likely, strange): (Vec<String>, Vec<String>) = row
                .names("terrain")
                .into_iter()
                .partition(|kind| terrain.knows(&terrain.counted(kind)));
            let mut unused: Vec<_> = strange
                .into_iter()
                .map(|kind: String| ("terrain", format!("\"{kind}\" is not in terrain.csv")))
                .collect();
            let value = row.any_text("value").and_then(|typed| {
                let value = number::<u8>(&typed);
                unused.extend(value.is_none().then(|| {
                    (
                        "value",
                        format!("\"{typed}\" is not a whole number from 0 to 255"),
                    )
                }));
                value
            });
            let outline =
                corners(row.raw("outline")).filter(|corners| is_drawn || corners.is_empty());
            let why = if is_drawn {
                "This is not three corners or more, as in 10 10; 200 10; 200 150"
            } else {
                "There is no map.png"
            };
            unused.extend(outline.is_none().then(|| ("outline", why.to_owned())));
            let outline = outline.unwrap_or_default();
            let region = Region {
                id: row.id("id"),
                name: row.text("name"),
                neighbours: row.names("neighbours").into_iter().map(Id::from).collect(),
                aliases: row.aliases(),
                start: None,
                capital: None,
                shape: None,
                place: place(row, is_drawn).or_else(|| middle(&outline)),
                outline,
                value: value.filter(|&value| value != 1),
                terrain: likely.iter().map(|kind| terrain.counted(kind)).collect(),
            };
            (
                region,
                unused,
                row.is_blank("x") && row.is_blank("y"),
                row.place.clone(),
            )
        });
        let mut regions = Vec::new();
        let is_placed = is_drawn || rows.iter().all(|(region, ..)| region.place.is_some());
        if !is_placed && rows.iter().any(|(_, _, is_blank, _)| !is_blank) {
            self.remark(
                File::Regions.whole(),
                "x and y are not used. Give every region both, counted from the top left corner.",
            );
        }
        // No faults, as the first packs were free to keep notes under these headings.
        for (region, unused, _, place) in rows {
            for (column, why) in unused {
                self.remark(
                    place.column(column),
                    format_args!("{why}, so it is not used."),
                );
            }
            regions.push(Region {
                place: region.place.filter(|_| is_placed),
                ..region
            });
        }
        let names = Names::new(regions.iter().map(|it| (&it.id, &it.name, &it.aliases[..])));
        for neighbour in regions.iter_mut().flat_map(|region| &mut region.neighbours) {
            *neighbour = names.id(neighbour);
        }
        (regions, names)
    }

    pub(super) fn terrain(&mut self) -> (Vec<Terrain>, Names) {
        let rows = self.rows(File::Terrain, |row| {
            let picture = Some(Id::from(row.text("symbol"))).filter(|typed| is_picture(typed));
            let kind = Terrain {
                id: row.id("id"),
                name: row.text("name"),
                copies: row.copies(),
                most: row.count("most"),
                symbol: picture
                    .is_none()
                    .then(|| row.id("symbol"))
                    .filter(|symbol| !symbol.is_empty()),
                picture,
                size: row.any_text("size"),
            };
            (kind, row.place.column("symbol"))
        });
        let with_picture = |(mut kind, place): (Terrain, _)| {
            kind.picture = kind
                .picture
                .take()
                .and_then(|typed| self.picture_named(&place, &typed))
                .and_then(|name| self.picture(place, &name, pictures::SIGN));
            kind
        };
        let terrain: Vec<Terrain> = rows.into_iter().map(with_picture).collect();
        let names = Names::new(terrain.iter().map(|it| (&it.id, &it.name, &[][..])));
        (terrain, names)
    }

    pub(super) fn pre_battle(&mut self, units: &Names) -> PreBattle {
        let (chance, chance_names) = self.chance();
        let game = PreBattle {
            actions: self.actions(units),
            events: self.events(&chance_names),
            chance,
        };
        // The built-in actions serve a campaign only if it has their units.
        let all_borrowed = [File::Actions, File::Events, File::Chance]
            .iter()
            .all(|file| self.borrowed.contains(file));
        let is_foreign = game.actions.iter().any(|action| !units.knows(&action.unit));
        if all_borrowed && is_foreign && self.game.is_some_and(|game| game.map) {
            PreBattle::default()
        } else {
            game
        }
    }

    fn actions(&mut self, units: &Names) -> Vec<Action> {
        let actions = self.rows(File::Actions, |row| Action {
            id: row.id("id"),
            name: row.text("name"),
            points: row.points(),
            unit: row.reference("unit", units),
            scale: row
                .needed("scale", list(Scale::ALL, "or"), |text| {
                    word(text, Scale::ALL)
                })
                .unwrap_or(Scale::Halved),
            advances: row.flag("advances"),
            redraws: row.flag("redraws"),
        });
        let may_be_none = actions.is_empty() && self.game.is_some_and(|game| game.umpired);
        if actions.len() != 3 && !may_be_none && !self.unread.contains(&Part::Actions) {
            let cause = "The pre-battle game has exactly three actions. Give each one row.";
            self.give_up::<()>(File::Actions.whole(), cause);
        }
        actions
    }

    fn events(&mut self, chance: &Names) -> Vec<EventCard> {
        self.rows(File::Events, |row| EventCard {
            id: row.id("id"),
            name: row.text("name"),
            points: row.points(),
            swap: swap(row, chance),
            disadvantage: row.flag("disadvantage"),
        })
    }

    fn chance(&mut self) -> (Vec<ChanceCard>, Names) {
        let cards = self.rows(File::Chance, |row| ChanceCard {
            id: row.id("id"),
            name: row.text("name"),
            copies: row.copies(),
            text: row.lines("text"),
        });
        let names = Names::new(cards.iter().map(|it| (&it.id, &it.name, &[][..])));
        (cards, names)
    }
}

/// `10 10; 200 10; 200 150`. A blank has none.
pub fn corners(cell: &str) -> Option<Vec<[u32; 2]>> {
    let corner = |corner: &str| {
        let figures = corner
            .split([' ', ',', '\t'])
            .filter(|figure| !figure.is_empty());
        let pixels = |figure: &str| {
            figure
                .parse::<f64>()
                .ok()
                .filter(|at| (0.0..1e6).contains(at))
        };
        figures
            .map(|figure| Some(pixels(figure)?.round() as u32))
            .collect::<Option<Vec<_>>>()?
            .try_into()
            .ok()
    };
    let written = cell
        .split([';', '\n'])
        .map(str::trim)
        .filter(|corner| !corner.is_empty());
    // One too many is enough for the checks to refuse.
    let corners: Vec<_> = written
        .take(limits::MAP_POINTS + 1)
        .map(corner)
        .collect::<Option<_>>()?;
    (!(1..3).contains(&corners.len())).then_some(corners)
}

/// Where the name goes, in a region that has only an outline.
pub fn middle(outline: &[[u32; 2]]) -> Option<[u32; 2]> {
    let ring = outline.iter().map(|corner| corner.map(f64::from)).collect();
    outline
        .first()
        .map(|_| inside(&[vec![ring]]).map(|at| at.round() as u32))
}

/// On a drawn map, a place that cannot be read is a fault.
fn place(row: &mut Row, is_drawn: bool) -> Option<[u32; 2]> {
    if row.is_blank("x") && row.is_blank("y") {
        return None;
    }
    let pixels = |text: &str| {
        text.replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|at| (0.0..1e6).contains(at))
    };
    if !is_drawn {
        return Some(
            [pixels(&row.text("x"))?, pixels(&row.text("y"))?].map(|at| at.round() as u32),
        );
    }
    Some(["x", "y"].map(|axis| {
        row.needed(
            axis,
            "how far it is from the top left corner, such as 240",
            pixels,
        )
        .unwrap_or(0.0)
        .round() as u32
    }))
}

fn swap(row: &mut Row, chance: &Names) -> Option<Swap> {
    let empty = match (row.is_blank("from"), row.is_blank("to")) {
        (true, true) => return None,
        (false, false) => {
            return Some(Swap {
                from: row.reference("from", chance),
                to: row.reference("to", chance),
            });
        }
        (true, false) => "from",
        (false, true) => "to",
    };
    row.fault(
        empty,
        "One chance card becomes another, so fill in both from and to, or neither.",
    );
    None
}
