"""The laptop and phone page. This file only lets the folder ship inside the wheel."""
