"""Odds as people see them: the bar on a form, and the calculator."""
