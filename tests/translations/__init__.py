"""Keeps the Spanish catalogue complete. It uses Babel, so nobody has to install gettext."""
