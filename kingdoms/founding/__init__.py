"""How a built kingdom comes to be: founded, converted from typed stats, or imported."""
