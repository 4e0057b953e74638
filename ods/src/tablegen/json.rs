//! Records in the JSON form of `llvm-tblgen --dump-json`.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::{Reader, Record, Value, ValueKind};

fn value(value: Value) -> Json {
    let printable = || value.to_string();
    match value.kind {
        ValueKind::Unset => Json::Null,
        ValueKind::Int(number) => number.into(),
        ValueKind::String(text) | ValueKind::Code(text) => text.into(),
        ValueKind::Bits(items) | ValueKind::List(items) => items.iter().copied().map(self::value).collect(),
        ValueKind::Record(record) => json!({"kind": "def", "def": record.name, "printable": record.name}),
        ValueKind::Variable(name) => json!({"kind": "var", "var": name, "printable": name}),
        ValueKind::VariableBit(name, bit) => {
            json!({"kind": "varbit", "var": name, "index": bit, "printable": printable()})
        }
        ValueKind::Unresolved => json!({"kind": "complex", "printable": printable()}),
        ValueKind::Dag(dag) => {
            let mut object = json!({"kind": "dag", "printable": printable()});
            object["operator"] = self::value(dag.operator.value);
            object["args"] =
                dag.args.iter().map(|arg| Json::Array(vec![self::value(arg.value), arg.name.into()])).collect();
            if let Some(name) = dag.operator.name {
                object["name"] = name.into();
            }
            object
        }
    }
}

impl Reader {
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let records: Vec<&Record> = self.records().sorted_by_key(|record| record.name).collect();
        let members =
            records.iter().flat_map(|record| record.class_names().map(|class| (class, record.name))).into_group_map();
        let instances: Map<_, _> = self
            .classes
            .keys()
            .map(|class| (class.to_string(), json!(members.get(class).unwrap_or(&Vec::new()))))
            .collect();
        write!(out, r#"{{"!instanceof":{},"!tablegen_json_version":1"#, Json::Object(instances))?;
        let line_starts = |text: &str| text.match_indices('\n').map(|(at, _)| at).collect_vec();
        let newlines = self.sources.files().iter().map(|file| line_starts(file.text)).collect_vec();
        for record in records {
            let place = self.sources.place(record.span);
            let file = Path::new(&place.file.name).file_name().unwrap_or_default().display();
            let line = newlines[place.file_index].partition_point(|at| *at < place.range.start) + 1;
            let waiting = record.fields().iter().filter(|field| field.may_wait).map(|field| field.name).collect_vec();
            let mut object = json!({
                "!anonymous": record.anonymous,
                "!fields": waiting,
                "!locs": [format!("{file}:{line}")],
                "!name": record.name,
                "!superclasses": record.class_names().collect_vec(),
            });
            for field in record.fields() {
                object[field.name] = value(field.value);
            }
            write!(out, ",{}:", Json::from(record.name))?;
            serde_json::to_writer(&mut out, &object)?;
        }
        writeln!(out, "}}")?;
        out.flush()
    }
}
