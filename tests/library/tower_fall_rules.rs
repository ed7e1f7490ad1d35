//! The house rules in `rules/tower-fall`, against figures from an independent implementation.

use std::collections::HashMap;

use crate::assert_agrees;

#[derive(serde::Deserialize)]
struct Answer {
    file: String,
    metric: String,
    subject: String,
    detail: Option<String>,
    value: f64,
    standard_error: f64,
}

#[test]
fn every_known_answer_for_a_house_rule_is_matched() {
    let mut table =
        csv::Reader::from_reader(include_str!("../samples/tower-fall-house-rules.csv").as_bytes());
    let mut outcomes = HashMap::new();
    for answer in table.deserialize::<Answer>().map(Result::unwrap) {
        let outcome = outcomes.entry(answer.file).or_insert_with_key(|file| {
            let path = format!("{}/rules/tower-fall/{file}", env!("CARGO_MANIFEST_DIR"));
            crate::steady(&path).games(200_000).run().unwrap()
        });
        let wanted = (&*answer.metric, &*answer.subject, answer.detail.as_deref());
        let row = outcome.rows().find(|row| (row.metric, row.subject, row.detail) == wanted).unwrap();
        assert_agrees(row, answer.value, answer.standard_error);
    }
    assert_eq!(outcomes.len(), 8);
}
