"""Each ruleset's setup, tools and aftermath in a campaign."""
