"""What the log shows: cards, prompts, plain text, live updates, the sidebar, search and export."""
