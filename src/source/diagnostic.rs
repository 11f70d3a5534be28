//! What is wrong, where, and how to mend it. Printing is the command line's job.

use super::{Fix, Span, words};

words! {
    pub enum Severity: "severity" { Error = "error", Warning = "warning" }

    /// The name by which a problem is reported, looked up and waived.
    pub enum Code: "diagnostic code" {
        Syntax = "syntax",
        UnknownKey = "unknown-key",
        UnknownName = "unknown-name",
        BadValue = "bad-value",
        MissingRoll = "missing-roll",
        LotTaken = "lot-taken",
        OffGrid = "off-grid",
        DistrictFull = "district-full",
        NeedsBuilding = "needs-building",
        NeedsNeighbour = "needs-neighbour" | "needs-neighbor",
        BadNeighbour = "bad-neighbour" | "bad-neighbor",
        NeedsWater = "needs-water",
        NeedsLand = "needs-land",
        NeedsSize = "needs-size",
        NotThriving = "not-thriving",
        BuildingLimit = "building-limit",
        MonthlyLimit = "monthly-limit",
        CannotAfford = "cannot-afford",
        SiteNotReady = "site-not-ready",
        NotExplored = "not-explored",
        NotClaimed = "not-claimed",
        NotAdjacent = "not-adjacent",
        WrongTerrain = "wrong-terrain",
        NeedsRoad = "needs-road",
        HexOccupied = "hex-occupied",
        RoleVacant = "role-vacant",
        TwoRoles = "two-roles",
        Blocked = "blocked",
        MustLoseHex = "must-lose-hex",
        ArmyLimit = "army-limit",
        Manpower = "manpower",
        NoMarket = "no-market",
        NeedsRelation = "needs-relation",
        EdictTerms = "edict-terms",
        Ambiguous = "ambiguous",
        Misplaced = "misplaced",
        Expectation = "expectation",
        OpenTurn = "open-turn",
        OutcomeKept = "outcome-kept",
        Suspicious = "suspicious",
        NoEffect = "no-effect",
        Template = "template",
        Picture = "picture",
        MissingGlyph = "missing-glyph",
    }
}

impl Code {
    /// Whether `allow` can waive it: a file that cannot be understood has no meaning to allow.
    pub fn is_waivable(self) -> bool {
        use Code::*;
        !matches!(self, Syntax | UnknownKey | UnknownName | BadValue | MissingRoll | Template | Picture | MissingGlyph)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The message without the name of the land that it is about, by which alike refusals are told as one.
    pub of_any_hex: Option<String>,
    pub span: Span,
    /// Other places involved, each with a few words on why.
    pub related: Vec<(Span, String)>,
    /// Ways to mend it.
    pub hints: Vec<String>,
    /// At most one is sure.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (of_any_hex, related, hints, fixes) = Default::default();
        Self { severity: Severity::Error, code, message: message.into(), of_any_hex, span, related, hints, fixes }
    }

    /// An error about a hex, or about a terrain of the land kept as counts; `message` is given its name.
    pub fn about_land(code: Code, span: Span, name: &str, message: impl Fn(&str) -> String) -> Self {
        Self { of_any_hex: Some(message("the hex")), ..Self::error(code, span, message(name)) }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        self.fixes.extend(fixes);
        self
    }

    pub fn see(mut self, span: Span, why: impl Into<String>) -> Self {
        self.related.push((span, why.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
