"""Small ASGI apps that see a request before Django does."""
