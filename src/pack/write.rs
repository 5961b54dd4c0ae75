//! From a [`Pack`] back to files, for a war that is now only in a ledger.

use itertools::Itertools;
use serde_json::json;
use toml_edit::DocumentMut;

use super::draft::{Grid, Settings};
use super::read::place::File;
use super::read::units::OWN;
use super::replacement::rescaled;
use super::{Card, Change, Effect, Levy, Pack, Polygon, Region, Tabletop, Unit};
use crate::base::Side;

type Cells = Vec<(String, String)>;

fn cell(column: impl ToString, value: impl ToString) -> (String, String) {
    (column.to_string(), value.to_string())
}

fn any(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn tick(is_so: bool) -> String {
    any(is_so.then_some("yes"))
}

pub fn corners(outline: &[[u32; 2]]) -> String {
    outline.iter().map(|[x, y]| format!("{x} {y}")).join("; ")
}

pub fn die(added: i8) -> String {
    if added == 0 {
        "D3".to_owned()
    } else {
        format!("D3{added:+}")
    }
}

pub fn effect(effect: Option<&Effect>) -> String {
    let clause = |options: &[Change], enemy: bool| {
        let whose = if enemy { "enemy " } else { "" };
        let written = options.iter().map(|option| match option {
            Change::Add { count, unit } => format!("add {count} {whose}{unit}"),
            Change::Remove { count, unit } => format!("remove {count} {whose}{unit}"),
            Change::Delay { count, unit, turn } => {
                format!(
                    "delay {} {whose}{unit} to turn {turn}",
                    count.map_or("all".to_owned(), |count| count.to_string())
                )
            }
        });
        { written }.join(" or ")
    };
    match effect {
        None => String::new(),
        Some(Effect::Reroll) => "reroll".to_owned(),
        Some(Effect::Negate(card)) => format!("negate {card}"),
        Some(Effect::Army(options)) => clause(options, false),
        Some(Effect::Several(clauses)) => clauses
            .iter()
            .map(|it| clause(&it.options, it.enemy))
            .join(" and "),
    }
}

/// Reading these gives the pack again, once [`Pack::with_originals_of`] has put its pictures back.
pub fn files(pack: &Pack) -> Vec<(String, Vec<u8>)> {
    let game = &pack.pre_battle;
    let cards = |later: bool| {
        let originals = pack
            .cards
            .iter()
            .filter(|card| card.later == later && card.copy_of.is_none());
        originals.map(|it| card(pack, it)).collect_vec()
    };
    let named = |id: &str, name: &str, rest: &[(&str, String)]| -> Cells {
        [cell("id", id), cell("name", name)]
            .into_iter()
            .chain(rest.iter().map(|(column, value)| cell(column, value)))
            .collect()
    };
    let terrain = pack.terrain.iter().map(|it| {
        let symbol = any(it.picture.as_ref().or(it.symbol.as_ref()));
        named(
            &it.id,
            &it.name,
            &[
                ("copies", it.copies.to_string()),
                ("most", any(it.most)),
                ("symbol", symbol),
                ("size", any(it.size.as_ref())),
            ],
        )
    });
    let actions = game.actions.iter().map(|it| {
        let (points, unit, scale) = (
            it.points.to_string(),
            it.unit.to_string(),
            it.scale.to_string(),
        );
        named(
            &it.id,
            &it.name,
            &[
                ("points", points),
                ("unit", unit),
                ("scale", scale),
                ("advances", tick(it.advances)),
                ("redraws", tick(it.redraws)),
            ],
        )
    });
    let events = game.events.iter().map(|it| {
        let (from, to) = (
            any(it.swap.as_ref().map(|swap| &swap.from)),
            any(it.swap.as_ref().map(|swap| &swap.to)),
        );
        named(
            &it.id,
            &it.name,
            &[
                ("points", it.points.to_string()),
                ("from", from),
                ("to", to),
                ("disadvantage", tick(it.disadvantage)),
            ],
        )
    });
    let chance = game.chance.iter().map(|it| {
        named(
            &it.id,
            &it.name,
            &[("copies", it.copies.to_string()), ("text", it.text.clone())],
        )
    });
    let tables = pack.tables.iter().map(|it| {
        vec![
            cell("table", &it.table),
            cell("dice", &it.dice),
            cell("roll", it.roll),
            cell("text", &it.text),
        ]
    });
    let sheets = [
        (File::Cards, cards(false)),
        (File::LaterCards, cards(true)),
        (
            File::Units,
            pack.listed_units().map(|it| unit(pack, it)).collect(),
        ),
        (File::Regions, regions(pack)),
        (File::Terrain, terrain.collect()),
        (File::Actions, actions.collect()),
        (File::Events, events.collect()),
        (File::Chance, chance.collect()),
        (File::Tables, tables.collect()),
        (
            File::Roster,
            pack.roster
                .iter()
                .map(|it| {
                    vec![
                        cell("name", &it.name),
                        cell("side", it.side),
                        cell("unit", &it.unit),
                    ]
                })
                .collect(),
        ),
    ];
    // A war with a map must have a sheet of cards, if only an empty one.
    let is_needed = |(file, rows): &(File, Vec<Cells>)| {
        !rows.is_empty() || *file == File::Cards && !pack.regions.is_empty()
    };
    let sheets = sheets
        .into_iter()
        .filter(is_needed)
        .map(|(file, rows)| (file, Grid::of(file, rows).bytes()));
    let texts = [(File::Settings, settings(pack).bytes())]
        .into_iter()
        .chain(sheets)
        .chain(
            (!pack.own_rules.is_empty())
                .then(|| (File::Rules, pack.own_rules.clone().into_bytes())),
        )
        .chain(outlines(pack).map(|map| (File::Map, map)));
    let pictures = pack
        .pictures
        .iter()
        .map(|(name, picture)| (name.to_string(), picture.jpeg()));
    texts
        .map(|(file, bytes)| (file.to_string(), bytes))
        .chain(pictures)
        .collect()
}

fn card(pack: &Pack, card: &Card) -> Cells {
    let copies = pack
        .cards
        .iter()
        .filter(|other| other.copy_of.as_ref() == Some(&card.number))
        .count();
    vec![
        cell("number", &card.number),
        cell("set", card.set),
        cell("title", &card.title),
        cell("timing", card.timing),
        cell("effect", effect(card.effect.as_ref())),
        cell("regions", card.regions.iter().join("; ")),
        cell("retain", any(card.retain)),
        cell("text", &card.text),
        cell("source", any(card.source)),
        cell("copies", any((copies > 0).then_some(copies + 1))),
        cell("art", any(card.art.as_ref())),
    ]
}

fn unit(pack: &Pack, unit: &Unit) -> Cells {
    let levy = |[army, big_army, recruit]: [&str; 3], levy: Levy, no_die: &str| {
        [
            cell(army, levy.army),
            cell(big_army, levy.big_army),
            cell(recruit, levy.recruit.map_or(no_die.to_owned(), die)),
        ]
    };
    let mut cells = vec![cell("id", &unit.id), cell("name", &unit.name)];
    cells.extend(levy(super::read::units::SHARED, unit.shared_levy(), ""));
    for side in Side::BOTH.into_iter().filter(|_| unit.by_side.is_some()) {
        cells.extend(levy(OWN[side], unit.levy(side), "none"));
    }
    cells.extend([
        cell("coins", any(unit.coins)),
        cell("resolve", any(unit.resolve)),
        cell("aliases", unit.aliases.join("; ")),
        cell("singular", any(unit.singular.as_ref())),
        cell("plural", any(unit.plural.as_ref())),
        cell("art", any(unit.art.as_ref())),
    ]);
    cells.extend(
        pack.stats
            .iter()
            .map(|heading| cell(format!("stat:{heading}"), any(unit.stats.get(heading)))),
    );
    cells
}

/// The ledger keeps a large map scaled down, and that is the picture that goes with these places.
fn regions(pack: &Pack) -> Vec<Cells> {
    let picture = pack
        .map_picture
        .as_ref()
        .and_then(|name| pack.pictures.get(name));
    let sizes = picture.and_then(|picture| Some((picture.size, picture.stored_size()?)));
    let row = |region: &Region| {
        let mut region = region.clone();
        if let Some((full, stored)) = sizes {
            region
                .points_mut()
                .for_each(|point| *point = rescaled(*point, full, stored));
        }
        vec![
            cell("id", &region.id),
            cell("name", &region.name),
            cell("neighbours", region.neighbours.iter().join("; ")),
            cell("aliases", region.aliases.join("; ")),
            cell("value", any(region.value)),
            cell("terrain", region.terrain.iter().join("; ")),
            cell("x", any(region.place.map(|place| place[0]))),
            cell("y", any(region.place.map(|place| place[1]))),
            cell("outline", corners(&region.outline)),
        ]
    };
    pack.regions.iter().map(row).collect()
}

fn outlines(pack: &Pack) -> Option<Vec<u8>> {
    let feature = |properties, polygons: &[Polygon]| {
        let geometry = json!({"type": "MultiPolygon", "coordinates": polygons});
        json!({"type": "Feature", "properties": properties, "geometry": geometry})
    };
    let region = |region: &Region| {
        let shape = region.shape.as_ref()?;
        Some(feature(
            json!({"id": region.id, "label": shape.label}),
            &shape.polygons,
        ))
    };
    let mut features = pack.regions.iter().filter_map(region).collect_vec();
    features.first()?;
    let landmark = |properties, kind, coordinates| {
        json!({"type": "Feature", "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates}})
    };
    features.extend(pack.landmarks.towns.iter().map(|town| {
        landmark(
            json!({"town": true, "name": town.name}),
            "Point",
            json!(town.place),
        )
    }));
    features.extend(
        pack.landmarks
            .rivers
            .iter()
            .map(|river| landmark(json!({"river": true}), "LineString", json!(river))),
    );
    features.extend(
        (!pack.backdrop.is_empty()).then(|| feature(json!({"backdrop": true}), &pack.backdrop)),
    );
    Some(
        json!({"type": "FeatureCollection", "features": features})
            .to_string()
            .into_bytes(),
    )
}

fn settings(pack: &Pack) -> Settings {
    let mut lines = vec![
        cell("name", &pack.name),
        cell("rules", &pack.rules),
        cell("first-year", pack.first_year),
        cell("last-year", pack.last_year),
        cell("title", any(pack.title.as_ref())),
        cell("land-grab", any(pack.all_held.then_some(false))),
    ];
    let mut lists = vec![("credits".to_owned(), pack.credits.clone())];
    for side in Side::BOTH {
        let (own, key) = (&pack.sides[side], |name: &str| format!("{side}.{name}"));
        let capital = pack
            .regions
            .iter()
            .find(|region| region.capital == Some(side));
        let starts = pack
            .regions
            .iter()
            .filter(|region| region.start == Some(side));
        lines.extend([
            cell(key("name"), &own.name),
            cell(key("in-sentence"), &own.in_sentence),
            cell(key("colour"), any(own.colours.colour)),
            cell(
                key("flag"),
                any(own
                    .colours
                    .picture
                    .as_deref()
                    .or(own.colours.pattern.map(|pattern| pattern.id()))),
            ),
            cell(key("flag-colour"), any(own.colours.charge)),
            cell(key("capital"), any(capital.map(|region| &region.id))),
        ]);
        lists.extend([
            (
                key("starts"),
                starts.map(|region| region.id.to_string()).collect(),
            ),
            (key("aliases"), own.aliases.clone()),
            (key("commanders"), own.commanders.clone()),
        ]);
    }
    lines.extend(
        pack.house_rules
            .iter()
            .map(|(key, value)| cell(format!("house-rules.{key}"), value)),
    );
    let mut settings = Settings(DocumentMut::new());
    for (key, value) in lines.iter().filter(|line| !line.1.is_empty()) {
        settings.set(key, value);
    }
    for (key, items) in lists.iter().filter(|list| !list.1.is_empty()) {
        settings.set_list(key, items);
    }
    if let Some(own) = &pack.tabletop {
        tabletop(own, !pack.terrain.is_empty(), &mut settings);
    }
    settings
}

fn tabletop(own: &Tabletop, has_terrain: bool, settings: &mut Settings) {
    settings.set("tabletop.rules", &any(own.rules.as_ref()));
    settings.set_list("tabletop.set-up", &own.set_up);
    settings.set(
        "tabletop.break-point",
        &own.break_point
            .map_or("none".to_owned(), |[top, bottom]| format!("{top}/{bottom}")),
    );
    // A one-off battle has no more.
    if own.measure.is_empty() {
        return;
    }
    let size = |[width, depth]: [u8; 2]| format!("{width} x {depth}");
    let lines = [
        cell("first-season", any(own.first_season.as_ref())),
        cell(
            "turns",
            if own.left_to_players.turns {
                "none".to_owned()
            } else {
                own.turns.to_string()
            },
        ),
        cell(
            "terrain",
            any((own.left_to_players.terrain && has_terrain).then_some("none")),
        ),
        cell("table", size(own.table)),
        cell("big-table", size(own.big_table)),
        cell("unit", &own.measure),
    ];
    for (key, value) in lines.iter().filter(|line| !line.1.is_empty()) {
        settings.set(&format!("tabletop.{key}"), value);
    }
    for (time, turns) in &own.daylight {
        settings.set(&format!("daylight.{time}"), &turns.to_string());
    }
    let tables = [("weather", &own.weather), ("start", &own.start)];
    for (heading, faces) in tables.into_iter().filter(|(_, faces)| !faces.is_empty()) {
        let faces = faces
            .iter()
            .flat_map(|(name, turns)| [name.to_string(), turns.to_string()]);
        settings.set_faces(heading, &faces.collect_vec());
    }
}
