//! `show`: one type, and where each of its values came from.

mod picture;

use std::{
    collections::{HashMap, HashSet},
    io::{self, Write},
};

use groundplan_build::{
    Code, Diagnostic, Engine,
    diff::describe_footprint,
    dump::{TypeJson, is_unused_game_value},
    render::{JsonWriter, Place, Printer, excerpt, printable},
};
use groundplan_compiler::{Explanation, Fact, Model, Span, Verdict, suggest};
use groundplan_pack::{Class, Flag, Pack, Role, Type};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{
    args::{MessageFormat, ShowArgs},
    bake,
    status::Status,
    terminal,
};

/// Fields of the dump that have a part of the page to themselves, or that nobody writes.
const NOT_VALUES: [&str; 13] = [
    "placement",
    "alias_keys",
    "class",
    "index",
    "id",
    "key",
    "art",
    "files",
    "found",
    "existing",
    "defined",
    "listed",
    "properties",
];
/// Fields that follow from others.
const DERIVED: [&str; 6] = [
    "frames",
    "follows_theater",
    "burrows",
    "shared_depth_shape",
    "factory_exit",
    "preferred_exits",
];

const MAX_REFERRERS: usize = 40;

pub fn show(args: &ShowArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (mut project, format) = (args.sources.project()?, args.sources.options.message_format);
    let bake = bake::compile_to_read(&mut project, format)?;
    let Some(pack) = bake.open() else { return Ok(Status::Problems) };
    let pages: Vec<Page<'_>> = (pack.all_by_id(&args.id))
        .filter_map(|ty| {
            let (explanation, referrers) =
                (bake.model()?.explain(ty.key())?, referrers(ty, bake.model()?));
            Some(Page {
                ty,
                explanation,
                referrers,
                printer: bake.printer(&project),
                rotation: args.rotation,
            })
        })
        .collect();
    if pages.is_empty() {
        terminal::error(unknown_id(&pack, &args.id));
        return Ok(Status::Problems);
    }

    if args.json || format == MessageFormat::Json {
        let pages: Vec<_> = pages.iter().map(Page::to_json).collect();
        serde_json::to_writer_pretty(JsonWriter(&mut *out), &pages).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        for (position, page) in pages.iter().enumerate() {
            out.write_all(if position > 0 { b"\n" } else { b"" })?;
            page.write(out)?;
        }
    }
    out.flush()?;
    // The summary of art found nowhere is about the project; the page says it for this type.
    let is_ours = |it: &&Diagnostic| pages.iter().any(|page| it.subjects.contains(&page.ty.key()));
    let warnings: Vec<_> = bake
        .diagnostics
        .iter()
        .filter(is_ours)
        .filter(|it| it.code != Code::ArtNotFound)
        .cloned()
        .collect();
    terminal::diagnostics(&warnings, bake.printer(&project), format);
    Ok(if project.deny_warnings && !warnings.is_empty() {
        Status::Problems
    } else {
        Status::Success
    })
}

/// Each line that names `ty`, with the type that has it, or `None` in a section of settings.
fn referrers<'p>(ty: Type<'p>, model: &Model) -> Vec<(Option<Type<'p>>, Span)> {
    let mut seen = HashSet::new();
    let references =
        model.references().filter(|it| it.to == ty.key() && seen.insert((it.from, it.span)));
    references.map(|it| (it.from.and_then(|key| ty.pack().by_key(key)), it.span)).collect()
}

fn unknown_id(pack: &Pack<'_>, id: &str) -> String {
    let users: Vec<_> = pack.by_image(id).map(Type::id).collect();
    let mut similar = suggest::similar(id, pack.types().map(Type::id));
    similar.truncate(5);
    let wanted = id.to_ascii_lowercase();
    similar.extend(
        pack.types()
            .map(Type::id)
            .filter(|it| it.to_ascii_lowercase().contains(&wanted) && !similar.contains(it))
            .take(5)
            .collect::<Vec<_>>(),
    );
    similar.truncate(5);
    match (&users[..], &similar[..]) {
        ([], []) => {
            format!("there is no type `{id}`; a type exists once a list or a definition names it")
        }
        ([], _) => format!("there is no type `{id}`; did you mean {}?", similar.join(", ")),
        _ => {
            format!("there is no type `{id}`; it is the Image ID of {}", suggest::listing(users, 8))
        }
    }
}

struct Page<'p> {
    ty: Type<'p>,
    explanation: Explanation,
    referrers: Vec<(Option<Type<'p>>, Span)>,
    printer: Printer<'p>,
    rotation: i32,
}

