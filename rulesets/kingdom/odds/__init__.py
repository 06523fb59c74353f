"""The war council: odds, advice and balance."""
