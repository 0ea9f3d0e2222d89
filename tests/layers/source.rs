//! Reads Rust files into what the checks need: each module's names, and what it mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree, Visibility};

/// A path's segments, as in `["super", "Board"]`.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// From `src`, as in `rules/mod.rs`.
    pub file: String,
    /// The items declared here, modules aside.
    pub declared: BTreeSet<String>,
    pub imported: BTreeMap<String, Path>,
    pub globs: Vec<Path>,
    /// For each type alias, the paths in what it stands for.
    pub aliases: BTreeMap<String, Vec<Path>>,
    /// For each item, the paths of what it hands to another layer: in fields and results, and by `Deref`.
    pub hands_out: Vec<(Path, Vec<Path>)>,
    pub mentions: Vec<Mention>,
    pub literals: Vec<(usize, String)>,
    /// Every identifier and keyword, with its line.
    pub words: Vec<(usize, String)>,
    pub items: Vec<Item>,
}

pub struct Mention {
    pub line: usize,
    pub path: Path,
    pub is_reexport: bool,
}

/// The library's modules by their paths, without those that only tests have.
pub fn read(files: &BTreeMap<String, String>) -> BTreeMap<Path, Module> {
    let mut reader = Reader { files, modules: BTreeMap::new() };
    reader.file(Vec::new(), "lib.rs");
    reader.modules
}

struct Reader<'a> {
    files: &'a BTreeMap<String, String>,
    modules: BTreeMap<Path, Module>,
}

impl Reader<'_> {
    fn file(&mut self, path: Path, file: &str) {
        let syntax = syn::parse_file(&self.files[file]).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.module(path, file, syntax.items);
    }

    fn module(&mut self, path: Path, file: &str, items: Vec<Item>) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            match item {
                Item::Mod(child) if is_for_tests(&child.attrs) => {}
                Item::Mod(child) => self.child([&path[..], &[child.ident.to_string()]].concat(), file, child),
                item => module.add(item),
            }
        }
        self.modules.insert(path, module);
    }

    fn child(&mut self, path: Path, parent_file: &str, child: syn::ItemMod) {
        if let Some((_, items)) = child.content {
            return self.module(path, parent_file, items);
        }
        let candidates = [".rs", "/mod.rs"].map(|ending| path.join("/") + ending);
        let file = candidates.iter().find(|file| self.files.contains_key(*file));
        self.file(path, file.unwrap_or_else(|| panic!("there is no {candidates:?}")));
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let condition = |attribute: &Attribute| attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "test");
    attributes.iter().any(|attribute| attribute.path().is_ident("cfg") && condition(attribute))
}

impl Module {
    fn add(&mut self, item: Item) {
        self.visit_item(&item);
        self.declared.extend(name_of(&item).map(ToString::to_string));
        if let Item::Type(alias) = &item {
            self.aliases.insert(alias.ident.to_string(), paths_in(|paths| paths.visit_type(&alias.ty)));
        }
        let owner = match &item {
            Item::Impl(block) => paths_in(|paths| paths.visit_type(&block.self_ty)).into_iter().next(),
            _ => name_of(&item).map(|name| vec![name.to_string()]),
        };
        self.hands_out.extend(owner.map(|owner| (owner, paths_in(|paths| paths.visit_handed_out(&item)))));
        self.items.push(item);
    }

    fn import(&mut self, mut path: Path, tree: &UseTree, is_reexport: bool) {
        let (segment, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_reexport));
            }
            UseTree::Glob(_) => (None, None),
            UseTree::Name(name) => (Some(&name.ident), None),
            UseTree::Rename(rename) => (Some(&rename.ident), Some(rename.rename.to_string())),
        };
        path.extend(segment.filter(|segment| *segment != "self").map(ToString::to_string));
        match segment {
            Some(_) => _ = self.imported.insert(name.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone()),
            None => self.globs.push(path.clone()),
        }
        self.mentions.push(Mention { line: line_of(tree), path, is_reexport });
    }

    /// The insides of macros and attributes have no syntax tree, so their paths are read from the tokens.
    fn scan(&mut self, tokens: TokenStream) {
        let mut colons = 0;
        let mut open: Option<usize> = None;
        for token in tokens {
            let line = line_of(&token);
            match &token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(word) => {
                    self.words.push((line, word.to_string()));
                    let index = open.filter(|_| colons == 2).unwrap_or_else(|| {
                        self.mentions.push(Mention { line, path: Vec::new(), is_reexport: false });
                        self.mentions.len() - 1
                    });
                    self.mentions[index].path.push(word.to_string());
                    (open, colons) = (Some(index), 0);
                    continue;
                }
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(literal) => self.visit_lit(&syn::Lit::new(literal.clone())),
                TokenTree::Punct(_) => {}
            }
            (open, colons) = (None, 0);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(Mention { line: line_of(path), path: segments(path), is_reexport: false });
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_attribute(&mut self, attribute: &Attribute) {
        if !attribute.path().is_ident("doc") {
            visit::visit_attribute(self, attribute);
        }
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.scan(tokens.clone());
    }

    fn visit_ident(&mut self, word: &syn::Ident) {
        self.words.push((line_of(word), word.to_string()));
    }

    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        self.literals.push((line_of(literal), literal.value()));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.words.extend(signature.asyncness.map(|word| (line_of(&word), "async".to_owned())));
        visit::visit_signature(self, signature);
    }

    fn visit_expr_async(&mut self, block: &syn::ExprAsync) {
        self.words.push((line_of(block), "async".to_owned()));
        visit::visit_expr_async(self, block);
    }
}

fn name_of(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

pub fn segments(path: &syn::Path) -> Path {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

pub fn line_of(syntax: &impl Spanned) -> usize {
    syntax.span().start().line
}

pub fn paths_in(visit: impl FnOnce(&mut Paths)) -> Vec<Path> {
    let mut paths = Paths(Vec::new());
    visit(&mut paths);
    paths.0
}

pub struct Paths(Vec<Path>);

impl Visit<'_> for Paths {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(segments(path));
        visit::visit_path(self, path);
    }
}

impl Paths {
    fn visit_handed_out(&mut self, item: &Item) {
        match item {
            Item::Struct(item) => {
                item.fields.iter().filter(|field| leaves_its_layer(&field.vis)).for_each(|it| self.visit_type(&it.ty));
            }
            Item::Enum(item) => item.variants.iter().flat_map(|it| &it.fields).for_each(|it| self.visit_type(&it.ty)),
            Item::Fn(item) => self.visit_return_type(&item.sig.output),
            Item::Const(item) => self.visit_type(&item.ty),
            Item::Static(item) => self.visit_type(&item.ty),
            Item::Impl(block) => block.items.iter().for_each(|member| match member {
                ImplItem::Fn(method) if leaves_its_layer(&method.vis) => self.visit_return_type(&method.sig.output),
                ImplItem::Type(associated) if associated.ident == "Target" => self.visit_type(&associated.ty),
                _ => {}
            }),
            _ => {}
        }
    }
}

fn leaves_its_layer(visibility: &Visibility) -> bool {
    match visibility {
        Visibility::Public(_) => true,
        Visibility::Restricted(to) => to.path.is_ident("crate"),
        Visibility::Inherited => false,
    }
}
