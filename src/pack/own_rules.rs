//! Making a pack ready for a club that has its own rules.

use super::{Pack, PackSpec, PreBattle};
use crate::base::names::fold;
use crate::base::text::{self, capitalised};
use crate::base::{Error, Result, Side, Sides, limits};

impl Pack {
    /// Its map, armies and cards, without what only the game that it was `made_for` can use.
    pub fn for_an_umpire(mut self, made_for: &'static PackSpec, game: &'static PackSpec) -> Pack {
        let mut tabletop = made_for.tabletop(&self).clone();
        if !made_for.map {
            tabletop = super::Tabletop {
                rules: tabletop.rules,
                ..game.tabletop(game.usual()).clone()
            };
        }
        if tabletop.left_to_players.turns {
            (tabletop.weather, tabletop.start) = Default::default();
        }
        (tabletop.first_season, tabletop.daylight) = Default::default();
        self.cards.retain(|card| !card.later);
        Pack {
            rules: game.id.into(),
            tabletop: Some(tabletop),
            pre_battle: PreBattle::default(),
            house_rules: Default::default(),
            ..self
        }
    }

    /// Which of two names suits the first side: the one that is given first, unless a name says otherwise.
    pub fn sides_for(&self, [first, second]: [&str; 2]) -> [Side; 2] {
        let means = |name: &str, side: Side| {
            let name = fold(without_article(name).0);
            name.starts_with(side.id())
                || !name.is_empty() && fold(&self.sides[side].name).starts_with(&name)
        };
        match means(first, Side::Parliament) || means(second, Side::Royalist) {
            true => [Side::Parliament, Side::Royalist],
            false => Side::BOTH,
        }
    }

    pub fn name_sides(&mut self, names: Sides<&str>) -> Result<()> {
        for side in Side::BOTH {
            let (name, has_article) = without_article(names[side]);
            text::check("A side's name", name, limits::NAME_CHARS - "the ".len())?;
            let folded = fold(name);
            let enemy = [
                fold(without_article(names[side.enemy()]).0),
                side.enemy().to_string(),
            ];
            if ["draw", "none"].contains(&folded.as_str()) || enemy.contains(&folded) {
                let error = Error::refused(format!(
                    "A side cannot be called \"{name}\": a result could not tell."
                ));
                return Err(error.hint("Give each side a name of its own."));
            }
            // "The Reds" and "the British", but "France".
            let is_a_people = ["s", "ish", "ese", "french", "dutch"]
                .iter()
                .any(|ending| folded.ends_with(ending));
            let own = &mut self.sides[side];
            own.name = capitalised(name);
            own.in_sentence = format!(
                "{}{}",
                if has_article || is_a_people {
                    "the "
                } else {
                    ""
                },
                own.name
            );
        }
        Ok(())
    }
}

fn without_article(name: &str) -> (&str, bool) {
    match name.trim().split_once(' ') {
        Some((article, rest)) if article.eq_ignore_ascii_case("the") => (rest.trim(), true),
        _ => (name.trim(), false),
    }
}
