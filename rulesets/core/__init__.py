"""What all rulesets share: dice, modifiers, events, visibility, text, hexes and the calendar."""
