//! What the controls of one field are called in a form, and the plainest of those controls.

use std::fmt::Display;

use maud::{Markup, html};

use crate::base::text::excerpt;
use crate::pack::draft::{self, Options};
use crate::web::address::escaped;
use crate::web::fields::Fields;
use crate::web::vocabulary::{Field, FieldName, Member};

/// A club's own heading may have marks that a form's field cannot be named with.
pub struct Names(String);

impl Names {
    pub fn of(field: &draft::Field) -> Self {
        Names(escaped(&field.key))
    }

    /// For the fingerprint of what the form showed. `saving.js` finds it from what follows a part's colon.
    pub fn was(&self) -> Member {
        Field::Was.member(&self.0)
    }

    pub fn part(&self, part: impl Display) -> Member {
        Field::Now.member(format!("{part}:{}", self.0))
    }

    pub fn file(&self) -> Member {
        Field::Picture.member(&self.0)
    }

    /// Each part that was sent, with its text, in the form's order.
    pub fn sent<'a>(&self, sent: &'a Fields) -> Vec<(&'a str, &'a str)> {
        let (start, end) = (Field::Now.member("").to_string(), format!(":{}", self.0));
        let part = |(name, text): &'a (String, String)| {
            Some((name.strip_prefix(&start)?.strip_suffix(&end)?, text.trim()))
        };
        sent.texts.iter().filter_map(part).collect()
    }

    pub fn select(
        &self,
        part: impl Display,
        label: Option<&str>,
        options: &Options,
        chosen: &str,
    ) -> Markup {
        html! {
            select name=(self.part(part)) aria-label=[label] {
                @for (value, words) in with_chosen(options, chosen) {
                    option value=(value) selected[value == chosen] { (words) }
                }
            }
        }
    }

    pub fn tick(&self, part: impl Display, value: &str, label: &str, is_ticked: bool) -> Markup {
        html! {
            label.tick {
                input type="checkbox" name=(self.part(part)) value=(value) checked[is_ticked];
                span { (label) }
            }
        }
    }
}

/// What a file has stays among the options, so that a form which is sent back changes nothing.
pub fn with_chosen(options: &Options, chosen: &str) -> Options {
    let words = if chosen.is_empty() {
        "Pick one".to_owned()
    } else {
        format!("“{}”", excerpt(chosen))
    };
    let unknown = options
        .iter()
        .all(|(value, _)| value != chosen)
        .then(|| (chosen.to_owned(), words));
    unknown.into_iter().chain(options.iter().cloned()).collect()
}