#[derive(Serialize)]
struct PageJson<T> {
    #[serde(flatten)]
    ty: T,
    declared: Place,
    sources: Json,
    referred_to_by: Vec<Json>,
    drawing: Option<String>,
}

/// A field, its baked value if the dump has one, and the lines that bore on it.
struct Row<'p> {
    field: String,
    value: Option<Json>,
    facts: Vec<&'p Fact>,
}

impl Page<'_> {
    fn rows(&self) -> Vec<Row<'_>> {
        let Json::Object(mut dump) = TypeJson(self.ty).without_footprint() else {
            unreachable!("a type is an object")
        };
        dump["footprint"] = self.ty.footprint().map(|it| describe_footprint(Some(it))).into();
        let properties = dump["properties"].as_object().cloned().unwrap_or_default();
        let is_custom = self.ty.class() == Class::Custom;
        let plain = dump.into_iter().filter(|(field, value)| {
            !NOT_VALUES.contains(&field.as_str())
                && self.shows(field, value)
                && (!is_custom || field == "frames")
        });
        // A key that has a row as a built-in field has no line of its own as a property.
        let is_game = Engine::named(self.ty.pack().engine()).is_some_and(Engine::is_game);
        let explained: HashSet<_> = self
            .explanation
            .facts
            .iter()
            .filter_map(|it| it.field.strip_prefix("properties."))
            .collect();
        let has_schema = self.ty.pack().schema().len() > 0;
        let properties = properties
            .into_iter()
            .filter(|(key, _)| !is_game || has_schema || explained.contains(key.as_str()));
        let values =
            plain.chain(properties.map(|(key, value)| (format!("properties.{key}"), value)));
        let mut rows: Vec<_> = values
            .map(|(field, value)| Row { field, value: Some(value), facts: Vec::new() })
            .collect();
        let mut positions: HashMap<String, usize> =
            rows.iter().map(|row| row.field.clone()).zip(0..).collect();
        for fact in self.explanation.facts.iter().rev() {
            let position = *positions.entry(fact.field.clone()).or_insert_with(|| {
                rows.push(Row { field: fact.field.clone(), value: None, facts: Vec::new() });
                rows.len() - 1
            });
            rows[position].facts.push(fact);
        }
        rows.iter_mut().for_each(|row| row.facts.sort_by_key(|fact| fact.verdict != Verdict::Used));
        rows
    }

    /// Under `generic`, a value of Command & Conquer's is left out unless a line sets it.
    fn shows(&self, field: &str, value: &Json) -> bool {
        !is_unused_game_value(self.ty, field, value)
            || self.explanation.facts.iter().any(|fact| fact.field == field)
    }

    fn to_json(&self) -> PageJson<impl Serialize> {
        let referrer = |&(from, span): &(Option<Type<'_>>, Span)| {
            let mut json = json!(self.printer.place(span));
            (json["class"], json["id"]) =
                (from.map(Type::class_name).into(), from.map(Type::id).into());
            json
        };
        let fact = |fact: &&Fact| {
            let (verdict, reason) = match &fact.verdict {
                Verdict::Used => ("used", None),
                Verdict::Overridden => ("overridden", None),
                Verdict::Ignored(reason) => ("ignored", Some(reason)),
            };
            let mut json = json!(self.printer.place(fact.span));
            json["text"] =
                String::from_utf8_lossy(self.printer.sources.locate(fact.span).marked()).into();
            (json["verdict"], json["reason"], json["inherited_from"]) =
                (verdict.into(), json!(reason), json!(fact.inherited_from));
            json
        };
        let sources = self
            .rows()
            .into_iter()
            .map(|row| (row.field, Json::from_iter(row.facts.iter().map(fact))));
        PageJson {
            ty: TypeJson(self.ty).with_only(|field, value| self.shows(field, value)),
            referred_to_by: self.referrers.iter().map(referrer).collect(),
            declared: self.printer.place(self.explanation.declared),
            sources: sources.collect(),
            drawing: picture::draw(self.ty, self.rotation).map(|picture| picture.drawing),
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let ty = self.ty;
        writeln!(
            out,
            "{} {} (index {}, key {}, engine {})",
            ty.class_name(),
            printable(ty.id()),
            ty.index(),
            ty.key(),
            ty.pack().engine()
        )?;
        let origin =
            if ty.is(Flag::Listed) { "declared" } else { "in no list; made by a reference" };
        writeln!(
            out,
            "  {origin} at {}",
            self.printer.place(self.explanation.declared).file_and_line()
        )?;
        if !ty.is(Flag::Defined) {
            writeln!(
                out,
                "  no section of exactly this name was read after that, so it has only defaults"
            )?;
        }
        if let Some(picture) = picture::draw(ty, self.rotation) {
            writeln!(
                out,
                "\nfootprint: {}, {}\n",
                describe_footprint(ty.footprint()),
                picture.turn
            )?;
            picture.drawing.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
            writeln!(out)?;
            picture.notes.iter().try_for_each(|note| writeln!(out, "  {}", printable(note)))?;
        }
        if ty.class() != Class::Custom {
            self.write_art(out)?;
        }
        self.write_values(out)?;
        self.write_referrers(out)
    }

    fn write_referrers(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.referrers.is_empty() {
            writeln!(out, "\nreferred to by")?;
        }
        for &(from, span) in self.referrers.iter().take(MAX_REFERRERS) {
            let owner = from.map(|ty| format!("  {} {}", ty.class_name(), printable(ty.id())));
            writeln!(
                out,
                "  {}{}",
                self.printer.place(span).file_and_line(),
                owner.unwrap_or_default()
            )?;
        }
        if self.referrers.len() > MAX_REFERRERS {
            writeln!(
                out,
                "  and {} more, which `--json` lists",
                self.referrers.len() - MAX_REFERRERS
            )?;
        }
        Ok(())
    }

    fn write_art(&self, out: &mut impl Write) -> io::Result<()> {
        let pack = self.ty.pack();
        let key =
            if pack.art_searched() { "" } else { " (`--art-search FOLDER` tells which exist)" };
        writeln!(out, "\nart, in the order tried{key}")?;
        for (theaters, files) in crate::art::files_by_theater(self.ty) {
            writeln!(out, "  {}", printable(&theaters.join(", ")))?;
            if files.is_empty() {
                writeln!(out, "    none")?;
            }
            for candidates in files.chunk_by(|a, b| a.role == b.role) {
                let winner = candidates.iter().position(|file| file.exists == Some(true));
                let names =
                    candidates.iter().enumerate().map(|(position, file)| match file.exists {
                        None => file.name.clone(),
                        Some(false) => format!("{} (missing)", file.name),
                        Some(true) if winner == Some(position) => format!("{} (found)", file.name),
                        Some(true) => format!("{} (exists, unused)", file.name),
                    });
                let role = if candidates[0].role == Role::Main {
                    "image"
                } else {
                    candidates[0].role.name()
                };
                writeln!(
                    out,
                    "    {role:18} {}",
                    printable(&names.collect::<Vec<_>>().join(", "))
                )?;
            }
        }
        Ok(())
    }

    fn write_values(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\nvalues")?;
        let (mut defaults, mut derived) = (Vec::new(), Vec::new());
        for Row { field, value, facts } in self.rows() {
            let heading = match value {
                Some(Json::Null) if facts.is_empty() => continue,
                Some(Json::Null) => format!("{field} = none"),
                Some(Json::String(text)) => format!("{field} = {text}"),
                Some(value) => format!("{field} = {value}"),
                None => field.clone(),
            };
            if facts.is_empty() {
                if DERIVED.contains(&field.as_str()) { &mut derived } else { &mut defaults }
                    .push(heading);
                continue;
            }
            writeln!(out, "  {}", printable(&heading))?;
            for Fact { span, verdict, inherited_from, .. } in facts {
                let verdict = match verdict {
                    Verdict::Used => String::new(),
                    Verdict::Overridden => "  [overridden]".to_owned(),
                    Verdict::Ignored(reason) => format!("  [ignored: {reason}]"),
                };
                let parent =
                    inherited_from.as_ref().map(|it| format!("  [from {it}]")).unwrap_or_default();
                let line = excerpt(self.printer.sources.locate(*span)).concat();
                let text = line.trim();
                writeln!(
                    out,
                    "      {}  {text}{}",
                    self.printer.place(*span).file_and_line(),
                    printable(&(parent + &verdict))
                )?;
            }
        }
        for (title, headings) in [("by default", defaults), ("following from those", derived)] {
            if !headings.is_empty() {
                writeln!(out, "\n{title}")?;
                headings
                    .iter()
                    .try_for_each(|heading| writeln!(out, "  {}", printable(heading)))?;
            }
        }
        Ok(())
    }
}
