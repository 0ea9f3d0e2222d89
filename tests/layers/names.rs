//! Finds where a name is declared, through any re-exports.

use std::collections::BTreeMap;

use crate::source::{self, Module, Path};

/// Globs may import each other for ever.
const MOST_HOPS: usize = 12;

pub struct Library {
    pub modules: BTreeMap<Path, Module>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Module(Path),
    Item {
        module: Path,
        name: String,
    },
    /// Something of another crate's, or a local variable.
    Outside(Path),
}

/// Picks items out by their module and their name.
pub type Pick<'a> = &'a dyn Fn(&[String], &str) -> bool;

impl Target {
    pub fn is(&self, wanted: Pick) -> bool {
        matches!(self, Target::Item { module, name } if wanted(module, name))
    }

    pub fn module(&self) -> Option<&Path> {
        match self {
            Target::Module(module) | Target::Item { module, .. } => Some(module),
            Target::Outside(_) => None,
        }
    }
}

impl Library {
    pub fn of(files: &BTreeMap<String, String>) -> Library {
        Library { modules: source::read(files) }
    }

    /// What `path` names when it is written in `module`.
    pub fn resolve(&self, module: &Path, path: &[String]) -> Target {
        self.follow(module, path, false, 0)
    }

    /// A module and a function may share a name. With `goes_on`, more of the path follows, so the module is meant.
    fn follow(&self, module: &Path, path: &[String], goes_on: bool, hops: usize) -> Target {
        let mut target = Target::Module(module.clone());
        for (index, name) in path.iter().enumerate() {
            target = match (target, name.as_str()) {
                (Target::Module(_), "crate") => Target::Module(Vec::new()),
                (Target::Module(here), "self") if path.len() > 1 => Target::Module(here),
                (Target::Module(here), "super") => Target::Module(here[..here.len() - 1].to_vec()),
                (Target::Module(here), _) => match self.find(&here, name, goes_on || index + 1 < path.len(), hops) {
                    Some(found) => found,
                    None if index == 0 => Target::Outside(vec![name.clone()]),
                    // A macro declared it.
                    None => Target::Item { module: here, name: name.clone() },
                },
                (Target::Outside(so_far), _) => Target::Outside([so_far, vec![name.clone()]].concat()),
                (item @ Target::Item { .. }, _) => return item,
            };
        }
        target
    }

    fn find(&self, path: &Path, name: &String, goes_on: bool, hops: usize) -> Option<Target> {
        let module = self.modules.get(path).filter(|_| hops < MOST_HOPS)?;
        let child = [path.clone(), vec![name.clone()]].concat();
        let child = self.modules.contains_key(&child).then_some(Target::Module(child));
        if goes_on && child.is_some() {
            return child;
        }
        if module.declared.contains(name) {
            return Some(Target::Item { module: path.clone(), name: name.clone() });
        }
        match module.imported.get(name) {
            Some(import) if import[0] == *name && child.is_none() => Some(Target::Outside(import.clone())),
            Some(import) => Some(self.follow(path, import, goes_on, hops + 1)),
            None => child.or_else(|| {
                module.globs.iter().find_map(|glob| match self.follow(path, glob, true, hops + 4) {
                    Target::Module(source) => self.find(&source, name, goes_on, hops + 1),
                    _ => None,
                })
            }),
        }
    }

    /// What a holder of `target` can get at without naming it: what an alias stands for, fields and results.
    pub fn behind(&self, target: &Target) -> Vec<Target> {
        let Target::Item { module, name } = target else { return Vec::new() };
        let aliased = self.modules[module].aliases.get(name).into_iter().flatten();
        let mut found: Vec<_> = aliased.map(|path| self.resolve(module, path)).collect();
        for (place, holder) in &self.modules {
            let is_its = |owner: &Path| owner.last() == Some(name) && self.resolve(place, owner) == *target;
            let paths = holder.hands_out.iter().filter(|(owner, _)| is_its(owner)).flat_map(|(_, paths)| paths);
            found.extend(paths.map(|path| self.resolve(place, path)));
        }
        found
    }
}
