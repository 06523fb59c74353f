"""Bringing a stored kingdom battle up to date. Each converter takes a state one format further."""

from typing import Any


def record_heroics(state: dict[str, Any]) -> dict[str, Any]:
    """Convert from format 1, which listed the heroes' fights that were taken, but not what was taken from each."""
    held = {
        force["key"]: int(condition.removeprefix("heroics:"))
        for force in state["forces"]
        for condition in force.get("conditions", ())
        if condition.startswith("heroics:")
    }
    converted = dict(state)
    fights = converted.pop("heroes_fights", [])
    converted["heroics"] = {fight: {"result": "unknown", "amount": 0, "armies": []} for fight in fights}
    # Each fight replaced the heroics of the one before, so those that are held come from the last.
    if fights and held:
        amount = next(iter(held.values()))
        converted["heroics"][fights[-1]] |= {"amount": amount, "armies": [key for key in held if held[key] == amount]}
    return converted


CONVERTERS = {1: record_heroics}
