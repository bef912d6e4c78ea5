//! The checks of one type on its own.

use groundplan_pack::{Class, Flag};

use super::art::{self, ArtReport};
use crate::{
    base::{Code, Diagnostic, Span, Urgency},
    engine::Capabilities,
    model::{ArtSection, Footprint, Model, Settings, Type},
    schema::{Schema, Switches},
    syntax::Input,
};

/// Checks types one after another, and collects what it finds.
pub(super) struct TypeChecker<'m> {
    settings: &'m Settings,
    schema: &'m Schema,
    has_art_ini: bool,
    has_stock_art: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The types that have art in no theater.
    pub without_art: Vec<&'m Type>,
}

impl<'m> TypeChecker<'m> {
    pub fn new(model: &'m Model, input: &Input) -> Self {
        Self {
            settings: &model.settings,
            schema: model.schema(),
            has_art_ini: !input.art.is_empty(),
            has_stock_art: input.art_files.as_ref().is_some_and(|files| files.has_stock_art()),
            diagnostics: Vec::new(),
            without_art: Vec::new(),
        }
    }

    pub fn check(&mut self, ty: &'m Type) {
        if ty.class == Class::Custom {
            return;
        }
        if ty.is(Flag::Defined) {
            self.check_factory_exit(ty);
            self.check_terrain_size(ty);
            self.check_art_section(ty);
            self.check_new_theater(ty);
        } else {
            self.check_missing_section(ty);
        }
        if self.settings.is_art_searched && self.needs_art(ty) {
            let ArtReport { mut diagnostics, is_found_nowhere } =
                art::check(self.settings, ty, self.has_stock_art);
            self.diagnostics.append(&mut diagnostics);
            if is_found_nowhere {
                self.without_art.push(ty);
            }
        }
    }

    fn report(&mut self, ty: &Type, span: Span, warning: Diagnostic) {
        self.diagnostics.push(warning.at(span).about(ty.key));
    }

    fn check_missing_section(&mut self, ty: &Type) {
        // An animation needs no section: it loads a file of its own name.
        if !ty.is(Flag::Listed) || ty.notes.is_absence_reported || ty.class == Class::Animation {
            return;
        }
        let Type { class, id, .. } = ty;
        let mut warning = Code::MissingSection.warning(
            format!("the {class} `{id}` is listed but has no section, so it only holds its index"),
            format!("add `[{id}]` with at least one key"),
        );
        // These lists have rows without sections on purpose, which keep hard-wired indexes in place.
        if matches!(class, Class::Overlay | Class::Smudge) {
            warning =
                warning.in_series(class.name(), &id.value.text()).with_urgency(Urgency::Minor);
        }
        self.report(ty, id.span, warning);
    }

    fn check_art_section(&mut self, ty: &Type) {
        if !self.has_art_ini || ty.notes.is_absence_reported {
            return;
        }
        let (id, image) = (&ty.id, &ty.values.image);
        let takes_no_keys = || format!("`{id}` takes no art keys from it");
        let (outcome, hint) = match ty.notes.art_section {
            ArtSection::Found => return,
            _ if ty.values.is_meant_invisible() => return,
            _ if ty.class == Class::Building && ty.notes.footprint_span.is_none() => (
                "the building is 1x1".to_owned(),
                format!(
                    "add `[{image}]` with a `Foundation`, or name another section with `Image=`"
                ),
            ),
            ArtSection::Missing
                if ty.class.is_unit()
                    && ty.is(Flag::Listed)
                    && ty.values.set_by_definitions == 0
                    && self.settings.engine.is_game() =>
            {
                (
                    format!(
                        "`{id}` has no cameo, and is drawn neither as a voxel model nor by a sequence"
                    ),
                    format!("add `[{image}]` to the art, or name another section with `Image=`"),
                )
            }
            ArtSection::Missing => return,
            ArtSection::OwnPassedOver => (
                takes_no_keys(),
                format!(
                    "the art has `[{id}]`, which `Image=` passes over; correct or remove this line"
                ),
            ),
            ArtSection::Lost => (
                takes_no_keys(),
                format!(
                    "it keeps those of its earlier image; correct the name, or add `[{image}]`"
                ),
            ),
        };
        let message = format!("`[{image}]` is missing or empty in the art, so {outcome}");
        let lacks_frames = ty.class == Class::Infantry && ty.notes.art_section != ArtSection::Lost;
        let urgency = if lacks_frames { Urgency::Crash } else { Urgency::Normal };
        self.report(
            ty,
            image.span,
            Code::MissingArtSection.warning(message, hint).with_urgency(urgency),
        );
    }

