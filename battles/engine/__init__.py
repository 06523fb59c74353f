"""Playing a battle under any ruleset: steps, drafts, undo, the log and the aftermath."""
