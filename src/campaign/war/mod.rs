//! Armies and battles.

pub mod armies;
pub mod battle;

use armies::{
    ArmyEntry, Checked, Combine, Deploy, Disband, Equip, Garrison, Named, NewOrders, Ransom, Recruit, Rest, Split,
};
use battle::BattleEntry;

use crate::dice::WrittenRolls;
use crate::source::{Spanned, Text, record};

record! {
    /// A month's military business, in the order in which it is done.
    #[derive(Default)]
    pub struct Military {
        /// Armies that are not paid this month.
        unpaid: Vec<Text>,
        /// Routed armies, each with the Loyalty check that returns it to duty.
        rally: Vec<Checked>,
        /// The Loyalty check to change militarism by more than one step.
        militarism_roll: Option<Spanned<WrittenRolls>>,
        /// Armies sent home.
        disband: Vec<Disband>,
        /// Armies that simply appear, such as an enemy's or a gift: as in [[army]], with no cost, check or limit.
        muster: Vec<ArmyEntry>,
        /// Armies raised.
        recruit: Vec<Recruit>,
        /// Armies split into two of the next smaller size.
        split: Vec<Split>,
        /// Two like armies joined into one of the next larger size.
        combine: Vec<Combine>,
        /// Badly hurt armies remade as healthy ones of the next smaller size.
        reform: Vec<Named>,
        /// Armies recruited up to the next larger size.
        expand: Vec<Named>,
        /// Armies brought back to full strength.
        reinforce: Vec<Named>,
        /// Resources bought for armies, or handed over.
        equip: Vec<Equip>,
        /// New commanders and standing orders.
        orders: Vec<NewOrders>,
        /// Armies that take the field or march.
        deploy: Vec<Deploy>,
        /// Days of rest before the month's battles.
        rest: Vec<Rest>,
        /// Diseased armies, each with its Stability check.
        cure: Vec<Rest>,
        /// The month's battles.
        battles as "battle": Vec<BattleEntry>,
        /// Captured commanders who are bought free.
        ransom: Vec<Ransom>,
        /// Armies that go into quarters, after the month's battles.
        garrison: Vec<Garrison>,
    }
}
