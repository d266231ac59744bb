"""Moving a whole campaign to another Destino, as one versioned JSON file."""
