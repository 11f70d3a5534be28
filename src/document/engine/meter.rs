//! The filters through which a rewritten template pays for its work, in steps.
//!
//! A step is one byte of a template that is run, or of a value that it uses. Nothing is made that is more than a few
//! times larger than what was paid before, so the one limit bounds both time and memory.

use std::cell::Cell;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

/// Pays so many steps, and gives `false`.
pub const SPEND: &str = "__spend";
/// The same, at the start of a template, component or block.
pub const ENTER: &str = "__enter";
pub const LEAVE: &str = "__leave";
/// Pays for a value, and gives it back.
pub const READ: &str = "__read";
/// Pays for an index into a value or a slice of it, and gives `false`.
pub const INDEX: &str = "__index";
/// Pays for the filter that the argument [`FILTER_NAME`] names, and calls it.
pub const FILTER: &str = "__filter";
pub const FILTER_NAME: &str = "__name";

const MAX_STEPS: usize = 32_000_000;
/// Of calls, and of lists and maps. Tera goes through both by recursion.
const MAX_DEPTH: usize = 32;
/// What a value costs beside its text.
const VALUE: usize = 16;

// Tera runs a template on the caller's thread, and gives a filter nothing of ours to count in.
thread_local! {
    /// `None` once a limit has been passed.
    static STEPS: Cell<Option<usize>> = const { Cell::new(None) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// What `render` gave, and the steps that it took unless it was stopped.
pub fn measure<T>(render: impl FnOnce() -> T) -> (T, Option<usize>) {
    STEPS.set(Some(0));
    DEPTH.set(0);
    (render(), STEPS.get())
}

pub fn register(tera: &mut Tera) {
    tera.register_filter(SPEND, |steps: usize, _: Kwargs, _: &State| spend(steps).map(|()| false));
    tera.register_filter(ENTER, |steps: usize, _: Kwargs, _: &State| enter(steps).map(|()| false));
    tera.register_filter(LEAVE, |_: usize, _: Kwargs, _: &State| {
        DEPTH.set(DEPTH.get().saturating_sub(1));
        false
    });
    tera.register_filter(READ, |value: Value, _: Kwargs, _: &State| read(&value, 0).map(|_| value));
    tera.register_filter(INDEX, index);
    tera.register_filter(FILTER, filter);
}

fn stop(message: String) -> Error {
    STEPS.set(None);
    Error::message(message)
}

fn spend(steps: usize) -> TeraResult<()> {
    STEPS.set(STEPS.get().and_then(|spent| spent.checked_add(steps)).filter(|&spent| spent <= MAX_STEPS));
    let message =
        || format!("the template does not finish a page within the limit of {} million steps", MAX_STEPS / 1_000_000);
    STEPS.get().map(drop).ok_or_else(|| stop(message()))
}

fn enter(steps: usize) -> TeraResult<()> {
    DEPTH.set(DEPTH.get() + 1);
    if DEPTH.get() > MAX_DEPTH {
        return Err(stop(format!(
            "this is over the limit of {MAX_DEPTH} includes, blocks and components within one another"
        )));
    }
    spend(steps)
}

/// Pays as it goes, since a list that holds another twice over can be far larger than its memory. Returns the price.
fn read(value: &Value, depth: usize) -> TeraResult<usize> {
    if depth > MAX_DEPTH {
        return Err(stop(format!("this is over the limit of {MAX_DEPTH} lists and maps within one another")));
    }
    let mut price = VALUE + value.as_str().map_or(0, str::len);
    spend(price)?;
    for item in value.as_array().unwrap_or_default() {
        price += read(item, depth + 1)?;
    }
    for (key, item) in value.as_map().into_iter().flatten() {
        let key = key.as_str().map_or(0, str::len);
        spend(key)?;
        price += key + read(item, depth + 1)?;
    }
    Ok(price)
}

fn index(value: Value, arguments: Kwargs, _: &State) -> TeraResult<bool> {
    let copied = if arguments.must_get("slice")? { value.as_array().map_or(0, <[Value]>::len) } else { 0 };
    spend(value.as_str().map_or(copied.saturating_mul(VALUE), str::len)).map(|()| false)
}

fn filter(value: Value, arguments: Kwargs, state: &State) -> TeraResult<Value> {
    let name = arguments.must_get::<&str>(FILTER_NAME)?.to_owned();
    let text = value.as_str().unwrap_or_default();
    // These do not look into a list or a map.
    if matches!(&*name, "default" | "first" | "get" | "last" | "length" | "nth") {
        spend(text.len())?;
        let part = state.call_filter(&name, &value, arguments)?;
        return read(&part, 0).map(|_| part);
    }
    let (price, items) = (read(&value, 0)?, value.as_array().map_or(0, <[Value]>::len));
    let argument = |key: &'static str| arguments.get::<&str>(key).ok().flatten().unwrap_or_default();
    // The filters whose work is a product.
    let (times, each) = match &*name {
        "replace" => {
            let escaped = state.escape(text)?;
            (
                text.matches(argument("from")).count().max(escaped.matches(argument("from")).count()),
                argument("to").len(),
            )
        }
        "split" => (text.matches(argument("pat")).count(), VALUE),
        "indent" => (text.lines().count(), 4 * arguments.get::<usize>("width")?.unwrap_or(4).min(1000)),
        "join" => (items, argument("sep").len()),
        "sort" | "group_by" => (items, argument("attribute").len()),
        "unique" => (items, price / (4 * VALUE)),
        _ => (0, 0),
    };
    spend(times.saturating_mul(each))?;
    let result = state.call_filter(&name, &value, arguments)?;
    // A chain of filters could otherwise end in one that multiplies its text unpaid.
    spend(result.as_str().map_or(0, str::len)).map(|()| result)
}
