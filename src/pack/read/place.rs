//! The files of a pack, and places in them as their owner would look for them.

use crate::base::{Id, keywords};
use crate::pack::check::Part;

keywords! {
    /// In the order that their faults are listed.
    File {
        #[strum(serialize = "pack.toml")]
        Settings,
        #[strum(serialize = "regions.csv")]
        Regions,
        #[strum(serialize = "units.csv")]
        Units,
        #[strum(serialize = "cards.csv")]
        Cards,
        #[strum(serialize = "later-cards.csv")]
        LaterCards,
        #[strum(serialize = "terrain.csv")]
        Terrain,
        #[strum(serialize = "actions.csv")]
        Actions,
        #[strum(serialize = "events.csv")]
        Events,
        #[strum(serialize = "chance.csv")]
        Chance,
        #[strum(serialize = "roster.csv")]
        Roster,
        #[strum(serialize = "tables.csv")] Tables,
        #[strum(serialize = "rules.txt")] Rules,
        #[strum(serialize = "map.geojson")]
        Map,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Whole,
    Line(usize),
    /// As a spreadsheet numbers it: empty rows count, and a cell of several lines is in one row.
    Row(usize),
    Feature(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: File,
    pub position: Position,
    /// A column's heading or a setting's key, or empty.
    pub column: Id,
}

impl File {
    pub fn part(self) -> Part {
        match self {
            File::Settings => Part::Settings,
            File::Regions => Part::Regions,
            File::Units => Part::Units,
            File::Cards | File::LaterCards => Part::Cards,
            File::Terrain => Part::Terrain,
            File::Actions => Part::Actions,
            File::Events => Part::Events,
            File::Chance => Part::Chance,
            File::Roster => Part::Roster,
            File::Tables => Part::Tables,
            File::Rules => Part::Rules,
            File::Map => Part::Shapes,
        }
    }

    pub fn of(part: Part) -> File {
        File::ALL
            .iter()
            .copied()
            .find(|file| file.part() == part)
            .unwrap_or(File::Settings)
    }

    pub fn at(self, position: Position) -> Place {
        Place {
            file: self,
            position,
            column: Id::new(),
        }
    }

    pub fn whole(self) -> Place {
        self.at(Position::Whole)
    }
}

impl Place {
    pub fn column(&self, column: &str) -> Place {
        Place {
            column: column.into(),
            ..*self
        }
    }

    /// "cards.csv, row 5, column effect". A `borrowed` file is not in the pack's folder.
    pub fn describe(&self, borrowed: bool) -> String {
        let note = if borrowed {
            " (the built-in one, as the pack has none)"
        } else {
            ""
        };
        let position = match self.position {
            Position::Whole => String::new(),
            Position::Line(line) => format!(", line {line}"),
            Position::Row(row) => format!(", row {row}"),
            Position::Feature(feature) => format!(", feature {feature}"),
        };
        let column = match (self.column.as_str(), self.position) {
            ("", _) => String::new(),
            (column, Position::Row(_)) => format!(", column {column}"),
            (key, _) => format!(", {key}"),
        };
        format!("{}{note}{position}{column}", self.file)
    }
}
