"""The JSON API's tokens, shared schemas and calls about campaigns. `config.api` mounts them."""
