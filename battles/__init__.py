"""A battle's life: setup, steps, dice, undo and jobs, for any ruleset; and each ruleset's own screen."""
