"""The host's tools: reports, hidden posts and bans."""
