"""The batch simulator: thousands of battles at once, in NumPy arrays.

The arrays hold only what dice decide. Every modifier, and every rule that needs no die, is asked of the engine, once
for each distinct case. Read `rows.py` first, then `rounds.py`.
"""
