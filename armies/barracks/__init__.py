"""The forces of the rulesets other than kingdom: units, casters, characters, knights and divisions."""
