"""Reading people's character files. `formats.read_file` is the way in; nothing here stores."""
