//! Code that tells variants apart must name them all, so that a new one does not compile until it has answered.

use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Item, Pat, Token};

use crate::names::{Library, Pick, Target};
use crate::source::{Path, line_of, paths_in, segments};

pub fn no_variant_gets_an_answer_by_default(library: &Library) -> Vec<String> {
    answers_by_default(library, &|_, name| name == "Variant")
}

/// Whether a name is written as an enum's cases are, and its constants and functions are not.
pub fn is_a_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// The places that tell some variants of an enum from the rest without naming them all.
pub fn answers_by_default(library: &Library, the_enum: Pick) -> Vec<String> {
    let mut breaches = Vec::new();
    for (path, module) in &library.modules {
        let mut finder = Finder { library, the_enum, module: path, within_the_enum: false, found: Vec::new() };
        module.items.iter().for_each(|item| finder.visit_item(item));
        let globs = module.mentions.iter().filter(|it| module.globs.contains(&it.path) && finder.is_the_type(&it.path));
        let globs: Vec<_> = globs.map(|glob| (glob.line, "a glob hides variants from this check")).collect();
        breaches
            .extend(finder.found.iter().chain(&globs).map(|(line, what)| format!("{}:{line}: {what}", module.file)));
    }
    breaches
}

struct Finder<'a> {
    library: &'a Library,
    the_enum: Pick<'a>,
    module: &'a Path,
    /// Whether `Self` is that enum.
    within_the_enum: bool,
    found: Vec<(usize, &'static str)>,
}

impl Finder<'_> {
    fn is_the_type(&self, path: &[String]) -> bool {
        if path == ["Self"] { self.within_the_enum } else { self.library.resolve(self.module, path).is(self.the_enum) }
    }

    /// Whether `path` is one variant, as `Variant::Backgammon` is, or a constant that holds one.
    fn names_one(&self, path: &Path) -> bool {
        let (last, before) = path.split_last().expect("a path has a segment");
        if self.is_the_type(before) {
            return is_a_case(last);
        }
        let Target::Item { module, name } = self.library.resolve(self.module, path) else { return false };
        self.library.modules[&module].items.iter().any(|item| match item {
            Item::Const(constant) if constant.ident == name => {
                let types = paths_in(|paths| paths.visit_type(&constant.ty));
                matches!(&types[..], [only] if self.library.resolve(&module, only).is(self.the_enum))
            }
            _ => false,
        })
    }

    /// Whether a value is a named variant, or wraps one as `Some` and tuples do.
    fn holds_one(&self, value: &Expr) -> bool {
        match value {
            Expr::Path(value) => self.names_one(&segments(&value.path)),
            Expr::Reference(value) => self.holds_one(&value.expr),
            Expr::Tuple(value) => value.elems.iter().any(|value| self.holds_one(value)),
            Expr::Array(value) => value.elems.iter().any(|value| self.holds_one(value)),
            Expr::Call(value) => value.args.iter().any(|value| self.holds_one(value)),
            _ => false,
        }
    }

    fn picks_one(&self, pattern: &Pat) -> bool {
        match pattern {
            Pat::Ident(constant) if constant.subpat.is_none() => self.names_one(&vec![constant.ident.to_string()]),
            _ => paths_in(|paths| paths.visit_pat(pattern)).iter().any(|path| self.names_one(path)),
        }
    }

    fn refuse_if(&mut self, is_wrong: bool, syntax: &impl syn::spanned::Spanned, what: &'static str) {
        self.found.extend(is_wrong.then(|| (line_of(syntax), what)));
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        self.within_the_enum = matches!(&*block.self_ty, syn::Type::Path(it) if self.is_the_type(&segments(&it.path)));
        visit::visit_item_impl(self, block);
        self.within_the_enum = false;
    }

    fn visit_expr_binary(&mut self, test: &syn::ExprBinary) {
        let compares = matches!(test.op, BinOp::Eq(_) | BinOp::Ne(_));
        self.refuse_if(
            compares && (self.holds_one(&test.left) || self.holds_one(&test.right)),
            test,
            "compares a variant",
        );
        visit::visit_expr_binary(self, test);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.refuse_if(call.method == "contains" && self.holds_one(&call.receiver), call, "compares a variant");
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        let cases = choice.arms.iter().flat_map(|arm| match &arm.pat {
            Pat::Or(either) => either.cases.iter().collect(),
            only => vec![only],
        });
        let (naming, silent): (Vec<_>, Vec<_>) = cases.partition(|case| self.picks_one(case));
        self.refuse_if(!naming.is_empty() && !silent.is_empty(), choice, "has an arm that names no variant");
        visit::visit_expr_match(self, choice);
    }

    fn visit_expr_let(&mut self, test: &syn::ExprLet) {
        self.refuse_if(self.picks_one(&test.pat), test, "tests for one variant");
        visit::visit_expr_let(self, test);
    }

    fn visit_local(&mut self, binding: &syn::Local) {
        self.refuse_if(self.picks_one(&binding.pat), binding, "tests for one variant");
        visit::visit_local(self, binding);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.is_ident("matches") {
            let pattern = call.parse_body_with(pattern_of_matches).expect("`matches!` takes a value and a pattern");
            self.refuse_if(self.picks_one(&pattern), call, "tests for one variant");
        } else if let Ok(arguments) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            arguments.iter().for_each(|argument| self.visit_expr(argument));
        }
    }
}

fn pattern_of_matches(input: ParseStream) -> syn::Result<Pat> {
    let _value: (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let _guard: proc_macro2::TokenStream = input.parse()?;
    Ok(pattern)
}
