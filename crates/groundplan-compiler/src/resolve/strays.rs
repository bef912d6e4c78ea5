//! Lines that look meant for a type, but that the engine never reads.

use super::{database::Section, lookup::key_near_miss, type_reader::TypeReader};
use crate::{
    Verdict,
    field::{FIELDS, FieldId, Place},
    name::Name,
    suggest,
};

impl<'a> TypeReader<'_, 'a> {
    /// Warns of a slip for the key of `field`, if the section has no such key.
    #[inline]
    pub fn check_spelling(&mut self, section: &Section<'_, 'a>, field: FieldId) {
        let Some((_, wanted)) = FIELDS[field].ini else { return };
        if section.fields.may_hold(self.key(field)) {
            return;
        }
        let is_slip = |key: &[u8]| suggest::is_slip(key, wanted);
        let document = &section.database.document;
        if let Some(entry) = document.find_key(section.id, wanted.as_bytes()[0], is_slip) {
            let key = section.database.named(&entry, entry.key);
            let cause = format!("the key is spelt `{wanted}`");
            self.record(section, &entry, FIELDS[field].topic(), || Verdict::Ignored(cause.clone()));
            self.warn(key_near_miss(key, Name(wanted.as_bytes()), &entry, &cause));
        }
    }

    /// Records the keys of a section at `place` that the engine reads only from the other file.
    ///
    /// They draw no warning, since the stock games are full of them.
    pub fn note_misplaced_keys(&mut self, section: &Section<'_, 'a>, place: Place) {
        if !self.draft.facts.are_wanted() {
            return;
        }
        let class = self.draft.class;
        let fields = || FIELDS.iter().enumerate().filter(|(_, it)| it.classes.contains(class));
        for (id, field) in fields().filter(|(_, field)| !field.is_footprint()) {
            let Some((home, key)) = field.ini else { continue };
            let is_read_here = fields().any(|(_, other)| other.ini == Some((place, key)));
            if !is_read_here && let Some(entry) = section.fields.get(self.key(id)) {
                let file = if home == Place::Own { "rules" } else { "art" };
                let reason = format!("`{key}` is read only from the {file}");
                self.record(section, entry, field.topic(), || Verdict::Ignored(reason));
            }
        }
    }
}
