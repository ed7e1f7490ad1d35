use std::io::{self, Write};

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::json;

use super::parquet::BATCH;
use crate::analysis::results::Results;
use crate::output::{markdown, samples, terminal};

type Writer = fn(&Results, &mut dyn Write) -> io::Result<()>;

const HEADER: &str =
    "game,strategy,variant,metric,subject,detail,step,value,low,high,games,baseline,diff,diff_low,diff_high";

fn written(write: Writer, results: &Results) -> Vec<u8> {
    let mut out = Vec::new();
    write(results, &mut out).unwrap();
    out
}

#[test]
fn csv_guards_text_but_not_numbers() {
    let text = String::from_utf8(written(super::csv, &samples::results())).unwrap();
    let expected = [
        &format!("{HEADER},key.floors,key.base,key.steal,key.sets"),
        "ice-lich,steady,plain,win_rate,all,,,0.5,0.25,0.75,1000,,,,,,,,",
        r#"ice-lich,steady,'=1+1,win_rate,all,,,0.25,0.25,0.25,,plain,-0.25,-0.5,0.0,-4,0.5,true,"[""a""]""#,
        r#"ice-lich,steady,'=1+1,survival,'@mira,"'-a,b",3,,,,10,,,,,-4,0.5,true,"[""a""]""#,
    ];
    assert_eq!(text.lines().collect::<Vec<_>>(), expected);
}

/// Each row's cells, by column.
fn read_parquet(results: &Results) -> Vec<Vec<(String, Field)>> {
    let mut file = tempfile::tempfile().unwrap();
    super::parquet(results, &mut file).unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    reader.get_row_iter(None).unwrap().map(|row| row.unwrap().into_columns()).collect()
}

#[test]
fn parquet_reads_back_typed_and_unguarded() {
    let rows = read_parquet(&samples::results());
    let cell = |column, row: usize| rows[row].iter().find(|(name, _)| name == column).unwrap().1.clone();
    assert_eq!((rows.len(), rows[0].len()), (3, 19));
    assert_eq!(cell("variant", 1), Field::Str("=1+1".into()));
    assert_eq!(cell("diff", 1), Field::Double(-0.25));
    assert_eq!([cell("value", 2), cell("key.floors", 0)], [Field::Null, Field::Null]);
    assert_eq!(
        ["key.floors", "key.base", "key.steal"].map(|column| cell(column, 1)),
        [Field::Long(-4), Field::Double(0.5), Field::Bool(true)]
    );
}

#[test]
fn json_holds_the_rules_and_every_column() {
    let all: serde_json::Value = serde_json::from_slice(&written(super::json, &samples::results())).unwrap();
    assert_eq!([&all["schema"], &all["command"], &all["seed"]], [&json!(1), &json!("sweep"), &json!(7)]);
    let rules = json!({
        "game": "ice-lich", "strategy": "steady", "variant": "=1+1",
        "settings": {"floors": -4, "base": 0.5, "steal": true, "sets": ["a"]}, "assumed": ["lich_health"], "notes": [],
    });
    rules.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&all["rules"][1][name], value));
    let row = all["results"][2].as_object().unwrap();
    assert_eq!(row.keys().take(15).cloned().collect::<Vec<_>>().join(","), HEADER);
    assert_eq!(
        [&row["subject"], &row["value"], &row["key.floors"]],
        [&json!("@mira"), &json!(null), &json!(-4)]
    );
}

#[test]
fn no_row_is_lost_between_batches_and_none_is_needed() {
    for rows in [0, BATCH + 1] {
        let mut results = samples::results();
        results.runs.truncate(1);
        results.runs[0].rows = vec![results.runs[0].rows[0].clone(); rows];
        assert_eq!(String::from_utf8(written(super::csv, &results)).unwrap().lines().count(), rows + 1);
        assert_eq!(read_parquet(&results).len(), rows);
    }
}

/// A pipe whose reader leaves after so many bytes.
struct Pipe(usize);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn every_writer_reports_a_closed_pipe_as_one() {
    let mut results = samples::results();
    results.runs[0].rows = vec![results.runs[0].rows[0].clone(); 200];
    let writers: [Writer; 5] = [
        super::csv,
        super::parquet,
        super::json,
        |_, out| markdown::write(&samples::document(), out),
        |_, out| terminal::summary(&samples::document(), out),
    ];
    for (write, room) in writers.into_iter().flat_map(|write| [(write, 0), (write, 300)]) {
        assert_eq!(write(&results, &mut Pipe(room)).unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    }
}
