//! Forms and their fields. A form that was refused comes back with all that was typed in it.

use maud::{Markup, html};

use super::fields::Fields;
use super::spelling;
use crate::base::{Error, Input, Refusal};

/// The fields that people write in, and would not want to write twice.
const WRITTEN: [&str; 9] = [
    "text", "name", "story", "reason", "ruling", "purpose", "dice", "cards", "phrase",
];

#[derive(Default)]
pub struct Forms {
    pub token: String,
    /// The last entry that the page shows.
    pub receipt: String,
    pub sent: Fields,
    pub refusal: Option<Error>,
}

/// Draws the fields of one form.
#[derive(Clone, Copy)]
pub struct Form<'a>(Option<&'a Fields>);

/// A value, and what to call it.
pub type Options = Vec<(String, String)>;

pub fn option(value: impl ToString, label: impl ToString) -> (String, String) {
    (value.to_string(), label.to_string())
}

impl Forms {
    pub fn was_sent(&self, id: &str) -> bool {
        self.sent.get("form") == Some(id)
    }

    /// `id` is unique on its page, and `verb` says what the form asks for.
    pub fn post(&self, id: &str, verb: &str, fields: impl FnOnce(Form) -> Markup) -> Markup {
        html! {
            form method="post" enctype="multipart/form-data" data-form=(id) {
                (hidden("token", &self.token)) (hidden("receipt", &self.receipt)) (hidden("form", id)) (hidden("do", verb))
                (fields(Form(self.was_sent(id).then_some(&self.sent))))
            }
        }
    }

    /// A form that is out of the way until it is wanted.
    pub fn folded(
        &self,
        id: &str,
        verb: &str,
        title: &str,
        fields: impl FnOnce(Form) -> Markup,
    ) -> Markup {
        html! {
            details id=(id) open[self.was_sent(id)] { summary { (title) } (self.post(id, verb, fields)) }
        }
    }

    /// Why the form that was sent has been refused, with the ruling that would allow it.
    pub fn refusal(&self, campaign: Option<&str>, may_rule: bool) -> Markup {
        let Some(error) = &self.refusal else {
            return html! {};
        };
        let is_stale = error.refusal() == Some(Refusal::Stale);
        let written = WRITTEN
            .iter()
            .filter_map(|name| self.sent.get(name))
            .filter(|_| is_stale);
        let again = self.sent.texts.iter().filter(|(name, _)| name != "ruling");
        html! {
            section .refusal role="alert" tabindex="-1" {
                (spelling::explained(error, campaign))
                @for text in written { p { "You wrote: " q .story { (text) } } }
                @if may_rule && spelling::mentions(error, Input::Ruling) {
                    form method="post" enctype="multipart/form-data" data-form="ruling" {
                        @for (name, text) in again { (hidden(name, text)) }
                        (Form(None).required("ruling", "Why the umpire allows it"))
                        button { "Allow it by a ruling" }
                    }
                }
            }
        }
    }
}

pub fn hidden(name: &str, value: impl ToString) -> Markup {
    html! { input type="hidden" name=(name) value=(value.to_string()); }
}

impl<'a> Form<'a> {
    /// For a form that only chooses what a page shows.
    pub fn showing(query: &'a Fields) -> Self {
        Form(Some(query))
    }

    fn typed(&self, name: &str) -> Option<&'a str> {
        self.0?.each(name).next()
    }

    pub fn text(&self, name: &str, label: &str) -> Markup {
        html! { label { span { (label) } input name=(name) value=[self.typed(name)] autocomplete="off"; } }
    }

    pub fn required(&self, name: &str, label: &str) -> Markup {
        html! { label { span { (label) } input name=(name) value=[self.typed(name)] autocomplete="off" required; } }
    }

    /// A field of another type, with what it holds at first.
    pub fn input(&self, kind: &str, name: &str, label: &str, first: impl ToString) -> Markup {
        let value = self
            .typed(name)
            .map_or_else(|| first.to_string(), String::from);
        html! { label { span { (label) } input type=(kind) name=(name) value=(value) step=[(kind == "number").then_some("any")]; } }
    }

    pub fn story(&self, name: &str, label: &str) -> Markup {
        html! { label { span { (label) } textarea name=(name) rows="3" { (self.typed(name).unwrap_or_default()) } } }
    }

    pub fn select(&self, name: &str, label: &str, options: Options) -> Markup {
        self.select_from(name, label, options, "")
    }

    pub fn select_from(&self, name: &str, label: &str, options: Options, first: &str) -> Markup {
        let chosen = self.typed(name).unwrap_or(first);
        html! {
            label { span { (label) }
                select name=(name) { @for (value, words) in &options { option value=(value) selected[value == chosen] { (words) } } }
            }
        }
    }

    /// With no `first`, one must be picked.
    pub fn radios(
        &self,
        name: &str,
        legend: &str,
        options: Options,
        first: Option<&str>,
    ) -> Markup {
        let chosen = self.typed(name).or(first);
        html! {
            fieldset { legend { (legend) }
                @for (value, words) in &options {
                    label .tick { input type="radio" name=(name) value=(value) checked[chosen == Some(value)] required; span { (words) } }
                }
            }
        }
    }

    pub fn tick(&self, name: &str, label: &str) -> Markup {
        html! { label .tick { input type="checkbox" name=(name) value="yes" checked[self.typed(name).is_some()]; span { (label) } } }
    }

    pub fn files(&self, name: &str, label: &str, accept: &str) -> Markup {
        html! { label { span { (label) } input type="file" name=(name) accept=(accept) multiple; } }
    }

    /// Naming the kinds makes an iPhone send a JPEG in place of its own.
    pub fn photos(&self) -> Markup {
        self.files("photos", "Photographs", "image/jpeg,image/png,image/webp")
    }

    pub fn pack(&self, label: &str) -> Markup {
        self.files(
            "pack",
            label,
            ".zip,.toml,.csv,.geojson,.png,.jpg,.jpeg,.webp",
        )
    }
}
