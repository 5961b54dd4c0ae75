//! The controls that forms are made of. A form that was refused comes back with all that was typed in it.

use maud::{Markup, html};

use crate::base::{Error, Result};
use crate::web::address::Link;
use crate::web::fields::Fields;
use crate::web::vocabulary::{Field, FieldName, Verb, YES};

/// Naming the kinds makes an iPhone send a JPEG in place of its own.
pub const PICTURES: &str = "image/jpeg,image/png,image/webp";

#[derive(Default)]
pub struct Forms {
    pub token: String,
    /// The last entry that the page shows.
    pub receipt: String,
    pub sent: Fields,
    pub refusal: Option<Error>,
}

/// Draws the fields of one form.
#[derive(Clone, Copy, Default)]
pub struct Form<'a>(Option<&'a Fields>);

/// A value, and what to call it.
pub type Options = Vec<(String, String)>;

pub fn option(value: impl ToString, label: impl ToString) -> (String, String) {
    (value.to_string(), label.to_string())
}

/// Some options, after one that means none of them.
pub fn or_none(words: &str, options: Options) -> Options {
    [option("", words)].into_iter().chain(options).collect()
}

impl Forms {
    fn was_sent(&self, id: &str) -> bool {
        self.sent.get(Field::Form) == Some(id)
    }

    /// Keeps a refusal, for the page to show above its forms.
    pub fn unless_refused<T>(&mut self, done: Result<T>) -> Option<T> {
        done.map_err(|error| self.refusal = Some(error)).ok()
    }

    pub fn post(&self, verb: impl Verb, fields: impl FnOnce(Form) -> Markup) -> Markup {
        self.post_as(verb.into(), verb, fields)
    }

    /// For a page with several forms of one verb, each of which needs an `id` of its own.
    pub fn post_as(
        &self,
        id: &str,
        verb: impl Verb,
        fields: impl FnOnce(Form) -> Markup,
    ) -> Markup {
        self.around(
            id,
            verb.into(),
            None,
            fields(Form(self.was_sent(id).then_some(&self.sent))),
        )
    }

    /// A form that the script sends to `address` whenever it changes.
    #[cfg(feature = "print")]
    pub fn saving(&self, verb: impl Verb, address: &Link, fields: Markup) -> Markup {
        self.around(verb.into(), verb.into(), Some(address), fields)
    }

    fn around(&self, id: &str, verb: &str, saves_to: Option<&Link>, fields: Markup) -> Markup {
        html! {
            form method="post" enctype="multipart/form-data" data-form=(id)
                action=[saves_to] data-saves[saves_to.is_some()]
            {
                (hidden(Field::Token, &self.token))
                (hidden(Field::Receipt, &self.receipt))
                (hidden(Field::Form, id))
                (hidden(Field::Do, verb))
                (fields)
            }
        }
    }

    /// A form that is out of the way until it is wanted.
    pub fn folded(
        &self,
        verb: impl Verb,
        title: &str,
        fields: impl FnOnce(Form) -> Markup,
    ) -> Markup {
        self.fold(verb.into(), title, self.post(verb, fields))
    }

    pub fn fold(&self, id: &str, title: &str, form: Markup) -> Markup {
        html! {
            details id=(id) open[self.was_sent(id)] {
                summary { (title) }
                (form)
            }
        }
    }
}

pub fn hidden(name: impl FieldName, value: impl ToString) -> Markup {
    html! {
        input type="hidden" name=(name.to_string()) value=(value.to_string());
    }
}

impl<'a> Form<'a> {
    /// For a form that only chooses what a page shows.
    pub fn showing(query: &'a Fields) -> Self {
        Form(Some(query))
    }

    /// The name as it is spelled, and what was last sent under it.
    fn typed(&self, name: impl FieldName) -> (String, Option<&'a str>) {
        (
            name.to_string(),
            self.0.and_then(|sent| sent.each(name).next()),
        )
    }

    pub fn text(&self, name: impl FieldName, label: &str) -> Markup {
        let (name, typed) = self.typed(name);
        html! {
            label {
                span { (label) }
                input name=(name) value=[typed] autocomplete="off";
            }
        }
    }

    pub fn required(&self, name: impl FieldName, label: &str) -> Markup {
        let (name, typed) = self.typed(name);
        html! {
            label {
                span { (label) }
                input name=(name) value=[typed] autocomplete="off" required;
            }
        }
    }

