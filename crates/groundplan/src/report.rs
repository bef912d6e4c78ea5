//! `report`: one page that needs no other file and no network.
//!
//! The types travel as JSON, and the page's script makes cards for those that come into view.

use std::{
    collections::BTreeMap,
    fmt, fs,
    io::{BufWriter, Write},
    path::Path,
};

use askama::Template;
use groundplan_build::{
    Diagnostic, Severity,
    destination::{Destination, Format},
    diff::describe_footprint,
    dump::{PropertyJson, RulesJson, is_unused_game_value},
    render::{Printer, excerpt},
};
use groundplan_compiler::Model;
use groundplan_pack::{Direction, Flag, Footprint, Pack, Rotation, Type, Utility, Value};
use serde::Serialize;
use serde_json::Value as Json;

use crate::{
    args::OutputArgs,
    art::{File, files_by_theater},
    bake,
    status::Status,
    terminal,
};

const FILE_NAME: &str = "report.html";
/// Flags that a card does not show, because nearly every type has them or another line tells.
const QUIET_FLAGS: [Flag; 5] =
    [Flag::Defined, Flag::Listed, Flag::BaseNormal, Flag::SharedDepthShape, Flag::FollowsTheater];

pub fn report(args: &OutputArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let format = args.sources.options.message_format;
    let bake = bake::compile(&args.project()?, format)?;
    let path = args.out.join(FILE_NAME);
    if let Some((pack, model)) = bake.open().zip(bake.model()).filter(|_| bake.succeeded) {
        let destination = Destination::claim(&path, Format::Report, &bake.inputs)?;
        // Paths count from the project's folder, so the page is the same wherever that is.
        let printer = Printer { sources: &bake.sources, src: Path::new(".") };
        let page = Page::new(Context { pack: &pack, model, printer }, &bake.diagnostics);
        let fill = |file: &mut fs::File| {
            let mut file = BufWriter::with_capacity(256 << 10, file);
            page.write_into(&mut file).and_then(|()| file.flush())
        };
        terminal::with_progress("drawing", || destination.write_with(fill))?;
    }
    Ok(bake::summarise(
        &bake,
        "reported on",
        Some(&format!("wrote {} for the pack", path.display())),
        format,
        out,
    )?)
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'p> {
    pack: &'p Pack<'p>,
    /// The classes that have types, and how many.
    classes: Vec<(&'p str, usize)>,
    cards: JsonArray<'p, Type<'p>, Card<'p>>,
    /// By their numbers in the pack.
    plans: JsonArray<'p, Footprint<'p>, Plan<'p>>,
    problems: JsonArray<'p, &'p Diagnostic, Problem<'p>>,
}

/// What the page is made from.
#[derive(Clone, Copy)]
struct Context<'p> {
    pack: &'p Pack<'p>,
    model: &'p Model,
    printer: Printer<'p>,
}

/// Prints as a JSON array that is safe in HTML, without ever holding it all.
struct JsonArray<'p, T, D> {
    context: Context<'p>,
    items: Vec<T>,
    describe: fn(T, Context<'p>) -> D,
}

impl<T: Copy, D: Serialize> fmt::Display for JsonArray<'_, T, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (position, &item) in self.items.iter().enumerate() {
            let Ok(json) = askama::filters::json((self.describe)(item, self.context));
            write!(f, "{}{json}", if position > 0 { "," } else { "" })?;
        }
        f.write_str("]")
    }
}

#[derive(Serialize)]
struct Card<'p> {
    class: &'p str,
    index: u32,
    id: &'p str,
    declared: Option<String>,
    image: &'p str,
    footprint: Option<u32>,
    factory_exit: Option<[i32; 2]>,
    zone: Option<&'p str>,
    tags: Vec<&'static str>,
    /// Its rules of placement, in words.
    rules: Vec<String>,
    art: Vec<(Vec<&'p str>, Vec<File>)>,
    properties: PropertyJson<'p>,
}

