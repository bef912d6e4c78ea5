//! The values that the sources give a type. An heir starts from a copy of its parent's.

use groundplan_pack::{Cell, Class};

use super::{
    footprint::Footprint,
    placement::{Placement, Rule},
};
use crate::{
    base::{Name, Span, Spanned},
    schema::{FieldId, FieldKind, Number, Properties, Slot, Switches},
};

#[derive(Clone, Debug)]
pub(crate) struct Values {
    pub image: Spanned<Name>,
    pub switches: Switches,
    numbers: [i32; Number::COUNT],
    pub zone: Option<u8>,
    pub footprint: Option<Footprint>,
    /// The cell that a definition gives a weapons factory to leave by.
    pub factory_exit: Option<Cell>,
    /// A custom foundation's exit in the factory slot, which may lie beyond a gap in its list.
    pub custom_factory_exit: Option<Cell>,
    /// The theaters in which a letter is appended to the Image ID.
    pub variant_theaters: u32,
    pub placement: Placement,
    /// In order of slot.
    names: Vec<(Slot, Spanned<Name>)>,
    pub properties: Properties,
    /// A [bit](FieldId::bit) for each field that a definition has set. The art leaves those alone.
    pub set_by_definitions: u128,
}

/// A value for one field, from either kind of file.
#[derive(Clone, Debug)]
pub(crate) enum FieldValue {
    Switch(bool),
    Integer(i32),
    Pair([i32; 2]),
    Name(Name),
    /// `None` for a zone that the engine does not know.
    Zone(Option<u8>),
    Footprint(Footprint),
    Rule(Rule),
    Properties(Properties),
}

impl Values {
    /// The defaults of a class.
    pub fn new(class: Class, id: Spanned<Name>) -> Self {
        let mut numbers = [0; Number::COUNT];
        let defaults: &[_] = match class {
            Class::Building => &[(Number::Adjacent, 3)],
            Class::Terrain => &[(Number::TemperateBits, 7), (Number::SnowBits, 7)],
            Class::Smudge => &[(Number::Width, 1), (Number::Height, 1)],
            _ => &[],
        };
        for &(number, value) in defaults {
            numbers[number as usize] = value;
        }
        Self {
            image: id,
            switches: if class == Class::Building {
                Switches::BASE_NORMAL
            } else {
                Switches::empty()
            },
            numbers,
            zone: class.is_ownable().then_some(0),
            footprint: None,
            factory_exit: None,
            custom_factory_exit: None,
            variant_theaters: 0,
            placement: Placement::default(),
            names: Vec::new(),
            properties: Properties::default(),
            set_by_definitions: 0,
        }
    }

    /// Gives `field` a value, which must be of the field's kind. `span` is where it is written.
    pub fn set(&mut self, field: FieldId, value: FieldValue, span: Span) {
        match (field.kind, value) {
            (FieldKind::Switch(switch), FieldValue::Switch(is_on)) => {
                self.switches.set(switch, is_on)
            }
            (FieldKind::Integer(number), FieldValue::Integer(value)) => {
                self.numbers[number as usize] = value;
            }
            (FieldKind::Point([x, y]), FieldValue::Pair(pair)) => {
                [self.numbers[x as usize], self.numbers[y as usize]] = pair;
            }
            (FieldKind::FactoryExit, FieldValue::Pair(pair)) => {
                self.factory_exit = Some(pair.into())
            }
            (FieldKind::Name(slot, _), FieldValue::Name(value)) => {
                self.set_name(slot, Some(Spanned { value, span }));
            }
            (FieldKind::Image, FieldValue::Name(value)) => {
                self.image = Spanned { value, span };
                self.switches.remove(Switches::IMAGE_FORGOTTEN);
            }
            (FieldKind::Rule(kind), FieldValue::Rule(rule)) => self.placement.set(kind, Some(rule)),
            (_, FieldValue::Zone(zone)) => self.zone = zone,
            (_, FieldValue::Footprint(footprint)) => {
                self.footprint = Some(footprint);
                self.custom_factory_exit = None;
                self.switches.remove(Switches::CUSTOM_FOUNDATION);
            }
            (_, FieldValue::Properties(over)) => self.properties = self.properties.merged(&over),
            (_, value) => unreachable!("{value:?} does not fit `{}`", field.name),
        }
    }

    /// Gives `field` the value that it has in `defaults`.
    pub fn reset(&mut self, field: FieldId, defaults: Self) {
        self.set_by_definitions &= !field.bit();
        match field.kind {
            FieldKind::Switch(switch) => self.switches.set(switch, defaults.has(switch)),
            FieldKind::Integer(number) => self.numbers[number as usize] = defaults.number(number),
            FieldKind::Point(numbers) => {
                numbers.iter().for_each(|&it| self.numbers[it as usize] = defaults.number(it))
            }
            FieldKind::Name(slot, _) => self.set_name(slot, None),
            FieldKind::Zone => self.zone = defaults.zone,
            FieldKind::Image => self.image = defaults.image,
            FieldKind::FactoryExit => self.factory_exit = None,
            FieldKind::Properties => self.properties = defaults.properties,
            FieldKind::Foundation | FieldKind::Shape | FieldKind::Cells | FieldKind::Hex => {
                (self.footprint, self.custom_factory_exit) = (None, None);
                self.switches.remove(Switches::CUSTOM_FOUNDATION);
            }
            FieldKind::Rule(kind) => self.placement.set(kind, None),
            FieldKind::Exits
            | FieldKind::Doors
            | FieldKind::Extends
            | FieldKind::Abstract
            | FieldKind::Unset => {}
        }
    }

    #[inline]
    pub fn has(&self, switch: Switches) -> bool {
        self.switches.contains(switch)
    }

    #[inline]
    pub fn has_any(&self, switches: Switches) -> bool {
        self.switches.intersects(switches)
    }

    #[inline]
    pub fn number(&self, number: Number) -> i32 {
        self.numbers[number as usize]
    }

    pub fn names(&self) -> &[(Slot, Spanned<Name>)] {
        &self.names
    }

    #[inline]
    pub fn name(&self, slot: Slot) -> Option<&Spanned<Name>> {
        self.names.iter().find(|(held, _)| *held == slot).map(|(_, name)| name)
    }

    /// The stem of the main image.
    #[inline]
    pub fn art_image(&self) -> &Spanned<Name> {
        self.name(Slot::ArtImage).unwrap_or(&self.image)
    }

    pub fn set_name(&mut self, slot: Slot, name: Option<Spanned<Name>>) {
        match (self.names.binary_search_by_key(&slot, |&(held, _)| held), name) {
            (Ok(index), Some(name)) => self.names[index].1 = name,
            (Ok(index), None) => _ = self.names.remove(index),
            (Err(index), Some(name)) => self.names.insert(index, (slot, name)),
            (Err(_), None) => {}
        }
    }

    /// The animation of a building's turret, unless that is a voxel model.
    pub fn turret_animation(&self) -> Option<&Spanned<Name>> {
        let name = self.name(Slot::TurretAnim).filter(|name| !name.value.is("none"));
        name.filter(|_| !self.has(Switches::TURRET_IS_VOXEL))
    }

    /// Whether the type is meant to draw nothing, by a key or by one of the words that modders use.
    pub fn is_meant_invisible(&self) -> bool {
        self.has(Switches::INVISIBLE)
            || ["none", "null", "<none>", "nothing"].iter().any(|word| self.image.value.is(word))
            || self.image.value.windows(5).any(|part| part.eq_ignore_ascii_case(b"dummy"))
    }
}
