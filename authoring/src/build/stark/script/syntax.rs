//! The grammar of scripts. After a mistake the parser goes on with the next statement.

use super::super::names::Word;
use super::tokens::{Token, tokens};
use crate::build::document::Field;
use crate::build::{Report, Span};
use wayfarer_core::limits;

#[derive(Clone, Debug)]
pub enum Expression {
    Name(Word),
    Number(i32, Span),
    Text(Word),
    Call(Call),
    Not(Box<Self>),
    /// `and` and `or`.
    All(Vec<Self>),
    Any(Vec<Self>),
    /// Terms, each with whether it is subtracted.
    Sum(Vec<(bool, Self)>),
    Compare(Box<Self>, &'static str, Box<Self>),
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    pub name: Word,
    pub positional: Vec<Expression>,
    pub named: Vec<(Word, Expression)>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Call(Call),
    Assign(Word, Expression),
    /// Each condition with its statements; then those of `else`.
    If(Vec<(Expression, Vec<Self>)>, Vec<Self>),
    /// Without a condition, for ever.
    While(Option<Expression>, Vec<Self>),
    /// With where its word and its closing brace stand.
    Cutscene(Vec<Self>, [Span; 2]),
}

/// `on ...` or `script ...`, and its statements.
#[derive(Clone)]
pub struct Block {
    pub heading: Call,
    pub body: Vec<Statement>,
}

impl Expression {
    pub fn span(&self) -> Span {
        match self {
            Self::Name(word) | Self::Text(word) | Self::Call(Call { name: word, .. }) => word.span,
            Self::Number(_, span) => *span,
            Self::Not(inner) => inner.span(),
            Self::All(parts) | Self::Any(parts) => {
                parts[0].span().to(parts[parts.len() - 1].span())
            }
            Self::Sum(terms) => terms[0].1.span().to(terms[terms.len() - 1].1.span()),
            Self::Compare(left, _, right) => left.span().to(right.span()),
        }
    }
}

impl Call {
    /// Its name and the names after it, as in `on use key with gate`.
    pub fn words(&self) -> Word {
        let names = self.positional.iter().filter_map(|it| match it {
            Expression::Name(word) => Some(word),
            _ => None,
        });
        let words: Vec<_> = [&self.name].into_iter().chain(names).map(|it| &*it.text).collect();
        Word::new(words.join(" "), self.name.span)
    }

    pub fn new(name: &str, span: Span, arguments: impl IntoIterator<Item = Expression>) -> Self {
        Self {
            name: Word::new(name, span),
            positional: arguments.into_iter().collect(),
            named: Vec::new(),
        }
    }
}

impl Statement {
    pub fn call(name: &str, span: Span, arguments: impl IntoIterator<Item = Expression>) -> Self {
        Self::Call(Call::new(name, span, arguments))
    }
}

pub fn blocks(field: Field, report: &Report) -> Vec<Block> {
    Parser::new(field, report).sequence(false, Parser::block)
}

pub fn statements(field: Field, report: &Report) -> Vec<Statement> {
    Parser::new(field, report).sequence(false, Parser::statement)
}

pub fn condition(field: Field, report: &Report) -> Option<Expression> {
    let mut parser = Parser::new(field, report);
    parser.skip_line_ends();
    let condition = parser.expression()?;
    parser.skip_line_ends();
    if parser.peek().is_some() {
        parser.expected("the end of the condition")
    } else {
        Some(condition)
    }
}

struct Parser<'a> {
    tokens: Vec<(Token, Span)>,
    at: usize,
    depth: usize,
    report: &'a Report,
}

impl<'a> Parser<'a> {
    fn new(field: Field, report: &'a Report) -> Self {
        let text = field.text().unwrap_or_default();
        let exact = report.locate(field.span(), text);
        let tokens = tokens(text, |range| exact.map_or(field.span(), |it| it.part(range)), report);
        Self { tokens, at: 0, depth: 0, report }
    }

    fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.at).map(|(token, _)| token)
    }

    fn span(&self) -> Span {
        self.tokens[self.at.min(self.tokens.len() - 1)].1
    }

    fn sees(&self, word: &str) -> bool {
        match self.peek() {
            Some(Token::Name(name)) => name == word,
            Some(Token::Mark(mark)) => *mark == word,
            _ => false,
        }
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.sees(word);
        self.at += usize::from(is_there);
        is_there
    }

    fn expected<T>(&self, what: &str) -> Option<T> {
        if self.peek() != Some(&Token::Mistake) {
            self.report.error(self.span(), format!("expected {what}"));
        }
        None
    }

    fn skip_line_ends(&mut self) {
        while self.peek() == Some(&Token::LineEnd) {
            self.at += 1;
        }
    }

    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(), None | Some(Token::LineEnd | Token::Mark(";" | "}")))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.report.check(self.span(), limits::TEXT_NESTING.check(self.depth))?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Items up to the end of the text or, `in_braces`, up to the closing brace.
    fn sequence<T>(&mut self, in_braces: bool, item: fn(&mut Self) -> Option<T>) -> Vec<T> {
        let mut items = Vec::new();
        while let Some(token) = self.peek() {
            match token {
                Token::Mark("}") if in_braces => break,
                // A heading means that the brace before it was never closed.
                Token::Name(word) if in_braces && (word == "on" || word == "script") => break,
                Token::LineEnd | Token::Mark(";") => self.at += 1,
                Token::Mark("}") => {
                    self.report.error(self.span(), "this brace closes nothing");
                    self.at += 1;
                }
                _ => {
                    let parsed = item(self);
                    if parsed.is_some()
                        && !self.is_at_end_of_statement()
                        && !self.sees("on")
                        && !self.sees("script")
                    {
                        self.expected::<()>("the end of the line");
                    }
                    if parsed.is_none() || !(self.sees("on") || self.sees("script")) {
                        self.recover();
                    }
                    items.extend(parsed);
                }
            }
        }
        items
    }

    /// Skips the rest of a statement, with any braces that it opens.
    fn recover(&mut self) {
        let mut open = 0_usize;
        while self.peek().is_some() && (open > 0 || !self.is_at_end_of_statement()) {
            open = open + usize::from(self.sees("{")) - usize::from(self.sees("}"));
            self.at += 1;
        }
    }

    fn braces(&mut self) -> Option<Vec<Statement>> {
        let before = self.at;
        self.skip_line_ends();
        let opening = self.span();
        if !self.sees("{") {
            self.at = before;
            return self.expected("`{`");
        }
        self.nested(|parser| {
            parser.at += 1;
            let statements = parser.sequence(true, Self::statement);
            if !parser.take("}") {
                parser.report.error(opening, "this brace is never closed");
            }
            Some(statements)
        })
    }

    fn block(&mut self) -> Option<Block> {
        if !self.sees("on") && !self.sees("script") {
            return self.expected(
                "`on` or `script`; statements stand inside a block such as `on enter { }`",
            );
        }
        let name = self.name()?;
        Some(Block { heading: self.arguments(name)?, body: self.braces()? })
    }

    fn name(&mut self) -> Option<Word> {
        let Some(Token::Name(name)) = self.peek() else { return self.expected("a name") };
        let word = Word::new(name, self.span());
        self.at += 1;
        Some(word)
    }

    fn statement(&mut self) -> Option<Statement> {
        let name = self.name()?;
        if let Some(mark) = ["=", "+=", "-="].into_iter().find(|mark| self.take(mark)) {
            let value = match (mark, self.expression()?) {
                ("=", value) => value,
                (_, value) => Expression::Sum(vec![
                    (false, Expression::Name(name.clone())),
                    (mark == "-=", value),
                ]),
            };
            return Some(Statement::Assign(name, value));
        }
        Some(match name.text.as_str() {
            "if" => self.branches()?,
            "while" => Statement::While(Some(self.expression()?), self.braces()?),
            "loop" => Statement::While(None, self.braces()?),
            "cutscene" => {
                Statement::Cutscene(self.braces()?, [name.span, self.tokens[self.at - 1].1])
            }
            _ => Statement::Call(self.arguments(name)?),
        })
    }

    fn branches(&mut self) -> Option<Statement> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.braces()?));
            let after = self.at;
            self.skip_line_ends();
            if !self.take("else") {
                self.at = after;
                return Some(Statement::If(branches, Vec::new()));
            }
            if !self.take("if") {
                return Some(Statement::If(branches, self.braces()?));
            }
        }
    }

    /// In brackets, or else to the end of the statement. Commas may be left out.
    fn arguments(&mut self, name: Word) -> Option<Call> {
        let (mut call, in_brackets) = (Call { name, ..Call::default() }, self.take("("));
        loop {
            if in_brackets {
                self.skip_line_ends();
            }
            if if in_brackets {
                self.take(")")
            } else {
                self.is_at_end_of_statement() || self.sees("{")
            } {
                return Some(call);
            }
            match self.value()? {
                Expression::Name(key) if self.take("=") => call.named.push((key, self.value()?)),
                value => call.positional.push(value),
            }
            self.take(",");
        }
    }

    fn value(&mut self) -> Option<Expression> {
        let (start, sign) = (self.span(), if self.take("-") { -1 } else { 1 });
        let span = start.to(self.span());
        let value = match self.peek() {
            Some(&Token::Number(number)) => {
                let number =
                    i32::try_from(sign * number).map_err(|_| "this number does not fit in 32 bits");
                Expression::Number(self.report.check(span, number)?, span)
            }
            Some(Token::Name(name)) if sign > 0 => Expression::Name(Word::new(name, span)),
            Some(Token::Text(text)) if sign > 0 => Expression::Text(Word::new(text, span)),
            _ => return self.expected("a name, a number or a text"),
        };
        self.at += 1;
        Some(value)
    }

    fn expression(&mut self) -> Option<Expression> {
        let all = |parser: &mut Self| parser.joined("and", Expression::All, Self::negation);
        self.nested(|parser| parser.joined("or", Expression::Any, all))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Expression>) -> Expression,
        part: impl Fn(&mut Self) -> Option<Expression>,
    ) -> Option<Expression> {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            self.skip_line_ends();
            parts.push(part(self)?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(join(parts)) }
    }

    fn negation(&mut self) -> Option<Expression> {
        if self.take("not") {
            return Some(Expression::Not(self.nested(Self::negation)?.into()));
        }
        let left = self.sum()?;
        if self.sees("=") {
            return self.expected("a comparison; two values are compared by `==`");
        }
        Some(match ["==", "!=", "<=", ">=", "<", ">"].into_iter().find(|mark| self.take(mark)) {
            Some(mark) => Expression::Compare(left.into(), mark, self.sum()?.into()),
            None => left,
        })
    }

    fn sum(&mut self) -> Option<Expression> {
        let negates_name =
            matches!(self.tokens.get(self.at + 1), Some((Token::Name(_) | Token::Mark("("), _)))
                && self.take("-");
        let mut terms = vec![(negates_name, self.term()?)];
        while let Some(mark) = ["+", "-"].into_iter().find(|mark| self.take(mark)) {
            terms.push((mark == "-", self.term()?));
        }
        if terms.len() == 1 && !negates_name {
            terms.pop().map(|(_, it)| it)
        } else {
            Some(Expression::Sum(terms))
        }
    }

    fn term(&mut self) -> Option<Expression> {
        if self.take("(") {
            let inner = self.expression()?;
            return if self.take(")") { Some(inner) } else { self.expected("`)`") };
        }
        match self.value()? {
            Expression::Name(name) if self.sees("(") => self.arguments(name).map(Expression::Call),
            value => Some(value),
        }
    }
}
