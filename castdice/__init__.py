"""Dice games on the living-room TV."""
