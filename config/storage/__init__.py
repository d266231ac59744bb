"""Looking after the database: migrating it, copying it and putting a copy back."""
