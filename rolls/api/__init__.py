"""The JSON API's calls about dice. `config.api` mounts them."""
