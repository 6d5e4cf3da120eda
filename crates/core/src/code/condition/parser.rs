//! Parses a condition by precedence climbing, and checks its types on the way.

use super::expression::{Expression, Operator};
use super::lexer::{Token, tokenize};
use super::spec::{ConditionSpec, Type};
use super::syntax_error::SyntaxError;
use faultline_base::ErrorCode;
use faultline_base::limits::{CONDITION_CHARS, NESTING};
use faultline_base::words::suggestion;
use std::ops::Range;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const UNARY: u8 = 7;

type ParseResult<T> = Result<T, SyntaxError>;

struct Typed {
    expression: Expression,
    kind: Type,
    span: Range<usize>,
}

struct Parser {
    spec: &'static ConditionSpec,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    depth: usize,
}

pub fn parse(spec: &'static ConditionSpec, source: &str) -> ParseResult<Expression> {
    if source.chars().nth(CONDITION_CHARS).is_some() {
        return Err(too_large(CONDITION_CHARS..CONDITION_CHARS + 1, CONDITION_CHARS, "characters"));
    }
    let mut parser = Parser { spec, tokens: tokenize(source)?, next: 0, depth: 0 };
    let whole = parser.expression(0)?;
    match parser.take() {
        (Token::End, _) => whole.expect(spec.gives),
        (Token::Close, span) => Err(SyntaxError::new(span, "this “)” closes nothing")),
        (_, span) => Err(SyntaxError::new(span, "an operator such as “<” or “and” is missing before this")),
    }
}

fn too_large(span: Range<usize>, limit: usize, what: &str) -> SyntaxError {
    SyntaxError { code: ErrorCode::TooLarge, span, cause: format!("this is past the limit of {limit} {what}") }
}

fn precedence(operator: Operator) -> u8 {
    use Operator::*;
    match operator {
        Or => 1,
        And => 2,
        Less | AtMost | Greater | AtLeast | Equal | Unequal => COMPARISON,
        Add | Subtract => 5,
        Multiply | Divide | Remainder | Min | Max => 6,
    }
}

impl Typed {
    fn expect(self, wanted: Type) -> ParseResult<Expression> {
        let cause = match wanted {
            _ if wanted == self.kind => return Ok(self.expression),
            Type::Truth => "this is a number, where true or false belongs; compare it, as in “… > 0”",
            Type::Number => "this is true or false, where a number belongs",
        };
        Err(SyntaxError::new(self.span, cause))
    }

    fn join(self, operator: Operator, right: Typed) -> ParseResult<Typed> {
        let (takes, kind) = match operator {
            Operator::And | Operator::Or => (Type::Truth, Type::Truth),
            Operator::Equal | Operator::Unequal => (self.kind, Type::Truth),
            _ if precedence(operator) == COMPARISON => (Type::Number, Type::Truth),
            _ => (Type::Number, Type::Number),
        };
        let span = self.span.start..right.span.end;
        let operands = Box::new((self.expect(takes)?, right.expect(takes)?));
        Ok(Typed { expression: Expression::Binary(operator, operands), kind, span })
    }
}

impl Parser {
    fn peek(&self) -> &(Token, Range<usize>) {
        &self.tokens[self.next.min(self.tokens.len() - 1)]
    }

    fn take(&mut self) -> (Token, Range<usize>) {
        let token = self.peek().clone();
        self.next += 1;
        token
    }

    /// Takes the wanted token, and gives the position after it. Any other token is an error with this cause.
    fn require(&mut self, wanted: Token, cause: &str) -> ParseResult<usize> {
        let (token, span) = self.take();
        if token == wanted { Ok(span.end) } else { Err(SyntaxError::new(span, cause)) }
    }

    fn expression(&mut self, loosest: u8) -> ParseResult<Typed> {
        let mut left = self.operand(loosest)?;
        let mut compared = false;
        while let (Token::Operator(operator), span) = self.peek().clone() {
            let level = precedence(operator);
            if level < loosest {
                break;
            }
            if compared && level == COMPARISON {
                return Err(SyntaxError::new(span, "comparisons cannot be chained; write “a < b and b < c”"));
            }
            compared = level == COMPARISON;
            self.next += 1;
            left = left.join(operator, self.expression(level + 1)?)?;
        }
        Ok(left)
    }

    fn nested(&mut self, loosest: u8) -> ParseResult<Typed> {
        if self.depth == NESTING {
            return Err(too_large(self.peek().1.clone(), NESTING, "levels of nesting"));
        }
        self.depth += 1;
        let inner = self.expression(loosest);
        self.depth -= 1;
        inner
    }

    fn operand(&mut self, loosest: u8) -> ParseResult<Typed> {
        let (token, span) = self.take();
        match token {
            Token::Number(value) => Ok(Typed { expression: Expression::Constant(value), kind: Type::Number, span }),
            Token::Truth(holds) => {
                Ok(Typed { expression: Expression::Constant(holds.into()), kind: Type::Truth, span })
            }
            Token::Word(word) if word == "min" => self.call(Operator::Min, span.start),
            Token::Word(word) if word == "max" => self.call(Operator::Max, span.start),
            Token::Word(word) => self.variable(&word, span),
            Token::Operator(Operator::Subtract) => self.prefixed(Expression::Negate, Type::Number, UNARY, span.start),
            Token::Bang => self.prefixed(Expression::Not, Type::Truth, UNARY, span.start),
            Token::Not if loosest <= NOT => self.prefixed(Expression::Not, Type::Truth, NOT, span.start),
            Token::Not => Err(SyntaxError::new(span, "put this “not …” in parentheses")),
            Token::Open => {
                let inner = self.nested(0)?;
                let end = self.require(Token::Close, "a “)” is missing here")?;
                Ok(Typed { span: span.start..end, ..inner })
            }
            _ => Err(SyntaxError::new(span, "a number, a variable or “(” is missing here")),
        }
    }

    fn prefixed(
        &mut self,
        wrap: fn(Box<Expression>) -> Expression,
        kind: Type,
        level: u8,
        start: usize,
    ) -> ParseResult<Typed> {
        let operand = self.nested(level)?;
        let span = start..operand.span.end;
        Ok(Typed { expression: wrap(Box::new(operand.expect(kind)?)), kind, span })
    }

    fn call(&mut self, function: Operator, start: usize) -> ParseResult<Typed> {
        const USAGE: &str = "min and max take two numbers, as in “min(a, b)”";
        self.require(Token::Open, USAGE)?;
        let first = self.nested(0)?;
        self.require(Token::Comma, USAGE)?;
        let second = self.nested(0)?;
        let end = self.require(Token::Close, USAGE)?;
        Ok(Typed { span: start..end, ..first.join(function, second)? })
    }

    fn variable(&self, word: &str, span: Range<usize>) -> ParseResult<Typed> {
        let variables = self.spec.variables;
        let Some(index) = variables.iter().position(|variable| variable.name == word) else {
            let names: Vec<&str> = variables.iter().map(|variable| variable.name).collect();
            return Err(SyntaxError::new(
                span,
                format!("“{word}” is not a variable here; {}", suggestion(word, &names)),
            ));
        };
        Ok(Typed { expression: Expression::Variable(index), kind: variables[index].kind, span })
    }
}
