"""The HTTP API, and the tokens that open it. docs/programmers/api.md is its guide."""
