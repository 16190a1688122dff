"""The host's tools: reports, hiding and bans."""
