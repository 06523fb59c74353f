"""The war council: advice, and armies that the app commands."""
