"""What a server process runs on: messages, limits, background jobs and workers. It imports no app."""
