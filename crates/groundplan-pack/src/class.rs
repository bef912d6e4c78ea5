named_enum! {
    /// What kind of object a type describes. Each class has its own IDs and its own indexes.
    #[non_exhaustive]
    pub enum Class {
        /// A structure.
        Building = "building",
        /// A ground or naval unit.
        Vehicle = "vehicle",
        /// A foot soldier or civilian.
        Infantry = "infantry",
        /// A flying unit.
        Aircraft = "aircraft",
        /// A tree, rock or other piece of scenery that takes up cells.
        Terrain = "terrain",
        /// Something laid over one cell: a wall, ore, a crate.
        Overlay = "overlay",
        /// A mark on the ground.
        Smudge = "smudge",
        /// An animation.
        Animation = "animation",
        /// A projectile.
        Bullet = "bullet",
        /// One particle.
        Particle = "particle",
        /// An emitter of particles.
        ParticleSystem = "particle_system",
        /// A piece of voxel debris.
        VoxelAnimation = "voxel_animation",
    } else {
        /// Any class that the pack itself declares. [`Type::class_name`](crate::Type::class_name)
        /// says which.
        Custom = "custom"
    }
}

impl Class {
    /// Whether this is a vehicle, infantry or an aircraft.
    pub const fn is_unit(self) -> bool {
        matches!(self, Self::Vehicle | Self::Infantry | Self::Aircraft)
    }

    /// Whether a player can own it: a building or a unit. These classes have a movement zone.
    pub const fn is_ownable(self) -> bool {
        self.is_unit() || matches!(self, Self::Building)
    }
}
