"""The battle screen, under any ruleset."""
