"""Paying armies: arrears, pay priority and reserves."""
