//! A figure that is fixed or rolled: `3`, `"2d4"`, `"-1d6!"`, `"1d4+1"`, `"2d4/2"`.

use std::fmt;
use std::str::FromStr;

use crate::source::{Node, Read, Reader, Shape, Value};

const MOST_DICE: i64 = 100;
const MOST_SIDES: i64 = 1000;

/// `sign × ((count d sides + plus) ÷ divisor)`, rounded down in size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub count: i64,
    pub sides: i64,
    /// The highest face is rolled again and added.
    pub explodes: bool,
    plus: i64,
    divisor: i64,
    sign: i64,
}

impl Default for Amount {
    fn default() -> Self {
        Self::fixed(0)
    }
}

impl Amount {
    pub const fn fixed(value: i64) -> Self {
        Self { count: 0, sides: 1, explodes: false, plus: value, divisor: 1, sign: 1 }
    }

    pub const fn dice(count: i64, sides: i64) -> Self {
        Self { count, sides, ..Self::fixed(0) }
    }

    pub fn is_rolled(self) -> bool {
        self.count > 0
    }

    /// The result when the dice add up to `sum`.
    pub fn with_sum(self, sum: i64) -> i64 {
        self.sign * ((sum + self.plus) / self.divisor)
    }

    /// Whether its dice can add up to this.
    pub fn can_show(self, sum: i64) -> bool {
        (self.count..=self.count * self.sides).contains(&sum)
    }

    /// The average of what `scale` makes of its result. The sums of dice lie evenly about their middle, so each is
    /// weighed alike; no die explodes.
    pub fn mean_of(self, scale: impl Fn(i64) -> i64) -> f64 {
        let results = (self.count..=self.count * self.sides).map(|sum| scale(self.with_sum(sum)) as f64);
        results.sum::<f64>() / (self.count * (self.sides - 1) + 1) as f64
    }
}

impl FromStr for Amount {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.replace(' ', "").to_lowercase().replace("d%", "d100");
        let number = |digits: &str, most: i64| digits.parse().ok().filter(|n| (1..=most).contains(n)).ok_or(());
        let (sign, text) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |rest| (-1, rest));
        let (text, divisor) = text.split_once('/').unwrap_or((text, "1"));
        let (dice, plus) = text.find(['+', '-']).map_or((text, "0"), |at| text.split_at(at));
        let (count, sides) = dice.split_once('d').ok_or(())?;
        let amount = Self {
            count: if count.is_empty() { 1 } else { number(count, MOST_DICE)? },
            sides: number(sides.strip_suffix('!').unwrap_or(sides), MOST_SIDES)?,
            explodes: sides.ends_with('!'),
            plus: plus.parse::<i16>().map_err(|_| ())?.into(),
            divisor: number(divisor, MOST_SIDES)?,
            sign,
        };
        if amount.sides == 1 { Err(()) } else { Ok(amount) }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_rolled() {
            return write!(f, "{}", self.with_sum(0));
        }
        let (minus, bang) = (if self.sign < 0 { "-" } else { "" }, if self.explodes { "!" } else { "" });
        write!(f, "{minus}{}d{}{bang}", self.count, self.sides)?;
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        if self.divisor != 1 {
            write!(f, "/{}", self.divisor)?;
        }
        Ok(())
    }
}

impl Read for Amount {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let Value::Text(text) = &node.value else { return i64::read(node, reader).map(Self::fixed) };
        text.parse().ok().or_else(|| {
            let hint = format!(
                "write 3, \"2d6\", \"1d4+1\", \"2d4/2\", or \"1d6!\" for an exploding die; \
                 the limit is {MOST_DICE} dice of {MOST_SIDES} sides"
            );
            reader.bad(node.span, format!("\"{text}\" is neither a number nor dice"), hint)
        })
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Integer, Shape::Pattern("[0-9]")])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_give_their_results() {
        for (text, sum, result) in [("2d4", 5, 5), ("-1d6!", 8, -8), ("1d4-1", 1, 0), ("2d4/2", 7, 3), ("1d6+6", 2, 8)]
        {
            let amount: Amount = text.parse().unwrap();
            assert_eq!((amount.with_sum(sum), amount.to_string().as_str()), (result, text));
        }
    }

    #[test]
    fn nonsense_and_endless_dice_are_refused() {
        for text in ["", "d", "0d6", "1d1!", "101d6", "1d6/0", "1d6+", "1d6+99999", "two"] {
            assert!(text.parse::<Amount>().is_err(), "{text}");
        }
    }
}
