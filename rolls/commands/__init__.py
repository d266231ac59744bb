"""One-line rolls: from a parsed line and a sheet to an order that the roll services take."""
