//! Rolling magic items for a month's empty slots and for what its events bring. The file keeps the items, not the dice.

use toml::Value;

use crate::advice::items::roll_item;
use crate::campaign::edit::TurnEditor;
use crate::campaign::{ItemEntry, Notes, Turn};
use crate::dice::{Dice, Path, Step as PathStep};
use crate::kingdom::items::slots::{self, Slot};
use crate::kingdom::items::{self, Find, FindKind, Room};
use crate::kingdom::{Kingdom, Settlement, lookup, manors};
use crate::replay::items::{shelves, stock};
use crate::replay::manors::{books, sales};
use crate::replay::{Month, moves};
use crate::rules::{Class, Id, Rules, Step};
use crate::source::{Text, Vetted};

/// The most that an entry's `gp` may be.
const LARGEST_PRICE: i64 = 10_000_000;

/// The `stock` lists that the turn is to get, each with its place.
pub(super) struct NewStock {
    is_wanted: bool,
    lists: Vec<(Path, Vec<ItemEntry>)>,
}

impl NewStock {
    /// `later` are the turns that follow. What was played in them may count on slots that are empty now.
    pub fn new(rules: &Rules, later: &[Vetted<Turn>]) -> Self {
        let stocks = |turn: &Turn| turn.stock.as_ref().is_some_and(|stock| !stock.is_empty());
        let deals = |turn: &Turn| {
            stocks(turn) || !turn.sell.is_empty() || turn.manors.iter().any(|manor| stocks(&manor.own.turn))
        };
        let is_free = !later.iter().any(|turn| !turn.draft && deals(turn));
        Self { is_wanted: rules.roll_items && rules.slot_economy.is_none() && is_free, lists: Vec::new() }
    }

    /// Rolls the items that the step just played calls for, and puts them in the shops.
    pub fn roll_after(&mut self, month: &mut Month, step: Step) {
        if !self.is_wanted || !month.dice.is_rolling() {
            return;
        }
        if step != Step::Items {
            return self.roll_finds_at_once(month);
        }
        let restocks = month.kingdom.viewpoint().is_some() || moves::upkeep_includes(month, |choice| choice.restocks);
        if month.turn.stock.is_none() && restocks {
            let path = books::in_the_turn(month, Path::new("stock"));
            self.lists.extend(restock(month).map(|entries| (path, entries)));
        }
    }

    fn roll_finds_at_once(&mut self, month: &mut Month) {
        for find in month.kingdom.finds.clone() {
            // Until the Event phase clears them, last month's finds still point into last month's turn.
            let Some(entry) = find.entry.filter(|_| find.turn == month.kingdom.turn) else { continue };
            let path = books::in_the_turn(month, entry.key("stock"));
            let rolled = self.lists.pop_if(|(last, _)| *last == path).map(|(_, entries)| entries);
            let mut shopping = Shopping { month, town: find.settlement, home: Some(find.settlement), rolled };
            shopping.roll_find(find);
            self.lists.extend(shopping.rolled.map(|entries| (path, entries)));
        }
        month.kingdom.finds.iter_mut().for_each(|find| find.entry = None);
    }

    pub fn write(&self, editor: &mut TurnEditor, rules: &Rules) -> Option<()> {
        self.lists.iter().try_for_each(|(path, entries)| {
            let Some((PathStep::Key(key), parent)) = path.steps().split_last() else { return None };
            editor.extend(parent, key, &entries.iter().map(|entry| written(entry, rules)).collect::<Vec<_>>())
        })
    }
}

