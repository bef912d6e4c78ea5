//! A terminal builder. Run `cargo xtask watch` beside it, edit a shape, and see the town change.
//!
//! `cargo run -p groundplan-runtime --features live,serde --example builder [PACK]`

mod town;

use std::{
    error::Error,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEventKind, KeyModifiers},
    execute, queue,
    style::{Print, StyledContent, Stylize},
    terminal::{self, Clear, ClearType},
};
use groundplan_runtime::{
    LivePack,
    pack::{Cell, Pack, Rating, Rotation},
    square::Piece,
};

use self::town::Town;

const HELP: &str = "arrows move   tab next   r rotate   enter place   space road   x remove\r\n\
                    c send a carrier   s save   l load   q quit";
const SAVE: &str = "builder.save";
const FRAME: Duration = Duration::from_millis(80);

fn main() -> Result<(), Box<dyn Error>> {
    let mut live =
        LivePack::open(std::env::args().nth(1).as_deref().unwrap_or("build_out/groundplan.pack"))?;
    let mut town = Town::new(live.pack())?;

    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
    let result = play(&mut town, &mut live);
    execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    Ok(result?)
}

fn play(town: &mut Town, live: &mut LivePack) -> io::Result<()> {
    let mut message = String::new();
    draw(town, live.pack(), &message)?;
    loop {
        match live.poll() {
            Some(Ok(_)) => message = town.reload(live.pack()),
            Some(Err(error)) => message = error.to_string(),
            None if event::poll(FRAME)? => match event::read()? {
                Event::Key(key)
                    if key.code == KeyCode::Char('q') || key.modifiers == KeyModifiers::CONTROL =>
                {
                    return Ok(());
                }
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    message = press(town, key.code, live.pack())
                        .unwrap_or_else(|error| error.to_string());
                }
                _ => {}
            },
            None if town.route.pop().is_none() => continue,
            None => {}
        }
        draw(town, live.pack(), &message)?;
    }
}

fn press(town: &mut Town, key: KeyCode, pack: &Pack<'_>) -> Result<String, Box<dyn Error>> {
    let mut step = |x, y| {
        town.cursor = Some(town.cursor + Cell::new(x, y))
            .filter(|&it| town.map.size().index(it).is_some())
            .unwrap_or(town.cursor)
    };
    match key {
        KeyCode::Left => step(-1, 0),
        KeyCode::Right => step(1, 0),
        KeyCode::Up => step(0, -1),
        KeyCode::Down => step(0, 1),
        KeyCode::Tab => town.choose_next(pack),
        KeyCode::Char('r') => town.rotation = town.rotation + Rotation::new(1),
        KeyCode::Char('x') => _ = town.map.occupant(town.cursor).map(|id| town.map.remove(id)),
        KeyCode::Enter => return town.build(pack),
        KeyCode::Char(' ') => return town.lay_road(pack),
        KeyCode::Char('c') => return town.send_carrier(pack),
        KeyCode::Char('s') => return town.save(pack, Path::new(SAVE)),
        KeyCode::Char('l') => return town.load(pack, Path::new(SAVE)),
        _ => {}
    }
    Ok(String::new())
}

fn tile(
    town: &Town,
    cell: Cell,
    piece: Option<&Piece<'_>>,
    pack: &Pack<'_>,
) -> StyledContent<String> {
    let map = &town.map;
    if let Some(piece) = piece {
        let (shape, offset) = (piece.shape(), cell - town.cursor);
        let is_doorstep = shape.doors().any(|door| door.doorstep == offset);
        if is_doorstep || shape.contains(offset) {
            let text = if is_doorstep { "::" } else { "[]" }.to_owned();
            let is_blocked = map.blockers(piece, town.cursor).any(|blocker| blocker.cell == cell);
            return if is_blocked { text.red() } else { text.green() };
        }
    }
    match map.occupant(cell).and_then(|id| pack.by_key(map.object(id)?.key)) {
        _ if town.route.last() == Some(&cell) => "()".to_owned().black().on_yellow(),
        _ if town.has_road(cell) => "  ".to_owned().on_grey(),
        Some(ty) => format!("{:2.2}", ty.id()).black().on_blue(),
        None if map.objects().any(|(_, object)| object.doorsteps.contains(&cell)) => {
            "::".to_owned().yellow()
        }
        None if map.ground().rating(cell) != Some(Rating(0)) => "~~".to_owned().cyan(),
        None => " .".to_owned().dark_grey(),
    }
}

fn draw(town: &Town, pack: &Pack<'_>, message: &str) -> io::Result<()> {
    let (mut frame, piece, size) = (Vec::new(), town.piece(pack), town.map.size());
    queue!(frame, cursor::MoveTo(0, 0))?;
    for y in 0..size.height() as i32 {
        (0..size.width() as i32).try_for_each(|x| {
            queue!(frame, Print(tile(town, Cell::new(x, y), piece.as_ref(), pack)))
        })?;
        queue!(frame, Print("\r\n"))?;
    }
    let name = piece.map_or("nothing", |piece| piece.ty().id());
    queue!(
        frame,
        Clear(ClearType::FromCursorDown),
        Print(format!("{name}   {message}\r\n{HELP}"))
    )?;
    io::stdout().write_all(&frame)?;
    io::stdout().flush()
}
