"""The one authority: seats, the order of moves, the dice, undo and the journal."""
