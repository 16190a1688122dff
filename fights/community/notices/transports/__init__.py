"""The ways that a notice leaves the site. Each has a `send(notice, destination)`, which may raise a `trouble`."""