    /// Under `generic`, a class with a schema may keep its art in `file` fields, and name no image.
    fn needs_art(&self, ty: &Type) -> bool {
        let has_schema = self.schema.shapes()[usize::from(ty.class_number)].is_declared;
        let mut lineage = std::iter::successors(Some(ty), |ty| ty.parent.as_deref());
        let is_named_after_a_type = lineage.any(|it| it.id.span == ty.values.image.span);
        self.settings.engine.is_game() || !has_schema || !is_named_after_a_type
    }

    fn check_factory_exit(&mut self, ty: &Type) {
        let Some(slot) = self.settings.engine.factory_slot else { return };
        if !ty.is(Flag::WeaponsFactory) || ty.derived.factory_exit.is_some() {
            return;
        }
        let id = &ty.id;
        let hint = if let Some(Footprint::Foundation { size, .. }) = &ty.values.footprint {
            format!(
                "it is {}, which has too few exits; `groundplan show {id}` says why",
                size.name()
            )
        } else if ty.values.has(Switches::CUSTOM_FOUNDATION) {
            format!(
                "give `FoundationOutline.{slot}`, and make `FoundationOutline.Length` at least {}",
                slot + 1
            )
        } else {
            "give it more exits, or a `factory_exit`".to_owned()
        };
        let message = format!(
            "the weapons factory `{id}` leaves by exit number {slot}, and has no such exit"
        );
        self.report(
            ty,
            ty.notes.footprint_span.unwrap_or(id.span),
            Code::NoFactoryExit.warning(message, hint),
        );
    }

    fn check_terrain_size(&mut self, ty: &Type) {
        let (Class::Terrain, Some(Footprint::Foundation { size, .. }), Some(span)) =
            (ty.class, &ty.values.footprint, ty.notes.footprint_span)
        else {
            return;
        };
        let is_repaired = size.width == 0 && self.settings.engine.has(Capabilities::EMPTY_TERRAIN);
        if size.breaks_terrain() && !is_repaired {
            let size = size.name();
            let fate = if size == "3x5" {
                "the game misreads it as 4x2"
            } else {
                "the game hangs or crashes on it"
            };
            let warning = Code::TerrainFoundation.warning(
                format!("terrain of size {size} is baked whole, but {fate}"),
                "terrain is safe as 1x1, 2x1, 1x2, 2x2, 2x3, 3x2 or 3x3",
            );
            self.report(ty, span, warning.with_urgency(Urgency::Crash));
        }
    }

    fn check_new_theater(&mut self, ty: &'m Type) {
        let Some(span) = ty.notes.new_theater_span.filter(|_| ty.is(Flag::NewTheater)) else {
            return;
        };
        if let Some(reason) = ty.notes.idle_new_theater {
            let (name, why) = (ty.values.art_image(), reason.explain(self.settings.engine));
            let message =
                format!("`NewTheater=yes` does nothing for the {} image `{name}`", ty.class);
            let warning = Code::IdleNewTheater.warning(message, &why).with_urgency(Urgency::Minor);
            self.report(ty, span, warning.in_series(&why, &name.value.text()));
        } else if matches!(ty.class, Class::Terrain | Class::Smudge) {
            let warning = Code::DisputedNewTheater.warning(
                format!("`{}` is baked with its second letter rewritten, but the game may load the plain name", ty.values.image),
                "use `Theater=yes` for terrain and smudges, which works in every engine",
            );
            self.report(ty, span, warning);
        }
    }
}
