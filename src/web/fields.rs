//! What an address or a form says.

use std::str::FromStr;

use crate::app::{Brought, Upload};
use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::web::vocabulary::{Field, FieldName, Verb};

#[derive(Clone, Default)]
pub struct Fields {
    pub texts: Vec<(String, String)>,
    files: Vec<(String, Brought)>,
}

impl Fields {
    pub fn of_query(uri: &http::Uri) -> Self {
        Fields::decode(uri.query().unwrap_or_default().as_bytes())
    }

    /// As a query is written.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut fields = Fields::default();
        form_urlencoded::parse(bytes).for_each(|(name, text)| fields.add_text(&name, &text));
        fields
    }

    pub fn add_text(&mut self, name: &str, text: &str) {
        self.texts
            .push((name.to_owned(), text.replace("\r\n", "\n")));
    }

    pub fn add_file(&mut self, name: &str, file: Brought) {
        // A browser sends one with no name for a file that was not chosen.
        self.files
            .extend((!file.name.is_empty()).then(|| (name.to_owned(), file)));
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Every value of a name, blank ones too.
    pub fn each(&self, name: impl FieldName) -> impl Iterator<Item = &str> {
        let name = name.to_string();
        self.texts
            .iter()
            .filter(move |(field, _)| *field == name)
            .map(|(_, text)| text.trim())
    }

    /// None if it was left blank.
    pub fn get(&self, name: impl FieldName) -> Option<&str> {
        self.each(name).find(|text| !text.is_empty())
    }

    #[cfg(feature = "print")]
    pub fn untrimmed(&self, name: Field) -> &str {
        self.texts
            .iter()
            .find(|(field, _)| field == name.id())
            .map_or("", |(_, text)| text)
    }

    pub fn has(&self, name: impl FieldName) -> bool {
        self.get(name).is_some()
    }

    /// None if it asks for nothing of this kind.
    pub fn verb<V: Verb + FromStr>(&self) -> Option<V> {
        self.get(Field::Do)?.parse().ok()
    }

    pub fn text(&self, name: impl FieldName) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    pub fn optional<T: for<'a> From<&'a str>>(&self, name: impl FieldName) -> Option<T> {
        self.get(name).map(T::from)
    }

    pub fn number<T: FromStr>(&self, name: impl FieldName) -> Result<Option<T>> {
        let read = |text: &str| {
            // A phone may give a minus sign or a dash for a hyphen.
            text.replace(['−', '–'], "-").parse().map_err(|_| {
                Error::usage(format!(
                    "\"{}\" is not a number that can go there.",
                    excerpt(text)
                ))
                .hint("Write it in figures, such as 4.")
            })
        };
        self.get(name).map(read).transpose()
    }

    /// The members of a family of fields, each as `KEY=VALUE`.
    pub fn settings(&self, family: impl FieldName) -> Vec<String> {
        let prefix = &family.member("").to_string();
        let given = self
            .texts
            .iter()
            .filter(|(_, text)| !text.trim().is_empty());
        let setting = |(name, text): &(String, String)| {
            Some(format!("{}={}", name.strip_prefix(prefix)?, text.trim()))
        };
        given.filter_map(setting).collect()
    }

    /// Left where they are, since a saved copy can be larger than memory.
    pub fn brought(&self, name: impl FieldName) -> Vec<Brought> {
        let name = name.to_string();
        let named = self.files.iter().filter(|(field, _)| *field == name);
        named.map(|(_, file)| file.clone()).collect()
    }

    pub fn files(&self, name: impl FieldName) -> Result<Vec<Upload>> {
        let files = self.brought(name);
        if files.iter().map(|file| file.size).sum::<u64>() > limits::UPLOAD_BYTES {
            return Err(too_much(limits::UPLOAD_BYTES));
        }
        files
            .iter()
            .map(|file| file.whole(limits::UPLOAD_BYTES))
            .collect()
    }
}

pub fn too_much(limit: u64) -> Error {
    Error::refused(format!(
        "That is more than the {} MiB that can be sent at once.",
        limit >> 20
    ))
    .nothing_recorded()
    .hint("Send fewer photographs at a time, or smaller ones.")
}