    /// Any text, with some to pick from. `list` is an id for those, which no other on the page has.
    pub fn suggesting<'s>(
        &self,
        name: Field,
        label: &str,
        list: &str,
        known: impl Iterator<Item = &'s str>,
    ) -> Markup {
        let (name, typed) = self.typed(name);
        html! {
            label { span { (label) } input name=(name) value=[typed] list=(list) autocomplete="off" required; }
            datalist id=(list) { @for known in known { option value=(known) {} } }
        }
    }

    /// Whether it was sent, and is shown again because it was refused.
    pub fn was_refused(&self) -> bool {
        self.0.is_some()
    }

    /// A field of another type, with what it holds at first.
    pub fn input(
        &self,
        kind: &str,
        name: impl FieldName,
        label: &str,
        first: impl ToString,
    ) -> Markup {
        let (name, typed) = self.typed(name);
        let value = typed.map_or_else(|| first.to_string(), String::from);
        html! {
            label {
                span { (label) }
                input type=(kind) name=(name) value=(value) step=[(kind == "number").then_some("any")];
            }
        }
    }

    pub fn story(&self, name: impl FieldName, label: &str) -> Markup {
        self.story_from(name, label, "")
    }

    pub fn story_from(&self, name: impl FieldName, label: &str, first: &str) -> Markup {
        let (name, typed) = self.typed(name);
        html! {
            label {
                span { (label) }
                textarea name=(name) rows=(if first.is_empty() { 3 } else { 6 }) { (typed.unwrap_or(first)) }
            }
        }
    }

    pub fn select(&self, name: impl FieldName, label: &str, options: Options) -> Markup {
        self.select_from(name, label, options, "")
    }

    pub fn select_from(
        &self,
        name: impl FieldName,
        label: &str,
        options: Options,
        first: &str,
    ) -> Markup {
        let (name, typed) = self.typed(name);
        let chosen = typed.unwrap_or(first);
        html! {
            label {
                span { (label) }
                select name=(name) {
                    @for (value, words) in &options {
                        option value=(value) selected[value == chosen] { (words) }
                    }
                }
            }
        }
    }

    /// With no `first`, one must be picked.
    pub fn radios(
        &self,
        name: impl FieldName,
        legend: &str,
        options: Vec<(String, impl maud::Render)>,
        first: Option<&str>,
    ) -> Markup {
        let (name, typed) = self.typed(name);
        let chosen = typed.or(first);
        html! {
            fieldset {
                legend { (legend) }
                @for (value, words) in &options {
                    label.tick {
                        input type="radio" name=(name) value=(value) checked[chosen == Some(value)] required;
                        span { (words) }
                    }
                }
            }
        }
    }

    pub fn tick(&self, name: impl FieldName, label: &str) -> Markup {
        self.tick_from(name, label, false)
    }

    pub fn tick_from(&self, name: impl FieldName, label: &str, first: bool) -> Markup {
        let (name, typed) = self.typed(name);
        html! {
            label.tick {
                input type="checkbox" name=(name) value=(YES)
                    checked[if self.0.is_some() { typed.is_some() } else { first }];
                span { (label) }
            }
        }
    }

    /// For real cards. The script adds each that is picked to the text, and says what any number there stands for.
    pub fn cards(&self, name: impl FieldName, label: &str, deck: Options) -> Markup {
        html! {
            div.real-cards {
                (self.text(name, label))
                p.quiet role="status" {}
                label {
                    span { "Or pick each by its title" }
                    select {
                        option value="" { "Pick a card" }
                        @for (written, title) in deck { option value=(written) { (title) } }
                    }
                }
            }
        }
    }

    /// `adds` if each choice is to go with the earlier ones, and not in their place.
    fn picker(name: Field, label: &str, accept: Option<&str>, adds: bool) -> Markup {
        html! {
            label {
                span { (label) }
                input type="file" name=(name.id()) accept=[accept] multiple data-adds[adds];
            }
        }
    }

    /// It names no kinds, since an iPad greys out every file whose ending it does not know.
    pub fn files(&self, name: Field, label: &str) -> Markup {
        Form::picker(name, label, None, false)
    }

    #[cfg(feature = "print")]
    pub fn picture(&self, name: Field, label: &str) -> Markup {
        Form::picker(name, label, Some(PICTURES), false)
    }

    /// Android's picker offers no camera, and one that asks for the camera offers nothing else.
    pub fn photos(&self) -> Markup {
        html! {
            (Form::picker(Field::Photos, "Photographs", Some(PICTURES), true))
            label.camera.button.second {
                "Take a picture now"
                input type="file" name=(Field::Photos) accept=(PICTURES) capture="environment" data-adds;
            }
        }
    }

    pub fn pack(&self, label: &str) -> Markup {
        self.files(Field::Pack, label)
    }
}
