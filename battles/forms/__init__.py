"""Forms that the battles of all rulesets share."""