fn written(entry: &ItemEntry, rules: &Rules) -> Value {
    let keys: [(&str, Option<Value>); 5] = [
        ("item", Some(Value::from(&*entry.item.value))),
        ("class", Some(entry.class.word().into())),
        ("gp", entry.gp.map(Value::from)),
        ("in", entry.settlement.as_ref().map(|name| Value::from(&*name.value))),
        ("from", entry.from.map(|kind| rules.buildings.name(kind).into())),
    ];
    Value::Table(keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
}

/// Upkeep's new items; none if there was nothing to roll for.
fn restock(month: &mut Month) -> Option<Vec<ItemEntry>> {
    let towns: Vec<Id<Settlement>> = manors::kept_settlements(month.kingdom).map(|(id, _)| id).collect();
    let (spoken_for, mut rolled) = (spoken_for(month), None);
    for town in towns {
        let mut shopping = Shopping { month, town, home: None, rolled };
        let finds = shopping.month.kingdom.finds.clone();
        finds.into_iter().filter(|find| find.settlement == town).for_each(|find| _ = shopping.roll_find(find));
        Class::ALL.iter().for_each(|&class| _ = shopping.roll_dice(class));
        shopping.roll_slots(&spoken_for);
        rolled = shopping.rolled;
    }
    rolled
}

/// The slots whose items the turn already sells under names of its own.
fn spoken_for(month: &Month) -> Vec<(Id<Settlement>, Class)> {
    let (kingdom, mut unnamed) = (&*month.kingdom, shelves::unnamed(month));
    let sales = month.turn.sell.iter().filter(|sale| !sale.donated && sales::seller_of(month, sale).is_none());
    sales
        .filter_map(|sale| {
            let town = sale.settlement.as_ref().and_then(|name| lookup::find_settlement(kingdom, name));
            let named = sale.item.as_ref().and_then(|name| shelves::position(kingdom, &kingdom.items, name, town));
            shelves::unnamed_for(&unnamed, sale, town).filter(|_| named.is_none()).map(|at| unnamed.remove(at))
        })
        .collect()
}

/// Rolling for one settlement. Each item is stocked as replay would stock it, so the next finds the slots as they are.
struct Shopping<'s, 'm> {
    month: &'s mut Month<'m>,
    town: Id<Settlement>,
    /// As [`stock::fill`] takes it.
    home: Option<Id<Settlement>>,
    /// None until a die has been rolled.
    rolled: Option<Vec<ItemEntry>>,
}

impl Shopping<'_, '_> {
    fn dice(&mut self) -> &mut Dice {
        self.rolled.get_or_insert_default();
        self.month.dice
    }

    fn pick(&mut self, slots: &[Slot]) -> Option<Slot> {
        slots.get(self.dice().unrecorded(slots.len() as i64)? as usize - 1).copied()
    }

    fn roll_find(&mut self, find: Find) -> Option<()> {
        let slot = match find.kind {
            FindKind::WithSlot(class) => Slot { class, shop: None },
            FindKind::Better => {
                let slot = self.pick(&open_slots(self.month.kingdom, self.town, &[]))?;
                Slot { class: slot.class.better(), ..slot }
            }
            FindKind::Loose(chances) => {
                let mut left = self.dice().unrecorded(Class::ALL.iter().map(|&class| chances.of(class)).sum())?;
                let class = Class::ALL.iter().copied().find(|&class| {
                    left -= chances.of(class);
                    left <= 0
                })?;
                Slot { class, shop: None }
            }
        };
        self.fill(slot, find.most_gp)
    }

    /// Unsold items stay, and count among those that the dice allow.
    fn roll_dice(&mut self, class: Class) -> Option<()> {
        let (town, mut sum) = (self.town, 0);
        for dice in items::rolled(self.month.kingdom, &self.month.kingdom.land()[town], class) {
            sum += dice.with_sum((0..dice.count).map(|_| self.dice().unrecorded(dice.sides)).sum::<Option<i64>>()?);
        }
        let kingdom = &*self.month.kingdom;
        let new = slots::by_dice(kingdom, town, class, sum) - slots::taken(kingdom, town, Room::Dice(class));
        let most_gp = items::most_gp(kingdom, town, 100);
        (0..new.min(slots::MOST_AT_ONCE)).try_for_each(|_| self.fill(Slot { class, shop: None }, most_gp))
    }

    fn roll_slots(&mut self, spoken_for: &[(Id<Settlement>, Class)]) {
        let (town, rules) = (self.town, self.month.rules.clone());
        let most_gp = items::most_gp(self.month.kingdom, town, 100);
        if rules.settlements.fills_every_slot() {
            let open = open_slots(self.month.kingdom, town, spoken_for);
            return open.into_iter().for_each(|slot| _ = self.fill(slot, most_gp));
        }
        let mut chances = slots::districts_with(self.month.kingdom, town);
        for district in 0..self.month.kingdom.land()[town].districts.len() {
            let (kingdom, mut open) = (&*self.month.kingdom, open_slots(self.month.kingdom, town, spoken_for));
            let place = |slot: &Slot| kingdom.land()[town][slot.shop?].district;
            open.retain(|slot| place(slot).is_none_or(|place| place == district));
            if open.is_empty() || chances == 0 {
                continue;
            }
            chances -= 1;
            if self.dice().unrecorded(100).is_some_and(|die| die > 100 - rules.settlements.restock_percent) {
                self.pick(&open).and_then(|slot| self.fill(slot, most_gp));
            }
        }
    }

    /// None if no item of the slot's class and kinds is cheap enough.
    fn fill(&mut self, slot: Slot, most_gp: Option<i64>) -> Option<()> {
        let (rules, town) = (self.month.rules.clone(), &self.month.kingdom.land()[self.town]);
        let from = town.working().find(|&(shop, _)| Some(shop) == slot.shop).map(|(_, built)| built.kind);
        let (span, name) = (self.month.span(), town.name.clone());
        let kinds = from.map_or(&[][..], |kind| &rules.buildings[kind].item_kinds);
        let coin = rules.money.gp_per_coin.max(1);
        let most_gp = most_gp.map_or(LARGEST_PRICE, |most| most.saturating_mul(coin).min(LARGEST_PRICE));
        let item = roll_item(rules.item_tables(), slot.class, kinds, Some(most_gp), self.dice())?;
        let entry = ItemEntry {
            item: Text { value: item.item.into(), span },
            class: slot.class,
            gp: Some((item.gp / coin).max(item.gp.min(1))),
            settlement: self.home.is_none().then_some(Text { value: name, span }),
            from,
            which: 1,
            slot: None,
            passing: false,
            notes: Notes { span, ..Notes::default() },
        };
        stock::fill(self.month, std::slice::from_ref(&entry), self.home);
        self.rolled.get_or_insert_default().push(entry);
        Some(())
    }
}

fn open_slots(kingdom: &Kingdom, town: Id<Settlement>, spoken_for: &[(Id<Settlement>, Class)]) -> Vec<Slot> {
    let of_class = |&class: &Class| {
        let kept = spoken_for.iter().filter(|&&shelf| shelf == (town, class)).count();
        slots::list_open(kingdom, town, class).into_iter().skip(kept)
    };
    Class::ALL.iter().flat_map(of_class).collect()
}
