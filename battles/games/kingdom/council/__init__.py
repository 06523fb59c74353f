"""The war council: advice, the sandbox, balance, and armies that the app commands."""
