use super::spec::{Type, Variable, Words, variable};
use super::*;
use faultline_base::ErrorCode;

const VARIABLES: &[Variable] = &[
    variable("age", ""),
    variable("threshold", ""),
    Variable { name: "grew", kind: Type::Truth, help: "", is_key: false },
];
static TRUTH: ConditionSpec =
    ConditionSpec { name: "t", asks: "", correct: "age >= threshold", gives: Type::Truth, variables: VARIABLES };
static NUMBER: ConditionSpec =
    ConditionSpec { name: "n", asks: "", correct: "age", gives: Type::Number, variables: VARIABLES };

fn value(spec: &'static ConditionSpec, source: &str) -> Result<f64, EvaluationError> {
    Condition::parse(spec, source).unwrap().evaluate(&[3.0, f64::NAN, 1.0])
}

#[test]
fn arithmetic_rounds_down_and_keeps_precedence() {
    for (source, expected) in [
        ("1 + 2 * 3", 7.0),
        ("10 - 3 - 2", 5.0),
        ("-7 // 2", -4.0),
        ("-7 % 2", 1.0),
        ("7 % -2", -1.0),
        ("7 / 2 * 2", 6.0),
        ("min(age, 2) + max(age, -age)", 5.0),
        ("9007199254740991 // 9007199254740992", 0.0),
    ] {
        assert_eq!(value(&NUMBER, source), Ok(expected), "{source}");
    }
}

#[test]
fn logic_short_circuits_and_has_other_spellings() {
    for source in
        ["not age > 5", "grew or threshold > 0", "not (False && 1 // 0 > 0)", "!grew || age ≥ 3", "age ≠ 2 and True"]
    {
        assert_eq!(value(&TRUTH, source), Ok(1.0), "{source}");
    }
    assert_eq!(value(&TRUTH, "not grew and false or false"), Ok(0.0));
}

#[test]
fn faults_are_values() {
    assert_eq!(value(&NUMBER, "1 % (age - 3)"), Err(EvaluationError::DivisionByZero));
    assert_eq!(value(&NUMBER, "9007199254740992 * 2"), Err(EvaluationError::Overflow));
    assert_eq!(value(&NUMBER, "threshold"), Err(EvaluationError::Unavailable));
}

#[test]
fn errors_have_a_position_and_a_hint() {
    for (source, position, hint) in [
        ("age = 3", 4, "“==”"),
        ("1 < age < 5", 8, "chained"),
        ("age ≥ treshold", 6, "did you mean “threshold”"),
        ("age + 1", 0, "true or false belongs"),
        ("!age > 3", 1, "true or false belongs"),
        ("grew + 1 > 0", 0, "a number belongs"),
        ("(age > 1", 8, "“)” is missing"),
        ("age > 0.5", 6, "whole number"),
        ("min(age) > 1", 7, "two numbers"),
        ("", 0, "missing"),
    ] {
        let error = Condition::parse(&TRUTH, source).unwrap_err();
        assert!(error.span.start == position && error.cause.contains(hint), "{source}: {error:?}");
    }
}

#[test]
fn length_and_nesting_are_limited() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let code = |source: String| Condition::parse(&NUMBER, &source).err().map(|error| error.code);
    assert_eq!((code(nested(64)), code(nested(65))), (None, Some(ErrorCode::TooLarge)));
    assert_eq!((code(format!("{:500}", 1)), code(format!("{:501}", 1))), (None, Some(ErrorCode::TooLarge)));
}

#[test]
fn values_replace_variables() {
    let condition = Condition::parse(&TRUTH, "grew and age≥threshold").unwrap();
    assert_eq!(condition.with_values(&[3.0, f64::NAN, 0.0], &Words::default()), "false and 3≥threshold");
    assert!(Condition::parse(&TRUTH, "(age) ≥ threshold").unwrap().is_correct && !condition.is_correct);
}
