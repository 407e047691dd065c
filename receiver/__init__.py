"""The TV page. This file only lets the folder ship inside the wheel."""
