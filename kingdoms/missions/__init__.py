"""The party's missions: their stakes, their odds, and settling them."""
