//! A terminal builder. Run `cargo xtask watch` beside it, edit a shape, and see the town change.
//!
//! `cargo run -p groundplan-runtime --features live --example builder [PACK]`

use std::{
    error::Error,
    io::{self, Write},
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
    LivePack, MapSize,
    pack::{Cell, Class, Pack, Rotation, TypeKey},
    square::{Occupancy, Piece},
};

const HELP: &str = "arrows move   tab next   r rotate   enter place   x remove   q quit";

struct Town {
    map: Occupancy,
    /// By key, so that it survives a reload that renumbers the types.
    chosen: Option<TypeKey>,
    cursor: Cell,
    rotation: Rotation,
    message: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut live =
        LivePack::open(std::env::args().nth(1).as_deref().unwrap_or("build_out/groundplan.pack"))?;
    let map = Occupancy::new(MapSize::new(36, 18)?);
    let mut town = Town {
        map,
        chosen: None,
        cursor: Cell::new(4, 4),
        rotation: Rotation::ZERO,
        message: String::new(),
    };
    town.choose_next(live.pack());

    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
    let result = play(&mut town, &mut live);
    execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    Ok(result?)
}

fn play(town: &mut Town, live: &mut LivePack) -> io::Result<()> {
    town.draw(live.pack())?;
    loop {
        match live.poll() {
            Some(Ok(changes)) => {
                let n_changed = changes.added.len() + changes.removed.len() + changes.changed.len();
                let n_lost = town.map.reload(live.pack()).len();
                town.message =
                    format!("reloaded: {n_changed} types differ, {n_lost} buildings no longer fit");
            }
            Some(Err(error)) => town.message = error.to_string(),
            None if !event::poll(Duration::from_millis(16))? => continue,
            None => match event::read()? {
                Event::Key(key)
                    if key.code == KeyCode::Char('q') || key.modifiers == KeyModifiers::CONTROL =>
                {
                    return Ok(());
                }
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    town.press(key.code, live.pack())
                }
                _ => {}
            },
        }
        town.draw(live.pack())?;
    }
}

impl Town {
    fn piece<'p>(&self, pack: &'p Pack<'_>) -> Option<Piece<'p>> {
        Piece::new(pack.by_key(self.chosen?)?, self.rotation)
    }

    fn choose_next(&mut self, pack: &Pack<'_>) {
        let keys =
            pack.types_of(Class::Building).filter(|ty| ty.square().is_some()).map(|ty| ty.key());
        self.chosen =
            keys.clone().skip_while(|&key| Some(key) != self.chosen).skip(1).chain(keys).next();
    }

    fn press(&mut self, key: KeyCode, pack: &Pack<'_>) {
        self.message.clear();
        let mut step = |x, y| {
            self.cursor = Some(self.cursor + Cell::new(x, y))
                .filter(|&it| self.map.size().index(it).is_some())
                .unwrap_or(self.cursor)
        };
        match key {
            KeyCode::Left => step(-1, 0),
            KeyCode::Right => step(1, 0),
            KeyCode::Up => step(0, -1),
            KeyCode::Down => step(0, 1),
            KeyCode::Tab => self.choose_next(pack),
            KeyCode::Char('r') => self.rotation = self.rotation + Rotation::new(1),
            KeyCode::Char('x') => _ = self.map.occupant(self.cursor).map(|id| self.map.remove(id)),
            KeyCode::Enter => {
                if let Some(Err(blocker)) =
                    self.piece(pack).map(|piece| self.map.place(&piece, self.cursor, 0))
                {
                    self.message = blocker.to_string();
                }
            }
            _ => {}
        }
    }

    fn tile(
        &self,
        cell: Cell,
        piece: Option<&Piece<'_>>,
        pack: &Pack<'_>,
    ) -> StyledContent<String> {
        if let Some(piece) = piece {
            let (shape, offset) = (piece.shape(), cell - self.cursor);
            let is_doorstep = shape.door().is_some_and(|door| door.doorstep == offset);
            if is_doorstep || shape.contains(offset) {
                let text = if is_doorstep { "::" } else { "[]" }.to_owned();
                let is_blocked =
                    self.map.blockers(piece, self.cursor).any(|blocker| blocker.cell == cell);
                return if is_blocked { text.red() } else { text.green() };
            }
        }
        match self.map.occupant(cell).and_then(|id| pack.by_key(self.map.object(id)?.key)) {
            Some(ty) => format!("{:2.2}", ty.id()).black().on_blue(),
            None if self.map.objects().any(|(_, object)| object.doorstep == Some(cell)) => {
                "::".to_owned().yellow()
            }
            None => " .".to_owned().dark_grey(),
        }
    }

    fn draw(&self, pack: &Pack<'_>) -> io::Result<()> {
        let (mut frame, piece, size) = (Vec::new(), self.piece(pack), self.map.size());
        queue!(frame, cursor::MoveTo(0, 0))?;
        for y in 0..size.height() as i32 {
            (0..size.width() as i32).try_for_each(|x| {
                queue!(frame, Print(self.tile(Cell::new(x, y), piece.as_ref(), pack)))
            })?;
            queue!(frame, Print("\r\n"))?;
        }
        let name = piece.map_or("nothing", |piece| piece.ty().id());
        queue!(
            frame,
            Clear(ClearType::FromCursorDown),
            Print(format!("{name}   {}\r\n{HELP}", self.message))
        )?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}
