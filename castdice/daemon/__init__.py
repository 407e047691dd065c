"""Wires the parts together, and looks after the process and its service."""
