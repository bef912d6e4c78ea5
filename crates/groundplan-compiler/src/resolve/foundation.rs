//! The two readings of `Foundation`, and the places from which it is never read.

use groundplan_pack::Class;

use super::{database::Section, lookup::Found, type_reader::TypeReader};
use crate::{
    Code, Engine, Verdict, draft::Quirk, engine::Foundation, field::FOUNDATION,
    footprint::Footprint, name::Named,
};

const FOOTPRINT: &str = "footprint";

impl<'a> TypeReader<'_, 'a> {
    fn find_foundation<'s>(
        &mut self,
        section: &'s Section<'s, 'a>,
    ) -> Option<Found<'s, 'a, Option<Foundation>>> {
        if self.draft.is(Quirk::CustomFoundation) || self.is_overridden(section, FOUNDATION) {
            return None;
        }
        self.check_spelling(section, FOUNDATION);
        let table = self.engine().foundations;
        self.find(section, self.key(FOUNDATION), FOOTPRINT, |text| table.find(text))
    }

    fn use_foundation(&mut self, found: &Found<'_, 'a, Option<Foundation>>) {
        self.record(found.section, found.entry, FOOTPRINT, || Verdict::Used);
        self.set_foundation(found.value.unwrap_or(self.engine().foundations.one_cell()));
        self.draft.footprint_span = Some(found.text().span);
    }

    pub fn read_first_foundation(&mut self, art: &Section<'_, 'a>) {
        let Some(found) = self.find_foundation(art) else { return };
        self.use_foundation(&found);
        if found.text().name.is("Custom")
            && self.engine().dialect.ares
            && self.draft.class == Class::Building
        {
            self.read_custom_foundation(art, found.text().span);
        } else if found.value.is_none() {
            self.draft.facts.dismiss(FOOTPRINT, "the engine knows no such size, so it gives 1x1");
            self.reject_foundation(&found, "the footprint is 1x1");
        }
    }

    /// Reads the section named after the type itself, when its Image ID is another.
    pub fn read_second_foundation(&mut self) {
        let art = self.inputs.art;
        if !self.draft.has_footprint_class() {
            return;
        }
        let Ok(own) = art.section(self.draft.id.name) else { return };
        if self.draft.class == Class::Terrain {
            return self.note_ignored_foundation(&own, "terrain reads only its Image ID's section");
        }
        let Some(found) = self.find_foundation(&own) else { return };
        if found.value.is_some_and(|foundation| !foundation.is_one_cell()) {
            return self.use_foundation(&found);
        }
        let reason = "under the building's own ID, only a known size other than 1x1 counts";
        self.record(&own, found.entry, FOOTPRINT, || Verdict::Ignored(reason.to_owned()));
        if found.value.is_none() {
            self.reject_foundation(&found, "it is passed over");
        } else if let Footprint::Block { foundation, .. } = self.draft.footprint
            && !foundation.is_one_cell()
        {
            let (id, image, size) = (self.draft.id, self.draft.image, foundation.name());
            let warning = Code::IgnoredSecondReading.warning(
                format!("`1x1` here cannot override `[{image}]`, so `{id}` is {size}"),
                format!("give `{id}` an Image ID whose own section says `1x1`"),
            );
            let origin = self
                .draft
                .footprint_span
                .map(|span| (span.into(), "the size that is used".to_owned()));
            self.warn(
                crate::Diagnostic { related: origin.into_iter().collect(), ..warning }
                    .at(found.text().span),
            );
        }
    }

    fn reject_foundation(&mut self, found: &Found<'_, 'a, Option<Foundation>>, outcome: &str) {
        let (engine, name) = (self.engine(), found.text());
        let message = format!("unknown foundation `{name}`; {outcome}");
        let warning = match name.name.is("Custom") {
            _ if found.is_garbled => return,
            true if engine.dialect.ares => Code::UnknownFoundation
                .warning(message, "Ares reads `Custom` only in a building's Image ID section"),
            true => engine.ignores("Foundation=Custom", Engine::ARES),
            false => {
                Code::UnknownFoundation.warning(message, engine.foundations.hint(&name.name.text()))
            }
        };
        self.warn(warning.at(name.span));
    }

    pub fn reject_foundation_in_rules(&mut self, own: &Section<'_, 'a>) {
        let Some(entry) = own.fields.get(self.key(FOUNDATION)) else { return };
        let reason = "`Foundation` is never read from the rules";
        self.note_ignored_foundation(own, reason);
        let hint = format!("move it to `[{}]` in the art file", self.draft.image);
        self.warn(Code::FoundationInRules.warning(reason, hint).at(own.database.line(entry)));
    }

    pub fn note_unread_foundation(&mut self, art_image: Option<Named<'a>>) {
        let is_other =
            |it: &Named<'_>| ![self.draft.image.name, self.draft.id.name].contains(&it.name);
        if self.draft.facts.are_wanted()
            && let Some(Ok(section)) =
                art_image.filter(is_other).map(|it| self.inputs.art.section(it.name))
        {
            self.note_ignored_foundation(
                &section,
                "`Image=` in the art names a file; no key comes from its section",
            );
        }
    }

    fn note_ignored_foundation(&mut self, section: &Section<'_, 'a>, reason: &str) {
        if let Some(entry) = section.fields.get(self.key(FOUNDATION)) {
            self.record(section, entry, FOOTPRINT, || Verdict::Ignored(reason.to_owned()));
        }
    }
}
