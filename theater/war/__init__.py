"""The war seen whole: its page, its settings, and its part in a passing day."""
