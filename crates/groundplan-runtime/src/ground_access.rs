//! The methods by which both kinds of grid give access to their ground.

/// The grid must have a `board`, and a method `ground_changed` that takes a cell.
macro_rules! ground_access {
    ($grid:ty, $point:ty) => {
        impl $grid {
            /// The size of the map.
            #[inline]
            pub fn size(&self) -> $crate::MapSize {
                self.board.size()
            }

            /// The ratings and heights, the zones that are up to date, and a mover's successors.
            pub fn ground(&self) -> &$crate::zones::ZoneMap<$point> {
                &self.board.zones
            }

            /// The zones of a class, with every object taken into account.
            pub fn zones(
                &mut self,
                class: groundplan_pack::MovementZone<'_>,
            ) -> &$crate::zones::Zones<$point> {
                self.board.zones.label(class)
            }

            /// Gives the ground one of the ratings of `pack`. What stands there stays.
            pub fn set_rating(
                &mut self,
                pack: &groundplan_pack::Pack<'_>,
                at: $point,
                rating: groundplan_pack::Rating,
            ) {
                $crate::reinstate::Grid::adopt(self, pack);
                if self.board.zones.bare_rating(at).is_some_and(|old| old != rating) {
                    self.board.zones.set_rating(at, rating);
                    self.board.note_ground_changed(at);
                    self.ground_changed(at);
                }
            }

            /// Marks ground that takes no footprint and no doorstep from now on.
            pub fn set_unbuildable(&mut self, at: $point, is_unbuildable: bool) {
                if let Some(index) = self.size().locate(at) {
                    self.board.unbuildable[index] = is_unbuildable;
                    self.board.note_ground_changed(at);
                    self.ground_changed(at);
                }
            }

            /// Changes the height of the ground.
            pub fn set_height(&mut self, at: $point, height: u8) {
                self.board.zones.set_height(at, height);
            }

            /// Joins the ends of a bridge or a tunnel, for every class that accepts both.
            pub fn link(&mut self, a: $point, b: $point) {
                self.board.zones.link(a, b);
            }

            /// Removes one such link. Returns whether there was one.
            pub fn unlink(&mut self, a: $point, b: $point) -> bool {
                self.board.zones.unlink(a, b)
            }

            /// Chooses which of terrain's occupation bits part the zones. At first it is not arctic.
            pub fn set_theater(&mut self, theater: groundplan_pack::Theater<'_>) {
                self.board.set_arctic(theater.arctic);
            }

            /// Puts a casualty back under its old ID, if it fits now. Its `key` and `state` may be changed first.
            pub fn restore(
                &mut self,
                pack: &groundplan_pack::Pack<'_>,
                casualty: &$crate::Casualty,
            ) -> Result<(), $crate::RestoreError> {
                $crate::reinstate::Grid::restore_casualty(self, pack, casualty)
            }
        }
    };
}