/// An unrotated footprint. The page turns the picture, which is the same as turning the cells.
#[derive(Serialize)]
struct Plan<'p> {
    label: String,
    is_hex: bool,
    /// Each layer's name, and its offsets end to end.
    layers: Vec<(&'p str, Vec<i32>)>,
    named: Vec<(&'p str, Vec<i32>)>,
    /// Each doorstep and entrance.
    doors: Vec<[[i32; 2]; 2]>,
    /// Each utility's `q, r, word`.
    supply: Vec<(&'p str, Vec<[i32; 3]>)>,
}

#[derive(Serialize)]
struct Problem<'p> {
    code: &'static str,
    message: &'p str,
    hint: &'p str,
    place: Option<String>,
    excerpt: Option<[String; 3]>,
    /// By their numbers in the pack.
    types: Vec<u32>,
}

impl<'p> Page<'p> {
    fn new(context: Context<'p>, diagnostics: &'p [Diagnostic]) -> Self {
        let pack = context.pack;
        let mut footprints = BTreeMap::new();
        footprints.extend(pack.types().filter_map(Type::footprint).map(|it| (it.number(), it)));
        let warnings = diagnostics.iter().filter(|it| it.severity == Severity::Warning);
        let classes = pack.class_names().map(|class| (class, pack.types_in(class).len()));
        Self {
            pack,
            classes: classes.filter(|&(_, count)| count > 0).collect(),
            cards: JsonArray { context, items: pack.types().collect(), describe: Card::new },
            plans: JsonArray {
                context,
                items: footprints.into_values().collect(),
                describe: |it, _| Plan::new(it),
            },
            problems: JsonArray { context, items: warnings.collect(), describe: Problem::new },
        }
    }
}

impl<'p> Card<'p> {
    fn new(ty: Type<'p>, context: Context<'p>) -> Self {
        let shown =
            Flag::ALL.into_iter().filter(|flag| ty.is(*flag) && !QUIET_FLAGS.contains(flag));
        let lacks = [(Flag::Defined, "no section"), (Flag::Listed, "by reference")];
        Self {
            class: ty.class_name(),
            index: ty.index(),
            id: ty.id(),
            declared: context
                .model
                .declaration(ty.key())
                .map(|span| context.printer.place(span).file_and_line()),
            image: ty.image(),
            footprint: ty.footprint().map(|footprint| footprint.number()),
            factory_exit: ty.factory_exit().map(Into::into),
            zone: ty
                .movement_zone()
                .filter(|_| {
                    ty.class().is_unit() && !is_unused_game_value(ty, "movement_zone", &Json::Null)
                })
                .map(|zone| zone.name),
            tags: shown
                .map(Flag::name)
                .chain(lacks.into_iter().filter(|&(flag, _)| !ty.is(flag)).map(|(_, tag)| tag))
                .collect(),
            rules: RulesJson::new(ty).map(|rules| rules.in_words()).unwrap_or_default(),
            art: files_by_theater(ty),
            properties: PropertyJson(Value::Table(ty.properties())),
        }
    }
}

impl<'p> Plan<'p> {
    fn new(footprint: Footprint<'p>) -> Self {
        fn flat(offsets: impl Iterator<Item: Into<[i32; 2]>>) -> Vec<i32> {
            offsets.flat_map(Into::<[i32; 2]>::into).collect()
        }
        let label = describe_footprint(Some(footprint));
        match footprint {
            Footprint::Square(square) => {
                let shape = square.rotated(Rotation::ZERO);
                let layers = vec![("cell", flat(shape.cells())), ("exit", flat(shape.exits()))];
                let doors = shape
                    .doors()
                    .map(|door| [door.doorstep.into(), door.entrance.into()])
                    .collect();
                Self { label, is_hex: false, layers, named: Vec::new(), doors, supply: Vec::new() }
            }
            Footprint::Hex(hex) => {
                let shapes = hex.rotated(Direction::ZERO);
                let layers = [
                    ("ground", shapes.peripheral()),
                    ("cell", shapes.outline()),
                    ("interior", shapes.interior()),
                    ("build", shapes.build()),
                ];
                let words = |utility: Utility| {
                    shapes
                        .supply(utility)
                        .map(|(hex, word)| [hex.q, hex.r, word.0.into()])
                        .collect()
                };
                Self {
                    label: label + if hex.is_switch() { ", switch" } else { "" },
                    is_hex: true,
                    layers: layers.map(|(name, hexes)| (name, flat(hexes))).into(),
                    named: shapes.named().map(|(name, hexes)| (name, flat(hexes))).collect(),
                    doors: shapes
                        .doors()
                        .map(|door| [door.doorstep.into(), door.entrance.into()])
                        .collect(),
                    supply: shapes
                        .utilities()
                        .map(|(utility, name)| (name, words(utility)))
                        .collect(),
                }
            }
        }
    }
}

impl<'p> Problem<'p> {
    fn new(diagnostic: &'p Diagnostic, Context { pack, printer, .. }: Context<'p>) -> Self {
        let mut types: Vec<_> = diagnostic
            .subjects
            .iter()
            .filter_map(|&key| pack.by_key(key))
            .map(Type::number)
            .collect();
        types.sort_unstable();

        Self {
            code: diagnostic.code.name(),
            message: &diagnostic.message,
            hint: &diagnostic.hint,
            place: diagnostic.span.map(|span| printer.place(span).file_and_line()),
            excerpt: diagnostic.span.map(|span| excerpt(printer.sources.locate(span))),
            types,
        }
    }
}
