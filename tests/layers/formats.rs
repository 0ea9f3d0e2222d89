//! Only the dispatcher names a tournament format, so that a new one takes only its own file and its lines there.

use crate::names::Library;
use crate::variants::{answers_by_default, is_a_case};

const DISPATCHER: &str = "domain/tournament/formats/mod.rs";

pub fn only_the_dispatcher_names_a_format(library: &Library) -> Vec<String> {
    let is_format = |module: &[String], name: &str| name == "Format" && module.iter().any(|part| part == "tournament");
    let mut breaches = answers_by_default(library, &is_format);
    for (path, module) in library.modules.iter().filter(|(_, module)| module.file != DISPATCHER) {
        for mention in &module.mentions {
            let Some((last, before)) = mention.path.split_last() else { continue };
            if is_a_case(last) && library.resolve(path, before).is(&is_format) {
                breaches.push(format!("{}:{}: names the format {last}", module.file, mention.line));
            }
        }
    }
    breaches
}
