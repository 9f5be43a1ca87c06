//! A key that holds either one number or a measured table.

use crate::lookup::Lookup;
use skidpad_spec::unit::{Dimension, Quantities, Sign};
use skidpad_spec::{Document, Result, suggest};

const MOST_POINTS: usize = 1000;

/// A table's column: its key, and what it measures.
pub type Column = (&'static str, &'static Dimension);

#[derive(Debug)]
pub enum Law {
    Number(f64),
    Table(Lookup),
}

impl Law {
    /// A missing key is zero.
    pub fn read(doc: &Document, key: &str, number: (&Dimension, Sign), columns: [Column; 2]) -> Result<Self> {
        let Some(value) = doc.get(key) else { return Ok(Self::Number(0.0)) };
        let names = columns.map(|(name, _)| name);
        let Some(table) = value.as_table() else {
            let remedy = |why| format!("{why}; or a table, `{{ {} = […], {} = […] }}`", names[0], names[1]);
            let misfit = |why| doc.error(key, if value.is_array() { remedy(why) } else { why });
            return f64::read(value, number.0, number.1).map(Self::Number).map_err(misfit);
        };
        // A table that is laid over a quantity in quotes gets that as its `base`, and here takes its place.
        if let Some(wrong) = table.keys().find(|name| !names.contains(&name.as_str()) && *name != "base") {
            return Err(doc.error(&format!("{key}.{wrong}"), format!("unknown key; {}", suggest(wrong, names))));
        }
        let [xs, ys] = columns.map(|(name, dimension)| {
            let list =
                table.get(name).ok_or_else(|| doc.error(key, format!("the list `{name}` is missing; add it")))?;
            Vec::<f64>::read(list, dimension, Sign::Any).map_err(|why| doc.error(&format!("{key}.{name}"), why))
        });
        lookup(doc, key, names, xs?, ys?).map(Self::Table)
    }

    /// A number is the slope through the origin.
    pub fn into_response(self) -> Lookup {
        match self {
            Self::Number(gain) => Lookup::line(gain),
            Self::Table(table) => table,
        }
    }

    /// A number holds everywhere.
    pub fn level(&self, x: f64) -> f64 {
        match self {
            Self::Number(level) => *level,
            Self::Table(table) => table.held(x),
        }
    }
}

/// Checks the two columns `names` of the table at `key`. They may run either way.
pub fn lookup(doc: &Document, key: &str, names: [&str; 2], mut xs: Vec<f64>, mut ys: Vec<f64>) -> Result<Lookup> {
    let error = |column: usize, message: String| Err(doc.error(&format!("{key}.{}", names[column]), message));
    if !(2..=MOST_POINTS).contains(&xs.len()) {
        return error(0, format!("it has {} entries; give 2 to {MOST_POINTS}", xs.len()));
    }
    if ys.len() != xs.len() {
        return error(
            1,
            format!("it has {} entries; give one for each of the {} in `{}`", ys.len(), xs.len(), names[0]),
        );
    }
    if xs[0] > xs[1] {
        xs.reverse();
        ys.reverse();
    }
    if !xs.is_sorted_by(|a, b| b - a > 1e-9) {
        return error(0, "its entries must be in order, and all different".to_owned());
    }
    Ok(Lookup { xs, ys })
}
