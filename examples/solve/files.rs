//! A game's solved tables on disk: a file for each shape, of little-endian 16-bit chances.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::chance::Chance;
use crate::game::Game;
use crate::table::{Entry, Shape, Table};

pub struct Files {
    pub game: Game,
    pub folder: PathBuf,
}

impl Files {
    pub fn new(game: Game, tables: &Path) -> Files {
        Files { game, folder: tables.join(game.name()) }
    }

    pub fn size(shape: Shape) -> usize {
        shape.entries() * size_of::<Entry<u16>>()
    }

    fn path(&self, shape: Shape) -> PathBuf {
        self.folder.join(shape.to_string())
    }

    pub fn has(&self, shape: Shape) -> bool {
        self.path(shape).metadata().is_ok_and(|file| file.len() == Files::size(shape) as u64)
    }

    pub fn read<C: Chance>(&self, shape: Shape) -> Result<Table<C>> {
        let read = || -> std::io::Result<Table<C>> {
            let mut file = BufReader::new(File::open(self.path(shape))?);
            let mut table = Table::filled(shape, C::default());
            let mut bytes = vec![0; shape.row_length() * size_of::<Entry<u16>>()];
            for row in table.entries.chunks_mut(shape.row_length()) {
                file.read_exact(&mut bytes)?;
                for (chance, &stored) in row.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
                    *chance = C::from_stored(u16::from_le_bytes(stored));
                }
            }
            Ok(table)
        };
        read().with_context(|| format!("cannot read {}, which `tables` makes", self.path(shape).display()))
    }

    /// The file gets its name only once it is whole, so that a run can be stopped at any moment.
    pub fn write<C: Chance>(&self, table: &Table<C>) -> Result<()> {
        let (path, unfinished) = (self.path(table.shape), self.folder.join("unfinished"));
        let write = || {
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&unfinished)?);
            table
                .entries
                .as_flattened()
                .iter()
                .try_for_each(|chance| file.write_all(&chance.stored().to_le_bytes()))?;
            file.into_inner()?.sync_all()?;
            std::fs::rename(&unfinished, &path)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}
