"""The steps of a round, for every battle of a batch. Each module follows its namesake in `battle/steps`."""
