//! Words what a line of a watched program did, with the values that it had.

use std::ops::Range;

use super::flow::{SiteKind, Value};
use super::trace::{Location, Trace};
use crate::board::count_noun;

/// The most variables whose values are told beside that of an expression.
const MAX_VARIABLES: usize = 4;

/// A line of the program that may need the edit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct QuotedLine {
    pub file: String,
    /// Its number, from 1.
    pub line: usize,
    pub source: String,
    /// The bytes of `source` that the message is about, unless it is about the whole line.
    pub span: Option<Range<usize>>,
    /// What the line or the span does, without a subject, as in "is 0".
    pub message: String,
}

impl QuotedLine {
    /// Returns the message for where the span can't be underlined, as in "`left` is 0".
    pub fn full_message(&self) -> String {
        match self.span.clone().and_then(|span| self.source.get(span)) {
            Some(code) => format!("`{code}` {}", self.message),
            None => self.message.clone(),
        }
    }
}

/// What an event has to do with a wrong value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// It has that very value.
    Value,
    /// The value is computed from it.
    Ingredient,
    /// It is a tuple, list or object that the value is taken from.
    Container,
    /// It is a test or an index that chose the value, or goes into one.
    Choice,
}

impl Relation {
    /// Words it, for an expression whose value is not recorded or is plain to see.
    fn describe(self) -> &'static str {
        match self {
            Self::Value => "is where the value comes from",
            Self::Ingredient => "goes into the value",
            Self::Container => "holds the value",
            Self::Choice => "goes into a test or an index",
        }
    }
}

impl Trace {
    pub(super) fn quote_line(&self, location: Location, message: &str) -> QuotedLine {
        let file = self.file_at(location);
        QuotedLine {
            file: file.name.clone(),
            line: location.line,
            source: file.line(location.line).into(),
            span: None,
            message: message.into(),
        }
    }

    pub(super) fn quote_expression(&self, event: usize, message: String) -> QuotedLine {
        let site = self.flow.site(event);
        let (source, span) = self.site_in_line(site);
        let file = self.files[site.file].name.clone();
        QuotedLine { file, line: site.line, source: source.into(), span, message }
    }

    /// Quotes an event with its value. If it has the wrong value itself, the message goes on with
    /// what should be `instead`.
    pub(super) fn quote_value(
        &self,
        event: usize,
        relation: Relation,
        instead: Option<&str>,
    ) -> QuotedLine {
        let flow = &self.flow;
        // In `mid = top + half`, the sum tells more than the variable that it is assigned to.
        let location = flow.location(event);
        let is_assignment = |event: usize| {
            matches!(flow.kind(event), SiteKind::Variable | SiteKind::Store | SiteKind::Return)
        };
        let mut on_line = flow.copies(event).take_while(|&copy| flow.location(copy) == location);
        let event = on_line.find(|&copy| !is_assignment(copy)).unwrap_or(event);

        let mut message = match (flow.events[event].value.as_ref(), flow.kind(event)) {
            (Some(value), _) if flow.is_part(event) && !is_assignment(event) => {
                format!("holds {value}")
            }
            (Some(value), SiteKind::Loop) => format!("gives {value}"),
            (Some(Value::Number(0)), SiteKind::End) => {
                "has no items, so the loop is skipped".into()
            }
            (Some(&Value::Number(count)), SiteKind::End) => {
                format!("ends after {}", count_noun(count.unsigned_abs() as usize, "item"))
            }
            (Some(value), SiteKind::Return) => format!("returns {value}"),
            (Some(value), SiteKind::Update | SiteKind::Variable | SiteKind::Store) => {
                format!("becomes {value}")
            }
            (Some(_), SiteKind::Constant) | (None, _) => relation.describe().into(),
            (Some(value), _) => format!("is {value}"),
        };
        let variables = self.describe_variables(event);
        if !variables.is_empty() {
            message += &format!(" (with {})", variables.join(", "));
        }
        if relation == Relation::Value
            && flow.number(event).is_some()
            && let Some(instead) = instead
        {
            message += &format!(", but {instead}");
        }
        self.quote_expression(event, message)
    }

    /// Returns the variables and items that an expression reads, such as "half = 2".
    fn describe_variables(&self, event: usize) -> Vec<String> {
        let flow = &self.flow;
        if matches!(flow.kind(event), SiteKind::Name | SiteKind::Variable) {
            return Vec::new();
        }
        let mut readings: Vec<(&str, &Value)> = Vec::new();
        let mut waiting: Vec<usize> = flow.events[event].operands.iter().rev().copied().collect();
        while let Some(operand) = waiting.pop() {
            let inner = &flow.events[operand];
            if flow.location(operand) != flow.location(event) || flow.is_part(operand) {
                continue;
            }
            match (flow.kind(operand), &inner.value) {
                (SiteKind::Name | SiteKind::Item, Some(value)) => {
                    let reading = (self.code(operand), value);
                    if !readings.contains(&reading) {
                        readings.push(reading);
                    }
                }
                // An update's operand may be its own last result.
                (SiteKind::Name | SiteKind::Update, _) | (SiteKind::Collection, None) => {}
                _ => waiting.extend(inner.operands.iter().rev()),
            }
        }
        let mut variables = Vec::new();
        for &(name, value) in &readings {
            // A comprehension's variable has a value for each item, and none of them tells much.
            if readings.iter().filter(|(other, _)| *other == name).count() == 1 {
                variables.push(format!("{name} = {value}"));
            }
        }
        // In a long test, the last that are read decide it.
        variables.split_off(variables.len().saturating_sub(MAX_VARIABLES))
    }
}
